import pytest

from tests.support.findings import made

KEPT = ("We made a new spout.", "novelty", 2)


def test_what_came_went_and_changed_adds_up_to_the_move_of_the_gap():
    _, before = made(
        KEPT,
        ("This proves that kettles boil faster at altitude.", "certainty_overstatement", 4),
        ("Boiling was faster in the hills, d = 0.31.", "cohens_d", 0.31),
    )
    _, after = made(
        KEPT,
        ("Boiling was faster in the hills, d = 0.62.", "cohens_d", 0.62),
        ("That is twice what a cook can notice.", "practical_threshold"),
    )
    comparison = before.compare(after)
    assert comparison.unchanged == 1
    assert [(d.status, (d.after or d.before).kind) for d in comparison.differences] == [
        ("changed", "cohens_d"),
        ("came", "practical_threshold"),
        ("went", "certainty_overstatement"),
    ]
    assert comparison.differences[0].gap_change == pytest.approx(-2.5)
    assert sum(d.gap_change for d in comparison.differences) == pytest.approx(after.gap - before.gap)


def test_a_reading_does_not_differ_from_itself():
    _, result = made(KEPT, ("Twice, d = 0.3.", "cohens_d", 0.3))
    assert result.compare(result).differences == ()


def test_different_readers_are_marked():
    _, result = made(KEPT)
    other = result.model_copy(update={"method": result.method.model_copy(update={"backend": "gemini"})})
    assert "read in different ways" in result.compare(other)._repr_html_()
    assert "read in different ways" not in result.compare(result)._repr_html_()
