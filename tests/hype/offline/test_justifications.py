import pytest

from papereval.hype.offline.justifications import find_justifications
from papereval.papers.paper import Paper
from papereval.papers.sentences import sentences


def kinds(sentence, heading="Discussion"):
    paper = Paper.from_text(f"# Abstract\n\nTea was studied.\n\n# {heading}\n\n{sentence}")
    return [found.kind for found in find_justifications(paper, sentences(paper))]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("This effect is comparable to that of sleeping tablets.", "baseline_comparison"),
        ("The effect size is larger than those reported for counselling [3].", "baseline_comparison"),
        ("Our effect is twice that reported in previous studies.", "baseline_comparison"),
        ("The gain of 7 points exceeds the minimal clinically important difference.", "practical_threshold"),
        ("Tea produced a clinically meaningful reduction in pain.", "practical_threshold"),
        ("This reduction would translate into 900 fewer deaths.", "practical_threshold"),
        ("An effect of this size is predicted by signalling theory.", "theoretical_framing"),
        ("Small effects such as ours accumulate over a lifetime.", "theoretical_framing"),
    ],
)
def test_an_argument_about_the_size_of_the_effect_is_found(sentence, kind):
    assert kinds(sentence) == [kind]


@pytest.mark.parametrize(
    "sentence",
    [
        "Our kettle beats the baseline by 3 points.",
        "The difference was statistically significant.",
        "The difference was not clinically meaningful.",
        "The gain did not reach the minimal clinically important difference.",
        "Previous studies showed a clinically meaningful reduction in pain.",
        "Side effects were similar to those reported for water.",
        "We had 80% power to show a clinically meaningful difference.",
    ],
)
def test_other_talk_of_size_is_no_justification(sentence):
    assert kinds(sentence) == []


@pytest.mark.parametrize("heading", ["Introduction", "Methods"])
def test_an_effect_in_the_introduction_or_methods_is_not_a_result(heading):
    assert kinds("Tea produces a clinically meaningful reduction in pain.", heading) == []
