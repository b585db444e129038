"""Groups of records that cite the same publication, found in time that grows with the number of records."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import product

from ..errors import UsageError
from .citation import Citation
from .matching import Match, compare
from .record import Record

_FEW, _NEIGHBOURS = 8, 3
"""A few records that share a key are all compared. Among more, each is compared with its neighbours."""


def find_duplicates(records: Iterable[Record]) -> list[list[Record]]:
    """Groups of two or more records, in the order given. Separate reports of one study are not duplicates."""
    given = list(records) if isinstance(records, Iterable) else [records]
    if isinstance(records, str) or not all(isinstance(record, Record) for record in given):
        raise UsageError("find_duplicates takes a list of Records, such as read_records gives.")
    citations = [Citation(record) for record in given]
    links = [
        (match, one, other)
        for one, other in _candidates(citations)
        if (match := compare(citations[one], citations[other])) >= Match.LIKELY
    ]
    groups = {at: [at] for _, *pair in links for at in pair}
    # Certain links come first, so that a sparse record joins one publication and cannot tie two together.
    for match, one, other in sorted(links, key=lambda link: (-link[0], *link[1:])):
        smaller, larger = sorted((groups[one], groups[other]), key=len)
        if smaller is larger or (match < Match.CERTAIN and _clash(smaller, larger, citations)):
            continue
        larger += smaller
        groups.update(dict.fromkeys(smaller, larger))
    distinct = {id(group): group for group in groups.values() if len(group) > 1}
    return [[given[at] for at in group] for group in sorted(map(sorted, distinct.values()))]


def _clash(one: list[int], other: list[int], citations: list[Citation]) -> bool:
    pairs = product(one[:_FEW], other[:_FEW])
    return any(compare(citations[a], citations[b]) == Match.DIFFERENT for a, b in pairs)


def _candidates(citations: list[Citation]) -> set[tuple[int, int]]:
    """Pairs that share a key. Where many share one, sorting brings the likely pairs next to each other."""
    blocks: defaultdict[Hashable, list[int]] = defaultdict(list)
    for at in sorted(range(len(citations)), key=lambda at: _order(citations[at])):
        for key in _keys(citations[at]):
            blocks[key].append(at)
    return {
        (min(one, other), max(one, other))
        for block in blocks.values()
        if len(block) > 1
        for place, one in enumerate(block, 1)
        for other in block[place : place + (_FEW if len(block) <= _FEW else _NEIGHBOURS)]
    }


def _order(citation: Citation) -> tuple[str, str, int, int, int]:
    return citation.title, citation.first_author, citation.record.year or 0, citation.volume or 0, citation.first_page


def _keys(citation: Citation) -> Iterator[tuple[object, ...]]:
    """Several, because any one field can be missing or misspelt."""
    record = citation.record
    keys = [
        ("doi", citation.doi),
        ("pmid", record.pmid),
        ("title start", citation.title[:30]),
        ("title end", citation.title[-30:]),
        ("abstract", record.abstract[:200].lower() if record.has_abstract else ""),
        ("place", citation.volume, citation.first_page),
        ("page", record.year, citation.first_page, citation.first_author or citation.title[:5]),
        ("author", citation.first_author, record.year),
    ]
    return (key for key in keys if all(key))
