"""Expected failures. Each message names the file, the cause and the remedy."""

from collections.abc import Collection
from importlib.util import find_spec


class PaperEvalError(Exception):
    """Something papereval expected could go wrong did; the message says what to do about it."""


class UsageError(PaperEvalError):
    """The call itself is wrong, whatever the input holds. The command line exits with 2."""


def require_choice(name: object, choices: Collection[str], what: str) -> None:
    if not isinstance(name, str) or name not in choices:
        raise UsageError(f"Unknown {what} {name!r}. Choose one of: {', '.join(choices)}.")


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(find_spec(module) for module in modules):
        raise PaperEvalError(
            f"{purpose} needs the '{extra}' extra. In the papereval folder, run: "
            f'./run uv sync --inexact --extra {extra} (or pip install ".[{extra}]").'
        )


def explain(subject: str, error: Exception) -> str:
    """Words for any error, for where a traceback cannot show or must not stop the rest: in a widget or a batch."""
    if isinstance(error, PaperEvalError):
        return str(error)
    return f"{subject} met a fault in papereval itself ({type(error).__name__}: {error}). Please report it."
