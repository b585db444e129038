"""What a store remembers: each paper's questions, and the calibration of hv-tail. Both are append-only logs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.store import Store
from ..papers.paper import Paper
from ..tail.detector import HVTail
from .schema import Reply

CALIBRATIONS = "tail-calibrations"


class TailCalibration(NamedTuple):
    """The defaults stand for the published thresholds."""

    above_examples: Sequence[str] = ()
    below_examples: Sequence[str] = ()
    config: dict[str, Any] | None = None
    note: str = ""

    @property
    def detector(self) -> HVTail:
        return HVTail(config=self.config)


def conversation(store: Store, paper: Paper) -> list[Reply]:
    """The replies since the conversation about this paper last began, oldest first."""
    bodies = [event.body for event in store.events(_log(paper))]
    start = max((number for number, body in enumerate(bodies, start=1) if "restart" in body), default=0)
    return [Reply.model_validate(body["reply"]) for body in bodies[start:]]


def remember(store: Store, paper: Paper, reply: Reply) -> None:
    store.append(_log(paper), {"reply": reply.model_dump(mode="json")})


def restart(store: Store, paper: Paper) -> None:
    """Earlier questions stay in the log, but no longer count as history."""
    store.append(_log(paper), {"restart": True})


def calibration(store: Store) -> TailCalibration:
    events = store.events(CALIBRATIONS)
    return TailCalibration(**events[-1].body) if events else TailCalibration()


def calibrate(store: Store, above_examples: Sequence[str], below_examples: Sequence[str]) -> None:
    detector = calibration(store).detector
    note = detector.calibrate(above_examples, below_examples)["note"]
    store.append(CALIBRATIONS, TailCalibration(above_examples, below_examples, detector.config, note)._asdict())


def restore_published(store: Store) -> None:
    """The examples are kept, so that they need not be typed again."""
    store.append(CALIBRATIONS, calibration(store)._replace(config=None, note="")._asdict())


def _log(paper: Paper) -> str:
    return f"questions/{paper.id}"
