import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from papereval import PaperEvalError, Project, Protocol, Record, Screening, read_records
from papereval.errors import UsageError
from tests.support.searches import PROTOCOL, RECORDS, SAMPLE, sample_key


def column(screening, name, **options):
    return screening.table(**options).set_index("id")[name].to_dict()


def test_an_empty_screening_answers_every_question():
    screening = Screening()
    assert screening.table().empty and screening.next_up(3) == [] and screening.undo() is None
    assert not screening.progress().may_stop and screening.agreement().kappa is None
    assert "not saved" in screening._repr_html_()
    with pytest.raises(UsageError, match="no protocol"):
        screening.assess()


def test_the_slider_moves_tiers_and_no_decision(screening):
    screening.decide("trial", "exclude")
    assert screening.tiers(threshold=0)["included"] == 4 and screening.threshold == 40.1
    screening.threshold = 0
    assert set(column(screening, "tier").values()) == {"included"}
    assert column(screening, "decision") == dict.fromkeys(column(screening, "ri")) | {"trial": "exclude"}


def test_undo_brings_back_the_decision_before_and_erases_nothing(screening, store):
    screening.decide("trial", "maybe", by="A", note="Ask for the ages")
    screening.decide("trial", "exclude", by="A", reason="Adults")
    assert screening.undo().reason == "Adults"
    assert screening.decision("trial").note == "Ask for the ages"
    screening.undo()
    assert screening.decision("trial") is None and screening.next_up()[0].id == "trial"
    assert [event.body["act"] for event in store.events("screening/main")[-4:]] == ["decide", "decide", "undo", "undo"]


def test_a_project_reopens_as_it_was_and_sees_another_process(tmp_path):
    first = Project(tmp_path).screening(RECORDS, PROTOCOL)
    first.assess()
    first.threshold = 33
    first.decide("review", "exclude", reason="Not a trial")
    code = "import sys, papereval; papereval.Project(sys.argv[1]).screening().decide('trial', 'include')"
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
    assert first.decision("trial").decision == "include"
    for again in Project(tmp_path).screening(), Project(tmp_path).screening(RECORDS, PROTOCOL):
        assert again.table().equals(first.table()) and again.next_up(3) == first.next_up(3)
        assert (again.protocol, again.threshold, len(again.imports())) == (PROTOCOL, 33, 1)
    assert len(Project(tmp_path).screening(name="other")) == 0


def test_scores_belong_to_their_protocol_and_decisions_do_not(screening):
    before = column(screening, "ri")
    screening.decide("trial", "include")
    screening.protocol = Protocol(topic="Rust on bridges")
    assert set(column(screening, "tier").values()) == {"not scored"}
    screening.assess()
    assert screening.table().id[0] == "bridge" and screening.decision("trial")
    screening.protocol = PROTOCOL
    assert column(screening, "ri") == before


def test_the_queue_starts_from_the_index_even_before_assessing(screening):
    assert [record.id for record in screening.next_up(5)] == list(screening.table().id)
    assert Screening(RECORDS, PROTOCOL).next_up(5) == screening.next_up(5)


def test_decisions_change_the_order_and_never_the_index():
    screening = Screening(read_records(SAMPLE / "search.ris"), Protocol.load(SAMPLE / "protocol.toml"))
    screening.assess()
    before = screening.table()
    sleepwalking = list(before.id[before.title.str.contains("(?i)sleepwalk")])
    for record_id in before.id[:25]:
        screening.decide(record_id, "exclude")
    for record_id in sleepwalking[:-1]:
        screening.decide(record_id, "include")
    undecided = [record_id for record_id in before.id if not screening.decision(record_id)]
    queue = [record.id for record in screening.next_up(200)]
    assert sorted(queue) == sorted(undecided)
    assert queue.index(sleepwalking[-1]) < undecided.index(sleepwalking[-1]) - 10
    assert screening.table().ri.equals(before.ri)


def test_deciding_goes_on_while_other_threads_assess_and_queue():
    screening = Screening(read_records(SAMPLE / "search.ris"), PROTOCOL)
    ids = list(sample_key())
    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(screening.assess), pool.submit(screening.next_up)]
        jobs += [pool.submit(screening.decide, record_id, "exclude") for record_id in ids]
    assert all(job.exception() is None for job in jobs)
    assert screening.prisma().excluded == len(ids) and screening.table().ri.notna().all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.decide("nobody", "include"), "no record"),
        (lambda s: s.decide("trial", "yes"), "include, maybe, exclude"),
        (lambda s: s.decide("trial", "include", note=3), "text"),
        (lambda s: setattr(s, "threshold", 66), "0 to 65"),
        (lambda s: setattr(s, "threshold", float("nan")), "0 to 65"),
        (lambda s: setattr(s, "screeners", ["A", "A"]), "two different"),
        (lambda s: s.assess("psychic"), "offline, semantic"),
        (lambda s: s.next_up(-1), "whole number"),
        (lambda s: s.progress(recall=95), "0.95"),
        (lambda s: s.split("trial"), "no group"),
        (lambda s: Screening("export.ris", PROTOCOL), "read_records"),
        (lambda s: Screening([Record(id="a")], {"topic": "x"}), "Protocol"),
    ],
)
def test_a_wrong_call_says_what_would_be_right(screening, call, message):
    with pytest.raises(UsageError, match=message):
        call(screening)
    assert screening.decisions() == []


def test_a_log_from_a_newer_version_is_refused(store):
    store.append("screening/main", {"act": "teleport"})
    with pytest.raises(PaperEvalError, match="newer papereval"):
        Screening(store=store)
