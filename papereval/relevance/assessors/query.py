"""A protocol as the terms and phrases to look for, and where one record holds them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ...records.record import Record
from ..formula import Dimension
from ..protocol import Protocol
from ..terms import WORD, Phrase, matches, phrase_of, term_of, terms_of, word_lists
from .reading import Span

_CLAUSE_END = re.compile(r"(?<=[.;])\s|\n|\b(?=excluding\b|except\b|but (?:not|exclude)\b)")
_EXCLUDES = re.compile(r"\bexclu[ds]|\bineligible|^except\b|^but not\b|\bnot (?:be )?(?:eligible|considered|included)")
_INCLUDES = re.compile(r"\binclu[ds]|\beligib")


class Query:
    """Each mapping leads from terms to the words to show for them."""

    def __init__(self, protocol: Protocol) -> None:
        self.topic = _content(protocol.topic) or _terms(protocol.topic)
        self.criteria = _content(inclusion_criteria(protocol.criteria))
        self.keywords = _phrases(protocol.keywords)
        self.methodology = _content(protocol.methodology)
        self.context = _content(protocol.context)
        asked = [design for design in _designs() if _holds(terms_of(protocol.methodology), _phrases(design["names"]))]
        self.designs = _phrases(cue for design in asked for cue in design["cues"])
        rivals = [design for design in _designs() if asked and design.get("rival") and design not in asked]
        self.rivals = _phrases(cue for design in rivals for cue in design["cues"])

    def evidence_in(self, record: Record) -> list[Span]:
        """Where two dimensions claim the same words, the first named here has them."""
        sought: dict[Dimension, Iterable[Phrase]] = {
            "ka": self.keywords,
            "tr": [(term,) for term in self.topic],
            "mr": [*filter(telling, self.designs), *((term,) for term in self.methodology)],
            "cr": [(term,) for term in self.context],
        }
        spans: list[Span] = []
        for field in ("title", "abstract"):
            words = [word for word in WORD.finditer(getattr(record, field)) if term_of(word[0])]
            terms = [term_of(word[0]) for word in words]
            for dimension, phrases in sought.items():
                for phrase in sorted(phrases, key=len, reverse=True):
                    ends = ((words[at].start(), words[at + len(phrase) - 1].end()) for at in _places(terms, phrase))
                    spans += [(dimension, field, start, end) for start, end in ends]
        return spans


def inclusion_criteria(criteria: str) -> str:
    """The criteria without what they exclude, whose words would otherwise count in a record's favour."""
    kept, under_exclusion_heading = [], False
    for clause in filter(None, map(str.strip, _CLAUSE_END.split(criteria))):
        excludes = bool(_EXCLUDES.search(clause.lower()))
        heading, colon, _ = clause.lower().partition(":")
        if colon or len(clause.split()) <= 2:
            under_exclusion_heading = bool(_EXCLUDES.search(heading)) or (
                under_exclusion_heading and not _INCLUDES.search(heading)
            )
        if clause.lower().startswith(("include", "we include")):
            under_exclusion_heading = False
        if not excludes and not under_exclusion_heading:
            kept.append(clause)
    return " ".join(kept)


def telling(cue: Phrase) -> bool:
    """Whether a design's cue is worth showing: "results" and "p" count a little, but explain nothing."""
    return cue not in _faint_cues()


@cache
def _faint_cues() -> set[Phrase]:
    return {phrase_of(cue) for design in _designs() if design.get("faint") for cue in design["cues"]}


@cache
def _designs() -> list[dict[str, Any]]:
    return list(tomllib.loads(Path(__file__).with_name("designs.toml").read_text(encoding="utf-8")).values())


def _terms(text: str) -> dict[str, str]:
    return {term_of(word): word for word in WORD.findall(text) if term_of(word)}


def _content(text: str) -> dict[str, str]:
    procedure = set(map(term_of, word_lists()["procedure"]))
    return {term: word for term, word in _terms(text).items() if term not in procedure}


def _phrases(texts: Iterable[str]) -> dict[Phrase, str]:
    return {phrase_of(text): text for text in texts if phrase_of(text)}


def _places(terms: list[str], phrase: Phrase) -> list[int]:
    starts = [at for at in range(len(terms) - len(phrase) + 1) if matches(terms[at], phrase[0])]
    return [at for at in starts if all(map(matches, terms[at : at + len(phrase)], phrase))]


def _holds(terms: list[str], phrases: Iterable[Phrase]) -> bool:
    return any(_places(terms, phrase) for phrase in phrases)
