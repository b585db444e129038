"""What a reader may report. Nothing reaches the formula except through these models."""

import unicodedata
from typing import Literal, Protocol, get_args

from pydantic import Field

from ..core.results import Frozen, Method
from ..papers.paper import Paper, Quote, Scope

ClaimKind = Literal[
    "superlative", "novelty", "generalization", "certainty_overstatement", "significance_inflation", "causal_overreach"
]
StatisticKind = Literal[
    "cohens_d", "correlation", "odds_ratio", "hazard_ratio", "percentage_point", "raw_count", "other"
]
JustificationKind = Literal["baseline_comparison", "practical_threshold", "theoretical_framing"]
Role = Literal["claim", "statistic", "justification"]
KINDS: dict[Role, tuple[str, ...]] = {
    "claim": get_args(ClaimKind),
    "statistic": get_args(StatisticKind),
    "justification": get_args(JustificationKind),
}


class Claim(Frozen):
    """One sentence, by the authors, about their own work."""

    kind: ClaimKind
    intensity: int = Field(ge=1, le=5)
    quote: Quote
    cue: tuple[int, int] | None = None
    """Where in `quote.text` the words that make it a claim stand, when the reader can tell."""


class Statistic(Frozen):
    kind: StatisticKind
    value: float
    quote: Quote
    cue: tuple[int, int] | None = None
    """Where in `quote.text` the value is printed."""
    counted: bool = True
    reason: str = ""
    """Why it is set aside; empty when it counts."""


class Justification(Frozen):
    """An argument that the size of the paper's own effect matters."""

    kind: JustificationKind
    quote: Quote
    cue: tuple[int, int] | None = None


Finding = Claim | Statistic | Justification


def role_of(finding: Finding) -> Role:
    return "claim" if isinstance(finding, Claim) else "statistic" if isinstance(finding, Statistic) else "justification"


def wording(text: str) -> str:
    """A quote without its typography, by which it is known again after extraction has improved."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class Unverified(Frozen):
    """Something a model reported that the paper's text does not bear out. It is listed and never scored."""

    role: Role
    text: str
    reason: str


class Design(Frozen):
    """How the paper's own study was run, and the sentence that shows it."""

    kind: Literal["randomised", "experiment", "observational", "other"] = "other"
    quote: Quote | None = None


class Reading(Frozen):
    """Everything that one back end found in one paper."""

    method: Method
    claims: tuple[Claim, ...] = ()
    statistics: tuple[Statistic, ...] = ()
    justifications: tuple[Justification, ...] = ()
    unverified: tuple[Unverified, ...] = ()
    design: Design | None = None
    warnings: tuple[str, ...] = ()


class Correction(Frozen):
    """A person's change to a reading. It names its finding by quote text and kind, because offsets move."""

    action: Literal["reject", "change", "add"]
    quote: Quote
    kind: ClaimKind | StatisticKind | JustificationKind
    value: float | None = None
    """Which statistic, where a sentence holds several."""
    new_kind: ClaimKind | StatisticKind | JustificationKind | None = None
    intensity: int | None = None
    counted: bool | None = None
    reason: str
    number: int = 0
    by: str = ""
    at: str = ""
    applied: bool = True
    """False when this reading does not hold the finding that was corrected."""


class Reader(Protocol):
    """A back end of the Hype Gap. A reading that fails raises PaperEvalError."""

    @property
    def method(self) -> Method: ...

    def read(self, paper: Paper, scope: Scope) -> Reading: ...
