"""What the screening's panels share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from papereval.relevance.screening import Screening

from ..activity import Activity
from ..view import View, render


@dataclass
class Desk:
    screening: Screening
    activity: Activity
    changed: Callable[[], object]
    """Redraws what is in view."""
    screener: str | None = None
    """Who sits here. It is never saved: the other screener opens the same project."""

    @property
    def by(self) -> str | None:
        """Whose decisions to show. None is the team's, which leave out what only one of two screeners has decided."""
        return self.screener if self.screener in self.screening.screeners else None


class Panel(View):
    """Reads the screening afresh whenever it is drawn."""

    _css = View._css + Path(__file__).with_name("screening.css").read_text(encoding="utf-8")

    def draw(self) -> None:
        raise NotImplementedError

    def _fill(self, template: str, /, **values: object) -> None:
        self.show(render(f"screening/templates/{template}.html", **values))
