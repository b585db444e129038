import pytest

from papereval import Record, Screening
from papereval.errors import UsageError
from papereval.records.read import import_file
from tests.support.searches import PROTOCOL, RECORDS, SAMPLE

PAPER = {"title": "Breathing lessons for wheezy pupils in harbour towns", "year": 2020, "doi": "10.5555/fiction.1"}
A, B, C = (Record(id=name, abstract="Pupils learnt slow breathing for a term.", **PAPER) for name in "abc")


def groups(screening):
    return [[record.id for record in group] for group in screening.duplicates()]


def test_records_given_to_the_constructor_all_stay_reachable():
    screening = Screening([A, B, A, Record(id="a", title="Another paper")], PROTOCOL)
    assert {record.id for record in screening.next_up(9)} == {"a", "b", "a~2", "a~3"}


def test_a_later_import_keeps_ids_scores_and_decisions(screening):
    screening.decide("trial", "include")
    before = screening.table()
    update = [RECORDS[0], A, Record(id="bridge", title="A different paper under an old id")]
    added = screening.add(update)
    screening.assess()
    assert (added.read, added.new, added.known) == (3, 2, 1)
    after = screening.table()
    assert after[after.id.isin(before.id)].reset_index(drop=True).equals(before)
    assert screening.add(update).new == 0 and screening.record("bridge~2").title.startswith("A different")


def test_a_copy_of_a_decided_record_is_not_screened_again():
    screening = Screening([Record(id="bare", **PAPER)], PROTOCOL)
    screening.decide("bare", "include")
    assert screening.add([B]).duplicates == 1
    assert groups(screening) == [["bare", "b"]] and screening.next_up() == []
    assert screening.decision("b").decision == "include"


def test_the_copy_with_an_abstract_is_the_one_screened():
    screening = Screening([Record(id="bare", **PAPER)], PROTOCOL)
    screening.add([B])
    assert list(screening.table().id) == ["b"]


@pytest.mark.parametrize(("split", "left"), [("a", ["b", "c"]), ("c", ["a", "b"])])
def test_a_split_outlasts_later_imports_and_keeps_the_decision(store, split, left):
    screening = Screening((), PROTOCOL, store=store)
    screening.add([A, B, C])
    screening.decide("a", "exclude")
    screening.split(split)
    screening.add(RECORDS)
    assert groups(screening) == groups(Screening(store=store)) == [left]
    assert [decision.record_id for decision in screening.decisions()] == ["a"]
    screening.merge([split, left[1]])
    assert sorted(*groups(screening)) == ["a", "b", "c"] and screening.decision("c").decision == "exclude"


def test_copies_decided_differently_are_not_merged():
    screening = Screening([A, B], PROTOCOL)
    screening.decide("a", "include")
    screening.decide("b", "exclude")
    screening.add([C])
    assert groups(screening) == [["a", "c"]]
    with pytest.raises(UsageError, match="decided differently"):
        screening.merge(["a", "b"])


@pytest.fixture
def sample():
    screening = Screening((), PROTOCOL)
    screening.add(import_file(SAMPLE / "search.ris"))
    screening.assess()
    first, second, third = screening.next_up(3)
    screening.decide(first.id, "include", by="A", note="=1+1\nsecond line")
    screening.decide(second.id, "exclude", by="A", reason="Adults")
    screening.decide(third.id, "exclude", by="B")
    return screening


def test_prisma_counts_add_up_and_merges_name_their_lines(sample):
    counts = sample.prisma()
    assert (counts.sources, counts.duplicates, counts.screened, counts.awaiting) == ({"search.ris": 151}, 10, 3, 138)
    assert (counts.included, counts.reasons) == (1, {"Adults": 1, "No reason given": 1})
    assert [merge.count("search.ris line ") for merge in sample.imports()[0].merged] == [2] * 10


@pytest.mark.parametrize("suffix", [".ris", ".csv", ".xlsx"])
def test_an_export_reads_back_whole_and_adds_nothing_to_its_own_screening(sample, tmp_path, suffix):
    file = import_file(sample.export(tmp_path / f"screened{suffix}"))
    copy = Screening((), PROTOCOL)
    copy.add(file)
    assert set(copy.decisions()) == set(sample.decisions()) and copy.duplicates() == sample.duplicates()
    again = sample.add(file)
    assert (again.new, again.decisions) == (0, 0)
