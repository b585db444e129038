"""The entry point. Exit 0: all done; 1: some input failed; 2: wrong call."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from ..errors import PaperEvalError, UsageError
from .common import say, warn

COMMANDS = ("lab", "hype", "review", "calibrate", "screen", "ask", "tail", "report", "lessons")
"""Each is the function of that name in the module of that name."""


def _show_version(asked: bool) -> None:
    if asked:
        say(f"papereval {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

    @app.callback()
    def papereval(version: Annotated[bool, _VERSION] = False) -> None:
        """Judge scientific papers in the open."""

    for name in names:
        app.command()(getattr(import_module(f".{name}", __package__), name))
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Loading only the chosen command keeps the others' imports out of its start-up.
    chosen = tuple(name for name in arguments[:1] if name in COMMANDS)
    try:
        build_app(chosen or COMMANDS)(arguments, prog_name="papereval")
    except PaperEvalError as error:
        warn(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
