"""A lab's progress: its recent scores, the yield of its runs and its tier. Pure formulas."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal, get_args

from ..core.numbers import settled
from ..core.results import Frozen
from ..errors import require_choice

# Published.
RECENT = 3
HUMAN_LEVEL = 5.8
SUPERHUMAN_H_INDEX = 200
TIER_NAMES = {1: "Sub-human", 2: "Human-level", 3: "Super-human"}

# Ours: the source asks for a "consistent" score and gives no number of papers.
WINDOW = 5

Outcome = Literal["published", "failed", "cancelled", "futile"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class RunYield(Frozen):
    """How a lab's attempts at a paper ended."""

    published: int = 0
    failed: int = 0
    cancelled: int = 0
    futile: int = 0

    @property
    def attempts(self) -> int:
        return self.published + self.failed + self.cancelled + self.futile

    @property
    def finished(self) -> int:
        """The attempts allowed to finish: neither cancelled nor stopped as futile."""
        return self.published + self.failed

    @property
    def gross(self) -> float | None:
        return self.published / self.attempts if self.attempts else None

    @property
    def conditional(self) -> float | None:
        return self.published / self.finished if self.finished else None


def run_yield(outcomes: Iterable[str]) -> RunYield:
    counts = Counter(outcomes)
    for outcome in counts:
        require_choice(outcome, OUTCOMES, "outcome")
    return RunYield(**counts)


def recent_mean(scores: Sequence[float]) -> float | None:
    """The mean of the last three scores, or of as many as there are."""
    return fmean(scores[-RECENT:]) if scores else None


def rolling_mean(scores: Sequence[float]) -> list[float]:
    """The recent mean as it stood after each paper."""
    return [fmean(scores[max(0, end - RECENT) : end]) for end in range(1, len(scores) + 1)]


def streaks(calibrated: Iterable[float]) -> list[int]:
    """After each paper, how many in a row have scored at human level."""
    lengths = [0]
    for score in calibrated:
        lengths.append(lengths[-1] + 1 if settled(score) >= HUMAN_LEVEL else 0)
    return lengths[1:]


def h_index(citations: Iterable[int]) -> int:
    """The largest h such that h papers have at least h citations each."""
    return sum(count >= rank for rank, count in enumerate(sorted(citations, reverse=True), start=1))


def tier(calibrated: Iterable[float], *, citations: Iterable[int] = (), window: int = WINDOW) -> int:
    """Tier 2 is kept once reached, since from there the source lets peer review take over from the judge."""
    if h_index(citations) >= SUPERHUMAN_H_INDEX:
        return 3
    return 2 if max(streaks(calibrated), default=0) >= window else 1
