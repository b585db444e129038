"""The eight signals of a question, each with the words that fired it."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ..core.numbers import clamp, count_of
from .formula import WEIGHTS

# Ours. The dialect and requery constants are inferred from the source's worked examples.
WEAK_CUE = 1 / 3
PLAIN_WORD_LENGTH = 4.5
DIALECT_PER_LETTER = 0.3
FULL_REQUERY = 3
SHARED_TOPIC = 0.5

MAX_EVIDENCE = 8


class Signal(NamedTuple):
    value: float
    evidence: str


def read_signals(query: str, history: Sequence[str] = ()) -> dict[str, Signal]:
    text = _plain(query)
    counted = {"dialect": _dialect(text), "requery": _requery(query, history)}
    return {name: counted[name] if name in counted else _cued(name, text) for name in WEIGHTS}


def caveat(query: str) -> str:
    """Why a low score may mean nothing, if there is a reason."""
    letters = [letter for letter in query if letter.isalpha()]
    if not letters:
        return "The question has no words to read."
    if sum(letter.isascii() for letter in letters) < len(letters) / 2:
        return "The cues are English, so they miss most of what this question says."
    return ""


def subject_of(query: str) -> str:
    """The question without the cues that say how it is asked, which leaves what it is about."""
    text = _plain(query)
    for name in ("framing", "undecidability", "meta", "negative"):
        text = _pattern(name).sub("", text)
    return text


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("’", "'").split())


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """One pass, strong cues first, so that no words count twice."""
    table = _cues()[name]
    strong, weak = "|".join(table["cues"]), "|".join(table.get("weak", ["(?!)"]))
    return re.compile("|".join([*table.get("notation", []), rf"\b(?:{strong})\b", rf"\b(?P<weak>{weak})\b"]))


def _cued(name: str, text: str) -> Signal:
    is_weak = {match[0]: bool(match["weak"]) for match in _pattern(name).finditer(text)}
    count = sum(not weak for weak in is_weak.values()) + WEAK_CUE * any(is_weak.values())
    value = clamp((count - _cues()[name].get("free", 0)) / _cues()[name]["full"], 0.0, 1.0)
    return Signal(value, ", ".join(f'"{cue}"' for cue in list(is_weak)[:MAX_EVIDENCE]) if value else "")


def _dialect(text: str) -> Signal:
    lengths = [length for word in text.split() if (length := sum(map(str.isalnum, word)))]
    mean = sum(lengths) / max(len(lengths), 1)
    value = clamp(DIALECT_PER_LETTER * (mean - PLAIN_WORD_LENGTH), 0.0, 1.0)
    return Signal(value, f"mean word length {mean:.2f}" if value else "")


def _requery(query: str, history: Sequence[str]) -> Signal:
    """Counts the unbroken run of refinements that ends in this question. One follow-up is ordinary, so it is free."""
    newest_first = map(_plain, [query, *reversed(history)])
    run = len(list(takewhile(lambda pair: _refines(*pair), pairwise(newest_first))))
    value = clamp((run - 1) / FULL_REQUERY, 0.0, 1.0)
    return Signal(value, f"{count_of(run, 'refinement')} in a row" if value else "")


def _refines(question: str, previous: str) -> bool:
    if re.match(_cues()["requery"]["follow_up"] + r"\b", question):
        return True
    now, before = _topics(question), _topics(previous)
    return len(now & before) >= max(1, SHARED_TOPIC * min(len(now), len(before)))


def _topics(text: str) -> set[str]:
    words = set(re.findall(r"\w{3,}", text)).difference(_cues()["requery"]["not_topics"].split())
    return {word.removesuffix("s") for word in words}
