"""The checklist, read from the data file beside this one."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("checklist.toml")


class Check(NamedTuple):
    label: str
    measure: str
    cues: re.Pattern[str] | None = None
    expected: bool = False
    fault: bool = False


class Checklist(NamedTuple):
    checks: dict[str, Check]
    field: re.Pattern[str]
    glue: frozenset[str]


@cache
def checklist() -> Checklist:
    data = tomllib.loads(FILE.read_text(encoding="utf-8"))
    checks = {
        name: Check(**check | {"cues": _any_of(check["cues"]) if "cues" in check else None})
        for name, check in data["checks"].items()
    }
    return Checklist(checks, _any_of(data["field"]), frozenset(data["glue"].split()))


def _any_of(cues: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(cues)})\b")
