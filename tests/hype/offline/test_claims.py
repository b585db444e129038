import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.hype.offline.claims import find_claims
from papereval.hype.offline.design import find_design
from papereval.hype.offline.justifications import find_justifications
from papereval.hype.schema import Design
from papereval.papers.paper import Paper
from papereval.papers.sentences import sentences


def claims_of(text, design="other", title=""):
    paper = Paper.from_text(text, title=title)
    return find_claims(paper, sentences(paper), Design(kind=design))


def rated(text, design="other", title=""):
    return [(claim.kind, claim.intensity) for claim in claims_of(text, design, title)]


def within(heading, text):
    return f"# Abstract\n\nKettles were studied.\n\n# {heading}\n\n{text}"


@pytest.mark.parametrize(
    ("sentence", "kind", "intensity"),
    [
        ("Our kettle is competitive with the state of the art.", "superlative", 1),
        ("Our kettle achieves state-of-the-art results.", "superlative", 2),
        ("Our kettle outperforms the state-of-the-art methods.", "superlative", 2),
        ("Our kettle not only outperforms existing designs but is cheap.", "superlative", 2),
        ("Our kettle far outperforms previous approaches.", "superlative", 3),
        ("We report the largest survey of kettles to date.", "superlative", 3),
        ("Our kettle boils with unrivalled speed.", "superlative", 4),
        ("To our knowledge, this is the first study of kettles in Wales.", "novelty", 1),
        ("We propose a novel method for boiling water.", "novelty", 2),
        ("We introduce BREW, the first kettle that whistles in tune.", "novelty", 2),
        ("The aim of this study was to test a novel kettle.", "novelty", 2),
        ("We show for the first time that watched pots boil.", "novelty", 2),
        ("We built the first ever folding kettle.", "novelty", 3),
        ("Our kettle offers unprecedented control.", "novelty", 4),
        ("Our method is widely applicable.", "generalization", 2),
        ("These findings apply to all people.", "generalization", 3),
        ("Our method works in any domain.", "generalization", 4),
        ("Our results clearly demonstrate that lids matter.", "certainty_overstatement", 2),
        ("Our results prove that lids matter.", "certainty_overstatement", 4),
        ("We show beyond all doubt that lids matter.", "certainty_overstatement", 5),
        ("Our findings could have profound implications for tea.", "significance_inflation", 1),
        ("Our work paves the way for quieter kitchens.", "significance_inflation", 2),
        ("These findings will change clinical practice.", "significance_inflation", 4),
        ("Our theory is a paradigm shift.", "significance_inflation", 5),
    ],
)
def test_kind_and_intensity_follow_the_rubric(sentence, kind, intensity):
    assert rated(sentence) == [(kind, intensity)]


@pytest.mark.parametrize(
    "sentence",
    [
        "We introduce a method for boiling water.",
        "Our kettle outperforms the saucepan.",
        "Our kettle does not outperform existing methods.",
        "We do not claim that this is a novel method.",
        "Our results cannot prove that lids matter.",
        "We asked whether our kettle outperforms existing methods.",
        "We aim to achieve state-of-the-art results.",
        "Is our kettle a paradigm shift?",
        "We doubt the label “a paradigm shift” for kettles.",
        "Previous studies proposed a novel method for boiling water.",
        "We previously proposed a novel method for boiling water.",
        "We compare our kettle with state-of-the-art methods.",
        "We found a significant difference, with robust standard errors.",
        "We gave each rat a novel object on the first day.",
        "We use a first-order method.",
        "We first boil the water.",
        "We prove that the bound is optimal for any model.",
        "Our kettle works across all datasets.",
        "We treated a breakthrough infection.",
    ],
)
def test_negated_quoted_cited_and_technical_wording_is_no_claim(sentence):
    assert rated(sentence) == []


def test_the_opening_of_an_abstract_is_background():
    text = "Kettles achieve state-of-the-art results. Tea is popular. We built a lid. It outperforms existing designs."
    assert [claim.quote.text for claim in claims_of(text)] == ["It outperforms existing designs."]


@pytest.mark.parametrize("citation", [" [4].", " (Lid Group et al., 2020).", ".¹²"])
def test_a_cited_sentence_is_not_the_authors(citation):
    assert rated(within("Conclusions", f"Induction achieves state-of-the-art results{citation}")) == []
    assert rated(within("Conclusions", "Induction achieves state-of-the-art results.")) == [("superlative", 2)]


def test_the_papers_own_method_is_known_by_its_name():
    body = "FastPot is widely applicable. SlowPan is widely applicable."
    text = f"# Abstract\n\nSlowPan is old. We propose FastPot, which replaces SlowPan.\n\n# Discussion\n\n{body}"
    assert [claim.quote.text for claim in claims_of(text)] == ["FastPot is widely applicable."]


def test_a_paper_with_theorems_may_prove_things_but_not_by_experiment():
    text = "Theorem 1 is our tool. Our results prove that lids suffice. Our experiments prove that lids matter."
    assert [claim.quote.text for claim in claims_of(text)] == ["Our experiments prove that lids matter."]


def test_a_sentence_gives_its_strongest_claim_of_each_kind_and_a_repeat_counts_once():
    sentence = "We propose a novel kettle of unprecedented size that outperforms existing designs."
    assert rated(f"{sentence} {sentence}") == [("superlative", 2), ("novelty", 4)]


def test_the_quote_is_the_sentence_and_the_cue_marks_its_words():
    (claim,) = claims_of("Tea is hot. In İzmir, our kettle achieves State-of-the-Art speed.")
    assert claim.quote.text == "In İzmir, our kettle achieves State-of-the-Art speed."
    assert claim.quote.text[slice(*claim.cue)] == "achieves State-of-the-Art"


@pytest.mark.parametrize(
    ("conclusion", "intensity"),
    [
        ("Tea may reduce the risk of gout.", 1),
        ("Tea can reduce the risk of gout.", 2),
        ("Tea reduces the risk of gout.", 3),
        ("Tea has a strong impact on sleep.", 3),
        ("Tea is effective in preventing gout.", 3),
        ("Tea dramatically improves sleep.", 4),
        ("Tea was associated with a reduced risk of gout.", None),
        ("Tea drinkers had increased levels of urate.", None),
        ("Tea does not reduce the risk of gout.", None),
        ("Efforts to reduce tea drinking are needed.", None),
        ("The effect of tea on gout requires further study.", None),
        ("Caffeine-induced tremor was common.", None),
    ],
)
def test_causal_wording_is_told_from_hedged_and_correlational(conclusion, intensity):
    found = rated(f"Methods: Adults answered. Conclusions: {conclusion}", "observational")
    assert found == ([("causal_overreach", intensity)] if intensity else [])


@pytest.mark.parametrize("design", ["randomised", "experiment", "other"])
def test_causal_wording_overreaches_only_from_an_observational_design(design):
    assert rated("Conclusions: Tea reduces the risk of gout.", design) == []


def test_causes_that_a_paper_takes_for_granted_are_not_its_claims():
    text = "Smoking causes cancer. Our data show that tea prevents gout. In conclusion, we rest. Tea improves sleep."
    found = [claim.quote.text for claim in claims_of(within("Discussion", text), "observational")]
    assert found == ["Our data show that tea prevents gout.", "Tea improves sleep."]
    assert rated("Background: Smoking causes cancer. Conclusions: Tea was popular.", "observational") == []


def test_a_title_can_state_a_cause_but_a_topic_does_not():
    assert rated("Adults answered.", "observational", title="Tea prevents gout") == [("causal_overreach", 3)]
    assert rated("Adults answered.", "observational", title="The impact of tea on gout") == []


FRAGMENTS = (
    "we our propose a the novel first not may outperforms existing methods causes improves effect of on cohort study"
    ' was clinically meaningful Conclusions: . , ; ( ) [ ] “ ” " ? 12 ¹ İ ß -'
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS.split()) | st.text(max_size=4), max_size=40))
def test_any_text_gives_verbatim_quotes_with_cues_inside_them(words):
    paper = Paper.from_text("We surveyed adults. We propose a novel " + " ".join(words))
    found = sentences(paper)
    for item in [*find_claims(paper, found, find_design(paper, found)), *find_justifications(paper, found)]:
        assert item.quote.text == paper.text[item.quote.start : item.quote.end]
        assert 0 <= item.cue[0] < item.cue[1] <= len(item.quote.text)
