"""What is new, changed, failed or undecided since the last report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Entry(NamedTuple):
    """One paper or record, as a report found it."""

    id: str
    """Changes with the content."""
    title: str
    outcome: str
    """In a few words, such as "Honest, gap +1.20"; for a failure, its cause."""
    status: Literal["done", "failed", "undecided"] = "done"
    name: str = ""
    """The file name, by which a revised paper is known as the same one."""
    method: str = ""
    """All that decides the outcome besides the paper and people."""
    link: str = ""
    """The id of its element among the details."""


class Change(NamedTuple):
    before: Entry
    after: Entry
    cause: str


class Changes(NamedTuple):
    new: list[Entry]
    changed: list[Change]
    failed: list[Entry]
    undecided: list[Entry]
    gone: list[Entry]


def compare(before: Sequence[Entry], after: Sequence[Entry]) -> Changes:
    earlier = {entry.id: entry for entry in before if entry.status != "failed"}
    present = {entry.id for entry in after} | {entry.name for entry in after if entry.name}
    by_name = {entry.name: entry for entry in earlier.values() if entry.name}
    changes = Changes([], [], [], [], [e for e in earlier.values() if e.id not in present and e.name not in present])
    for entry in after:
        old = earlier.get(entry.id) or by_name.get(entry.name)
        if entry.status == "failed":
            changes.failed.append(entry)
        elif old is None:
            changes.new.append(entry)
        elif old.id != entry.id or old.outcome != entry.outcome:
            changes.changed.append(Change(old, entry, _cause(old, entry)))
        if entry.status == "undecided":
            changes.undecided.append(entry)
    return changes


def _cause(old: Entry, new: Entry) -> str:
    if old.status == "undecided" and new.status == "done":
        return "a person's decision"
    causes = [
        cause
        for cause, holds in {"the paper": old.id != new.id, "the method": old.method != new.method}.items()
        if holds
    ]
    return " and ".join(causes) or "a person's decision"
