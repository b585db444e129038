"""Fitting hv-tail's two thresholds to the user's own questions."""

import json

from papereval.asking import memory
from papereval.core.store import Store
from papereval.tail.config import parse_config
from papereval.tail.formula import PUBLISHED

from ..view import Action, View, render


class CalibrationView(View):
    def __init__(self, store: Store) -> None:
        super().__init__(typed=self._typed, fit=self._fit, restore=self._restore, download=self._download)
        self._store = store
        self._unsaved: dict[str, str] = {}
        self.refresh()

    def refresh(self) -> None:
        saved = memory.calibration(self._store)
        detector = saved.detector
        examples = {"below": saved.below_examples, "above": saved.above_examples}
        self.show(
            render(
                "ask/templates/calibration.html",
                saved=saved,
                texts={side: "\n".join(questions) for side, questions in examples.items()} | self._unsaved,
                scored={side: [(q, detector.score(q)) for q in questions] for side, questions in examples.items()},
                thresholds=parse_config(detector.config).thresholds,
                published=PUBLISHED,
            )
        )

    def _typed(self, action: Action) -> None:
        self._unsaved = action.fields

    def _fit(self, action: Action) -> None:
        above, below = (
            [line.strip() for line in action.fields[side].splitlines() if line.strip()] for side in ("above", "below")
        )
        memory.calibrate(self._store, above, below)
        self._unsaved = {}
        self.refresh()

    def _restore(self, _: Action) -> None:
        memory.restore_published(self._store)
        self.refresh()

    def _download(self, _: Action) -> None:
        self.download("thresholds.json", json.dumps(memory.calibration(self._store).detector.config, indent=2).encode())
