import pytest

import papereval as pe
from papereval.core.store import MemoryStore
from papereval.hype.corrections import corrected
from tests.support.findings import made

BOAST = ("Our kettle is a paradigm shift for every kitchen that boils water.", "significance_inflation", 5)
PLAIN = ("We made a new spout.", "novelty", 2)
BOTH = "Boiling was faster (d = 0.10) and quieter (d = 0.90)."
SPECS = (BOAST, PLAIN, (BOTH, "cohens_d", 0.1), (BOTH, "cohens_d", 0.9))


@pytest.fixture
def case():
    paper, result = made(*SPECS)
    return pe.Corrections(paper), result


def test_rejecting_moves_the_score_and_keeps_the_machines(case):
    corrections, machine = case
    corrections.reject(machine.claims[0], reason="Ironic", by="first reader")
    result = corrections.apply(machine)
    assert (machine.verdict, result.verdict, result.machine.gap) == ("Reasonable", "Underhyped", machine.gap)
    assert [(c.by, c.reason, c.applied) for c in result.corrections] == [("first reader", "Ironic", True)]


def test_changes_build_on_each_other_and_undo_in_turn(case):
    corrections, machine = case
    corrections.change(machine.claims[0], kind="novelty", reason="It is about newness")
    corrections.change(corrections.apply(machine).claims[0], intensity=3, reason="Milder")
    assert [(c.kind, c.intensity) for c in corrections.apply(machine).claims] == [("novelty", 3), ("novelty", 2)]
    corrections.undo()
    assert corrections.apply(machine).claims[0].intensity == 5
    corrections.undo()
    assert corrections.apply(machine) == machine
    with pytest.raises(pe.PaperEvalError, match="no such correction"):
        corrections.undo()


def test_one_statistic_of_a_sentence_can_be_set_aside_and_counted_again(case):
    corrections, machine = case
    corrections.change(machine.statistics[0], counted=False, reason="A manipulation check")
    result = corrections.apply(machine)
    (aside,) = [s for s in result.statistics if not s.counted]
    assert (result.evidence, aside.value, aside.reason) == (10, 0.1, "A manipulation check")
    corrections.change(aside, counted=True, reason="It is an outcome after all")
    assert corrections.apply(machine).evidence == 2.5


def test_an_added_finding_is_the_papers_own_substring(case):
    corrections, machine = case
    corrections.add("faster  (d =\n0.10)", kind="practical_threshold", reason="Argues its size")
    result = corrections.apply(machine)
    assert (result.justifications[0].quote.text, result.evidence) == ("faster (d = 0.10)", 3.125)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Our kettle changes everything.", {"kind": "novelty", "intensity": 2}, "not in the paper"),
        (BOTH, {"kind": "cohens_d", "value": 0.5}, "inside its quote"),
        (BOTH, {"kind": "novelty"}, "intensity is 1, 2"),
        (BOTH, {"kind": "boast"}, "Choose one of"),
        (BOTH, {"kind": "novelty", "intensity": 2, "reason": " "}, "needs a reason"),
    ],
)
def test_a_wrong_addition_is_refused_and_not_recorded(case, text, options, message):
    corrections, _ = case
    with pytest.raises(pe.PaperEvalError, match=message):
        corrections.add(text, **{"reason": "Missed", **options})
    assert corrections.standing() == []


@pytest.mark.parametrize(
    ("options", "message"),
    [({"kind": "cohens_d"}, "kind of claim"), ({"counted": False}, "no 'counted'"), ({"intensity": 5}, "nothing")],
)
def test_a_wrong_change_is_refused(case, options, message):
    corrections, machine = case
    with pytest.raises(pe.PaperEvalError, match=message):
        corrections.change(machine.claims[0], reason="Why not", **options)


def test_a_correction_finds_its_quote_after_offsets_and_typography_move(case):
    corrections, machine = case
    corrections.reject(machine.claims[0], reason="Ironic")
    corrections.reject(machine.claims[1], reason="Routine")
    paper, reread = made(("Indeed, our kettle is a para-digm shift for every kitchen that boils water.", *BOAST[1:]))
    result = corrected(reread, corrections.standing(), paper)
    assert result.claims == ()
    assert [c.applied for c in result.corrections] == [True, False]


def test_scoring_with_a_store_applies_its_corrections():
    paper, store = pe.Paper.from_text("We present a novel method for folding towels."), MemoryStore()
    pe.Corrections(paper, store=store).reject(pe.score_hype(paper).claims[0], reason="Routine")
    assert pe.score_hype(paper, store=store).hype == 0 < pe.score_hype(paper).hype
