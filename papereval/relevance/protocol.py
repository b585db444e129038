"""What a review is looking for, and the TOML or JSON file that says so."""

import json
import re
import tomllib
from collections.abc import Collection
from os import PathLike
from typing import Any

from pydantic import ValidationError, ValidationInfo, field_validator

from ..core.files import MEGABYTE, as_path, decode_text, read_file
from ..core.results import Frozen
from ..errors import PaperEvalError, UsageError

_LIMIT = MEGABYTE
_INVISIBLE = str.maketrans({"\xa0": " ", "\ufeff": None})
_FENCE = re.compile(r"\A```\w*\n|\n```\Z")
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*+){100}""")
"""Python's TOML reader takes quadratic time over such a key."""
_EXAMPLE = 'A protocol reads like: topic = "Exercise for back pain", then keywords = ["exercise", "back pain"].'


class Protocol(Frozen):
    """Only the topic is needed. A blank methodology, context or keyword list leaves its dimension out of the index."""

    topic: str
    criteria: str = ""
    keywords: tuple[str, ...] = ()
    """Words or phrases, or one text of them parted by commas, semicolons or lines. `nudg*` matches any ending."""
    methodology: str = ""
    context: str = ""

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg'].lower()}" for fault in error.errors())
            names = ", ".join(Protocol.model_fields)
            raise UsageError(f"The protocol is not valid ({faults}). Its fields are texts, named {names}.") from None
        if not any(character.isalnum() for character in self.topic):
            raise UsageError("The protocol has no topic. Say in a sentence what the review is about.")

    @field_validator("*", mode="before")
    @classmethod
    def _tidied(cls, value: object, info: ValidationInfo) -> object:
        value = "" if value is None else value
        is_keywords = info.field_name == "keywords"
        if isinstance(value, str):
            value = re.split(r"[,;\n]", value) if is_keywords else [value]
        if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
            return value
        items = [text for item in value if (text := item.translate(_INVISIBLE).strip())]
        return tuple(dict.fromkeys(items)) if is_keywords else "\n".join(items)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Protocol":
        """Read a TOML or JSON file, told apart by content."""
        file = as_path(path)
        return protocol_from(read_file(file, _LIMIT), str(file))


def protocol_from(data: bytes, name: str) -> Protocol:
    # A protocol copied from a web page or a chat brings no-break spaces and a code fence with it.
    text = _FENCE.sub("", decode_text(data, name).translate(_INVISIBLE).strip()).strip()
    kind = "JSON" if text.startswith("{") else "TOML"
    try:
        if kind == "JSON":
            fields = json.loads(text, strict=False, object_pairs_hook=_by_plain_name)
        elif _DEEP_KEY.search(text):
            raise UsageError("It has a key with over a hundred dots, which no protocol needs. Remove it.")
        else:
            fields = _by_plain_name(tomllib.loads(text).items())
        inner = fields.get("protocol")
        return Protocol(**(_by_plain_name(inner.items()) if len(fields) == 1 and isinstance(inner, dict) else fields))
    except (ValueError, RecursionError) as error:
        quotes = " Replace its curly quotes with straight ones." if re.search(r"[=:\[] ?[“‘]", text) else ""
        raise PaperEvalError(f"{name} is not valid {kind}: {error}.{quotes} {_EXAMPLE}") from None
    except UsageError as error:
        raise PaperEvalError(f"{name}: {error}") from None


def _by_plain_name(fields: Collection[tuple[str, Any]]) -> dict[str, Any]:
    plain = {name.strip().lower(): value for name, value in fields}
    if len(plain) < len(fields):
        raise UsageError("A field is given twice. Keep one.")
    return plain
