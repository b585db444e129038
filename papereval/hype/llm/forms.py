"""The locked schemas of the three calls. A model says what it found; where that stands is for us to find."""

from typing import Literal

from pydantic import Field

from ...core.results import Frozen
from ..schema import ClaimKind, JustificationKind, StatisticKind

Source = Literal["own", "cited", "assumed", "reliability", "baseline"]

# The quote comes first in each, so that a model labels words that it has already written down.


class ReportedClaim(Frozen):
    quote: str
    kind: ClaimKind
    intensity: int = Field(ge=1, le=5)


class ReportedStatistic(Frozen):
    quote: str
    kind: StatisticKind
    value: float
    source: Source


class ReportedJustification(Frozen):
    quote: str
    kind: JustificationKind


class Claims(Frozen):
    claims: list[ReportedClaim]


class Statistics(Frozen):
    statistics: list[ReportedStatistic]


class Justifications(Frozen):
    justifications: list[ReportedJustification]


Form = Claims | Statistics | Justifications
FORMS: dict[str, type[Form]] = {"claims": Claims, "statistics": Statistics, "justifications": Justifications}
