"""Importing records and finding duplicates: accuracy beside bib-dedupe, and growth up to 50,000 records.

    python -m benchmarks.duplicates [--peer PYTHON]

PYTHON is the interpreter of an environment that has bib-dedupe. Times are CPU seconds, after imports.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.corpus import CORPUS
from papereval.records.duplicates import find_duplicates
from papereval.records.export import write_records
from papereval.records.read import read_records
from papereval.records.record import Record

PEER = """
import json, os, sys
import pandas as pd
from bib_dedupe.bib_dedupe import block, match, prep
from bib_dedupe.cluster import get_connected_components

rows = pd.read_csv(sys.argv[1], dtype=str).drop(columns="group").rename(columns={"id": "ID"})
rows["ENTRYTYPE"] = "article"
start = sum(os.times()[:4])  # its own time and its workers'
groups = get_connected_components(match(block(prep(rows))))
print(json.dumps([sum(os.times()[:4]) - start, groups]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    peer = parser.parse_args().peer
    for search in sorted((CORPUS / "duplicates").glob("*.csv")):
        records = read_records(search)
        start = time.process_time()
        groups = [[record.accession for record in group] for group in find_duplicates(records)]
        report("papereval", search, time.process_time() - start, groups)
        if peer:
            output = subprocess.run([peer, "-c", PEER, search], capture_output=True, text=True, check=True).stdout
            report("bib-dedupe", search, *json.loads(output.splitlines()[-1]))
    for count in (5_000, 50_000):
        measure_growth(large_search(count))


def report(name: str, search: Path, seconds: float, groups: Iterable[Sequence[str]]) -> None:
    with search.open(encoding="utf-8") as file:
        label = {row["id"]: row["group"] for row in csv.DictReader(file)}
    merged = [[label[member] for member in group] for group in groups]
    found = sum(len(group) - len(set(group)) for group in merged)
    wrong = sum(len(set(group)) - 1 for group in merged)
    copies = len(label) - len(set(label.values()))
    print(f"{search.stem}, {name}: {found} of {copies} copies found, {wrong} wrong merges, {seconds:.2f} s")


def large_search(count: int) -> list[Record]:
    """Records spliced from real titles, names and abstracts, a fifth of them copies in another style."""
    chance = random.Random(0)
    real = read_records(next((CORPUS / "duplicates").glob("*.csv")))
    abstracts = [r.abstract for r in read_records(min((CORPUS / "screening").glob("*/records.csv"))) if r.abstract]
    records: list[Record] = []
    for number in range(count):
        if number % 5 == 4:
            copied = chance.choice(records)
            records.append(copied.model_copy(update={"id": str(number), "title": copied.title.upper(), "issue": ""}))
            continue
        source, page = chance.choice(real), chance.randrange(1, 2000)
        changes = {
            "id": str(number),
            "title": f"{chance.choice(real).title[:50]} {chance.choice(real).title[-50:]}",
            "abstract": f"{chance.choice(real).title}. {chance.choice(abstracts)}",
            "authors": chance.choice(real).authors,
            "pages": f"{page}-{page + 8}",
        }
        records.append(source.model_copy(update=changes))
    return records


def measure_growth(records: list[Record]) -> None:
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("ris", "csv", "xlsx"):
            path = write_records(Path(folder, f"search.{suffix}"), records, {})
            start = time.process_time()
            read_records(path)
            times[f"reading {suffix}"] = time.process_time() - start
    start = time.process_time()
    find_duplicates(records)
    times["duplicates"] = time.process_time() - start
    print(f"{len(records):,} records: " + ", ".join(f"{step} {seconds:.2f} s" for step, seconds in times.items()))


if __name__ == "__main__":
    main()
