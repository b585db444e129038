"""A class's readings of one paper: how far they agree, and where the disagreement comes from."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ..errors import PaperEvalError
from ..hype.schema import KINDS
from .marks import Mark, Sheet, machine_sheet, read_sheet, score_marks, sentences_in

MOST_PAIRS = 3000


class Causes(NamedTuple):
    quote: float
    kind: float
    intensity: float


class Agreement(NamedTuple):
    """Over pairs of students."""

    verdict: float
    """The share of pairs with the same verdict."""
    quote: float | None
    """Of what either marked, the share that both did."""
    kind: float | None
    """Of what both marked, the share given one kind."""
    intensity: float | None
    """Of the claims given one kind, the share given one intensity."""
    causes: Causes
    """The mean size of each cause's part in the difference between two gaps."""


def paired(first: Sequence[Mark], second: Sequence[Mark]) -> list[tuple[Mark, Mark]]:
    """The things that both picked out. Where a sentence has several marks, those of one kind pair up first."""
    pairs, left, right = [], list(first), list(second)
    for same_kind in (True, False):
        for mark in list(left):
            twins = (m for m in right if m.subject == mark.subject and (m.kind == mark.kind) == same_kind)
            if twin := next(twins, None):
                pairs.append((mark, twin))
                left.remove(mark)
                right.remove(twin)
    return pairs


def causes(first: Sequence[Mark], second: Sequence[Mark]) -> Causes:
    """Turn the first reading into the second, one thing at a time. The three parts add up to the change of gap."""
    pairs = paired(first, second)
    start, shared, rekinded, regraded, end = (
        score_marks(marks).gap
        for marks in (
            first,
            [mine for mine, _ in pairs],
            [mine.model_copy(update={"kind": theirs.kind}) for mine, theirs in pairs],
            [theirs for _, theirs in pairs],
            second,
        )
    )
    return Causes(quote=(shared - start) + (end - regraded), kind=rekinded - shared, intensity=regraded - rekinded)


def agreement(sheets: Sequence[Sheet]) -> Agreement | None:
    """None for a class of one. A class of more than about 80 is judged on a sample of its pairs."""
    couples = list(combinations(sheets, 2))
    if not couples:
        return None
    couples = random.Random(0).sample(couples, min(len(couples), MOST_PAIRS))
    both = [pair for a, b in couples for pair in paired(a.marks, b.marks)]
    either = sum(len(a.marks) + len(b.marks) for a, b in couples) - len(both)
    parts = [causes(a.marks, b.marks) for a, b in couples]
    return Agreement(
        verdict=fmean(a.score.verdict == b.score.verdict for a, b in couples),
        quote=len(both) / either if either else None,
        kind=_share(a.kind == b.kind for a, b in both),
        intensity=_share(a.intensity == b.intensity for a, b in both if a.intensity and a.kind == b.kind),
        causes=Causes(*(fmean(map(abs, part)) for part in zip(*parts, strict=True))),
    )


def _share(agreed: Iterable[bool]) -> float | None:
    listed = list(agreed)
    return fmean(listed) if listed else None


def marks_by_sentence(paper: str, sheets: Sequence[Sheet]) -> dict[str, list[tuple[Mark, int]]]:
    """In reading order, every sentence with what was made of it and by how many, the commonest first."""
    counts = Counter(mark for sheet in sheets for mark in sheet.marks).most_common()
    return {s.text: [(mark, n) for mark, n in counts if mark.sentence == s.text] for s in sentences_in(paper)}


def read_class(files: Iterable[Path]) -> tuple[list[Sheet], list[str]]:
    """The sheets on the paper that most of the class marked, and a word on each file left out."""
    read: dict[Sheet, Path] = {}
    faults = []
    for file in files:
        try:
            sheet = read_sheet(file)
        except PaperEvalError as error:
            faults.append(str(error))
            continue
        sheet = sheet.model_copy(update={"student": sheet.student or file.stem, "handed_in": True})
        if (first := read.setdefault(sheet, file)) != file:
            faults.append(f"{file.name} is a copy of {first.name}, and is counted once.")
    usual = [paper for paper, _ in Counter(sheet.paper for sheet in read).most_common(1)]
    faults += [
        f"{file.name} marks {s.paper}, and the class {usual[0]}." for s, file in read.items() if s.paper not in usual
    ]
    return [sheet for sheet in read if sheet.paper in usual], faults


def simulated_class(paper: str, size: int = 12) -> list[Sheet]:
    """The machine's reading with seeded slips, for a tutor to rehearse on."""
    chance = random.Random(1)

    def slipped(mark: Mark) -> Mark:
        if not mark.intensity:
            return mark
        kind = chance.choice(KINDS["claim"]) if chance.random() < 0.2 else mark.kind
        intensity = min(5, max(1, mark.intensity + chance.choice((-1, 0, 0, 1))))
        return mark.model_copy(update={"kind": kind, "intensity": intensity})

    return [
        Sheet(paper=paper, student=f"Simulated {number}").with_marks(
            slipped(mark) for mark in machine_sheet(paper).marks if chance.random() < 0.8
        )
        for number in range(1, size + 1)
    ]
