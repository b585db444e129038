"""A formula with every input and weight as a control."""

from papereval.errors import PaperEvalError, require_choice

from ..view import Action, View, render
from . import hype, relevance, review, tail

GROUNDS = {
    "hype gap": hype.GAP,
    "reviewer": review.CALIBRATION,
    "noise": review.NOISE,
    "relativity index": relevance.INDEX,
    "threshold": relevance.THRESHOLD,
    "hv-tail": tail.SIGNALS,
}


class Playground(View):
    """One of "hype gap", "reviewer", "noise", "relativity index", "threshold" and "hv-tail"."""

    def __init__(self, name: str) -> None:
        require_choice(name, GROUNDS, "playground")
        super().__init__(change=self._change, reset=lambda _: self._reset())
        self._name, self._ground = name, GROUNDS[name]
        self._controls = [control for group in self._ground.groups.values() for control in group]
        self._reset()

    def __repr__(self) -> str:
        return f"<Playground {self._name!r}: {self._shown.verdict}, {self._shown.detail}>"

    def _reset(self) -> None:
        defaults = {control.name: control.default for control in self._controls}
        self._typed = {
            name: "on" * value if isinstance(value, bool) else str(value) for name, value in defaults.items()
        }
        self._draw()

    def _change(self, action: Action) -> None:
        self._typed |= action.fields
        self._draw()

    def _draw(self) -> None:
        """A value that cannot be used keeps the last good result in view, since it is often only half typed."""
        fault = ""
        try:
            self._shown = self._ground.show({c.name: c.parse(self._typed[c.name]) for c in self._controls})
        except PaperEvalError as error:
            fault = str(error)
        groups, typed = self._ground.groups, self._typed
        self.show(render("lessons/templates/playground.html", groups=groups, typed=typed, now=self._shown, fault=fault))
