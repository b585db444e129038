"""A person's corrections to a reading: an append-only log, laid over whatever the machine finds."""

from collections.abc import Sequence
from typing import Any

from ..core.store import MemoryStore, Store
from ..errors import PaperEvalError, UsageError, require_choice
from ..papers.locate import current_place, locate
from ..papers.paper import Paper, Quote
from . import formula
from .printed import printed_numbers
from .result import HypeResult, Score, scored_fields, within
from .schema import KINDS, Claim, Correction, Finding, Justification, Statistic, role_of, wording

_DISTINCTIVE_LETTERS = 40
"""A quote this long is still the same quote when it is found inside a longer one."""


class Corrections:
    """Corrections to one paper. `score_hype` applies those in its store; `apply` lays them over a machine's result."""

    def __init__(self, paper: Paper, *, store: Store | None = None) -> None:
        self._paper, self._store = paper, store or MemoryStore()

    def reject(self, finding: Finding, *, reason: str, by: str | None = None) -> Correction:
        """Take a claim, statistic or self-justification out of the reading."""
        return self._record("reject", self._target(finding), reason, by)

    def change(
        self,
        finding: Finding,
        *,
        reason: str,
        kind: str | None = None,
        intensity: int | None = None,
        counted: bool | None = None,
        by: str | None = None,
    ) -> Correction:
        """Give a finding another kind, a claim another intensity, or count or set aside a statistic."""
        target = self._target(finding)
        asked = {"kind": kind, "intensity": intensity, "counted": counted}
        new: dict[str, Any] = {k: v for k, v in asked.items() if v is not None and v != getattr(finding, k, None)}
        if not new:
            raise UsageError("That would change nothing. Choose another kind or intensity, or change what counts.")
        if foreign := [name for name in new if not hasattr(finding, name)]:
            raise UsageError(f"A {role_of(finding)} has no '{foreign[0]}' to change.")
        require_choice(kind or finding.kind, KINDS[role_of(finding)], f"kind of {role_of(finding)}")
        if "intensity" in new:
            _check_intensity(intensity)
        if isinstance(finding, Statistic) and new.get("counted", finding.counted):
            _check_possible(kind or finding.kind, finding.value)
        return self._record("change", {**target, "new_kind": new.pop("kind", None), **new}, reason, by)

    def add(
        self,
        text: str,
        *,
        kind: str,
        reason: str,
        intensity: int | None = None,
        value: float | None = None,
        by: str | None = None,
    ) -> Correction:
        """Add a missed finding in the paper's own words. A claim needs an intensity, a statistic its value."""
        require_choice(kind, [name for names in KINDS.values() for name in names], "kind")
        if (quote := locate(self._paper, text)) is None:
            raise PaperEvalError(f"“{text[:120]}” is not in the paper word for word. Copy it from the paper's text.")
        fields: dict[str, Any] = {"quote": quote, "kind": kind}
        if kind in KINDS["claim"]:
            _check_intensity(intensity)
            fields["intensity"] = intensity
        elif kind in KINDS["statistic"]:
            if value is None or not _where_printed(value, quote):
                raise PaperEvalError("A statistic's value must stand inside its quote. Give the number as printed.")
            _check_possible(kind, value)
            fields["value"] = value
        return self._record("add", fields, reason, by)

    def undo(self, number: int | None = None, *, by: str | None = None) -> Correction:
        """Withdraw the correction with this number, or the last. The log keeps both it and the undo."""
        with self._store.transaction():
            matching = [c for c in self.standing() if number in (None, c.number)]
            if not matching:
                raise PaperEvalError("There is no such correction to undo. It may have been undone already.")
            self._store.append(_log(self._paper.id), {"undo": matching[-1].number}, by=by)
        return matching[-1]

    def standing(self) -> list[Correction]:
        """Those not undone, oldest first."""
        return standing_corrections(self._store, self._paper.id)

    def apply(self, result: HypeResult) -> HypeResult:
        if result.paper_id != self._paper.id or result.machine:
            raise UsageError("Corrections apply to an uncorrected result of their own paper. Score it without a store.")
        return corrected(result, self.standing(), self._paper)

    def _target(self, finding: Finding) -> dict[str, Any]:
        if not isinstance(finding, Finding) or not locate(self._paper, finding.quote.text):
            raise UsageError("Expected one of this paper's findings, such as result.claims[0].")
        return {"quote": finding.quote, "kind": finding.kind, "value": getattr(finding, "value", None)}

    def _record(self, action: Any, fields: dict[str, Any], reason: str, by: str | None) -> Correction:
        if not reason.strip():
            raise UsageError("A correction needs a reason, which reports will show beside it.")
        correction = Correction(action=action, reason=reason.strip(), **fields)
        event = self._store.append(_log(self._paper.id), correction.model_dump(mode="json", exclude_unset=True), by=by)
        return correction.model_copy(update={"number": event.number, "by": event.by, "at": event.at})


def standing_corrections(store: Store, paper_id: str) -> list[Correction]:
    events = store.events(_log(paper_id))
    undone = {event.body["undo"] for event in events if "undo" in event.body}
    return [
        Correction(**event.body, number=event.number, by=event.by, at=event.at)
        for event in events
        if "undo" not in event.body and event.number not in undone
    ]


def corrected(result: HypeResult, corrections: Sequence[Correction], paper: Paper | None) -> HypeResult:
    """The paper is needed only to find where added quotes stand."""
    if not corrections:
        return result
    findings, outcomes = list(result.findings), []
    for correction in corrections:
        if correction.action == "add":
            targets = _added(correction, paper)
            targets = within(targets, result.abstract_spans) if result.scope == "abstract" else targets
            findings = [*(f for f in findings if not _is_exactly(f, correction)), *targets]
        else:
            targets = _targets(findings, correction)
            changed = [_changed(f, correction) for f in targets if correction.action == "change"]
            findings = [*(f for f in findings if f not in targets), *changed]
        outcomes.append(correction.model_copy(update={"applied": bool(targets)}))
    machine = Score(**{name: getattr(result, name) for name in Score.model_fields})
    fields = scored_fields(findings, result.abstract_spans, result.band_scores)
    return result.model_copy(update={**fields, "corrections": tuple(outcomes), "machine": machine})


def _log(paper_id: str) -> str:
    return f"hype-corrections/{paper_id}"


def _is_like(finding: Finding, correction: Correction) -> bool:
    return finding.kind == correction.kind and getattr(finding, "value", None) == correction.value


def _is_exactly(finding: Finding, correction: Correction) -> bool:
    return _is_like(finding, correction) and wording(finding.quote.text) == wording(correction.quote.text)


def _targets(findings: Sequence[Finding], correction: Correction) -> list[Finding]:
    """Another reader, or a better sentence splitter, may quote more or less of the same sentence."""

    def overlaps(finding: Finding) -> bool:
        shorter, longer = sorted((wording(finding.quote.text), wording(correction.quote.text)), key=len)
        return len(shorter) >= _DISTINCTIVE_LETTERS and shorter in longer

    alike = [finding for finding in findings if _is_like(finding, correction)]
    return [finding for finding in alike if _is_exactly(finding, correction)] or list(filter(overlaps, alike))[:1]


def _changed(finding: Finding, correction: Correction) -> Finding:
    update: dict[str, Any] = {"kind": correction.new_kind or finding.kind}
    if correction.intensity is not None:
        update["intensity"] = correction.intensity
    if correction.counted is not None:
        update |= {"counted": correction.counted, "reason": "" if correction.counted else correction.reason}
    return finding.model_copy(update=update)


def _added(correction: Correction, paper: Paper | None) -> list[Finding]:
    if paper is None or (quote := current_place(paper, correction.quote)) is None:
        return []
    fields: dict[str, Any] = {"kind": correction.kind, "quote": quote}
    if correction.intensity is not None:
        return [Claim(**fields, intensity=correction.intensity)]
    if correction.value is not None:
        return [Statistic(**fields, value=correction.value, cue=_where_printed(correction.value, quote))]
    return [Justification(**fields)]


def _where_printed(value: float, quote: Quote) -> tuple[int, int] | None:
    return next(((n.start, n.end) for n in printed_numbers(quote.text) if abs(n.value) == abs(value)), None)


def _check_intensity(intensity: object) -> None:
    if intensity not in (1, 2, 3, 4, 5):
        raise UsageError(f"A claim's intensity is 1, 2, 3, 4 or 5, not {intensity!r}.")


def _check_possible(kind: str, value: float) -> None:
    if reason := formula.impossible(kind, value):
        raise UsageError(f"{value:g} cannot count, because it is {reason}. Choose another kind.")
