"""Every acknowledged decision is there after each disaster, and every error names its cause."""

import shutil
import sqlite3
import tempfile
from pathlib import Path

import pytest

import papereval as pe
from papereval.fixtures import sample_papers
from papereval.project.batch import Batch
from tests.support.jobs import OBEY, write_papers
from tests.support.processes import output_of, python

DECIDE = """
    import sys
    import papereval as pe
    screening = pe.Project(sys.argv[1]).screening()
    for number in range(int(sys.argv[2]), int(sys.argv[3])):
        screening.decide(f"r{number}", "include", by="screener")
        print(f"r{number}", flush=True)
"""


def begin(folder):
    records = [pe.Record(id=f"r{n}", title=f"Kettle trial number {n}", abstract="Tea. " * n) for n in range(400)]
    screening = pe.Project(folder).screening(records, pe.Protocol(topic="kettles"))
    screening.decide("r0", "include", by="screener")
    return screening


def included(folder):
    return set(pe.Project(folder).screening().table().query("decision == 'include'").id)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "thèse à l'été #1 ?%20"


def test_kill_in_the_middle_of_decisions(folder):
    begin(folder)
    acknowledged = {"r0"}
    for first in (1, 150):
        with python(DECIDE, folder, first, 400) as process:
            acknowledged |= {process.stdout.readline().strip() for _ in range(20)}
            process.kill()
            acknowledged |= set(process.stdout.read().split())
    assert len(acknowledged) > 40
    assert acknowledged <= included(folder)


def test_kill_in_the_middle_of_a_transaction_that_has_reached_the_disk(folder):
    begin(folder)
    script = """
        import os, sys
        import papereval as pe
        store = pe.Project(sys.argv[1]).store
        with store.transaction():
            store.put("half", {str(n): "x" * 10_000 for n in range(1000)})
            os.kill(os.getpid(), 9)
    """
    with python(script, folder):
        pass
    assert (folder / "papereval.sqlite-journal").exists()
    assert (included(folder), pe.Project(folder).store.items("half")) == ({"r0"}, {})


def test_kill_in_the_middle_of_a_batch_redoes_nothing_acknowledged(folder, tmp_path, monkeypatch):
    papers = write_papers(tmp_path / "in", *(f"A slow paper, number {n}." for n in range(12)))
    script = """
        import sys
        import papereval as pe
        from papereval.project.batch import Batch
        from tests.support.jobs import OBEY
        for outcome in Batch([sys.argv[2]], OBEY, project=pe.Project(sys.argv[1]), workers=1):
            print(outcome.source, flush=True)
    """
    with python(script, folder, tmp_path / "in", cwd=Path(__file__).parents[2]) as process:
        done = {Path(process.stdout.readline().strip()).name for _ in range(4)}
        process.kill()
    monkeypatch.setenv("VISITS", str(tmp_path / "visits"))
    assert all(outcome.result for outcome in Batch(papers, OBEY, project=pe.Project(folder)))
    again = set((tmp_path / "visits").read_text().split())
    assert again
    assert not again & done


def test_two_processes_write_at_once(folder):
    begin(folder)
    with python(DECIDE, folder, 1, 60) as one, python(DECIDE, folder, 60, 120) as other:
        acknowledged = {"r0", *one.stdout.read().split(), *other.stdout.read().split()}
    assert len(acknowledged) == 120
    assert included(folder) == acknowledged


def test_a_full_disk(folder, monkeypatch):
    screening, connect = begin(folder), sqlite3.connect

    def on_a_full_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails to grow exactly as on a full disk
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", on_a_full_disk)
        with pytest.raises(pe.PaperEvalError, match="disk is full"):
            screening.decide("r1", "include", by="screener", reason="long " * 100_000)
        assert set(screening.table().query("decision == 'include'").id) == {"r0"}
    screening.decide("r2", "include", by="screener")
    assert included(folder) == {"r0", "r2"}


def test_no_room_for_a_paper_leaves_no_half_of_it(folder):
    pe.Project(folder)
    script = """
        import resource, signal, sys
        import papereval as pe
        project = pe.Project(sys.argv[1])
        pe.read_paper(sys.argv[2])
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        try:
            project.add_paper(sys.argv[2])
        except pe.PaperEvalError as error:
            print(error)
    """
    assert "cannot be written" in output_of(script, folder, sample_papers()[0])
    assert (pe.Project(folder).papers(), list((folder / "papers").iterdir())) == ([], [])


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written():
    script = """
        import os, sys
        import papereval as pe
        pe.Project(sys.argv[1]).screening().table()
        if os.geteuid() == 0:  # permissions do not bind root
            os.setuid(65534)
        screening = pe.Project(sys.argv[1]).screening()
        print(len(screening.table()))
        try:
            screening.decide("r1", "include")
        except pe.PaperEvalError as error:
            print(error)
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        begin(folder)
        (folder / "papereval.sqlite").chmod(0o444)
        folder.chmod(0o555)
        output = output_of(script, folder)
        assert output.startswith("400\n")
        assert "read-only" in output
        assert included(folder) == {"r0"}


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: b"?" * 64 + data[64:]])
def test_a_damaged_database_is_named_and_left_untouched(folder, damage):
    begin(folder)
    file = folder / "papereval.sqlite"
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(pe.PaperEvalError, match=r"papereval\.sqlite is damaged.*backup"):
        included(folder)
    assert file.read_bytes() == damaged


def test_a_folder_copied_while_open_holds_everything_so_far(folder, tmp_path):
    screening = begin(folder)
    paper = pe.Project(folder).add_paper(sample_papers()[0])
    shutil.copytree(folder, tmp_path / "copy")
    screening.decide("r1", "include", by="screener")
    assert (included(tmp_path / "copy"), included(folder)) == ({"r0"}, {"r0", "r1"})
    shutil.rmtree(folder)
    assert pe.Project(tmp_path / "copy").read_paper(paper.id).text == paper.text


def test_a_folder_moved_while_open_is_not_made_anew(folder, tmp_path):
    screening, project = begin(folder), pe.Project(folder)
    folder.rename(tmp_path / "moved")
    for attempt in (lambda: screening.decide("r1", "include"), lambda: project.add_paper(sample_papers()[0])):
        with pytest.raises(pe.PaperEvalError, match="moved, renamed or deleted"):
            attempt()
    assert not folder.exists()
    assert included(tmp_path / "moved") == {"r0"}
