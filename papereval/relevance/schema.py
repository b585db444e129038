"""What a screening hands back."""

from typing import Literal

from pydantic import Field

from ..core.html import render, standalone
from ..core.results import Frozen, Method
from . import formula
from .formula import Dimension, Tier

DECISIONS = ("include", "maybe", "exclude")
Outcome = Literal["include", "maybe", "exclude", "conflict"]


class Evidence(Frozen):
    """Words that bear on a dimension: `text == getattr(record, field)[start:end]`."""

    dimension: Dimension
    field: Literal["title", "abstract"]
    start: int
    end: int
    text: str


class Assessment(Frozen):
    """One record's index and what produced it. A sub-score is None where the protocol leaves its dimension blank."""

    record_id: str
    title: str
    abstract: str = Field(repr=False)
    ri: float | None
    """None when the record is not scored; the justification then gives the cause."""
    tier: Tier
    threshold: float
    tr: float | None
    mr: float | None
    cr: float | None
    ka: float | None
    raw: dict[Dimension, float]
    """The assessor's own scores, 0-100, before calibration."""
    justification: str
    evidence: tuple[Evidence, ...]
    """In reading order, without overlaps."""
    method: Method | None
    fitted: bool
    """False when the assessor has no fitted calibration, so that the tiers' cut-offs are untested for it."""

    def _repr_html_(self) -> str:
        return standalone(render("relevance/templates/assessment.html", assessment=self, formula=formula))


class Assessed(Frozen):
    """Where scoring stands after a run, counting the records scored by earlier runs."""

    method: Method
    scored: int
    failed: int
    remaining: int
    """Not reached, because the run was cancelled."""


class Added(Frozen):
    """What one import did."""

    source: str
    at: str
    read: int
    new: int
    known: int
    """Already in the screening, from an earlier import of the same records."""
    duplicates: int
    """Set aside as copies of other records."""
    merged: tuple[str, ...] = Field(repr=False)
    """For each of those, where it and the record that it copies stand."""
    decisions: int
    """Taken over from the file."""
    report: tuple[str, ...]
    """The reader's account of the file, with whatever it could not read."""


class Decision(Frozen):
    """A person's decision. The team's outcome for a record takes the same form, and only it can be a conflict."""

    record_id: str
    decision: Outcome
    by: str
    at: str
    reason: str = ""
    note: str = ""
    resolves: bool = False
    """Made to settle a conflict: it overrules the screeners' own decisions without replacing them."""


class Conflict(Frozen):
    record_id: str
    decisions: tuple[Decision, ...]


class Agreement(Frozen):
    """How two screeners' own decisions compare, before any resolution."""

    screeners: tuple[str, ...]
    both: int
    agreed: int
    kappa: float | None
    """Cohen's; None with nothing to compare, or when both gave one same answer throughout."""
    conflicts: tuple[Conflict, ...]
    """Those still to be resolved."""


class Progress(Frozen):
    """How far screening has come, and whether it may stop. "Maybe" and conflicts count as found."""

    total: int
    screened: int
    found: int
    curve: tuple[int, ...] = Field(repr=False)
    """How many had been found after each decision."""
    recall: float
    confidence: float
    p_value: float
    """Of the hypothesis that the target recall has not been reached."""
    may_stop: bool
    advice: str


class Prisma(Frozen):
    """The identification and title-and-abstract stages of a PRISMA 2020 flow diagram.

    identified = duplicates + screened + awaiting, and screened = excluded + included + maybe + conflicts.
    """

    sources: dict[str, int]
    identified: int
    duplicates: int
    screened: int
    excluded: int
    reasons: dict[str, int]
    included: int
    maybe: int
    conflicts: int
    awaiting: int
