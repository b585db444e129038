"""The base of every result, and the label that says what made it."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict

SCHEMA_VERSION = 1
"""Of the objects that --json prints. Fields may be added under one version, never renamed or removed."""


class Frozen(BaseModel):
    """An immutable, validated value."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Method(Frozen):
    """Who read the paper. Results whose methods differ are never ranked or charted together unmarked."""

    backend: str
    model: str = ""
    version: str

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.backend, self.model, f"method {self.version}")))


def fingerprint(*parts: object) -> str:
    """A stable key for JSON-like values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
