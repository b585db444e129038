"""What the offline search knows: which words mean the same, and where papers keep things."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from ..core.stems import stem

_WORD = re.compile(r"[a-z][a-z\d]{0,39}|\d{1,12}(?:\.\d{1,6})?|[^\W\d_]{1,40}")
_ACCENTS = re.compile("[\u0300-\u036f]")
_stem = lru_cache(maxsize=50_000)(stem)


class Topic(NamedTuple):
    """Something readers often ask about; topics.toml explains the fields."""

    asks: re.Pattern[str]
    signs: tuple[re.Pattern[str], ...]
    headings: re.Pattern[str]
    kinds: tuple[str, ...]
    weak: bool


def stems(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    return [_stem(word) for word in _WORD.findall(plain)]


def terms_of(question: str) -> dict[str, set[str]]:
    """Each word or known phrase that matters in a question, with the terms that may stand in for it."""
    words, alike, ignored = stems(question), _alike(), _listed("ignored")
    terms = [word for word in words if word not in ignored] + [pair for pair in pairs(words) if pair in alike]
    return {term: alike.get(term, set()) - {term} for term in terms}


def is_everyday(term: str) -> bool:
    return term in _listed("everyday")


def pairs(words: list[str]) -> list[str]:
    return [" ".join(pair) for pair in pairwise(words)]


def topics_of(question: str) -> list[Topic]:
    plain = " ".join(question.lower().split())
    return [topic for topic in _topics() if topic.asks.search(plain)]


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(stems(_data("wording.toml")[name]))


@cache
def _alike() -> dict[str, set[str]]:
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for line in _data("wording.toml")["alike"].splitlines():
        group = {" ".join(stems(term)) for term in line.split()}
        for term in group:
            alike[term] |= group
    return dict(alike)


@cache
def _topics() -> list[Topic]:
    return [
        Topic(
            asks=_from_word_start(table["asks"]),
            signs=tuple(map(_from_word_start, table["signs"])),
            headings=_from_word_start(table.get("headings", "(?!)")),
            kinds=tuple(table.get("kinds", ())),
            weak=table.get("weak", False),
        )
        for table in _data("topics.toml").values()
    ]


def _from_word_start(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})")
