"""Reading one paper in a process of its own, so that a PDF which crashes or hangs PDFium costs only that paper.

A plain subprocess, not a pool: a pool fails every task when one process dies, and cannot start inside a Dask worker.
It also needs no `__main__` guard in the caller, and ends by itself when its parent is killed.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..core.store import MemoryStore
from ..errors import explain
from ..papers.paper import OCR_SPACE, Progress
from ..papers.read import PaperFile

PAPERS_PER_PROCESS = 100  # then a fresh one, since PDFium's caches only grow


class Order(NamedTuple):
    file: PaperFile
    run: Callable[..., Any] | None
    """Called as run(paper, store=...). With None, the paper itself comes back."""
    ocr: dict[str, Any]
    """What the project already holds of this scan's text."""
    seconds: float
    """The time limit. It starts again with each page of a scan."""


class Delivery(NamedTuple):
    title: str | None = None
    """None when the paper could not be read."""
    value: Any = None
    error: str = ""
    ocr: dict[str, Any] | None = None


class Worker:
    """The parent's end. The process starts on first use."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._served = 0

    def run(self, order: Order, progress: Progress | None = None) -> Delivery:
        process = self._running()
        assert process.stdin and process.stdout
        heard = time.monotonic()
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            while not isinstance(message := pickle.load(process.stdout), Delivery):
                heard = time.monotonic()
                if progress:
                    progress(*message)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            hung = time.monotonic() - heard >= order.seconds
            cause = f"took more than {order.seconds:g} s and was stopped" if hung else "crashed the PDF reader"
            return Delivery(error=f"{order.file.name}: reading it {cause}. Print it to a new PDF and try that.")
        return message

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # closes the pipes and waits
                pass

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None or self._served >= PAPERS_PER_PROCESS:
            self.stop()
            self._served = 0
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(folder or "." for folder in sys.path)},
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )
        self._served += 1
        return self._process


def serve() -> None:
    """The child's end: take orders until the parent goes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies

    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    with suppress(EOFError):
        while True:
            send(_fulfil(pickle.load(sys.stdin.buffer), send))


def _fulfil(order: Order, send: Callable[[object], None]) -> Delivery:
    def on_page(done: int, total: int) -> None:
        faulthandler.dump_traceback_later(order.seconds, exit=True)
        send((done, total))

    store, title = MemoryStore(), None
    store.put(OCR_SPACE, order.ocr)
    # This watchdog is a C thread, so it fires even while PDFium holds the interpreter.
    faulthandler.dump_traceback_later(order.seconds, exit=True)
    try:
        paper = order.file.read(store, on_page)
        title = paper.title
        return Delivery(title, order.run(paper, store=store) if order.run else paper, ocr=store.items(OCR_SPACE))
    except Exception as error:
        return Delivery(title, error=explain(order.file.name, error), ocr=store.items(OCR_SPACE))
    finally:
        faulthandler.cancel_dump_traceback_later()
