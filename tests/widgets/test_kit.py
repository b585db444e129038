import threading

import pandas as pd

import papereval as pe
from papereval.widgets.activity import Activity
from papereval.widgets.dropzone import DropZone
from papereval.widgets.table import Column, Table


def test_a_table_sorts_searches_and_pages():
    chosen = []
    table = Table([Column("title", "Title"), Column("size", "Size", numeric=True)], chosen.append, page_size=2)
    table.set_rows(pd.DataFrame({"id": ["a", "b", "c"], "title": ["<b>(tea", "Coffee", "teapot"], "size": [2, 1, 3]}))
    assert "&lt;b&gt;(tea" in table.html
    table.act("sort", "size")
    assert table.html.index("teapot") < table.html.index("(tea")
    table.act("page", "1")
    assert "Coffee" in table.html
    table.act("search", "(TEA")
    assert "1–1 of 1" in table.html
    table.act("choose", "a")
    assert chosen == ["a"]


def test_a_drop_arrives_whole_inside_its_own_folder():
    arrived = []
    zone = DropZone(arrived.extend, label="", hint="")
    for upload, piece, last in (
        ("1", b"one ", False),
        ("2", b"other", True),
        ("1", b"two", True),
        ("3", b"cut", False),
    ):
        zone._on_message(zone, {"upload": upload, "name": "../same.txt", "last": last}, [memoryview(piece)])
    zone._on_message(zone, {"upload": "4", "done": True}, [])
    assert [(path.name, path.read_bytes()) for path in arrived] == [("same.txt", b"other"), ("same.txt", b"one two")]
    assert all(path.resolve().is_relative_to(zone._folder.resolve()) for path in arrived)


def test_work_runs_off_the_main_thread_and_a_failure_shows_without_stopping_the_next():
    def fail():
        raise pe.PaperEvalError("The kettle is empty.")

    activity, threads, queued = Activity(), [], threading.Event()
    activity.start("Waiting", queued.wait)
    activity.start("Boiling", fail)
    activity.start("Pouring", lambda: threads.append(threading.current_thread()))
    queued.set()
    activity.wait()
    assert "The kettle is empty." in activity.html
    assert threads[0] is not threading.main_thread()
