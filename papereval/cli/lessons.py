"""papereval lessons"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..core.files import as_path, write_file
from ..course.copies import lesson_files
from .common import say, warn


def lessons(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")],
    solutions: Annotated[bool, typer.Option("--solutions", help="The tutor's copies, with the guide.")] = False,
) -> None:
    """Write the four lessons into a folder. A file that is already there is never overwritten."""
    for name, content in lesson_files(solutions=solutions).items():
        path = as_path(folder) / name
        if not path.is_file():
            say(str(write_file(path, content)))
        elif path.read_bytes() != content:
            warn(f"{path} differs from the lesson, and is kept. Rename it to get a fresh copy.")
    warn(f"To open them: papereval lab {shlex.quote(str(folder))}")
