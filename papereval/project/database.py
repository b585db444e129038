"""The project's SQLite file, as a Store.

It uses the rollback journal, not WAL: people copy live folders and keep them on network drives, and a copy of an open
WAL database can hold none of its commits. No connection outlives a transaction, so nothing is ever held open.
"""

import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..core.store import Event, current_user, now
from ..errors import PaperEvalError

APPLICATION_ID = 0x50457661  # "PEva"
BUSY_SECONDS = 30.0

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE entries (number INTEGER PRIMARY KEY, space TEXT NOT NULL, key TEXT NOT NULL,"
        " value TEXT NOT NULL, UNIQUE (space, key))",
        "CREATE TABLE events (number INTEGER PRIMARY KEY, log TEXT NOT NULL, at TEXT NOT NULL,"
        " who TEXT NOT NULL, body TEXT NOT NULL)",
        "CREATE INDEX events_by_log ON events (log, number)",
        "CREATE TRIGGER events_never_change BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'append only'); END",
        "CREATE TRIGGER events_never_go BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'append only'); END",
    ),
)
"""The statements that make format 1, then format 2 from it, and so on. A released entry never changes."""


class StorageError(PaperEvalError):
    """The project cannot be read or written, so going on with a batch would only lose more work."""


class SQLiteStore:
    saved = True

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = threading.local()
        with self._connect(create=True) as database:
            outdated = self._format_of(database) < len(MIGRATIONS)
        if outdated:
            self._migrate()

    def get(self, space: str, key: str) -> Any:
        rows = self._select("SELECT value FROM entries WHERE space = ? AND key = ?", space, key)
        return self._parse(rows[0][0]) if rows else None

    def items(self, space: str, *, prefix: str = "") -> dict[str, Any]:
        query = "SELECT key, value FROM entries WHERE space = ? AND key >= ? AND key < ? ORDER BY number"
        return {key: self._parse(value) for key, value in self._select(query, space, prefix, prefix + "\U0010ffff")}

    def put(self, space: str, values: Mapping[str, Any]) -> None:
        with self._writing() as database:
            database.executemany(
                "INSERT INTO entries (space, key, value) VALUES (?, ?, ?)"
                " ON CONFLICT (space, key) DO UPDATE SET value = excluded.value",
                ((space, key, json.dumps(value)) for key, value in values.items()),
            )

    def append(self, log: str, body: Mapping[str, Any], *, by: str | None = None) -> Event:
        at, who, text = now(), by or current_user(), json.dumps(dict(body))
        with self._writing() as database:
            row = database.execute("INSERT INTO events (log, at, who, body) VALUES (?, ?, ?, ?)", (log, at, who, text))
            return Event(row.lastrowid or 0, at, who, json.loads(text))

    def events(self, log: str, *, after: int = 0) -> list[Event]:
        query = "SELECT number, at, who, body FROM events WHERE log = ? AND number > ? ORDER BY number"
        return [Event(number, at, who, self._parse(body)) for number, at, who, body in self._select(query, log, after)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._writing():
            yield

    def _select(self, query: str, *arguments: object) -> list[Any]:
        with self._connect() as database:
            return database.execute(query, arguments).fetchall()

    def _parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, TypeError):
            raise self._damaged("a stored value is garbled") from None

    @contextmanager
    def _connect(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        if database := getattr(self._thread, "transaction", None):
            yield database
            return
        # Without `create`, a folder that was moved away gives an error, not a new and empty project.
        address = f"file://{quote(os.fsencode(self._uri_path()))}"
        address += "?mode=rwc" if create else "?mode=rw"
        try:
            with closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as database:
                yield database
        except sqlite3.DatabaseError as error:
            raise self._explain(error, creating=create) from error

    def _uri_path(self) -> str:
        """Unlike Path.as_uri, keeps a Windows network share's host out of the authority, where SQLite refuses it."""
        path = self.path.absolute().as_posix()
        return path if path.startswith("/") else f"/{path}"

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as database:
            if database.in_transaction:
                yield database
                return
            database.execute("PRAGMA synchronous = EXTRA")  # a commit is the journal's deletion, so sync that too
            database.execute("BEGIN IMMEDIATE")
            self._format_of(database)  # a newer papereval may have upgraded the file since it was opened
            self._thread.transaction = database
            try:
                yield database
                database.execute("COMMIT")
            finally:
                self._thread.transaction = None

    def _format_of(self, database: sqlite3.Connection) -> int:
        version, application, tables = database.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if application != APPLICATION_ID and (tables or application):
            raise StorageError(f"{self.path} is a database of another program. Choose another folder.")
        if version > len(MIGRATIONS):
            raise StorageError(
                f"{self.path} is in project format {version}, and this papereval reads up to {len(MIGRATIONS)}. "
                "It was left untouched. Upgrade papereval to open it."
            )
        return int(version)

    def _migrate(self) -> None:
        with self._writing() as database:
            for statements in MIGRATIONS[self._format_of(database) :]:
                for statement in statements:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _damaged(self, sign: object) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({sign}). It was left untouched. Restore it from a backup, "
            "or salvage a copy with the sqlite3 program's .recover command."
        )

    def _explain(self, error: sqlite3.DatabaseError, *, creating: bool) -> StorageError:
        code = (getattr(error, "sqlite_errorcode", None) or sqlite3.SQLITE_CORRUPT) & 0xFF
        folder = self.path.parent
        if not creating and not self.path.exists():
            cause = "it was moved, renamed or deleted while open. Open the project again at its new place"
        elif code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return self._damaged(error)
        elif code == sqlite3.SQLITE_FULL:
            cause = "the disk is full. Free some space and try again"
        elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            cause = f"another program has kept it locked for {BUSY_SECONDS:.0f} s. Close that program and try again"
        elif code == sqlite3.SQLITE_READONLY or not os.access(folder, os.W_OK):
            cause = "it is read-only. Get permission to write there, or work on a copy of the folder"
        else:
            cause = f"{error}. Check that the disk is connected, has room and is within its quota, then try again"
        return StorageError(f"Cannot use the project in {folder}: {cause}. What was saved before is safe.")
