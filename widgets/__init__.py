"""The notebooks' views. They show and edit; scoring is the package's."""

from typing import TYPE_CHECKING

from papereval.core.lazy import on_first_use

if TYPE_CHECKING:
    from .ask.workbench import AskWorkbench
    from .hype.workbench import HypeWorkbench
    from .lessons.blind import BlindScoring
    from .lessons.playground import Playground
    from .lessons.results import ClassResults
    from .review.workbench import ReviewWorkbench
    from .screening.workbench import ScreeningWorkbench

_HOMES = {
    "HypeWorkbench": "hype.workbench",
    "ScreeningWorkbench": "screening.workbench",
    "ReviewWorkbench": "review.workbench",
    "AskWorkbench": "ask.workbench",
    "Playground": "lessons.playground",
    "BlindScoring": "lessons.blind",
    "ClassResults": "lessons.results",
}
__all__ = [
    "AskWorkbench",
    "BlindScoring",
    "ClassResults",
    "HypeWorkbench",
    "Playground",
    "ReviewWorkbench",
    "ScreeningWorkbench",
]
__getattr__, __dir__ = on_first_use(__name__, _HOMES)
