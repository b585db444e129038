import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.llm import ServiceUnavailable, split
from papereval.papers.paper import Paper, Section


def paper_of(*texts, last="body"):
    sections, start = [], 0
    for number, text in enumerate(texts):
        kind = last if number == len(texts) - 1 else "body"
        sections.append(Section(heading=f"H{number}", kind=kind, start=start, end=start + len(text)))
        start += len(text) + 1
    return Paper(id="1", title="", text="\n".join(texts), sections=tuple(sections))


def test_sections_stay_whole_and_references_stay_out():
    a, b, c = "a" * 300, "b" * 300, "c" * 300
    assert split(paper_of(a, b, c, "Cited.", last="references"), "paper", 700) == [f"H0\n{a}\n\nH1\n{b}", f"H2\n{c}"]


def test_a_long_section_breaks_between_sentences():
    parts = split(paper_of("The odds ratio was 1.5 in all. " * 60), "paper", 500)
    assert len(parts) > 3
    assert all(part.endswith("in all.") for part in parts)


def test_a_context_too_small_for_anything_is_refused():
    with pytest.raises(ServiceUnavailable, match="PAPEREVAL_CONTEXT_TOKENS"):
        split(paper_of("Text."), "paper", -20)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.text("ab. \n", max_size=30), st.integers(0, 90)), min_size=1, max_size=5))
def test_every_part_fits_and_nothing_is_lost(repeats):
    texts = [text * times for text, times in repeats]
    parts = split(paper_of(*texts), "paper", 500)
    assert all(0 < len(part) <= 500 for part in parts)
    assert "".join("".join(parts).split()) == "".join(f"H{n}" + "".join(text.split()) for n, text in enumerate(texts))
