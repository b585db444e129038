import sqlite3
from contextlib import closing

import pytest

import papereval as pe
from papereval.project import database


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / "papereval.sqlite", isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_failed_transaction_leaves_nothing(tmp_path):
    store = pe.Project(tmp_path).store
    with pytest.raises(KeyError), store.transaction():
        store.put("space", {"key": 1})
        store.append("log", {})
        raise KeyError
    assert (store.items("space"), store.events("log")) == ({}, [])


def test_events_cannot_be_rewritten(tmp_path):
    pe.Project(tmp_path).store.append("log", {})
    for statement in ("DELETE FROM events", "UPDATE events SET who = 'other'"):
        with pytest.raises(sqlite3.IntegrityError, match="append only"):
            run_sql(tmp_path, statement)


def test_a_newer_format_is_refused_untouched_even_by_a_project_already_open(tmp_path):
    project = pe.Project(tmp_path)
    run_sql(tmp_path, "PRAGMA user_version = 99")
    before = (tmp_path / "papereval.sqlite").read_bytes()
    for attempt in (lambda: pe.Project(tmp_path), lambda: project.store.append("log", {})):
        with pytest.raises(pe.PaperEvalError, match=r"format 99.*Upgrade"):
            attempt()
    assert (tmp_path / "papereval.sqlite").read_bytes() == before


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    pe.Project(tmp_path).store.put("space", {"key": 1})
    released, step = database.MIGRATIONS, "UPDATE entries SET value = value + 1"
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (step, "NOT SQL")))
    with pytest.raises(pe.PaperEvalError):
        pe.Project(tmp_path)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (step,)))
    pe.Project(tmp_path)
    assert pe.Project(tmp_path).store.get("space", "key") == 2


def test_another_programs_database_is_left_alone(tmp_path):
    run_sql(tmp_path, "CREATE TABLE recipes (name)")
    with pytest.raises(pe.PaperEvalError, match="another program"):
        pe.Project(tmp_path)


def test_a_long_lock_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    one, other = pe.Project(tmp_path), pe.Project(tmp_path)
    with one.store.transaction(), pytest.raises(pe.PaperEvalError, match="locked"):
        other.store.append("log", {})


def test_a_file_in_the_projects_place_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(pe.PaperEvalError, match="a file has that name"):
        pe.Project(tmp_path / "taken")
