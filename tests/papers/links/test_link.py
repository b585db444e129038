import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.papers.links import parse_link

FORMS = {
    "arXiv 2101.00001": [
        "2101.00001",
        " arXiv:2101.00001\n",
        "arXiv: 2101.00001 [cs.CL]",
        "arxiv.org/abs/2101.00001",
        "<https://www.arxiv.org/abs/2101.00001?context=cs>",
        "https://arxiv.org/pdf/2101.00001.pdf#page=2",
        "http://export.arxiv.org/pdf/2101.00001",
        "10.48550/arXiv.2101.00001",
        "doi:10.48550/ARXIV.2101.00001.",
        "https://doi.org/10.48550%2FarXiv.2101.00001",
    ],
    "arXiv 0704.0001v12": ["0704.0001v12", "https://arxiv.org/html/0704.0001v12/#S2", "arxiv.org/pdf/0704.0001v12.pdf"],
    "arXiv hep-th/9901001v2": ["hep-th/9901001v2", "https://arxiv.org/abs/hep-th/9901001v2"],
    "arXiv math/0309136": ["math.GT/0309136", "arXiv:math/0309136", "https://doi.org/10.48550/arXiv.math/0309136"],
    "bioRxiv 10.1101/2020.01.02.123456": [
        "10.1101/2020.01.02.123456",
        "https://dx.doi.org/10.1101/2020.01.02.123456",
        "doi: https://doi.org/10.1101/2020.01.02.123456",
        "https://www.biorxiv.org/content/biorxiv/early/2020/01/03/2020.01.02.123456.full.pdf",
    ],
    "bioRxiv 10.1101/2020.01.02.123456v2": [
        "https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2",
        "https://www.biorxiv.org/content/10.1101/2020.01.02.123456v2.full.pdf+html",
        "biorxiv.org/content/10.1101/2020.01.02.123456v2.supplementary-material",
        "http://biorxiv.org/cgi/content/short/2020.01.02.123456v2?rss=1",
    ],
    "bioRxiv 10.1101/012345": ["10.1101/012345", "https://www.biorxiv.org/content/early/2015/01/02/012345"],
    "bioRxiv 10.64898/2026.01.02.123456v1": [
        "https://www.biorxiv.org/content/10.64898/2026.01.02.123456v1.full",
        "https://biorxiv.org/cgi/content/short/2026.01.02.123456v1",
    ],
    "medRxiv 10.64898/2026.01.02.26123456": ["DOI:10.64898/2026.01.02.26123456"],
    "medRxiv 10.1101/19001234v1": ["https://www.medrxiv.org/content/10.1101/19001234v1.abstract"],
    "medRxiv 10.1101/19001234": ["10.1101/19001234"],
}


@pytest.mark.parametrize(("expected", "text"), [(link, text) for link, texts in FORMS.items() for text in texts])
def test_each_form_of_a_link(expected, text):
    assert str(parse_link(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2101.00001.pdf",
        "papers/2101.00001",
        "notes/9901001",
        "2113.00001",
        "٢١٠١.٠٠٠٠١",
        "10.1101/gr.123456.111",
        "10.1000/123456",
        "https://arxiv.org.example.org/abs/2101.00001",
        "https://arxiv.org@example.org/abs/2101.00001",
        "https://example.org/arxiv.org/abs/2101.00001",
        "https://arxiv.org/abs/2101.00001/../../x",
        "As shown in arXiv:2101.00001, naps help.",
    ],
)
def test_what_is_not_a_link(text):
    assert parse_link(text) is None


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from([text for texts in FORMS.values() for text in texts]), st.integers(0, 80), st.text(max_size=4))
def test_a_damaged_link_gives_nothing_or_a_clean_id(text, place, noise):
    link = parse_link(text[:place] + noise + text[place:])
    assert link is None or parse_link(link.versioned_id)[1:] == link[1:]
