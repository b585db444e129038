import json
import re

import pytest

import papereval as pe
from papereval.course import check, hype_gap
from papereval.course.copies import lesson_files
from papereval.course.exercises import MARKERS
from papereval.course.noise import chances_of_means

WRONG = {
    "two claims": (7.05, "Only the worst"),
    "weakest statistic": (3.125, "Band 1 / 0.35"),
    "full reporting": (("cohens_d", 0.3), "Underhyped"),
    "neutral ceiling": (10, "no statistics at all"),
    "large effect": (147, "Round up"),
    "calibrate": (3.6, "the raw score"),
    "raw bar": (7.28, "Divide"),
    "another judge": (8.67, "different judge"),
    "under the bar": (52, "the rejects"),
    "enough reviews": (16, "stretches the noise"),
    "one record": (40, "plain mean"),
    "least topic": (54.04, "no help"),
    "missed": (0, "too low"),
    "safe threshold": (40.1, "too high"),
    "missing signal": (0.009, "the signal itself"),
    "meta alone": (1.8, "divided by 3"),
    "thresholds": (0.33, "lower threshold"),
    "long words": ("What is tea?", "Dialect is at 0.00"),
    "refused": ("When does water boil?", "proceed"),
}


def marks_given(*, solutions):
    """Run each lesson's code, and collect what its checks return."""
    given = {}
    for name, content in lesson_files(solutions=solutions).items():
        space = {}
        for cell in json.loads(content)["cells"] if name[0].isdigit() else ():
            code = "".join(cell["source"])
            if cell["cell_type"] == "code" and not code.startswith(("Playground", "BlindScoring")):
                exec(code, space)
                given |= {name: check(name, space["answer"]) for name in re.findall(r'check\("(.+?)"', code)}
    return given


@pytest.mark.parametrize(("solutions", "mark"), [(True, True), (False, None)])
def test_solutions_are_right_and_students_copies_are_blank(solutions, mark):
    given = marks_given(solutions=solutions)
    assert {name: feedback.correct for name, feedback in given.items()} == dict.fromkeys(MARKERS, mark)


@pytest.mark.parametrize("exercise", MARKERS)
def test_a_wrong_answer_is_rejected_with_advice(exercise):
    answer, advice = WRONG[exercise]
    feedback = check(exercise, answer)
    assert feedback.correct is False
    assert advice in feedback.message
    assert "Hint" in feedback._repr_html_()


@pytest.mark.parametrize("exercise", MARKERS)
@pytest.mark.parametrize(
    "answer",
    ["<b>5</b>", float("nan"), True, [], ("cohens_d", "x"), ([], 1), 10**400, print],
    ids=lambda a: type(a).__name__,
)
def test_nonsense_is_rejected_and_never_raises(exercise, answer):
    feedback = check(exercise, answer)
    assert feedback.correct is False
    assert "<b>5" not in feedback._repr_html_()


def test_plain_numbers_give_the_published_example():
    worked = hype_gap(claims=[("superlative", 3)], statistics=[("cohens_d", 0.9)])
    assert [step.value for step in worked.steps] == ["3.00", "0.35", "3.35", "10.00", "10.00", "−6.65", "Underhyped"]


@pytest.mark.parametrize(
    "given", [{"claims": [("boast", 3)]}, {"claims": [("novelty", 6)]}, {"statistics": [("odds_ratio", 0)]}]
)
def test_impossible_numbers_are_refused(given):
    with pytest.raises(pe.PaperEvalError):
        hype_gap(**given)


def test_the_noise_of_a_mean_falls_with_the_root_of_the_reviews():
    def variance(reviews):
        chances = chances_of_means(5, 1, reviews)
        assert sum(chances.values()) == pytest.approx(1)
        return sum(chance * (raw - 5) ** 2 for raw, chance in chances.items())

    assert variance(5) == pytest.approx(variance(1) / 5, rel=1e-3)
