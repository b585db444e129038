import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.papers.paper import Paper
from papereval.papers.sentences import sentences_of
from tests.support.pdfs import ABSTRACT, TITLE, prose

PARTS = ["Abstract", ABSTRACT, "1 Introduction", prose(4), "2 Our kettle", prose(4, 4), "2.1 The lid", prose(4, 8)]
PARTS += ["3 Experiments", prose(4, 12), "References", "A. Urn. Tea, 2029. B. Jug. Tea, 2030.", "A Proofs", prose(4)]


def outline(paper):
    return [(section.kind, paper.text[section.start : section.end]) for section in paper.sections]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [60, 100, 10_000])
def test_wrapping_changes_nothing(between, width):
    paper = Paper.from_text(between.join(textwrap.fill(part, width) for part in [TITLE, *PARTS]))
    assert paper.text.split("\n") == [TITLE, *PARTS]
    kinds = ["title", "abstract", "introduction", "body", "body", "results", "references", "back"]
    assert [section.kind for section in paper.sections] == kinds


@pytest.mark.parametrize(
    "text",
    [
        ABSTRACT,
        "Methods: We ran a trial. Conclusions: It worked.",
        "Background: Tea is hot.\nMethods: We ran a trial.\nResults: It worked.\nFunding: None.",
        "It worked, t(20) \x03 2.1, p \x1c .05, r ¼ \x02.4\x0c and χ² \x85 3.",
        "We ran a trial.\nIt worked.",
    ],
)
def test_text_without_headings_is_one_untouched_abstract(text):
    assert outline(Paper.from_text(text)) == [("abstract", text)]


def test_markdown_loses_its_markup_and_keeps_its_stars():
    text = "---\ntitle: Tea\n---\nAbstract\n--------\n"
    text += "It **worked**, *d* = 0.6, p &lt; .05*, [see](https://a.org) x_1 y_2.\n"
    assert outline(Paper.from_text(text)) == [
        ("title", "Tea"),
        ("abstract", "It worked, d = 0.6, p < .05*, see x_1 y_2."),
    ]


def test_labels_under_an_abstract_heading_are_not_sections():
    parts = "".join(f"### {label}\n{prose(1)}\n" for label in ("Background", "Methods", "Results", "Conclusions"))
    paper = Paper.from_text(f"# {TITLE}\n## Abstract\n{parts}## Background\n{prose(2)}\n## Methods\n{prose(2)}")
    assert [kind for kind, _ in outline(paper)] == ["title", "abstract", "introduction", "methods"]
    assert paper.abstract.count(prose(1)) == 4


def test_short_sections_are_still_sections():
    paper = Paper.from_text("Abstract\nIt worked.\n\nMethods\nWe tried.\n\nResults\nd = 0.5.\n\nReferences\nUrn, 2029.")
    assert outline(paper) == [
        ("abstract", "It worked."),
        ("methods", "We tried."),
        ("results", "d = 0.5."),
        ("references", "Urn, 2029."),
    ]


def test_a_given_title_is_not_repeated():
    assert Paper.from_text(f"{TITLE}\n\n{ABSTRACT}", title=TITLE).text == f"{TITLE}\n{ABSTRACT}"


def test_a_mention_of_an_appendix_does_not_end_the_main_text():
    parts = [*PARTS[:6], "Appendix A. The rest is there.", "Appendix B", *PARTS[6:]]
    assert ("results", prose(4, 12)) in outline(Paper.from_text("\n\n".join(parts)))


def test_line_numbers_are_removed():
    lines = textwrap.wrap(ABSTRACT, 40)
    assert Paper.from_text("\n".join(f"{n} {line}" for n, line in enumerate(lines, 7))).text == ABSTRACT


FRAGMENTS = [*PARTS, "\n", "\n\n", " ", "# ", "**", "|", "-", "---", "1. ", "Methods: ", "Keywords", "Funding: x", "©"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=25).map("".join))
def test_any_text_gives_ordered_sections_and_exact_sentences(text):
    paper = Paper.from_text(text)
    assert all(0 <= section.start <= section.end <= len(paper.text) for section in paper.sections)
    assert all(a.end <= b.start for a, b in pairwise(paper.sections))
    for section in paper.sections:
        found = sentences_of(paper, section)
        assert all(sentence.text == paper.text[sentence.start : sentence.end] for sentence in found)
        assert "".join("".join(s.text for s in found).split()) == "".join(
            paper.text[section.start : section.end].split()
        )
