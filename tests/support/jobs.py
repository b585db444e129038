"""A batch job that does what a paper's text tells it to. Workers import it from here."""

import ctypes
import os
import time
from pathlib import Path

from papereval.core.results import Frozen
from papereval.project.batch import Job


class Visit(Frozen):
    process: int
    text: str


def obey(paper, store):
    if log := os.environ.get("VISITS"):
        with Path(log).open("a") as file:
            print(paper.name, file=file)
    if "crash" in paper.text:
        os.abort()
    if "hang" in paper.text:
        ctypes.PyDLL(None).sleep(600)  # holding the interpreter's lock, as a stuck library does
    if "slow" in paper.text:
        time.sleep(0.15)
    if "fault" in paper.text:
        raise ZeroDivisionError("by design")
    return Visit(process=os.getpid(), text=paper.text.strip())


OBEY = Job("visits", "1", Visit, obey)


def write_papers(folder, *texts):
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{number:02}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return paths
