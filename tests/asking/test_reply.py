from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval import HVTail, Paper, ask
from papereval.asking import memory
from papereval.asking.index import PASSAGE_LENGTH
from papereval.core.store import MemoryStore
from papereval.errors import UsageError


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What was the sample size?", "84 volunteers"),
        ("Was the study blinded?", "unaware"),
        ("Who paid for this?", "Crumb Foundation"),
        ("What are its limitations?", "single town"),
        ("Did anyone die?", "Mortality"),
    ],
)
def test_the_search_knows_how_papers_put_things(paper, question, expected):
    reply = ask(paper, question)
    assert expected in reply.highlights[0].text
    assert expected in reply.passages[0].text
    assert (reply.check["recommendation"], reply.advice, reply.answer) == ("proceed", (), None)


@pytest.mark.parametrize("question", ["Which telescope observed the quasar?", "Was it preregistered?", "???", "the"])
def test_when_nothing_fits_it_does_not_say_that_the_paper_is_silent(paper, question):
    reply = ask(paper, question)
    assert not reply.passages
    assert "No passage found" in str(reply)
    assert "No passage found" in reply._repr_html_()


def test_ask_suggests_how_to_narrow_the_question(paper):
    reply = ask(paper, "Don't just list scores: explain recall in terms of tea")
    assert reply.check["recommendation"] == "ask"
    assert "Say what you want" in str(reply)
    assert reply.passages


def test_reframe_groups_passages_by_section(paper):
    reply = ask(paper, "Can one prove that tea and recall are well-defined?")
    assert reply.check["recommendation"] == "reframe"
    assert "Reading 3: " in str(reply)


def test_refuse_warns_first_and_still_shows_passages(paper):
    reply = ask(paper, "Are you sure of your reasoning? Can one prove that tea and recall are well-defined?")
    assert str(reply).startswith("The paper is unlikely to settle this.")
    assert reply.passages


def test_history_and_detector_reach_the_check(paper):
    detector, history = HVTail(config={"below_threshold": 0.01}), ["what was drunk", "but why"]
    assert ask(paper, "and tea?", history=history, tail=detector).check == detector.score("and tea?", history=history)


def test_a_store_keeps_each_papers_conversation_until_it_restarts(paper):
    store = MemoryStore()
    replies = [ask(paper, question, store=store) for question in ("What was drunk?", "but why tea", "and when")]
    assert memory.conversation(store, paper) == replies
    assert replies[-1].check["signals"]["requery"] > 0
    assert memory.conversation(store, Paper.from_text("Another paper.")) == []
    memory.restart(store, paper)
    assert ask(paper, "and when", store=store).check["signals"]["requery"] == 0


def test_a_stores_calibration_applies_until_it_is_taken_back(paper):
    store, question = MemoryStore(), "Put the tea in terms of cups"
    memory.calibrate(store, [question], ["what is it"])
    assert ask(paper, question, store=store, history=[]).check["recommendation"] == "reframe"
    memory.restore_published(store)
    assert ask(paper, question, store=store, history=[]).check["recommendation"] == "proceed"


def test_the_papers_text_and_the_question_stay_text(paper):
    html = ask(paper, "Which <i>oven</i> failed?")._repr_html_()
    assert "&lt;i&gt;oven" in html
    assert "<b>failed" not in html


def test_a_very_long_question_is_cut_and_says_so(paper):
    assert "first 1,000 characters" in ask(paper, "tea " * 5000).warnings[-1]


def test_text_without_full_stops_is_cut_into_passages():
    passages = ask(Paper.from_text("flour " * 400 + "yeast " + "flour " * 400), "yeast").passages
    assert "yeast" in passages[0].text
    assert len(passages[0].text) <= PASSAGE_LENGTH


@pytest.mark.parametrize("change", [{"paper": "a.pdf"}, {"question": " "}, {"backend": "oracle"}, {"model": "big"}])
def test_a_wrong_call_is_explained(paper, change):
    with pytest.raises(UsageError):
        ask(**{"paper": paper, "question": "Why?"} | change)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(["tea", "Bakers.", "\n", "x" * 800, "84", "é"]), max_size=40), st.text(max_size=30))
def test_passages_are_verbatim_short_and_apart(words, question):
    paper = Paper.from_text(" ".join(["Tea helps.", *words]))
    passages = sorted(ask(paper, f"tea {question}").passages, key=lambda quote: quote.start)
    assert all(q.text == paper.text[q.start : q.end] and len(q.text) <= PASSAGE_LENGTH for q in passages)
    assert all(one.end <= other.start for one, other in pairwise(passages))
