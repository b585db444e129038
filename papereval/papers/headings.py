"""What the words of a heading say about its section."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .paper import SectionKind
from .typography import letters

Stage = Literal["opening", "middle", "closing", "trailing"]

LONGEST_HEADING = 140

_NUMBER = re.compile(
    r"(?:(?P<arabic>\d{1,2}(?:\.\d{1,2}){0,3})(?:[.):]? ?\| ?|[.):]? |\.)|(?P<roman>[IVX]{1,5})(?:\. ?| (?=[A-Z]{3}))"
    r"|(?P<letter>[A-H](?:\.\d{1,2}){1,2}\.?|[A-H]\.) )(?=[^\W\d]|\d[A-Z]|[“\"(])"
)
_NOT_LETTERS = re.compile(r"[^A-Za-z]+")
_IN_SMALL_CAPITALS = ("abstract", "articleinfo")
_AND = re.compile(r"\band\b|[&,/]", re.IGNORECASE)
_APPENDIX = re.compile(r"(?:online |technical )?appendi(?:x|ces)\b", re.IGNORECASE)
_LETTERED = re.compile(r"A\.1\.? ")
_STUDY = re.compile(r"(?:study|experiment) (?:\d{1,2}[a-z]?|[ivx]{1,4})(?:$|[:.] | [-–—] )", re.IGNORECASE)
_LABEL_END = re.compile(r" ?[:.—–|] ?| - |$")
_CAPITALS = re.compile(r"(?:[A-Z][A-Z,/&]* )+(?=[^a-z]|[a-z]+[A-Z])|(?:[A-Z][A-Z,/&]+ )+")


class Number(NamedTuple):
    depth: int
    top: int
    """The 3 of "3.1"; 0 when the heading has no Arabic number."""
    words: str


class Label(NamedTuple):
    key: str
    end: int
    """Where the words after it start."""


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("headings.toml").read_text(encoding="utf-8"))


@cache
def _table(name: str) -> dict[str, Any]:
    return {letters(phrase): group for group, phrases in _lists()[name].items() for phrase in phrases}


@cache
def _starts(name: str) -> frozenset[str]:
    return frozenset(key[:4] for key in (*_table(name), "appendix", "online", "technical", "study"))


def _may_start(name: str, text: str) -> bool:
    """A quick way to rule out most lines."""
    opening = _NOT_LETTERS.sub("", text[:9]).lower()
    return opening[:4] in _starts(name) or opening[:3] in _starts(name)


def _look_up(name: str, words: str) -> Any:
    table = _table(name)
    parts = [table.get(key) for part in _AND.split(words) if (key := letters(part))]
    return table.get(letters(words)) or (parts[0] if parts and all(parts) else None)


def numbering(heading: str) -> Number:
    if not (number := _NUMBER.match(heading)):
        return Number(0, 0, heading)
    words = heading[number.end() :]
    if arabic := number["arabic"]:
        return Number(arabic.removesuffix(".0").count(".") + 1, int(arabic.partition(".")[0]), words)
    return Number(1 if number["roman"] else 2, 0, words)


@lru_cache(maxsize=4096)
def _known_kind(line: str) -> SectionKind | None:
    words = numbering(line).words
    if not _may_start("sections", words) or (words[0].islower() and letters(words) not in _IN_SMALL_CAPITALS):
        return None
    if (
        _APPENDIX.match(words)
        and not words.endswith((".", ",", ")"))
        and (len(words) < 13 or re.match(r"\w+ \w{1,3}[.:] |[^a-z]+$", words))
    ):
        return "back"
    if _STUDY.match(words) and not words.endswith("."):
        return "body"
    kind: SectionKind | None = None if any(map(str.isdigit, words)) else _look_up("sections", words)
    return kind


def known_kind(line: str) -> SectionKind | None:
    """The kind of section, if the line is a customary heading and nothing more."""
    return _known_kind(line) if len(line) <= 70 else None


def likely_kind(heading: str) -> SectionKind | None:
    """For a line that is known to be a heading."""
    words = numbering(heading).words.lower()
    stems = _lists()["stems"].items()
    return known_kind(heading) or next((kind for kind, some in stems if any(stem in words for stem in some)), None)


def names_appendix(heading: str) -> bool:
    return bool(_APPENDIX.match(numbering(heading).words) or _LETTERED.match(heading))


def _openings(text: str) -> list[Label]:
    """The ways in which a paragraph may open with a label: "Methods: We", "METHODS We" and "Methods We"."""
    text = text.capitalize() if len(text) < 13 and text.isalpha() else text  # small capitals come out in lower case
    head = text[:60]
    if not head[:1].isupper():
        return []
    end = _LABEL_END.search(head)
    found = [Label(head[: end.start()], end.end())] if end and (end.end() < len(head) or head == text) else []
    if capitals := _CAPITALS.match(head):
        found.append(Label(capitals[0], capitals.end()))
    spaces = [space.end() for space in re.finditer(r" (?=[A-Z\d])", head)]
    return found + [Label(head[:at], at) for at in spaces[:2]]


def abstract_label(text: str) -> tuple[Label, Stage] | None:
    """The label that opens one part of a structured abstract."""
    for label in _openings(text) if _may_start("labels", text) else ():
        if stage := _look_up("labels", label.key):
            return Label(letters(label.key), label.end), stage
    return None


def run_in_heading(text: str) -> tuple[Label, SectionKind] | None:
    """A customary heading that shares its line with the text, such as "Abstract—We" or "Keywords: sleep"."""
    for label in _openings(text) if _may_start("sections", text) else ():
        if label.end < len(text) and (kind := known_kind(label.key.strip())):
            return Label(label.key.strip(), label.end), kind
    return None
