"""The fixtures, as the lessons use them."""

import csv
from functools import cache
from typing import TYPE_CHECKING

from ..errors import require_choice
from ..fixtures import FOLDER, sample_papers
from ..papers.paper import Paper
from ..papers.read import read_paper

if TYPE_CHECKING:
    import pandas as pd


def sample_paper(name: str) -> Paper:
    """A fictional paper, by its file's name. Its Markdown source is read, which has no pages to shift."""
    require_choice(name, [path.stem for path in sample_papers()], "sample paper")
    return read_paper(FOLDER / f"papers/{name}.md")


def sample_search() -> "pd.DataFrame":
    """The fictional search, scored offline, highest index first. `wanted` says if the review wants a record."""
    return _scored_search().copy()


@cache
def _scored_search() -> "pd.DataFrame":
    from ..records.read import read_records
    from ..relevance.protocol import Protocol
    from ..relevance.screening import Screening

    screening = Screening(protocol=Protocol.load(FOLDER / "screening/protocol.toml"))
    screening.add(read_records(FOLDER / "screening/search.ris"))
    screening.assess()
    with (FOLDER / "screening/key.csv").open(encoding="utf-8", newline="") as file:
        wanted = {row["id"] for row in csv.DictReader(file) if row["wanted"] == "1"}
    table = screening.table()
    table["wanted"] = table["id"].isin(wanted)
    table["has_abstract"] = [screening.record(record_id).has_abstract for record_id in table["id"]]
    return table[["title", "ri", "tier", "wanted", "tr", "mr", "cr", "ka", "has_abstract"]]
