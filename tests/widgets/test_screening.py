import pytest

import papereval as pe
from papereval.records.read import import_bytes
from papereval.widgets import ScreeningWorkbench
from tests.support.servers import FakeOpenAI

EXPORT = """title,abstract,authors,year,journal,volume,pages
Walking and sleep in nurses,Daily walking improved sleep in a trial.,"Lee, K.",2020,Rest,3,10-19
WALKING AND SLEEP IN NURSES.,,Lee K,2020,Rest,3,10-9
Sleep in owls <script>,Owls sleep by day.,"Berg, A.",2019,Birds,1,5-9
=Bridges of steel,Steel bridges rust.,"Cho, M.",2018,Civil,2,1-8
"""


def drop(bench, folder, **files):
    for name, text in files.items():
        (folder / name).write_text(text)
    bench._take([folder / name for name in files])
    bench._activity.wait()


def visit(bench, tab):
    bench._tabs.selected_index = bench._tabs.titles.index(tab)


def press(bench, action, value="", **fields):
    bench._card.act(action, value, record=bench._card._record_id, **fields)
    assert not bench._card.error


def outcomes(bench, by=None):
    return [(made.decision, made.reason) for made in bench.screening.decisions(by=by)]


@pytest.fixture
def bench(tmp_path):
    bench = ScreeningWorkbench(pe.Project(tmp_path / "project"))
    bench._protocol.act("save", topic="Walking to improve sleep", criteria="Trials only", keywords="walking, sleep")
    drop(bench, tmp_path, **{"search.txt": EXPORT})
    return bench


def test_every_tab_of_an_empty_project_draws(tmp_path):
    bench = ScreeningWorkbench(pe.Project(tmp_path))
    for tab in bench._tabs.titles:
        visit(bench, tab)
    assert all("Import a search" in panel.html for panel in (bench._card, bench._slider, bench._results))


def test_an_import_is_reported_and_scored_and_a_bad_file_costs_only_itself(bench, tmp_path):
    drop(bench, tmp_path, **{"letter.txt": "Dear all", "more.ris": "TY  - JOUR\nTI  - Naps at noon\n"})
    assert "letter.txt is not a list of references" in bench._activity.html
    assert "line 1: the file ends inside" in bench._imports.html and "1 duplicate merged" in bench._imports.html
    assert bench.screening.table().ri.notna().sum() == 4


def test_a_blank_topic_is_refused_in_place(bench):
    bench._protocol.act("save", topic=" ")
    assert "no topic" in bench._protocol.error
    assert bench.screening.protocol.criteria == "Trials only"


def test_deciding_moves_on_and_undo_comes_back_with_the_note(bench):
    visit(bench, "Screen")
    first = bench._card._record_id
    assert "nurses" in bench._card.html and "Trials only" in bench._card.html
    press(bench, "include", note="ask for data")
    assert "&lt;script&gt;" in bench._card.html and "<script>" not in bench._card.html
    press(bench, "exclude_for", "Off topic")
    assert outcomes(bench) == [("include", ""), ("exclude", "Off topic")]
    press(bench, "undo")
    press(bench, "undo")
    assert (outcomes(bench), bench._card._record_id) == ([], first)
    assert 'value="ask for data"' in bench._card.html


def test_a_double_press_does_not_decide_a_record_that_was_never_seen(bench):
    visit(bench, "Screen")
    seen = bench._card._record_id
    for _ in range(2):
        bench._card.act("exclude", record=seen)
    assert len(outcomes(bench)) == 1


def test_a_decision_that_came_with_a_file_can_be_changed_from_the_table(bench, tmp_path):
    drop(bench, tmp_path, **{"old.csv": "title,decision,by\nNaps at noon,exclude,Someone else\n"})
    [made] = bench.screening.decisions()
    visit(bench, "Records")
    bench._slider.table.act("choose", made.record_id)
    assert bench._tab == "Screen" and "by Someone else" in bench._card.html
    press(bench, "include")
    assert outcomes(bench) == [("include", "")]


def test_the_slider_moves_tiers_but_no_decision_and_is_saved(bench):
    visit(bench, "Screen")
    press(bench, "exclude")
    visit(bench, "Records")
    bench._slider.act("move", "0")
    assert "<b>2</b>suggested: included" in bench._slider.html
    assert bench._slider.table.html.count(">included<") == 2
    bench._slider.act("only", "exclude")
    assert "nurses" in bench._slider.table.html and "owls" not in bench._slider.table.html
    again = ScreeningWorkbench(bench._project)
    assert (again.screening.threshold, outcomes(again), again._tab) == (0, [("exclude", "")], "Screen")


def test_a_group_is_split_and_joined_again(bench):
    visit(bench, "Duplicates")
    [[_, copy]] = bench.screening.duplicates()
    bench._duplicates.act("split", copy.id)
    assert len(bench.screening) == 4
    bench._duplicates.act("rejoin")
    assert len(bench.screening) == 3


def test_two_screeners_are_blind_until_a_conflict_is_theirs_to_settle(bench):
    bench._team.act("name", first="One", second="Two")
    visit(bench, "Screen")
    assert "Choose your name" in bench._card.html
    bench._heading.act("screener", "One")
    record_id = bench._card._record_id
    press(bench, "include", note="secret")
    bench._heading.act("screener", "Two")
    for tab in bench._tabs.titles:
        visit(bench, tab)
    assert not any("secret" in view.html for view in (bench._card, bench._team, bench._slider.table))
    assert bench._card._record_id == record_id and "0 of 3 screened" in bench._heading.html
    visit(bench, "Screen")
    press(bench, "exclude")
    visit(bench, "Team")
    assert "secret" in bench._team.html and "<b>1</b>conflicts" in bench._team.html
    bench._team.act("maybe", record_id, reason="See the full text")
    assert outcomes(bench) == [("maybe", "See the full text")]
    bench._team.act("undo")
    assert outcomes(bench) == [("conflict", "")]


def test_a_model_is_called_only_after_consent(bench):
    scores = dict.fromkeys(("topical", "methodological", "contextual", "keywords"), 50)
    with FakeOpenAI(lambda _: {"evidence": [], "justification": "Fits.", **scores}) as server:
        bench._scoring.chooser.act("backend", "openai")
        bench._scoring.act("assess")
        assert "3 calls" in bench._scoring.html and not server.calls
        bench._scoring.act("send")
        bench._activity.wait()
        assert (len(server.calls), bench.screening.method.backend) == (3, "openai")


@pytest.mark.parametrize("suffix", ["ris", "csv", "xlsx"])
def test_an_export_is_downloaded_with_its_decisions(bench, suffix):
    visit(bench, "Screen")
    press(bench, "maybe")
    files = []
    bench._exports.download = lambda name, data: files.append(import_bytes(data, name))
    bench._exports.act("export", suffix)
    bench._activity.wait()
    assert (len(files[0].records), [made.decision for made in files[0].decisions.values()]) == (4, ["maybe"])


def test_the_sample_never_mixes_with_the_users_review(tmp_path):
    bench = ScreeningWorkbench(pe.Project(tmp_path))
    bench._imports.act("sample")
    bench._activity.wait()
    assert len(ScreeningWorkbench(bench._project).screening) > 100
    drop(bench, tmp_path, **{"search.txt": EXPORT})
    assert len(bench.screening) == len(bench._project.screening()) == 3
