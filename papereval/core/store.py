"""The small store interface that instruments write to, and its in-memory form. A Project supplies the SQLite one."""

import getpass
import json
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, Protocol


class Event(NamedTuple):
    """One act of a person. Events are appended and never changed; an undo is a later event."""

    number: int
    at: str
    by: str
    body: dict[str, Any]


class Store(Protocol):
    """Values by key, in named spaces, and append-only logs. All values are JSON. Safe to share between threads."""

    saved: bool
    """False when everything is lost with the process; views then say "not saved"."""

    def get(self, space: str, key: str) -> Any:
        """The value, or None."""

    def items(self, space: str, *, prefix: str = "") -> dict[str, Any]:
        """The values whose keys start with the prefix, in the order they were first put."""

    def put(self, space: str, values: Mapping[str, Any]) -> None:
        """Set all these keys, or none of them."""

    def append(self, log: str, body: Mapping[str, Any], *, by: str | None = None) -> Event:
        """Record an event. Once this returns, it survives a crash."""

    def events(self, log: str, *, after: int = 0) -> list[Event]:
        """Oldest first. Passing the last number seen makes catching up with other processes cheap."""

    def transaction(self) -> AbstractContextManager[None]:
        """Keep other writers out of a read-then-write, which a saved store applies whole or not at all. Nests."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@cache
def current_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # containers often run under a user id that has no name
        return "unknown"


class MemoryStore:
    """The default store. Values pass through JSON, so whatever works here works in a project."""

    saved = False

    def __init__(self) -> None:
        self._spaces: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._logs: defaultdict[str, list[Event]] = defaultdict(list)
        self._lock = threading.RLock()

    def get(self, space: str, key: str) -> Any:
        return json.loads(self._spaces[space].get(key, "null"))

    def items(self, space: str, *, prefix: str = "") -> dict[str, Any]:
        with self._lock:
            return {key: json.loads(value) for key, value in self._spaces[space].items() if key.startswith(prefix)}

    def put(self, space: str, values: Mapping[str, Any]) -> None:
        with self._lock:
            self._spaces[space].update({key: json.dumps(value) for key, value in values.items()})

    def append(self, log: str, body: Mapping[str, Any], *, by: str | None = None) -> Event:
        with self._lock:
            event = Event(len(self._logs[log]) + 1, now(), by or current_user(), json.loads(json.dumps(dict(body))))
            self._logs[log].append(event)
            return event

    def events(self, log: str, *, after: int = 0) -> list[Event]:
        return self._logs[log][after:]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            yield
