"""Whose statement a sentence is, and whether it is asserted, hedged or denied."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ...papers.sentences import Sentence
from .wording import Match, Words, find, words_of

Part = Literal["title", "background", "methods", "findings", "conclusions", "body"]
"""The title, a part of the abstract, or the main text, whose closing words are `conclusions` too."""
Stance = Literal["asserted", "hedged", "intended", "withheld"]

_LABELS: dict[Part, str] = {
    "background": "background|introduction|context|importance|rationale|objectives?|aims?|purpose",
    "methods": "methods?|methodology|materials|design|setting|participants|patients|subjects|interventions?",
    "findings": "results?|findings",
    "conclusions": "conclusions?|interpretation|discussion|implications|significance|summary",
}
# "Methods:", "METHODS AND RESULTS." or a bare "Results" that runs into its first sentence.
_LABEL = re.compile(
    r"\W{0,3}(?:(?i:main|key|study|research) )?(?=[A-Z])(?i:"
    + "|".join(f"(?P<{part}>{labels})" for part, labels in _LABELS.items())
    + r")(?:[\w /&,]{0,30}[:—]|\.?$|\.? (?=[A-Z]))"
)
_NAME = re.compile(r"\b[A-Z][a-z]{0,12}[A-Z][A-Za-z0-9]{1,20}\b")
_TITLE_NAME = re.compile(rf"({_NAME.pattern})(?:-\w{{1,20}})?:")
_NOTICE = re.compile(r"©|[Cc]opyright|rights reserved|Database Record|FROM AUTHOR")
_CLOSING_HEADING = re.compile(r"conclu|summary", re.IGNORECASE)
NAME_REACH = 7
"""How many words after "we propose" the name may stand."""
REACH = {"negated": 7, "hedged": 10, "unasserted": 20, "intended": 20}
"""How many words ahead a marker of stance governs, within its clause."""


class Statement(NamedTuple):
    """A sentence, with what its place in the paper says about it."""

    sentence: Sentence
    words: Words
    part: Part


def statements(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    parts = _abstract_parts([sentence for sentence in sentences if sentence.section.kind == "abstract"])
    concluding = None
    for sentence in sentences:
        section = sentence.section
        if sentence.text.startswith(("In conclusion", "To conclude")):
            concluding = section
        if section.kind == "abstract":
            part = next(parts)
        elif section.kind == "title":
            part = "title"
        elif section is concluding or (section.kind == "discussion" and _CLOSING_HEADING.search(section.heading)):
            part = "conclusions"
        else:
            part = "body"
        yield Statement(sentence, words_of(sentence.text), part)


def _abstract_parts(abstract: list[Sentence]) -> Iterator[Part]:
    """Follow an abstract's labels. Without them, it is background until the authors speak, and ends in conclusions."""
    labels = [_LABEL.match(sentence.text) for sentence in abstract]
    named = [next((part for part in _LABELS if label and label[part]), None) for label in labels]
    said = sum(not _NOTICE.search(sentence.text) for sentence in abstract)
    closing = len(abstract) if "conclusions" in named else max(said - 2, said // 2)
    part: Part = "background"
    for index, (sentence, label) in enumerate(zip(abstract, named, strict=True)):
        if label or index >= closing:
            part = label or "conclusions"
        elif part == "background" and "authors" in {m.label for m in find("voice.speaker", words_of(sentence.text))}:
            part = "findings"
        yield part


def own_names(title: str, read: Sequence[Statement]) -> frozenset[str]:
    """What the paper calls its own method, so that "SockMatch is the best" counts as the authors' claim."""
    names = {match[1].lower()} if (match := _TITLE_NAME.match(title)) else set()
    seen: set[str] = set()  # A name that came before "we propose" is somebody else's.
    for sentence, words, _ in read:
        if sentence.section.kind not in ("abstract", "introduction"):
            continue
        for naming in find("voice.naming", words)[:1]:
            following = set(words.tokens[naming.end : naming.end + NAME_REACH]) - seen
            names.update([name for name in map(str.lower, _NAME.findall(sentence.text)) if name in following][:1])
        seen |= words.vocabulary
    return frozenset(names)


def speaker(statement: Statement, cue: Match, names: frozenset[str] = frozenset()) -> str | None:
    """`authors` or `others`, by whoever was named last before the cue; else `cited` if it cites a source, or None."""
    words = statement.words
    named = find("voice.speaker", words)
    named += [Match(at, at + 1, "authors") for at, token in enumerate(words.tokens) if token in names]
    before = [match for match in named if match.start <= cue.start]
    if before:
        return max(before, key=lambda match: (match.end, match.label)).label
    if find("voice.citation", words):
        return "cited"
    return min(named).label if named else None


def stance(statement: Statement, cue: Match) -> Stance:
    """A cue is withheld when it is negated, quoted, asked about or assumed, and intended when it is an aim."""
    words = statement.words
    if "?" in words.tokens[-3:] or _quoted(statement, cue):
        return "withheld"
    markers = [match for match in find("voice.stance", words) if match.start < cue.end]
    if not markers:
        return "asserted"
    clause = max((match.start for match in find("voice.clause", words) if match.start < cue.start), default=0)
    governing = {m.label for m in markers if m.start >= max(clause, cue.start - REACH.get(m.label, cue.start))}
    if governing & {"negated", "unasserted"}:
        return "withheld"
    if "intended" in governing:
        return "intended"
    return "hedged" if "hedged" in governing or any(m.label == "disclaimed" for m in markers) else "asserted"


def _quoted(statement: Statement, cue: Match) -> bool:
    tokens = statement.words.tokens
    marks = [at for at, token in enumerate(tokens[: cue.start + 1]) if token in ("“", "”", '"')]
    if len(marks) % 2 == 0 or tokens[marks[-1]] == "”" or {"”", '"'}.isdisjoint(tokens[cue.start + 1 :]):
        return False
    # Spreadsheets and reference exports leave marks around whole sentences of an abstract, which quote nobody.
    return statement.sentence.section.kind != "abstract" or tokens[marks[-1] - 1] not in ("^", ":", ";")
