import threading

import numpy as np
import pytest

from papereval import PaperEvalError, Protocol, Record, Screening, read_records
from papereval.relevance.assessors import semantic
from papereval.relevance.formula import relativity_index
from papereval.relevance.terms import term_of
from tests.support.needs import missing
from tests.support.searches import PROTOCOL, RECORDS, SAMPLE
from tests.support.servers import FakeGemini, FakeOpenAI, Http


def marked(assessment, dimension):
    return {evidence.text for evidence in assessment.evidence if evidence.dimension == dimension}


def test_offline_ranks_by_topic_then_design(screening):
    table = screening.table().set_index("id")
    assert list(table.index[:3]) == ["trial", "review", "adults"]
    assert list(table.tier[["trial", "bridge", "bare"]]) == ["included", "excluded", "manual review"]
    assert table.mr["trial"] > table.mr["review"] and table.cr["trial"] > table.cr["adults"]
    assert "another design: review" in table.justification["review"]


def test_the_index_is_the_formula_of_the_sub_scores_on_show(screening):
    for row in screening.table().itertuples():
        assert row.ri == pytest.approx(relativity_index(tr=row.tr, mr=row.mr, cr=row.cr, ka=row.ka))


def test_evidence_points_at_the_records_own_words(screening):
    assessment = screening.assessment("trial")
    assert all(e.text == getattr(assessment, e.field)[e.start : e.end] for e in assessment.evidence)
    assert marked(assessment, "ka") == {"Yoga", "yoga", "asthma", "Peak flow"}
    assert (marked(assessment, "mr"), marked(assessment, "cr")) == ({"randomly", "assigned"}, {"school"})


@pytest.mark.parametrize("pair", ["Behaviour behavior", "randomised randomized", "paediatric pediatrics", "mice mouse"])
def test_spellings_of_a_word_are_one_term(pair):
    assert len(set(map(term_of, pair.split()))) == 1


def test_a_star_matches_any_ending():
    screening = Screening(RECORDS, Protocol(topic="Medicines", keywords=["pharma*"]))
    screening.assess()
    assert screening.table().set_index("id").ka.idxmax() == "adults"
    assert marked(screening.assessment("adults"), "ka") == {"pharmacist"}


def test_blank_dimensions_are_left_out():
    screening = Screening(RECORDS, Protocol(topic="Yoga for asthma"))
    screening.assess()
    table = screening.table()
    assert table[["mr", "cr", "ka"]].isna().all(axis=None) and list(table.ri) == pytest.approx(list(table.tr))


def test_a_search_that_misses_the_topic_has_nothing_included():
    screening = Screening(RECORDS, Protocol(topic="Volcanic ash plumes and jet engine wear in winter air routes"))
    screening.assess()
    assert screening.tiers()["included"] == 0


@pytest.mark.parametrize("texts", [[""], ["yoga"], ["", "the"], ["yoga"] * 3, ["瑜伽", "yoga asthma", "1"]])
def test_the_barest_searches_are_scored_and_queued(texts):
    screening = Screening([Record(id=n, title=text) for n, text in enumerate(texts)], PROTOCOL)
    assert screening.assess().scored == len(screening)
    assert screening.table().ri.between(0, 65).all()
    screening.decide(screening.next_up()[0].id, "include")
    assert len(screening.next_up(9)) == len(screening) - 1


def test_a_records_markup_stays_text():
    screening = Screening([Record(id="x", title="<script>yoga</script>", abstract="<b>asthma & more")], PROTOCOL)
    screening.assess()
    page = screening.assessment("x")._repr_html_()
    assert "<script>" not in page and "&lt;b&gt;<mark" in page and "</mark> &amp; more" in page


def form(call):
    quotes = [
        {"dimension": "topical", "quote": "Peak  flow rose"},
        {"dimension": "keywords", "quote": "cured them all"},
    ]
    scores = {"topical": 90 if "Yoga" in call.material else 10, "methodological": 50, "contextual": 0, "keywords": 20}
    return {"evidence": quotes, "justification": "Fits.", **scores}


@pytest.mark.parametrize(("backend", "server"), [("gemini", FakeGemini), ("openai", FakeOpenAI)])
def test_a_language_models_quotes_are_checked_and_it_is_asked_once(screening, backend, server):
    with server(form) as service:
        assert (screening.calls_needed(backend), len(service.calls)) == (5, 0)
        screening.assess(backend)
        screening.assess(backend)
    assert len(service.calls) == 5 and PROTOCOL.criteria in service.calls[0].instructions
    assessment = screening.assessment("trial")
    assert assessment.ri == pytest.approx(0.65 * (0.742 * 90 + 0.14 * 50 + 0.118 * 20))
    assert [evidence.text for evidence in assessment.evidence] == ["Peak flow rose"]
    assert "1 quote not found" in assessment.justification
    assert assessment.method.backend == backend and "no fitted calibration" in assessment._repr_html_()


def test_a_failed_reading_is_not_scored_and_is_tried_again(screening):
    with FakeOpenAI(lambda call: "no JSON" if "Rust" in call.material else form(call)):
        assert screening.assess("openai").failed == 1
    failed = screening.assessment("bridge")
    assert (failed.ri, failed.tier) == (None, "not scored") and failed.justification.startswith("Not scored: ")
    assert len(screening.next_up(9)) == 5
    with FakeOpenAI(form) as service:
        assert (screening.assess("openai").scored, len(service.calls)) == (5, 1)


def test_a_refused_key_leaves_the_earlier_scores_on_show(screening):
    before = screening.table()
    with FakeOpenAI(lambda call: Http(401)), pytest.raises(PaperEvalError):
        screening.assess("openai", model="small-model")
    assert screening.table().equals(before)


def test_semantic_work_survives_a_cancel_and_a_protocol_edit(monkeypatch):
    embedded, cancel, reports = [], threading.Event(), []

    def embed(texts, **_):
        embedded.extend(text for text in texts if "\n" in text)
        return np.full((len(texts), 4), 0.5, dtype=np.float32)

    monkeypatch.setattr(semantic, "embed", embed)
    screening = Screening(read_records(SAMPLE / "search.ris"), PROTOCOL)
    stopped = screening.assess("semantic", cancel=cancel, progress=lambda done, _: done and cancel.set())
    assert (stopped.remaining, len(embedded), screening.method) == (151, 32, None)
    assert screening.assess("semantic", progress=lambda *report: reports.append(report)).scored == 151
    assert reports[0][0] >= 32 and reports[-1] == (151, 151)
    so_far, screening.protocol = len(embedded), Protocol(topic="Sleep")
    assert screening.assess("semantic").scored == 151 and len(embedded) == so_far <= 151


def test_semantic_finds_a_record_that_shares_no_word_with_the_protocol():
    screening = Screening(RECORDS, Protocol(topic="Oxidation of steel structures"))
    try:
        screening.assess("semantic")
    except PaperEvalError as error:
        missing(f"the MiniLM model ({error})")
    first, second = screening.table().head(2).itertuples()
    assert first.id == "bridge" and first.ri > second.ri + 5
