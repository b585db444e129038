"""Every parser under hostile input: it may refuse with a PaperEvalError, and must never crash, hang or slow down.

python -m benchmarks.fuzz pump [TARGET...]                        repeat short pieces, and watch the time
uv run --with atheris python -m benchmarks.fuzz guided TARGET     coverage-guided, for a minute
"""

import random
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import papereval as pe

from .corpus import CORPUS

FIXTURES = Path(__file__).parents[1] / "fixtures"
SCRATCH = tempfile.TemporaryDirectory()
PUMPS, SHORT, LONG = 250, 10_000, 80_000
PIECES = [
    *" \n\t.,;:-=<([{\"'\\*_#|@%$0aA",
    "1.",
    "0,",
    "a ",
    "A. ",
    "( ",
    "- ",
    "\n\n",
    " \n",
    "1 ",
    "a-",
    "<a>",
    "&#",
]


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    seeds: list[bytes]


def saved(data: bytes) -> Path:
    path = Path(SCRATCH.name, "input.txt")
    path.write_bytes(data)
    return path


def text(data: bytes) -> str:
    return data.decode(errors="replace")


def judge(data: bytes) -> None:
    paper = pe.read_paper(saved(data))
    pe.score_hype(paper, checks=True).fragility()
    pe.review_paper(paper)
    import_module("papereval.papers.locate").locate(paper, paper.text[-90:])
    pe.ask(paper, "How many took part?")


def screen(data: bytes) -> None:
    screening = pe.Screening(pe.read_records(FIXTURES / "screening/search.ris")[:5], pe.Protocol.load(saved(data)))
    screening.assess()


def targets() -> dict[str, Target]:
    papers = [path.read_bytes() for path in sorted(FIXTURES.glob("papers/*.md"))]
    exports = [path.read_bytes()[:6000] for path in sorted(CORPUS.glob("exports/*.*")) if path.stem != "README"]
    marks = import_module("papereval.course.marks")
    question = "is there a functor `f(x)` in the language of $x$, but not the standard one? are you sure?"
    return {
        "text": Target(judge, [piece for paper in papers for piece in (paper[:1500], paper[-3500:])]),
        "pdf": Target(lambda data: pe.read_paper(saved(data)), [p.read_bytes() for p in FIXTURES.glob("papers/*.pdf")]),
        "records": Target(lambda data: pe.find_duplicates(pe.read_records(saved(data))), exports),
        "protocol": Target(screen, [(FIXTURES / "screening/protocol.toml").read_bytes(), b'{"topic": "walking"}']),
        "scores": Target(
            lambda data: pe.Series().import_scores(saved(data)),
            [b"title;raw;date;judge\nA;4,2;8 June 2026;gemini\nB;3;13/02/2026;\n"],
        ),
        "runs": Target(lambda data: pe.Series().lab.import_runs(saved(data)), [b"run,outcome\na,published\nb,futile"]),
        "question": Target(lambda data: pe.HVTail().explain(text(data), history=[text(data)]), [question.encode()]),
        "history": Target(
            lambda data: import_module("papereval.tail.history").read_history(saved(data)),
            [b'["why", {"role": "user", "content": "how"}]'],
        ),
        "thresholds": Target(lambda data: pe.HVTail.load(saved(data)), [b'{"weights": {"meta": 2}, "normalizer": 3}']),
        "link": Target(
            lambda data: import_module("papereval.papers.links").parse_link(text(data)),
            [b"https://arxiv.org/pdf/2101.00001v2.pdf", b"doi:10.1101/2020.01.01.123456v1.full", b"hep-th/9901001"],
        ),
        "marks": Target(
            lambda data: marks.read_sheet(saved(data)).score,
            [marks.machine_sheet("ferry-commute-cohort").model_dump_json().encode()],
        ),
    }


def seconds(target: Target, data: bytes) -> float:
    start = time.process_time()
    with suppress(pe.PaperEvalError):
        target.parse(data)
    return time.process_time() - start


def pump(name: str, target: Target) -> None:
    """Eight times the input may take at most 20 times as long."""
    chance, slow, longest = random.Random(0), 0, 0.0
    for _ in range(PUMPS):
        seed = chance.choice(target.seeds)
        at = chance.randrange(len(seed))
        piece = chance.choice([chance.choice(PIECES).encode(), seed[at : at + chance.randint(1, 24)]])
        short, long = (seconds(target, seed[:at] + piece * (size // len(piece)) + seed[at:]) for size in (SHORT, LONG))
        longest = max(longest, long)
        if long > max(0.3, 20 * short):
            slow += 1
            print(f"  {short:.2f} s, then {long:.2f} s: {piece!r} after {seed[max(0, at - 30) : at]!r}", flush=True)
    print(f"{name}: {slow} of {PUMPS} slow down; the longest took {longest:.2f} s", flush=True)


def guided(name: str) -> None:
    import atheris

    with atheris.instrument_imports(include=["papereval"]):
        target = targets()[name]
        for seed in target.seeds:
            seconds(target, seed)
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    for number, seed in enumerate(target.seeds):
        (folder / str(number)).write_bytes(seed)
    options = ["-max_total_time=60", "-timeout=10", f"-artifact_prefix={tempfile.gettempdir()}/"]
    atheris.Setup([name, str(folder), *options], lambda data: seconds(target, data))
    atheris.Fuzz()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:2] == ["guided"]:
        guided(sys.argv[2])
    else:
        for chosen in sys.argv[2:] or targets():
            pump(chosen, targets()[chosen])
