import pytest

from papereval.errors import UsageError
from papereval.relevance.agreement import cohens_kappa


@pytest.fixture
def pair(screening):
    screening.screeners = ("A", "B")
    for record_id, first, second in [
        ("trial", "include", "include"),
        ("review", "include", "exclude"),
        ("bridge", "exclude", "exclude"),
    ]:
        screening.decide(record_id, first, by="A")
        screening.decide(record_id, second, by="B")
    return screening


def test_kappa():
    table = ["yy"] * 20 + ["yn"] * 5 + ["ny"] * 10 + ["nn"] * 15
    assert cohens_kappa(table) == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert cohens_kappa(["yy"] * 4) is None


def test_screeners_are_blind_to_each_other(pair):
    queue, table, progress = pair.next_up(5, by="B"), pair.table(by="B"), pair.progress(by="B")
    pair.decide("adults", "include", by="A", note="Secret")
    assert (pair.next_up(5, by="B"), pair.progress(by="B")) == (queue, progress) and pair.table(by="B").equals(table)
    assert pair.decision("adults") is None
    assert pair.undo(by="B").record_id == "bridge" and pair.decision("adults", by="A").note == "Secret"


def test_a_resolution_settles_a_conflict_and_leaves_kappa_alone(pair):
    before = pair.agreement()
    assert (before.both, before.agreed, before.kappa) == (3, 2, pytest.approx(0.4))
    assert [conflict.record_id for conflict in before.conflicts] == ["review"] and pair.prisma().conflicts == 1
    pair.resolve("review", "exclude", by="C", reason="Not a trial")
    assert pair.agreement() == before.model_copy(update={"conflicts": ()})
    assert (pair.decision("review").by, pair.decision("review", by="A").decision) == ("C", "include")
    pair.undo()
    assert pair.agreement() == before


def test_a_misspelt_screener_is_refused(pair):
    with pytest.raises(UsageError, match="'a' is not a screener"):
        pair.decide("adults", "include", by="a")


def test_naming_screeners_keeps_earlier_decisions(screening):
    screening.decide("trial", "include", by="C")
    screening.screeners = ("A", "B")
    assert screening.decision("trial").by == "C"
