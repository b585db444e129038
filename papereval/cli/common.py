"""Options and output that the commands share. Results go to standard output, all else to standard error."""

import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.results import SCHEMA_VERSION
from ..errors import UsageError

Backend = Annotated[str, typer.Option(help="Who reads. Nothing leaves this machine unless you choose a service.")]
Model = Annotated[str | None, typer.Option(help="The model of a language-model back end.")]
ProjectFolder = Annotated[Path | None, typer.Option("--project", help="Store results in this folder, and resume.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a paper must not be able to steer the terminal, nor fail on its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub("\ufffd", text).encode(encoding, "replace").decode(encoding)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def require_not_overwritten(outputs: Iterable[Path], inputs: Iterable[str | Path], noun: str) -> None:
    present = [file for file in inputs if os.path.exists(file)]  # noqa: PTH110 - Path.exists raises on a long link
    for out in outputs:
        if out.exists() and any(out.samefile(file) for file in present):
            raise UsageError(f"{out} is one of the {noun}, and would be overwritten. Give --out another name.")


def say_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps({"schema_version": SCHEMA_VERSION, **fields}), flush=True)
