"""A record reduced to what two databases would agree on, and the agreement of two such, part by part.

Each comparison gives True, False, or None when one side does not say.
"""

import html
import re
import unicodedata
from functools import cached_property, lru_cache

from rapidfuzz import fuzz

from .record import Record

ARTICLE = 3
"""Pages. Anything shorter may share its pages with another letter or abstract by the same people."""

NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "one": "1", "two": "2", "three": "3", "four": "4"}

_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "α": "alpha", "β": "beta", "γ": "gamma"}
    | {"δ": "delta", "ε": "epsilon", "κ": "kappa", "μ": "mu", "’": "", "®": "", "™": ""}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
_MARKUP = re.compile(r"</?[a-z][a-z:]{0,15}>|'")
_WORD = re.compile(r"[^\W_]+")
# What databases add to a title: "[Review] [52 refs]", "[German]", "(Structured abstract)".
_LABEL = re.compile(
    r"\s?\[[^\[\]]{1,40}\]\.?$|\s?\((?:\w+ abstract|review|protocol|author'?s transl)\)\.?$", re.IGNORECASE
)
_APPENDED_NOTE = re.compile(r"\[(?:erratum|correction|retraction|retracted|published erratum|comment in)\b", re.I)
_NOTICE = re.compile(
    r"""^\W{0,3} (?:(?:authors?'?s?|publisher'?s?|in|a)\ )? (?:
        errat(?:um|a) | corrigend(?:um|a) | addendum | retraction(?!\ of\ the) | expression\ of\ concern
        | correction(?=\s?[:.(\[]|\ to\b|\ for\b) | repl(?:y|ies) | re(?=:) | rejoinder
        | comment(?:s|ary)?(?=:|\ on\b|\ to\b) | letter(?=:|\ to\b|\ regarding\b|\ by\b)
        | response(?=:|\ to\ (?:the\ )?(?:letter|comment|["“'])) )\b
    | [-:.(\[]\ ? (?:the\ )? (?:authors?'?s?\ )? (?:reply|erratum|corrigendum|correction|comment) \W{0,3}$
    | \(vol\.?\ \d+,\ p  # Web of Science cites the corrected paper""",
    re.IGNORECASE | re.VERBOSE,
)
_PART = re.compile(r"\b(?:part|study|experiment|phase|volume) (\d+|[ivx]{1,4}|[ab]|one|two|three|four)\b")
_NUMBER = re.compile(r"\d+")
_PAGES = re.compile(r"(\d{1,9})[a-z]?(?:\s?[-–—‐]{1,2}\s?[a-z]{0,3}(\d{1,9}))?", re.IGNORECASE)
# A count of pages, or a range that a spreadsheet took for a date.
_NOT_PAGES = re.compile(r"\d ?p\b|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d[-/]\d\d?[-/]\d|^10\.\d{4}", re.I)
_MEETING = re.compile(r"sup(?!port)|abst|conf|congress|meeting|sympos", re.IGNORECASE)
_COLLECTIVE = re.compile(r"\b(?:anon|no authors?|group|investigators|committee|collab|consortium|society|study)", re.I)
_MINOR_WORDS = frozenset(["the", "of", "and", "for", "in", "on", "de", "la", "et", "fur", "und", "der", "a", "an"])
_JOURNAL_ASIDE = re.compile(r"\s?[(\[=:/]|\.\s?conference", re.IGNORECASE)


def words(text: str) -> list[str]:
    """In small letters, without accents, punctuation or markup."""
    text = (html.unescape(text) if "&" in text else text).casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_LETTERS)).translate(_LETTERS).casefold()
    return _WORD.findall(_MARKUP.sub("", text))


class Citation:
    """The parts that find candidates are worked out at once, and the others only when a pair needs them."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.bare_title = _bare(record.title)
        self.title_words = words(self.bare_title)
        self.title = "".join(self.title_words)
        doi = record.doi.lower().strip().rstrip(".")
        self.doi = doi[doi.find("10.") :] if "10." in doi else ""
        volume = _NUMBER.search(record.volume[:20])
        self.volume = int(volume[0]) if volume else None
        self.first_page, self.last_page = _page_range(record.pages)
        self.first_author = _surname(record.authors[0]) if record.authors else ""

    @cached_property
    def abstract(self) -> str:
        return "".join(words(self.record.abstract[:700])) if self.record.has_abstract else ""

    @cached_property
    def parts(self) -> list[str]:
        """Which of a series it is: "2" for "Part II"."""
        return [NUMERALS.get(part, part) for part in _PART.findall(" ".join(self.title_words))]

    @cached_property
    def surnames(self) -> list[str]:
        return [name for author in self.record.authors[:12] if (name := _surname(author))]

    @cached_property
    def name_parts(self) -> set[str]:
        """Databases disagree on which part of a Chinese or Spanish name is the surname."""
        return {*self.surnames, *(word for word in words(" ".join(self.record.authors[:12])) if len(word) > 1)}

    @cached_property
    def is_notice(self) -> bool:
        """An erratum, a reply or a comment, which borrows the title of another record."""
        return bool(_NOTICE.search(self.bare_title) or re.search("errat|correction", self.record.kind, re.IGNORECASE))

    @cached_property
    def is_meeting_abstract(self) -> bool:
        record = self.record
        marks = (record.volume, record.issue, record.kind, record.journal, record.title[len(self.bare_title) :])
        return self.length < ARTICLE and bool(_MEETING.search(" ".join(marks)) or record.pages.startswith(("S", "A")))

    @property
    def is_in_press(self) -> bool:
        return not (self.volume or self.first_page or self.record.issue or self.is_meeting_abstract)

    @property
    def length(self) -> int:
        """In pages; 0 when not known."""
        return self.last_page - self.first_page + 1 if self.first_page else 0


def _bare(title: str) -> str:
    title = title[:1000].strip()
    title = title[:1] + _APPENDED_NOTE.split(title[1:])[0].strip()
    while (label := _LABEL.search(title, max(1, len(title) - 48))) and not _NOTICE.search(label[0]):
        title = title[: label.start()]
    return title


def _page_range(pages: str) -> tuple[int, int]:
    if not (found := _PAGES.search(pages[:40])) or _NOT_PAGES.search(pages[:40]):
        return 0, 0
    first, last = found[1], found[2] or found[1]
    last = first[: max(0, len(first) - len(last))] + last  # MEDLINE writes 1241-6
    return int(first), max(int(first), int(last))


@lru_cache(maxsize=4096)
def _surname(author: str) -> str:
    if _COLLECTIVE.search(author):
        return ""
    family, comma, _ = author.partition(",")
    parts = family.split()
    if not comma and len(parts) > 1:
        spelled = [part for part in parts if not (part.isupper() and (len(part) <= 3 or "." in part))] or parts[:1]
        parts = spelled if spelled[-1] != parts[-1] else parts[-1:]
    return "".join(words(" ".join(parts)))


def same_value(one: object, other: object) -> bool | None:
    return one == other if one and other else None


def same_authors(one: Citation, other: Citation) -> bool | None:
    if not (one.surnames and other.surnames):
        return None
    if one.surnames[0] == other.surnames[0]:
        return True
    if one.surnames[0].isascii() != other.surnames[0].isascii():
        return None
    fewer, more = sorted((one, other), key=lambda citation: len(citation.surnames))
    shared = sum(name in more.name_parts or any(_alike(name, n) for n in more.surnames) for name in fewer.surnames)
    return _alike(one.surnames[0], other.surnames[0]) or shared >= len(fewer.surnames) / 2


def _alike(name: str, other: str) -> bool:
    return fuzz.ratio(name, other) >= 80 or (min(len(name), len(other)) >= 4 and (name in other or other in name))


def same_abstract(one: Citation, other: Citation) -> bool | None:
    """Between clearly the same and clearly another, it says nothing: databases cut and relabel abstracts."""
    if not (one.abstract and other.abstract):
        return None
    shorter, longer = sorted((one.abstract, other.abstract), key=len)
    if shorter == longer:
        return True
    if len(shorter) < 100:
        return None
    likeness = fuzz.partial_ratio(shorter[:400], longer)
    return True if likeness >= 90 else False if likeness < 65 else None


def same_issue(one: Citation, other: Citation) -> bool | None:
    first, second = (set(_NUMBER.findall(citation.record.issue)) for citation in (one, other))
    return bool(first & second) if first and second else None


def same_journal(one: Citation, other: Citation) -> bool | None:
    first, second = _journal_names(one.record.journal), _journal_names(other.record.journal)
    if not (first and second):
        return None
    return any(_abbreviates(a, b) or _abbreviates(b, a) for a in first for b in second)


@lru_cache(maxsize=4096)
def _journal_names(journal: str) -> list[list[str]]:
    """The whole name, and the name without its subtitle, translation or place."""
    names = (journal[:300], _JOURNAL_ASIDE.split(journal[:300])[0])
    return [kept for name in names if (kept := [word for word in words(name) if word not in _MINOR_WORDS])]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """As "J Clin Oncol" and "JCO" do the Journal of Clinical Oncology."""
    joined = "".join(short)
    if fuzz.ratio(joined, "".join(full)) >= 92 or joined == "".join(word[0] for word in full):
        return True
    if len(short) == 1 and len(full) > 1:
        return False
    rest = iter(full)
    return full[0][0] == joined[0] and all(any(_shortens(part, word) for word in rest) for part in short)


def _shortens(part: str, word: str) -> bool:
    return word.startswith(part) or part.startswith(word) or (len(part) > 3 and word.startswith(part[:-1]))  # "Natl"
