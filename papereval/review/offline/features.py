"""Measuring a paper against the checklist."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from ...papers.paper import Paper
from .checklist import Check, checklist
from .prose import Prose, Span, prose_of

PASSAGE = 130
"""Words in a passage. Passages are counted off in words, so paragraphs, pages and sections do not matter."""
CROWDED = 7
"""A passage that ticks this many checks reads as written for the checklist. One real passage in 500 does."""
NEW_IN_PASSAGE = 2
"""How many figures, tables or parts of an appendix one passage can add."""
WORKS_IN_PASSAGE = 10
RECENT_YEARS = 3

_DENIED = re.compile(r"\b(?:no|not(?! only)|without|lacks?|omit(?:ted)?) (?:\w+ ){0,3}$")
_AUTHOR_YEAR = re.compile(r"\b([A-Z][^\W\d_]{1,25})(?: et al\.?)?,? [(\[]?((?:19|20)\d\d[a-h]?)\b")
_BRACKETS = re.compile(r"\[([1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2}){0,20})\]")
_YEAR = re.compile(r"(?<![\d./:–-])(?:19|20)\d\d(?![./:–-]?\d)")
_APPENDIX_PART = re.compile(
    r"(?:\b(?:[Aa]ppendi(?:x|ces)|App(?:x|dx)?\.?|Sec(?:tion|\.)?|Fig(?:ure|\.)?|Tab(?:le|\.)?) |§ ?)"
    r"([A-S](?:\.?\d{1,2}){0,3})\b"
)
_FIGURE = re.compile(r"\bfig(?:ure|\.)?s? ?(\d\d?)(?!\d)")
_TABLE = re.compile(r"\btab(?:le|\.)?s? ?(\d\d?)(?!\d)")


class Measure(NamedTuple):
    value: float | None
    """None when the text cannot tell, which neither earns nor costs."""
    places: Sequence[int] = ()
    """Offsets of the evidence."""


class Features(NamedTuple):
    measures: dict[str, Measure]
    words: int
    padding: int
    """Words set aside as repetition or as crowded with cues."""
    field_rate: float
    """Machine-learning terms in a thousand words."""


def features_of(paper: Paper) -> Features:
    whole, checks = prose_of(paper), checklist().checks
    cues = {name: _cues(check, whole) for name, check in checks.items()}
    crowded = _crowded(whole, [cues[name] for name, check in checks.items() if check.measure == "passages"])
    prose = whole.without(crowded) if crowded else whole
    counter = _Counter(paper, prose)
    measures = {
        name: MEASURES[check.measure](counter, [at for at in cues[name] if prose.text[at] == whole.text[at]])
        for name, check in checks.items()
    }
    words = len(prose.words)
    field_rate = 1000 * len(checklist().field.findall(prose.lower)) / max(words, 1)
    return Features(measures, words, whole.repeated + len(whole.words) - words, field_rate)


def _cues(check: Check, prose: Prose) -> list[int]:
    places = [match.start() for match in check.cues.finditer(prose.lower)] if check.cues else []
    if check.expected:
        return [at for at in places if not _DENIED.search(prose.lower, max(0, at - 50), at)]
    return places


def _passage(prose: Prose, offset: int) -> int:
    return max(0, bisect_right(prose.words, offset) - 1) // PASSAGE


def _crowded(prose: Prose, cues: Sequence[Sequence[int]]) -> list[Span]:
    ticks: defaultdict[int, int] = defaultdict(int)
    for places in cues:
        for passage in {_passage(prose, at) for at in places}:
            ticks[passage] += 1
    edges = [*prose.words[::PASSAGE], len(prose.text)]
    return [(edges[passage], edges[passage + 1]) for passage, checks in ticks.items() if checks >= CROWDED]


class _Counter:
    """The measures that checklist.toml can name. Each takes the offsets of the check's cues."""

    def __init__(self, paper: Paper, prose: Prose) -> None:
        self._paper, self._prose = paper, prose
        self._named = self._distinct(_AUTHOR_YEAR, prose.text, WORKS_IN_PASSAGE)

    def passages(self, cues: Sequence[int]) -> Measure:
        firsts = {_passage(self._prose, at): at for at in reversed(cues)}
        return Measure(len(firsts), sorted(firsts.values()))

    def rate(self, cues: Sequence[int]) -> Measure:
        return Measure(1000 * len(cues) / max(len(self._prose.words), 1), cues)

    def words(self, _: Sequence[int]) -> Measure:
        return Measure(len(self._prose.words))

    def appendix_parts(self, _: Sequence[int]) -> Measure:
        parts = self._distinct(_APPENDIX_PART, self._prose.text, NEW_IN_PASSAGE)
        return Measure(len(parts), list(parts.values()))

    def figures(self, _: Sequence[int]) -> Measure:
        return self._numbered(_FIGURE)

    def tables(self, _: Sequence[int]) -> Measure:
        return self._numbered(_TABLE)

    def works_cited(self, _: Sequence[int]) -> Measure:
        """By name and year, by number in brackets, or failing both as many as the reference list dates."""
        numbers = {number for match in _BRACKETS.finditer(self._prose.text) for number in _numbers(match[1])}
        in_text = max(len(self._named), len(numbers))
        return Measure(in_text if in_text >= WORKS_IN_PASSAGE else max(in_text, len(self._listed_years())))

    def recent_works(self, _: Sequence[int]) -> Measure:
        """Recent is counted back from the newest work cited, so that a paper's score does not age."""
        works = self.works_cited(()).value or 0
        named = [int(year[:4]) for _, year in self._named]
        years = sorted(named if 2 * len(named) >= works else self._listed_years())
        if not years:
            return Measure(None if works else 0)
        stray = len(years) >= WORKS_IN_PASSAGE and years[-1] - years[-2] > RECENT_YEARS  # such as "Agenda 2050"
        newest = years[-2 if stray else -1]
        return Measure(round(works * sum(year > newest - RECENT_YEARS for year in years) / len(years)))

    def _listed_years(self) -> list[int]:
        lists = (section for section in self._paper.sections if section.kind == "references")
        lines = (line for section in lists for line in self._paper.text[section.start : section.end].splitlines())
        return [int(year) for line in lines for year in dict.fromkeys(_YEAR.findall(line))]

    def _numbered(self, pattern: re.Pattern[str]) -> Measure:
        """A number counts only if it follows on from those before it, allowing for one that is never named."""
        found = {
            int(number): at for (number,), at in self._distinct(pattern, self._prose.lower, NEW_IN_PASSAGE).items()
        }
        run = takewhile(lambda number: number in found or number + 1 in found, count(1))
        places = [found[number] for number in run if number in found]
        return Measure(len(places), places)

    def _distinct(self, pattern: re.Pattern[str], text: str, limit: int) -> dict[tuple[str, ...], int]:
        """Where each different match first counts, taking no more than `limit` new ones from a passage."""
        found: dict[tuple[str, ...], int] = {}
        taken: defaultdict[int, int] = defaultdict(int)
        for match in pattern.finditer(text):
            passage = _passage(self._prose, match.start())
            if match.groups() not in found and taken[passage] < limit:
                found[match.groups()] = match.start()
                taken[passage] += 1
        return found


MEASURES: Mapping[str, Callable[[_Counter, Sequence[int]], Measure]] = {
    name: method for name, method in vars(_Counter).items() if not name.startswith("_")
}


def _numbers(cited: str) -> list[int]:
    """As in "3, 7-9". A wide range is an interval of something else."""
    ranges = ([int(number) for number in re.findall(r"\d+", part)] for part in re.split("[,;]", cited))
    return [
        number for ends in ranges if ends[-1] - ends[0] < WORKS_IN_PASSAGE for number in range(ends[0], ends[-1] + 1)
    ]
