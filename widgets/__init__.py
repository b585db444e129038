"""The notebooks' views. They show and edit; scoring is the package's."""

from importlib import import_module
from typing import Any

_HOMES = {
    "HypeWorkbench": "hype.workbench",
    "ScreeningWorkbench": "screening.workbench",
    "ReviewWorkbench": "review.workbench",
    "AskWorkbench": "ask.workbench",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
