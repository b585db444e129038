import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval.errors import UsageError
from papereval.records.export import write_records
from papereval.records.read import import_file

FORMATS = [".ris", ".csv", ".tsv", ".xlsx"]
RECORDS = (
    pe.Record(
        id="=r1",
        title='=SUM(A1) in "cafés", <b>really</b>',
        abstract="-5% is small; @home too.",
        authors=("Müller, J.", "Food and Drug Office"),
        year=2020,
        journal="Work & Sound",
        doi="10.1000/ws.7",
        volume="012",
        issue="1-2",
        pages="101-9",
        kind="Conference Abstract",
        keywords=("noise, ambient", "work"),
        pmid="123",
        url="https://example.org/1",
        accession="A7",
    ),
    pe.Record(id="r2", title="Undecided"),
    pe.Record(id="r3"),
)
VERDICT = {"decision": "exclude", "reason": "+ wrong", "note": "one\nER  - \ntwo", "by": "A", "at": "2026-01-02T03:04"}


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_export_reads_back_whole(tmp_path, suffix):
    extras = {"=r1": VERDICT | {"ri": 41.5}, "r2": {"decision": None, "ri": float("nan")}}
    result = import_file(write_records(tmp_path / f"out{suffix}", RECORDS, extras))
    assert result.records == RECORDS
    assert {key: verdict.model_dump(exclude_defaults=True) for key, verdict in result.decisions.items()} == {
        "=r1": VERDICT
    }


@pytest.mark.parametrize("suffix", FORMATS)
def test_real_records_read_back_whole(tmp_path, corpus, suffix):
    for name in ("embase.ris", "pubmed.nbib", "scopus.bib", "wos_tab.txt", "endnote.xml", "zotero.csv"):
        records = import_file(corpus / "exports" / name).records
        assert import_file(write_records(tmp_path / f"out{suffix}", records, {})).records == records


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_screeners_own_decision_reads_back(tmp_path, suffix):
    votes = [VERDICT, {"decision": "include", "by": "B"}]
    extras = {"r2": {"decision": "conflict", "votes": json.dumps(votes)}}
    result = import_file(write_records(tmp_path / f"out{suffix}", RECORDS, extras))
    assert [vote.model_dump(exclude_defaults=True) for vote in result.votes["r2"]] == votes
    assert not result.decisions and not result.problems


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text("aé=-'\"\\ \n\t,;:", min_size=1).map(str.strip).filter(bool), st.sampled_from(FORMATS))
def test_any_note_reads_back(tmp_path_factory, note, suffix):
    path = tmp_path_factory.getbasetemp() / f"note{suffix}"
    write_records(path, RECORDS[1:2], {"r2": {"decision": "maybe", "note": note}})
    assert import_file(path).decisions["r2"].note == note


def test_an_unknown_ending_is_a_wrong_call(tmp_path):
    with pytest.raises(UsageError, match=r"\.ris"):
        write_records(tmp_path / "out.bib", RECORDS, {})
