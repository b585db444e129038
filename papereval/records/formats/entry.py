"""What every parser gives: a record's values as the file spells them, under our names for the fields."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..record import Problem

Names = Mapping[str, Sequence[str]]


class Entry(NamedTuple):
    line: int
    values: dict[str, list[str]]


class Parsed(NamedTuple):
    format: str
    entries: list[Entry]
    problems: list[Problem]


@cache
def names() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


def entry_from(line: int, found: Mapping[str, list[str]], fields: Names) -> Entry:
    """Each field takes the values of its best tag that has any. A DOI may hide under any of its tags."""
    values: dict[str, list[str]] = {}
    for field, tags in fields.items():
        for tag in tags:
            if tag in found and any(map(str.strip, found[tag])):
                values.setdefault(field, []).extend(found[tag])
                if field != "doi":
                    break
    if "title" in values and values.get("journal") == values["title"]:  # a book is not its own container
        del values["journal"]
    return Entry(line, values)


def quoted(text: str) -> str:
    words = " ".join(text[:200].split())
    return f"“{words[:60]}{'…' * (len(words) > 60)}”"
