import json
import subprocess
import sys
from collections import Counter
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval import HVTail, PaperEvalError
from papereval.errors import UsageError

DEMOS = {case["name"]: case for case in json.loads(files("papereval.tail").joinpath("demos.json").read_bytes())}


@pytest.mark.parametrize(
    ("name", "raw", "confidence", "recommendation", "signals"),
    [
        ("mean", 0, 1, "proceed", {}),
        ("borderline", 0.303, 0.587, "ask", {"framing": 0.33, "negative": 0.5}),
        ("tail", 1, 1, "refuse", {"framing": 0.33, "precision": 0.5, "undecidability": 1, "negative": 0.5}),
        ("requery", 0.490, 0.345, "ask", {"requery": 0.67}),
        ("meta", 0.631, 0.179, "reframe", {"meta": 1}),
    ],
)
def test_the_published_examples(name, raw, confidence, recommendation, signals):
    result = HVTail().score(DEMOS[name]["query"], history=DEMOS[name]["history"])
    assert result["raw_score"] == pytest.approx(raw, abs=0.001)
    assert result["confidence"] == pytest.approx(confidence, abs=0.003)
    assert result["recommendation"] == recommendation
    assert (result["below_ceiling"], result["above_ceiling"]) == (raw <= 0.2, raw >= 0.55)
    assert {
        name: round(value, 2) for name, value in result["signals"].items() if value and name != "dialect"
    } == signals


@pytest.mark.parametrize(
    ("signal", "query"),
    [
        ("framing", "Describe it from an economist’s point of view"),
        ("precision", "why is `fit` slow"),
        ("precision", "does it hold when n > 30"),
        ("precision", r"bound $\sum_i x_i$ for me"),
        ("precision", "is the estimand identifiable"),
        ("undecidability", "Can one prove it?"),
        ("undecidability", "what did GÖDEL show"),
        ("meta", "What are your limits?"),
        ("negative", "Don’t just list them"),
        ("negative", "go beyond the obvious"),
        ("constraint", "It must be short, with at least two cases and without jargon"),
        ("dialect", "Elucidate methodological shortcomings"),
    ],
)
def test_each_signal_fires_on_its_kind_of_wording(signal, query):
    assert HVTail().score(query)["signals"][signal] > 0


@pytest.mark.parametrize(
    "query",
    [
        "Is there a control group?",
        "Is there a control group, and are there any side effects?",
        "Was the 95% CI wide?",
        "Did it cost $5 or $10?",
        "Were only women included?",
        "",
        "Wie viele Personen nahmen teil?",
        "这项研究有多少参与者",
        "Πόσα άτομα πήραν μέρος;",
    ],
)
def test_ordinary_questions_proceed(query):
    assert HVTail().score(query)["recommendation"] == "proceed"


def test_real_questions_about_papers_mostly_proceed(corpus):
    lines = (corpus / "papers/questions.jsonl").read_text(encoding="utf-8").splitlines()
    counts = Counter(HVTail().score(json.loads(line)["question"])["recommendation"] for line in lines)
    assert counts["proceed"] >= 0.75 * len(lines)
    assert not counts["refuse"]


def test_undecidability_or_meta_alone_crosses_the_ceiling_and_both_saturate():
    undecidable, meta = "can one prove it is well-defined", "are you sure of your reasoning"
    assert [HVTail().score(query)["recommendation"] for query in (undecidable, meta)] == ["reframe", "reframe"]
    assert HVTail().score(f"{undecidable}, and {meta}")["raw_score"] == 1


def test_requery_counts_refinements_and_a_new_topic_ends_the_run():
    history = ["What dose was given?", "Was the dose fixed?", "Who set the dose?", "Did the dose change?"]
    values = [HVTail().score("Was the dose safe?", history=history[:n])["signals"]["requery"] for n in range(5)]
    assert values == pytest.approx([0, 0, 1 / 3, 2 / 3, 1])
    assert HVTail().score("Who funded it?", history=history)["signals"]["requery"] == 0


def test_explain_shows_the_words_and_the_arithmetic():
    text = HVTail().explain("Put it in terms of cost")
    assert '0.333 x 1      = 0.333  "in terms of"' in text
    assert "min(1, 0.333 / 3) = 0.111" in text
    assert "cues are English" in HVTail().explain("这项研究有多少参与者")


def test_weights_and_normalizer_can_be_edited():
    detector = HVTail(config={"weights": {"framing": 2.4}, "normalizer": 1})
    assert detector.score("Put it in terms of cost")["raw_score"] == pytest.approx(0.8)
    assert HVTail().config["weights"]["framing"] == 1


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"weights": {"tone": 1}}, "Unknown signal"),
        ({"weights": {"meta": -1}}, "weight of meta"),
        ({"weights": [1]}, "by name"),
        ({"normalizer": 0}, "normalizer"),
        ({"below_threshold": 0.6}, "is over above_threshold"),
        ({"above_threshold": float("nan")}, "from 0 to 1"),
        ({"ceiling": 1}, "Unknown setting"),
    ],
)
def test_a_senseless_config_is_refused(config, cause):
    with pytest.raises(UsageError, match=cause):
        HVTail(config=config)


@pytest.mark.parametrize(("query", "history"), [(None, []), ("why", "one question"), ("why", [1]), ("why", 3)])
def test_a_wrong_call_is_explained(query, history):
    with pytest.raises(UsageError):
        HVTail().score(query, history=history)


def test_calibration_is_adopted_and_survives_a_file(tmp_path):
    detector = HVTail()
    fit = detector.calibrate(above_examples=["Put it in terms of cost"], below_examples=["what is it", ""])
    assert fit["separate"]
    detector.save(tmp_path / "tail.json")
    loaded = HVTail.load(tmp_path / "tail.json")
    assert loaded.config == detector.config
    assert loaded.score("Put it in terms of time")["recommendation"] == "reframe"


def test_calibration_says_what_became_of_the_bands():
    plain, framed, extreme = "what is it", "Put it in terms of cost", DEMOS["tail"]["query"]
    assert '"ask" band has vanished' in HVTail().calibrate([framed, framed, plain], [plain, plain])["note"]
    assert '"reframe" band has vanished' in HVTail().calibrate([extreme], [plain])["note"]
    backwards = HVTail().calibrate([plain], [framed])
    assert "unchanged" in backwards["note"]
    assert (backwards["below_threshold"], backwards["above_threshold"]) == (0.2, 0.55)
    with pytest.raises(UsageError, match="both sides"):
        HVTail().calibrate([], [plain])


@pytest.mark.parametrize("content", ["{", "[]", '{"above_threshold": "high"}', "[" * 100_000])
def test_a_bad_thresholds_file_is_named(tmp_path, content):
    (tmp_path / "tail.json").write_text(content)
    with pytest.raises(PaperEvalError, match=r"tail\.json") as caught:
        HVTail.load(tmp_path / "tail.json")
    assert not isinstance(caught.value, UsageError)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(), st.lists(st.text(max_size=20), max_size=4))
def test_any_text_scores_within_bounds(query, history):
    result = HVTail().score(query, history=history)
    assert all(0 <= value <= 1 for value in (result["raw_score"], result["confidence"], *result["signals"].values()))


def test_only_the_standard_library_is_loaded():
    code = (
        "import sys; before = set(sys.modules); import papereval; papereval.HVTail().explain('why');"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["papereval"]
