import csv
from itertools import permutations

import pytest

import papereval as pe
from papereval.errors import UsageError

TITLE = "Background noise and typing speed in men with type 1 diabetes: a randomised trial"
ABSTRACT = "We played café noise to forty typists for a week, and counted the words and errors that they made. " * 2
PAPER = {
    "title": TITLE,
    "authors": ("Müller, Jörg", "de la Peña, Ana", "Li, Wei"),
    "year": 2020,
    "journal": "Journal of Occupational Acoustics",
    "volume": "12",
    "issue": "3",
    "pages": "1101-1109",
}
NOWHERE = {"volume": "", "issue": "", "pages": ""}
MEETING = {"issue": "Suppl 1", "pages": "S44", "doi": "10.1000/supplement"}
LETTER = {"pages": "88"}
OTHERS = {"authors": ("Okafor, N.",)}


def record(name, changes):
    return pe.Record(id=name, **PAPER | changes)


SAME = {
    "MEDLINE's style": ({}, {"authors": ("Muller J", "Pena A"), "journal": "J Occup Acoust", "pages": "1101-9"}),
    "capitals, spelling and a label": ({}, {"title": TITLE.upper().replace("ISED", "IZED") + ". [Review] [52 refs]"}),
    "markup": (NOWHERE, NOWHERE | {"title": TITLE.replace("noise", "<i>noise</i>")}),
    "no subtitle": ({}, {"title": TITLE.partition(":")[0]}),
    "an appended erratum note": ({}, {"title": TITLE + ".[Erratum appears in J Occup Acoust. 2021;13(1):5]"}),
    "in press the year before": ({}, NOWHERE | {"year": 2019}),
    "a translated title": ({"title": f"[{TITLE}]"}, {"title": "Hintergrundlärm und Tippgeschwindigkeit"}),
    "a translation, by DOI": (
        {"title": f"[{TITLE}]", "doi": "10.1000/A7"},
        NOWHERE | {"title": "Hintergrundlärm und Tippgeschwindigkeit", "doi": "https://doi.org/10.1000/a7"},
    ),
    "an article number and pages": ({"pages": "e2044"}, {"pages": "1-14"}),
    "pages that became a date": ({"pages": "3-9"}, {"pages": "03-Sep"}),
    "a group as author": ({}, {"authors": ("Typing Study Group",)}),
    "only a title": ({}, NOWHERE | {"authors": (), "journal": "", "year": None}),
    "no title, by DOI": ({"doi": "10.1000/a7"}, NOWHERE | {"title": "", "doi": "10.1000/a7"}),
    "a short title in one place": ({"title": "Noise"}, {"title": "Noise."}),
    "a meeting abstract": (MEETING, MEETING | {"title": f"P12 {TITLE} [abstract]", "doi": ""}),
}
DIFFERENT = {
    "a meeting abstract and the paper": ({}, MEETING),
    "an abstract without pages and the paper": ({}, {"pages": "", "issue": "", "kind": "Conference Abstract"}),
    "a preprint": ({"abstract": ABSTRACT}, NOWHERE | {"journal": "medRxiv", "abstract": ABSTRACT}),
    "an erratum": ({}, NOWHERE | {"title": f"Erratum: {TITLE}"}),
    "an erratum under the same title": ({}, {"kind": "Erratum", "pages": ""}),
    "a letter and its reply": (LETTER, LETTER | OTHERS | {"title": f"{TITLE} - Reply"}),
    "two letters on one page": (LETTER | {"doi": "10.1000/c1"}, LETTER | OTHERS | {"doi": "10.1000/c1"}),
    "two abstracts on one page": (MEETING, MEETING | {"title": TITLE.replace(" men ", " women ")}),
    "another number": (MEETING, MEETING | {"title": TITLE.replace("type 1", "type 2")}),
    "two parts": (NOWHERE | {"title": f"{TITLE}. Part I"}, NOWHERE | {"title": f"{TITLE}. Part II"}),
    "the protocol": (NOWHERE, NOWHERE | {"title": f"{TITLE} protocol"}),
    "a review's update": (
        {"pages": "CD001234", "doi": "10.1002/14651858.CD001234.pub2"},
        {"pages": "CD001234", "doi": "10.1002/14651858.CD001234.pub3"},
    ),
    "next year's meeting": (
        NOWHERE | {"journal": "Acoustics Congress"},
        NOWHERE | {"journal": "Acoustics Congress", "year": 2021},
    ),
    "two editorials": ({"title": "Editorial", "pages": "1"}, {"title": "Editorial", "pages": "1", "issue": "4"}),
    "other DOIs": (NOWHERE | {"doi": "10.1000/a"}, NOWHERE | {"doi": "10.1000/b"}),
    "other authors": (NOWHERE, NOWHERE | OTHERS),
}


@pytest.mark.parametrize("case", SAME | DIFFERENT)
def test_pairs(case):
    one, other = (record(name, changes) for name, changes in zip("ab", (SAME | DIFFERENT)[case], strict=True))
    for pair in ([one, other], [other, one]):
        assert pe.find_duplicates(pair) == ([pair] if case in SAME else [])


def test_a_sparse_record_does_not_tie_two_publications_together():
    sparse = record("sparse", NOWHERE | {"journal": ""})
    for records in permutations([record("paper", {}), record("other", {"volume": "13", "pages": "7-19"}), sparse]):
        [group] = pe.find_duplicates(records)
        assert len(group) == 2 and sparse in group


def test_many_copies_make_one_group_and_blank_records_none():
    copies = [record(str(number), {}) for number in range(60)]
    assert pe.find_duplicates([pe.Record(id="x"), *copies, pe.Record(id="y")]) == [copies]


def test_a_path_is_a_wrong_call():
    with pytest.raises(UsageError, match="read_records"):
        pe.find_duplicates("export.ris")


def test_a_real_search(corpus):
    path = corpus / "duplicates/stroke.csv"
    with path.open(encoding="utf-8") as file:
        label = {row["id"]: row["group"] for row in csv.DictReader(file)}
    groups = pe.find_duplicates(pe.read_records(path))
    assert all(len({label[record.accession] for record in group}) == 1 for group in groups)
    assert sum(len(group) - 1 for group in groups) >= 312
