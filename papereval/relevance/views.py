"""A screening as tables and counts."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..records.record import Record
from .assessors.query import Query
from .assessors.reading import Span
from .formula import WEIGHTS, Tier, tier
from .ledger import Ledger
from .schema import Assessment, Evidence, Prisma
from .scores import Scoresheet

if TYPE_CHECKING:
    import pandas as pd

NO_REASON = "No reason given"


def assessment_of(ledger: Ledger, sheet: Scoresheet, record: Record) -> Assessment:
    score = sheet[record.id]
    spans = score.reading.evidence
    if spans is None:
        spans = Query(ledger.protocol).evidence_in(record) if ledger.protocol and score.ri is not None else []
    return Assessment(
        record_id=record.id,
        title=record.title,
        abstract=record.abstract,
        ri=score.ri,
        tier=tier(score.ri, ledger.threshold, has_abstract=record.has_abstract),
        threshold=ledger.threshold,
        **{str(name): score.calibrated.get(name) for name in WEIGHTS},
        raw=score.reading.raw,
        justification=score.reading.justification,
        evidence=_evidence(record, spans),
        method=sheet.method,
        fitted=sheet.fitted,
    )


def _evidence(record: Record, spans: Iterable[Span]) -> tuple[Evidence, ...]:
    """Of spans that overlap, the first stays."""
    free = {"title": bytearray(len(record.title)), "abstract": bytearray(len(record.abstract))}
    kept = []
    for dimension, field, start, end in spans:
        if not any(free[field][start:end]):
            free[field][start:end] = b"\1" * (end - start)
            text = getattr(record, field)[start:end]
            kept.append(Evidence(dimension=dimension, field=field, start=start, end=end, text=text))
    return tuple(sorted(kept, key=lambda evidence: (evidence.field != "title", evidence.start)))


def table_of(ledger: Ledger, sheet: Scoresheet, by: str | None) -> "pd.DataFrame":
    import pandas as pd

    records, outcomes = ledger.leaders(), ledger.tally.outcomes(by)
    scores = [sheet[record.id] for record in records]
    decisions = [outcomes.get(record.id) for record in records]
    columns = {
        "id": pd.Series([record.id for record in records], dtype=str),
        "title": pd.Series([record.title for record in records], dtype=str),
        "ri": pd.Series([score.ri for score in scores], dtype=float),
        "tier": pd.Series(tiers_of(records, sheet, ledger.threshold), dtype=str),
        **{str(name): pd.Series([score.calibrated.get(name) for score in scores], dtype=float) for name in WEIGHTS},
        "justification": pd.Series([score.reading.justification for score in scores], dtype=str),
        "decision": pd.Series([made and made.decision for made in decisions], dtype=object),
        "reason": pd.Series([made.reason if made else "" for made in decisions], dtype=str),
        "note": pd.Series([made.note if made else "" for made in decisions], dtype=str),
        "year": pd.Series([record.year for record in records], dtype="Int64"),
        "source": pd.Series([ledger.origins[record.id].source for record in records], dtype=str),
    }
    return pd.DataFrame(columns).sort_values("ri", ascending=False, kind="stable", ignore_index=True)


def tiers_of(records: Iterable[Record], sheet: Scoresheet, threshold: float) -> list[Tier]:
    return [tier(sheet[record.id].ri, threshold, has_abstract=record.has_abstract) for record in records]


def export_columns(ledger: Ledger, sheet: Scoresheet, by: str | None) -> dict[str, dict[str, str | float | None]]:
    """What an export says of each record beside its reference. A group's decision stands on its leader alone."""
    outcomes, columns = ledger.tally.outcomes(by), {}
    records = ledger.search.records
    for record, suggestion in zip(records, tiers_of(records, sheet, ledger.threshold), strict=True):
        score, made = sheet[record.id], outcomes.get(record.id)
        row: dict[str, str | float | None] = {
            name: getattr(made, name, None) for name in ("decision", "reason", "note", "by", "at")
        }
        row |= {"ri": score.ri, "tier": suggestion, **{str(name): score.calibrated.get(name) for name in WEIGHTS}}
        row["justification"] = score.reading.justification
        row["method"] = str(sheet.method) if score.ri is not None else None
        row["duplicate_of"] = ledger.leader_of.get(record.id)
        columns[record.id] = row
    return columns


def prisma_of(ledger: Ledger) -> Prisma:
    outcomes = ledger.tally.outcomes().values()
    counts = Counter(outcome.decision for outcome in outcomes)
    reasons = Counter(outcome.reason or NO_REASON for outcome in outcomes if outcome.decision == "exclude")
    return Prisma(
        sources=Counter(origin.source for origin in ledger.origins.values()),
        identified=len(ledger.records),
        duplicates=len(ledger.leader_of),
        screened=len(outcomes),
        excluded=counts["exclude"],
        reasons=dict(reasons.most_common()),
        included=counts["include"],
        maybe=counts["maybe"],
        conflicts=counts["conflict"],
        awaiting=len(ledger.records) - len(ledger.leader_of) - len(outcomes),
    )
