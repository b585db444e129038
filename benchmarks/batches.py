"""How batches and reports scale: distinct copies of the corpus's PDFs through the real command."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from multiprocessing import Pool
from pathlib import Path

import pypdfium2

from .corpus import CORPUS


def distinct_pdfs(folder: Path, count: int) -> Path:
    """A comment after a PDF's end changes its hash and nothing else."""
    folder.mkdir()
    for number, source in enumerate(islice(cycle(sorted((CORPUS / "papers").glob("*.pdf"))), count)):
        (folder / f"{number:03}.pdf").write_bytes(source.read_bytes() + b"\n%% copy %d\n" % number)
    return folder


def timed(label: str, *arguments: object) -> float:
    """Peak memory is that of the command's largest process."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "papereval", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{label} failed: {' '.join(command)}")
    print(f"{label:<42}{seconds:7.1f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)
    return seconds


def bare_text(file: Path) -> None:
    with pypdfium2.PdfDocument(file) as document:
        for page in document:
            page.get_textpage().get_text_range()


def peer(folder: Path, processes: int) -> float:
    """What this machine gains from a second process when nothing is stored or shared."""
    start = time.perf_counter()
    with Pool(processes) as pool:
        pool.map(bare_text, folder.iterdir(), chunksize=1)
    seconds = time.perf_counter() - start
    print(f"{f'PDFium, bare text of the same, {processes} at once':<42}{seconds:7.1f} s", flush=True)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        few, many = distinct_pdfs(scratch / "50", 50), distinct_pdfs(scratch / "500", 500)
        timed("50 PDFs, two workers", "hype", few, "--project", scratch / "a", "--workers", 2)
        two = timed("500 PDFs, two workers", "hype", many, "--project", scratch / "b", "--workers", 2)
        one = timed("500 PDFs, one worker", "hype", many, "--project", scratch / "c", "--workers", 1)
        print(f"PDFium alone gains {peer(many, 1) / peer(many, 2):.2f} times from a second process.")
        again = timed("500 PDFs again, unchanged", "hype", many, "--project", scratch / "b")
        print(f"Two workers are {one / two:.2f} times one; a rerun is {two / again:.1f} times faster.")
        report = scratch / "report.html"
        timed("Report on one paper", "report", "hype", few / "000.pdf", "--out", report)
        timed("Report on the 500, already scored", "report", "hype", "--project", scratch / "b", "--out", report)
        print(f"That report is {report.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
