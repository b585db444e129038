"""The grammar's word lists, arranged for look-up."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

Style = Literal["names", "symbols", "terms", "letters"]
_STYLES: tuple[Style, ...] = ("names", "symbols", "terms", "letters")
_PIECES = re.compile(r"\w+|\S")


class Measure(NamedTuple):
    kind: str
    style: Style


class Phrase(NamedTuple):
    """A run of tokens that acts as one."""

    pieces: tuple[str, ...]
    match_case: bool
    key: str
    measure: Measure | None


@dataclass(frozen=True)
class Words:
    equals: frozenset[str]
    bounds: frozenset[str]
    dashes: frozenset[str]
    links: frozenset[str]
    letter_links: frozenset[str]
    verbs: frozenset[str]
    hedges: frozenset[str]
    ranging: frozenset[str]
    joiners: frozenset[str]
    companions: frozenset[str]
    columns: frozenset[str]
    legends: frozenset[str]
    figures: frozenset[str]
    units: frozenset[str]
    multiples: frozenset[str]
    comparatives: frozenset[str]
    increases: frozenset[str]
    statistical: frozenset[str]
    mathematical: frozenset[str]
    expansions: frozenset[str]


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words() -> Words:
    return Words(**{name: frozenset(listed) for name, listed in data("vocabulary")["words"].items()})


@cache
def phrases() -> dict[str, list[Phrase]]:
    """By their first piece in lower case, the longest first."""
    entries: list[tuple[str, bool, str, Measure | None]] = [
        (text, style in ("symbols", "letters"), "<measure>", Measure(kind, style))
        for kind, styles in data("vocabulary")["measures"].items()
        for style in _STYLES
        for text in styles.get(style, ())
    ]
    for name, texts in data("vocabulary")["phrases"].items():
        entries += [(text, False, name if name == "%" else f"<{name}>", None) for text in texts]
    found: dict[str, list[Phrase]] = {}
    for text, match_case, key, measure in entries:
        for form in (text, text + "s"):
            pieces = tuple(_PIECES.findall(form if match_case else form.lower()))
            found.setdefault(pieces[0].lower(), []).append(Phrase(pieces, match_case, key, measure))
    return {first: sorted(listed, key=lambda phrase: -len(phrase.pieces)) for first, listed in found.items()}
