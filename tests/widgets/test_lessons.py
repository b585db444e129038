import pytest

from papereval.course.marks import read_sheet, sentences_in
from papereval.widgets import BlindScoring, ClassResults, Playground
from papereval.widgets.lessons.playground import GROUNDS

PAPER = "ferry-commute-cohort"


@pytest.mark.parametrize(
    ("name", "before", "change", "after"),
    [
        ("hype gap", "Underhyped, gap −6.65", {"kind1": ""}, "Reasonable, gap +3.35"),
        ("hype gap", "Underhyped, gap −6.65", {"large": "2"}, "Honest, gap +1.35"),
        ("reviewer", "Accept, 6.07", {"rating2": "4"}, "Reject, but publishable, 5.78"),
        ("noise", "Reject, but publishable", {"typical": "2"}, "Reject, under the bar, 100%"),
        ("relativity index", "Manual review", {"alpha_tr": "13"}, "Included"),
        ("threshold", "3 of 22 missed", {"threshold": "10"}, "0 of 22 missed, to skip 0"),
        ("hv-tail", "Ask, score 0.303", {"negative": "0"}, "Proceed"),
    ],
)
def test_a_control_moves_the_outcome_and_reset_brings_it_back(name, before, change, after):
    playground = Playground(name)
    assert before in repr(playground)
    playground.act("change", **change)
    assert after in repr(playground)
    playground.act("reset")
    assert before in repr(playground)


@pytest.mark.parametrize("name", GROUNDS)
@pytest.mark.parametrize("end", [0, 1])
def test_every_slider_can_be_at_either_end(name, end):
    playground = Playground(name)
    sliders = [control for group in GROUNDS[name].groups.values() for control in group if control.span]
    playground.act("change", **{slider.name: str(slider.span[end]) for slider in sliders})
    assert "<svg" in playground.html
    assert not playground.error


@pytest.mark.parametrize(("value", "fault"), [("", "needs a number"), ("0", "a ratio is above 0")])
def test_an_unusable_value_is_explained(value, fault):
    playground = Playground("hype gap")
    playground.act("change", kind1="odds_ratio", value1=value)
    assert fault in playground.html


def marked(folder, student, intensity):
    blind = BlindScoring(PAPER, folder=folder)
    blind.act("pick", str(next(at for at, s in enumerate(sentences_in(PAPER)) if "prevents" in s.text)))
    blind.act("mark", kind="causal_overreach", intensity=str(intensity))
    assert "machine" not in blind.html
    blind = BlindScoring(PAPER, folder=folder)
    blind.act("hand_in", student=student)
    return blind, folder / f"marks-{PAPER}.json"


def test_marks_survive_a_restart_and_the_machine_shows_only_after_handing_in(tmp_path):
    blind, file = marked(tmp_path, "A", 3)
    assert "Reasonable, gap +4.85" in blind.html
    assert "Reasonable, gap +2.80" in blind.html
    blind.act("again")
    blind.act("remove", "0")
    assert (read_sheet(file).blind, read_sheet(file).marks) == (False, ())


def test_the_class_is_kept_and_a_bad_file_is_named(tmp_path):
    files = [marked(tmp_path / str(n), "<i>$A$", n)[1] for n in (1, 4)]
    (bad := tmp_path / "notes.txt").write_text("hello")
    results = ClassResults(tmp_path / "class")
    results._take([*files, bad, files[0]])
    assert "notes.txt is damaged" in results._view.html
    page = ClassResults(tmp_path / "class")._view.html
    assert "2 readings" in page
    assert "<i>$A$" not in page
    assert "Left out" not in page
