"""Which calibration a judge is read with: the latest that the user chose for it, or else the one that it ships with."""

from ..core.results import Method
from ..core.store import Event, Store
from .calibration import PUBLISHED_JUDGE, Calibration
from .offline.ensemble import fitted

LOG, SHIPPED = "review.calibrations", "review.anchors"


def calibration_of(judge: Method, store: Store) -> Calibration | None:
    chosen = choices_for(judge, store)
    stored = (chosen and chosen[-1].body["calibration"]) or store.get(SHIPPED, str(judge))
    return Calibration.model_validate(stored) if stored else _shipped(judge)


def choices_for(judge: Method, store: Store) -> list[Event]:
    return [event for event in store.events(LOG) if event.body["judge"] == judge.model_dump()]


def keep_shipped(judge: Method, store: Store) -> None:
    """So that a series keeps its anchors when a later papereval ships another offline judge."""
    if calibration := _shipped(judge):
        store.put(SHIPPED, {str(judge): calibration.model_dump(mode="json")})


def _shipped(judge: Method) -> Calibration | None:
    if judge == PUBLISHED_JUDGE:
        return Calibration.published()
    return fitted().calibration if judge == fitted().calibration.judge else None


def choose_calibration(
    judge: Method, calibration: Calibration | None, store: Store, *, by: str | None = None, reason: str = ""
) -> None:
    dumped = calibration and calibration.model_dump(mode="json")
    store.append(LOG, {"judge": judge.model_dump(), "calibration": dumped, "reason": reason}, by=by)
