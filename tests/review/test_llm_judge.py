import pytest

import papereval as pe
from papereval.core.store import MemoryStore
from papereval.errors import UsageError
from papereval.fixtures import FOLDER
from papereval.llm import InvalidReply, ServiceUnavailable
from papereval.review.series import Series
from tests.support.reviews import form
from tests.support.servers import FakeGemini, FakeOpenAI, Http


@pytest.fixture(scope="module")
def paper():
    return pe.read_paper(FOLDER / "papers/sockmatch-network.pdf")


def in_turn(*replies):
    queue = list(replies)
    return lambda call: queue.pop(0)


def test_five_independent_reviews_of_the_pdf_and_its_data(paper, tmp_path):
    (tmp_path / "runs.csv").write_text("seed,accuracy\n1,0.91\n")
    with FakeGemini(in_turn(*(form(n, decision="accept" if n < 5 else "reject") for n in (3, 3, 4, 5, 6)))) as server:
        review = pe.review_paper(paper, backend="gemini", files=[tmp_path / "runs.csv"])
    assert sorted(each.overall for each in review.reviews) == [3, 3, 4, 5, 6]
    assert (review.raw, review.reviewer_decision) == (pytest.approx(4.2), "accept")
    assert len({call.seed for call in server.calls}) == 5
    assert all(call.pdf == paper.pdf and "1,0.91" in call.material for call in server.calls)
    assert {call.body["generation_config"]["thinking_level"] for call in server.calls} == {"high"}


def test_no_verdict_until_the_judge_has_anchors_or_borrows_some(paper):
    store = MemoryStore()
    with FakeOpenAI(lambda call: form(4)) as server:
        bare = pe.review_paper(paper, backend="openai", store=store)
        borrowed = pe.review_paper(paper, backend="openai", store=store, calibration=pe.Calibration.published())
        Series(store=store).of(bare.method).calibrate(pe.Calibration.fit(accepted=[4], rejected=[3]))
        anchored = pe.review_paper(paper, backend="openai", store=store)
    assert (bare.raw, bare.calibrated, bare.verdict, bare.publishable) == (4, None, None, None)
    assert (borrowed.verdict, borrowed.publishable, borrowed.borrowed) == ("reject", True, True)
    assert (anchored.verdict, anchored.borrowed) == ("accept", False)
    assert len(server.calls) == 5
    assert server.calls[0].pdf is None
    assert paper.abstract in server.calls[0].material


@pytest.mark.parametrize("invalid", ["no JSON", form(11), form(4, soundness=0), form(4, decision="maybe"), {}])
def test_an_invalid_review_is_asked_for_again(paper, invalid):
    with FakeOpenAI(in_turn(invalid, *[form(5)] * 5)) as server:
        review = pe.review_paper(paper, backend="openai")
    assert ([each.overall for each in review.reviews], len(server.calls)) == ([5] * 5, 6)


def test_four_valid_reviews_are_not_a_score_and_are_not_paid_for_twice(paper):
    store = MemoryStore()
    with FakeOpenAI(lambda call: form(5) if call.seed % 5 else "no"), pytest.raises(InvalidReply) as failure:
        pe.review_paper(paper, backend="openai", store=store)
    assert "sockmatch-network.pdf: One of its five reviews" in str(failure.value)
    with FakeOpenAI(lambda call: form(10)) as server:
        assert (pe.review_paper(paper, backend="openai", store=store).raw, len(server.calls)) == (6, 1)


def test_a_refused_key_is_not_a_switch_to_another_judge(paper):
    with FakeGemini(lambda call: Http(401)), pytest.raises(ServiceUnavailable, match="sockmatch"):
        pe.review_paper(paper, backend="gemini")


def test_warnings_stand_beside_the_score_and_a_model_s_text_stays_text(paper):
    flagged = paper.model_copy(update={"warnings": ("Page 1 has hidden text.",)})
    with FakeOpenAI(lambda call: form(4, summary="<script>x</script>", ethical_concerns=True)):
        page = pe.review_paper(flagged, backend="openai")._repr_html_()
    assert all(part in page for part in ("Page 1 has hidden text.", "&lt;script&gt;", "Ethics flag", "no verdict"))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"backend": "gpt"}, "offline, gemini"), ({"model": "x"}, "no model"), ({"files": ["a.csv"]}, "no data files")],
)
def test_wrong_calls(paper, options, message):
    with pytest.raises(UsageError, match=message):
        pe.review_paper(paper, **options)
