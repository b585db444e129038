import csv
import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval import fixtures
from papereval.errors import UsageError
from papereval.records.formats.latex import plain_text
from papereval.records.formats.table import split_authors
from papereval.records.read import import_bytes, import_file

RIS = """\
TY  - JOUR
AU  - Müller, J.
AU  - Peña, A.
TI  - Café noise and
deep work
AB  - Noise slowed typing.
   Masks did not help.
PY  - 2020///
T2  - Work & Sound
VL  - 12
SP  - 101
EP  - 109
DO  - https://doi.org/10.1000/ws.7
ER  -

TY  - JOUR
TI  - Quiet rooms
ER  -
"""
SAMPLES = {
    "RIS": RIS,
    "MEDLINE": """
PMID- 1
DP  - 2020 May 3
TI  - Café noise and
      deep work
PG  - 101-109
VI  - 12
LID - S0001 [pii]
LID - 10.1000/ws.7 [doi]
AB  - Noise slowed typing. Masks did not help.
FAU - Müller, J.
AU  - Müller J
FAU - Peña, A.
JT  - Work & Sound

PMID- 2
TI  - Quiet rooms
""",
    "Web of Science": """\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Müller, J.
   Peña, A.
TI Café noise and
   deep work
SO Work & Sound
AB Noise slowed typing. Masks did not help.
PY 2020
VL 12
BP 101
EP 109
DI 10.1000/ws.7
ER

PT J
TI Quiet rooms
ER

EF""",
    "EndNote tagged text": """\
%0 Journal Article
%A Müller, J.
%A Peña, A.
%T Café noise and deep work
%X Noise slowed typing.

Masks did not help.
%J Work & Sound
%D 2020
%V 12
%P 101-109
%R 10.1000/ws.7

%0 Book
%T Quiet rooms
""",
    "RefWorks": """\
RT Journal Article
A1 Müller, J.
A1 Peña, A.
T1 Café noise and deep work
AB Noise slowed typing. Masks did not help.
JF Work & Sound
YR 2020
VO 12
SP 101
OP 109
DO 10.1000/ws.7

RT Report
T1 Quiet rooms
""",
    "Cochrane Library text": """\
Record #1 of 2
ID: CN-01
AU: Müller, J.
AU: Peña, A.
TI: Café noise and deep work
SO: Work & Sound
YR: 2020
VL: 12
PG: 101-109
DOI: 10.1000/ws.7
AB: Noise slowed typing. Masks did not help.

Record #2 of 2
ID: CN-02
TI: Quiet rooms
""",
    "Embase fields by row": """\
"SEARCH QUERY","noise:ti"
--------

"TITLE","Café noise and deep work"
"AUTHOR NAMES","Müller, J.","Peña, A."
"SOURCE TITLE","Work & Sound"
"PUBLICATION YEAR","2020"
"VOLUME","12"
"FIRST PAGE","101"
"LAST PAGE","109"
"ABSTRACT","Noise slowed typing. Masks did not help."
"DOI","10.1000/ws.7"

"TITLE","Quiet rooms"
""",
    "BibTeX": r"""% Encoding: any
@string{ws = "Work \& Sound"}
@Article{Müller 2020,
  author = {M{\"u}ller, J. and Pe\~{n}a, A.},
  title = "{C}af\'e noise and \emph{deep} work",
  journal = ws, year = 2020, volume = {12}, pages = {101--109},
  funding_text 1 = {None},
  abstract = {Noise slowed typing.} # { Masks did not help.},
  doi = {10.1000/ws.7},
}@online{b, title = {Quiet rooms}}
""",
    "EndNote XML": """<?xml version="1.0" encoding="UTF-8"?><xml><records><record>
<contributors><authors><author>Müller, J.</author><author>Pe&ntilde;a, A.</author></authors></contributors>
<titles><title><style>Café noise and </style><style face="italic">deep</style> work</title>
<secondary-title>Work & Sound</secondary-title></titles><pages>101-109</pages><volume>12</volume>
<dates><year>2020</year></dates><electronic-resource-num>10.1000/ws.7</electronic-resource-num>
<abstract>Noise slowed typing.&#xD;Masks did not help.</abstract></record>
<record><titles><title>Quiet rooms</title></titles></record></records></xml>""",
    "PubMed XML": """<?xml version="1.0"?><!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd"><PubmedArticleSet>
<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue><Volume>12</Volume><PubDate><Year>2020</Year></PubDate>
</JournalIssue><Title>Work &amp; Sound</Title></Journal><ArticleTitle>Café noise and <i>deep</i> work</ArticleTitle>
<Pagination><MedlinePgn>101-109</MedlinePgn></Pagination><ELocationID>10.1000/ws.7</ELocationID>
<Abstract><AbstractText>Noise slowed typing.</AbstractText><AbstractText>Masks did not help.</AbstractText></Abstract>
<AuthorList><Author><LastName>Müller</LastName><ForeName>J.</ForeName><Initials>J</Initials></Author>
<Author><LastName>Peña</LastName><ForeName>A.</ForeName></Author></AuthorList></Article></MedlineCitation>
</PubmedArticle><PubmedArticle><MedlineCitation><Article><ArticleTitle>Quiet rooms</ArticleTitle></Article>
</MedlineCitation></PubmedArticle></PubmedArticleSet>""",
    "CSV": """\
Authors,Document Title,Abstract Note,Publication Year,Source title,Volume,Page start,Page end,DOI
"Müller, J., Peña, A.",Café noise and deep work,"Noise slowed typing.
Masks did not help.",2020.0,Work & Sound,12,101,109,10.1000/ws.7
,Quiet rooms,,,,,,,
""",
}


def read(text, encoding="utf-8"):
    return import_bytes(text.encode(encoding), "search.txt")


def titles(result):
    return [record.title for record in result.records]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_records_and_ids(name, encoding):
    result = read(SAMPLES[name].replace("\n", "\r\n").rstrip(), encoding)
    first, second = result.records
    assert (result.format, result.problems, second.title) == (name, (), "Quiet rooms")
    assert (first.title, first.abstract) == ("Café noise and deep work", "Noise slowed typing. Masks did not help.")
    assert (first.authors, first.year, first.journal) == (("Müller, J.", "Peña, A."), 2020, "Work & Sound")
    assert (first.volume, first.pages, first.doi) == ("12", "101-109", "10.1000/ws.7")
    assert [first.id, second.id] == [record.id for record in read(RIS).records]


@pytest.mark.parametrize(
    "text",
    [
        "Provider: A publisher\nDatabase: Journals\n\n" + RIS,
        RIS.replace("\nTY", "\nLink to the Ovid Full Text or citation: https://example.org/1\n\n2.\nTY"),
        RIS.replace("  - ", " - "),
        RIS.replace("TY  - JOUR\n", ""),
        RIS.replace("ER  -\n\n", "ER  -\n"),
        RIS.replace("\n", "\n\n"),
        re.sub(r"(?m)^\w\w  -", lambda tag: tag[0].lower(), RIS),
        RIS.replace("TI  -", "T1  -").replace("AB  -", "N2  -").replace("AU  -", "A1  -").replace("PY", "Y1"),
    ],
)
def test_ris_dialects(text):
    result = read(text)
    assert [record.id for record in result.records] == [record.id for record in read(RIS).records]
    assert not result.problems


def test_wrapped_text_that_looks_like_a_tag_stays_text():
    [record] = read("TY  - JOUR\nAB  - Fatigue in\nMS - a review of\nAB-type cases.\nER  - \n").records
    assert record.abstract == "Fatigue in MS - a review of AB-type cases."


def test_files_of_different_formats_joined_together_all_read():
    result = read("\n\n".join(SAMPLES[name] for name in ("MEDLINE", "RIS", "Web of Science", "EndNote tagged text")))
    assert titles(result) == ["Café noise and deep work", "Quiet rooms"] * 4
    assert len({record.id for record in result.records}) == 8


def test_a_table_may_hold_ris_in_a_cell():
    assert titles(read('title,year,notes\nOne,2020,"as sent:\nTY  - JOUR\nTI  - Other\nER  - "\n')) == ["One"]


@pytest.mark.parametrize(
    ("text", "count", "line", "cause"),
    [
        (RIS.replace("ER  -\n", "", 1), 2, 1, "no ER line"),
        (RIS.removesuffix("ER  -\n"), 2, 16, "file ends inside"),
        (RIS + "\nSomething else\nover two lines\n", 2, 20, "outside any record"),
        (RIS + "TY  - JOUR\nER  - \n", 2, 19, "skipped"),
        (RIS + "TY  - JOUR\nDO  - 10.1000/x\nER  - \n", 3, 19, "neither a title nor an abstract"),
        ("@article{a,\ntitle={An {open brace},\nyear={2020}\n}\n\n@article{b,\ntitle={Cut", 2, 6, "closing brace"),
        (SAMPLES["EndNote XML"].replace("</dates>", "</date>"), 2, 1, "record 1 is damaged"),
        ("title,year\nOne,2020\nTwo, too,2021\n", 2, 3, "3 cells"),
        ("title,year\nOne,2020\nTotal,2020\n", 1, 3, "not a record"),
    ],
)
def test_damage_is_reported_with_its_line_and_costs_no_other_record(text, count, line, cause):
    result = read(text)
    [problem] = result.problems
    assert (len(result.records), problem.line) == (count, line)
    assert cause in problem.message


def test_read_records_warns_of_what_it_could_not_read(tmp_path):
    (tmp_path / "a.ris").write_text(RIS + "TY  - JOUR\nER  - \n", encoding="utf-8")
    with pytest.warns(UserWarning, match=r"a\.ris: read 2 records.*\n.*line 19"):
        assert len(pe.read_records(tmp_path / "a.ris")) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear colleague,\nhere is the search.", "not a list of references"),
        ("title,year\n", "holds no records"),
        ('<?xml version="1.0"?><!DOCTYPE x [<!ENTITY a "aaaa">]><xml><record>&a;</record></xml>', "XML entities"),
    ],
)
def test_what_holds_no_records_is_refused_by_name(text, cause):
    with pytest.raises(pe.PaperEvalError, match=rf"search\.txt .*{cause}"):
        read(text)


def test_identical_rows_get_ids_of_their_own_that_a_longer_export_keeps():
    ids = [record.id for record in read("title\nSame\nSame\n").records]
    assert len(set(ids)) == 2
    assert [record.id for record in read("id,title\n7,New\n8,Same\n9,Same\n").records][1:] == ids


def test_only_words_are_decisions():
    assert not read("TY  - JOUR\nTI  - One\nLB  - 1\nC1  - 0\nN1  - 1\nER  - \n").decisions
    result = read("title,included,decision\nOne,1,\nTwo,0,Excluded\nThree,1,1\n")
    assert {key: verdict.decision for key, verdict in result.decisions.items()} == {result.records[1].id: "exclude"}
    assert [problem.line for problem in result.problems] == [4]


def test_a_placeholder_is_not_an_abstract():
    records = read("title,abstract\nA,[No abstract available]\nB,\nC,None of it helped.\n").records
    assert [record.has_abstract for record in records] == [False, False, True]


def test_a_pdf_is_one_record():
    path = f"{fixtures.__path__[0]}/papers/morning-walk-trial.pdf"
    paper, [record] = pe.read_paper(path), import_file(path).records
    assert (record.title, record.abstract.split()) == (paper.title, paper.abstract.split())


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Lee K, van der Berg AB.", ["Lee K", "van der Berg AB."]),
        ("Lee, Kim", ["Lee, Kim"]),
        ("van der Berg, Anna B.", ["van der Berg, Anna B."]),
        ("Lee, Kim and Berg, A. B.", ["Lee, Kim", "Berg, A. B."]),
        ("Kim Lee, Anna Berg", ["Kim Lee", "Anna Berg"]),
    ],
)
def test_authors_in_one_cell(cell, authors):
    assert split_authors(cell) == authors


def test_latex_becomes_text():
    latex = r"Na\"{\i}ve {\v S}i{\ss} $\beta$-cells: 5\% cost \$3 to \$4 \unknown"
    assert plain_text(latex) == r"Naïve Šiß β-cells: 5% cost $3 to $4 \unknown"


def test_a_record_takes_a_data_frames_values_and_refuses_nonsense():
    record = pe.Record(id=7, title="T", abstract=float("nan"), year=2020.0, authors="Lee, K.; Berg, A.")
    assert (record.id, record.abstract, record.year, record.authors) == ("7", "", 2020, ("Lee, K.", "Berg, A."))
    with pytest.raises(UsageError, match="year"):
        pe.Record(id="a", year="soon")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(list(SAMPLES.values())), st.integers(0, 700), st.integers(0, 60), st.text('{}"@<>&\\$,-\n\t\0 A')
)
def test_any_damage_gives_records_or_a_clear_error(text, at, length, junk):
    try:
        result = read(text[:at] + junk + text[at + length :])
    except pe.PaperEvalError as error:
        assert "search.txt" in str(error)
    else:
        assert len({record.id for record in result.records}) == len(result.lines) > 0


def test_real_exports(corpus):
    with (corpus / "exports/expected.csv").open(encoding="utf-8") as file, warnings.catch_warnings(action="error"):
        for row in csv.DictReader(file):
            records = pe.read_records(corpus / "exports" / row["file"])
            found = (len(records), sum(bool(record.abstract) for record in records), records[0].title)
            assert found == (int(row["records"]), int(row["with_abstract"]), row["first_title"])
