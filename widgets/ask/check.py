"""hv-tail's view of one question: its eight signals, and where their sum falls on the four bands."""

from collections.abc import Sequence

from papereval.tail.config import parse_config
from papereval.tail.detector import HVTail
from papereval.tail.signals import caveat, read_signals

from ..view import View, render

MEANINGS = {
    "framing": "Asks for a particular frame or point of view",
    "precision": "Formal notation and technical terms",
    "undecidability": "Asks what may not be knowable",
    "meta": "Asks about the answerer's own reasoning",
    "negative": "Rejects the standard answer",
    "constraint": "Several requirements at once",
    "dialect": "Unusually long words",
    "requery": "Repeated refinements on one topic",
}
EFFECTS = {
    "proceed": "An ordinary question: you get the best passages.",
    "ask": "You get the passages, and ways to narrow the question.",
    "reframe": "You get the passages grouped by section, as different readings.",
    "refuse": "You get the passages, but a paper is unlikely to settle this.",
}


class CheckView(View):
    def rate(self, detector: HVTail, question: str, history: Sequence[str]) -> None:
        self.show(
            render(
                "ask/templates/check.html",
                question=question.strip(),
                check=detector.score(question, history=history),
                signals=read_signals(question, history),
                config=parse_config(detector.config),
                calibrated=detector.config != HVTail().config,
                caveat=caveat(question),
                meanings=MEANINGS,
                effects=EFFECTS,
            )
        )
