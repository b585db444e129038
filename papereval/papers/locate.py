"""Finding a quote in a paper, forgiving typography and nothing else.

Both texts are reduced to a skeleton without spaces, case, ligatures, quote marks or hyphens inside words. A match of
skeletons then has to begin and end where a word or a number does.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from .paper import NOT_MAIN_TEXT, Paper, Quote
from .places import places_between
from .typography import SUPERSCRIPTS, tidy

_DAMAGED = "\0"
_SAME = {
    **dict.fromkeys("\"'`´¨‘’‚“”„«»′″ \t\r\n\xad", ""),
    **dict.fromkeys("‐‑‒–—―−⁻", "-"),
    "¼": "=",
    "·": ".",
    "⋅": ".",
    "∙": ".",
    "⩽": "≤",
    "⩾": "≥",
    "ı": "i",
    "∗": "*",
    "∼": "~",
}
# What damaged fonts print for a sign. A digit or a mark is taken for one only where it stands alone.
_STAND_INS = {"=": "5", "<": ",", ">": ".", "-": "", "±": "", "×": "", "≤": "", "≥": "", "χ": ""}
_HYPHEN = re.compile(r"(?<=[^\W\d])[-‐‑–—]+(?=\s*[^\W\d])|(?<=[^\W\d]) [-–—]+(?= [^\W\d])")
_CITATION = re.compile(rf"(?:(?<=[^\W\d] )|(?<=[a-z)%][.,;:]))[{SUPERSCRIPTS}](?:[, ]?[{SUPERSCRIPTS}])*")
_INTEGER = re.compile(r"(?<!\S)(\d{1,5})(?!\S)")
_MOST_LINE_NUMBERS = 10
_MOST_MATCHES = 200


class _Skeleton(NamedTuple):
    text: str
    offsets: list[int]
    """Where each of its characters came from."""


def locate(paper: Paper, text: str) -> Quote | None:
    """The paper's own words for a quote, from the main text if they are there, or None if they are nowhere."""
    text = tidy(text)
    if not any(character.isalpha() or character.isdigit() for character in text):
        return None
    elsewhere = None
    for start, end in _matches(paper, text):
        if _is_whole(paper.text, start, end):
            section = paper.section_at(start)
            if not section or section.kind not in NOT_MAIN_TEXT:
                return paper.quote(start, end)
            elsewhere = elsewhere or paper.quote(start, end)
    return elsewhere


def current_place(paper: Paper, quote: Quote) -> Quote | None:
    """Where a stored quote stands in the paper as it is read today."""
    return quote if paper.text[quote.start : quote.end] == quote.text else locate(paper, quote.text)


def _matches(paper: Paper, text: str) -> Iterator[tuple[int, int]]:
    """Strictest first."""
    for at in _occurrences(paper.text, text):
        yield at, at + len(text)
    wanted = _skeleton(text).text
    for cited in (True, False) if wanted else ():
        bones = _paper_skeleton(paper.text, cited)
        spans = [(at, at + len(wanted)) for at in _occurrences(bones.text, wanted)]
        for start, end in spans or _damaged_matches(paper, bones, text):
            span = bones.offsets[start], bones.offsets[end - 1] + 1
            if not _fuses_numbers(text, paper.text[slice(*span)]):
                yield span


def _occurrences(text: str, part: str) -> Iterator[int]:
    at = -1
    for _ in range(_MOST_MATCHES):
        if (at := text.find(part, at + 1)) < 0:
            return
        yield at


@cache
def _bare(character: str) -> str:
    if character in _SAME:
        return _SAME[character]
    if character < " " or unicodedata.category(character) in ("Cc", "Co") or character == "\ufffd":
        return _DAMAGED
    parts = unicodedata.normalize("NFKD", character).casefold()
    # Accents come and go with the font, but the stroke through "≠" is a sign.
    return "".join(_SAME.get(part, part) for part in parts if part == "\u0338" or not unicodedata.combining(part))


def _skeleton(text: str, *, cited: bool = True) -> _Skeleton:
    for pattern in (_HYPHEN,) if cited else (_CITATION, _HYPHEN):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    parts = list(map(_bare, text))
    return _Skeleton("".join(parts), [at for at, part in enumerate(parts) for _ in part])


@lru_cache(maxsize=4)
def _paper_skeleton(text: str, cited: bool) -> _Skeleton:
    return _skeleton(text, cited=cited)


def _damaged_matches(paper: Paper, bones: _Skeleton, text: str) -> Iterator[tuple[int, int]]:
    """Matches in which the paper's font has damaged a sign, or the quote holds numbers from the paper's margin."""
    pattern, numbers = _pattern(text, numbered=_has_line_numbers(paper.places))
    for match in re.finditer(pattern, bones.text) if "(" in pattern or "[" in pattern else ():
        used = {name: match.start(name) for name, found in match.groupdict().items() if found is not None}
        offsets = {name: bones.offsets[min(at, len(bones.offsets) - 1)] for name, at in used.items()}
        if match[0] and all(
            _is_line_number(paper, at, numbers[name]) if name in numbers else _stands_for_sign(paper.text, at)
            for name, at in offsets.items()
        ):
            yield match.span()


def _pattern(text: str, *, numbered: bool) -> tuple[str, dict[str, int]]:
    """A pattern for the quote's skeleton, with a named group for each liberty that then has to be checked."""
    bones = _skeleton(text)
    integers = list(_INTEGER.finditer(text))[:_MOST_LINE_NUMBERS] if numbered else []
    opens, closes = {each.start() for each in integers}, {each.end() - 1: int(each[0]) for each in integers}
    parts, numbers = [], {}
    for index, (character, at) in enumerate(zip(bones.text, bones.offsets, strict=True)):
        part = re.escape(character)
        if character in _STAND_INS:
            stand_in = f"|(?P<s{index}>{re.escape(_STAND_INS[character])})" if _STAND_INS[character] else ""
            part = f"(?:[{part}{_DAMAGED}]{stand_in})"
        if at in opens:
            part = f"(?:{part}"
        if at in closes:
            part = f"{part}|-??(?P<n{index}>))"
            numbers[f"n{index}"] = closes[at]
        parts.append(part)
    pattern = "".join(parts)
    # A word that is broken across a numbered line keeps its hyphen in the quote.
    return pattern.replace(f"(?:[\\-{_DAMAGED}])(?:", f"(?:[\\-{_DAMAGED}]|(?<=[^\\W\\d])(?=[^\\W\\d]))(?:"), numbers


@lru_cache(maxsize=4)
def _has_line_numbers(places: bytes) -> bool:
    return any(place.number for place in places_between(places, 0, 2**30))


def _is_line_number(paper: Paper, at: int, number: int) -> bool:
    """Whether a line with this number starts or ends here."""
    near = places_between(paper.places, at - 3, at + 3)
    return any(abs(line.start - at) <= 2 for line in near) and any(line.number == number for line in near)


def _stands_for_sign(text: str, at: int) -> bool:
    return bool(re.fullmatch(r"[^\d.,] . [-−–.\d]", text[max(at - 2, 0) : at + 3]))


def _fuses_numbers(quote: str, found: str) -> bool:
    """Whether digits are grouped differently, as "12" is from "1 2" or "1²". Thousands may be spaced either way."""

    def numbers(text: str) -> list[str]:
        text = re.sub(rf"(?<=\d)(?=[{SUPERSCRIPTS}])", "^", re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text))
        return re.findall(r"\d+", unicodedata.normalize("NFKC", text.replace("¼", "=")))

    ours, theirs = numbers(quote), numbers(found)
    return ours != theirs and "".join(ours) == "".join(theirs) and not re.search(r"\.\d{1,2} \d", found)


def _is_whole(text: str, start: int, end: int) -> bool:
    """Neither "significant" from "non-significant", nor "0.4" from "0.45" or "−0.4"."""
    before, after = text[max(start - 4, 0) : start], text[end : end + 2]
    first, last = text[start], text[end - 1]
    if first.isalpha() and (before[-1:].isalpha() or before.lower().endswith("non-")):
        return False
    if last.isalpha() and after[:1].isalpha():
        return False
    numeric = first.isdecimal() or (first in ".·" and text[start + 1 : start + 2].isdecimal())
    if numeric and re.search(r"(?:[\d.·]|\d,|(?<![\w%)])[-−–\x01-\x08]|− )\Z", before):
        return False
    return not (
        (last.isdecimal() and re.match(r"[.,·]?\d", after))
        or (last in ".·" and re.match(r"\d[.·]\d", text[end - 2 : end + 1]))
    )
