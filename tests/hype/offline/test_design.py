import pytest

from papereval.hype.offline.design import find_design
from papereval.papers.paper import Paper
from papereval.papers.sentences import sentences


def design_of(text, title=""):
    paper = Paper.from_text(text, title=title)
    return find_design(paper, sentences(paper))


@pytest.mark.parametrize(
    ("method", "kind"),
    [
        ("We conducted a randomised controlled trial.", "randomised"),
        ("Patients were randomly assigned to tea or to water as needed.", "randomised"),
        ("In a double-blind study, 40 adults took tea or placebo.", "randomised"),
        ("Students were randomly assigned to hum or to stay silent.", "experiment"),
        ("We manipulated the colour of the cup.", "experiment"),
        ("Rats were injected with tea.", "experiment"),
        ("We conducted a prospective cohort study.", "observational"),
        ("We surveyed a random sample of 300 nurses.", "observational"),
        ("This was an uncontrolled before-and-after study.", "observational"),
        ("This was a non-randomised trial of tea.", "observational"),
        ("Medical records of tea drinkers were reviewed.", "observational"),
        ("We did a systematic review of randomised trials.", "other"),
        ("We propose an algorithm for brewing.", "other"),
    ],
)
def test_a_design_is_shown_by_its_sentence(method, kind):
    design = design_of(f"Background: Tea is popular. Methods: {method} Conclusions: Tea is hot.")
    assert design.kind == kind
    assert method in design.quote.text


@pytest.mark.parametrize(
    "aside",
    [
        "A randomised controlled trial is needed.",
        "Our findings should be confirmed in a randomised trial.",
        "A previous randomised trial found the same.",
        "We could not run a randomised trial.",
        "Patients were not randomly assigned.",
    ],
)
def test_a_design_that_is_mentioned_or_called_for_does_not_count(aside):
    assert design_of(f"Methods: We did a cross-sectional study. Conclusions: {aside}").kind == "observational"


def test_a_trial_that_also_hands_out_a_survey_is_a_trial():
    text = "Methods: We surveyed the patients. Patients were randomised to tea or water. Conclusions: Tea is hot."
    assert design_of(text).kind == "randomised"


def test_the_title_can_show_the_design():
    assert design_of("Tea is hot.", title="Tea and gout: a case-control study").quote.section == "Title"


def test_hints_count_only_together():
    hints = ["We saw that tea was associated with gout.", "The odds ratio was 2.", "This held after adjusting for age."]
    assert design_of(hints[0]).quote is None
    assert design_of(" ".join(hints)).kind == "observational"
