import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval.course import sample_paper
from papereval.course.classroom import agreement, causes, read_class, simulated_class
from papereval.course.marks import Mark, Sheet, machine_sheet, read_sheet, score_marks
from papereval.fixtures import sample_papers

PAPER = "ferry-commute-cohort"
CLAIM = Mark(sentence="Conclusions: Commuting by ferry prevents hypertension.", kind="causal_overreach", intensity=3)
RATIO = next(mark for mark in machine_sheet(PAPER).marks if mark.value == 0.78)


def sheet(*marks, student="A", paper=PAPER):
    return Sheet(paper=paper, student=student, marks=marks)


def changed(mark, **fields):
    return mark.model_copy(update=fields)


@pytest.mark.parametrize("name", [path.stem for path in sample_papers()])
def test_the_machines_marks_give_its_own_gap_and_are_valid(name):
    machine = machine_sheet(name)
    assert machine.with_marks(machine.marks).score.gap == pytest.approx(pe.score_hype(sample_paper(name)).gap)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ([CLAIM], (2.5, 0, 0)),
        ([changed(CLAIM, kind="novelty"), RATIO], (0, -1.5, 0)),
        ([changed(CLAIM, intensity=5), RATIO], (0, 0, 3)),
        ([CLAIM, changed(RATIO, kind="correlation")], (0, -7.5, 0)),
    ],
)
def test_a_difference_is_put_down_to_its_cause(other, expected):
    assert causes([CLAIM, RATIO], other) == pytest.approx(expected)


def test_the_causes_add_up_to_the_difference():
    first, *others = simulated_class("houseplant-survey")
    for other in others:
        assert sum(causes(first.marks, other.marks)) == pytest.approx(score_marks(other.marks).gap - first.score.gap)


def test_agreement_by_hand():
    found = agreement([sheet(CLAIM, RATIO), sheet(changed(CLAIM, intensity=2))])
    assert found[:4] == (1, 0.5, 1, 0)
    assert agreement([sheet(CLAIM)]) is None
    assert agreement([sheet(), sheet()])[:4] == (1, None, None, None)


def test_bad_files_are_named_and_the_rest_are_used(tmp_path):
    good = sheet(CLAIM).model_dump_json()
    files = {
        "a.json": good.encode(),
        "b.json": sheet(RATIO, student="Zoë").model_dump_json(indent=2).replace("\n", "\r\n").encode("utf-16"),
        "copy.json": good.encode(),
        "cut.json": good[:60].encode(),
        "empty.json": b"",
        "lesson.ipynb": b'{"cells": []}',
        "loud.json": sheet(changed(CLAIM, intensity=9)).model_dump_json().encode(),
        "made-up.json": sheet(changed(RATIO, value=9.9)).model_dump_json().encode(),
        "other.json": sheet(paper="humming-experiment").model_dump_json().encode(),
        "scan.pdf": b"%PDF-1.4\0\0",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    sheets, faults = read_class(tmp_path / name for name in files)
    assert [each.student for each in sheets] == ["A", "Zoë"]
    assert [sum(name in fault.split()[0] for fault in faults) for name in list(files)[2:]] == [1] * 8


JUNK = st.recursive(st.none() | st.floats() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=2))


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([*Sheet.model_fields, *Mark.model_fields]), JUNK, st.sampled_from([CLAIM, RATIO]))
def test_any_field_may_be_damaged(tmp_path_factory, field, junk, mark):
    fields = sheet(mark).model_dump(mode="json")
    (fields if field in fields else fields["marks"][0])[field] = junk
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(fields))
    try:
        assert -10 <= read_sheet(path).score.gap <= 10
    except pe.PaperEvalError as error:
        assert "damaged.json" in str(error)
