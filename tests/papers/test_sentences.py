import pytest

from papereval.papers.paper import Paper
from papereval.papers.sentences import LONGEST_SENTENCE, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It worked.|Did it?|Yes!|“It did.”|(See below.)|25 people agreed.",
        "Urn et al. (2029) and Jug et al. [3] saw it, e.g. In vivo (Fig. 2A, cf. Eq. 3).|So did Pot et al.|We did not.",
        "It was 4.5 vs. 3.2 in E. coli from the U.S. Army, by A. B. Urn.|They took vitamin D.|The rest did not.",
        "Risk rose.¹²,¹³|It fell.[4]|It rose again.12,13|We stopped.",
        "The effect was small (d = 0. 45, P . 0.05).|mRNA did not change.",
        "It held (in all sites. See the notes) for a year.|Then it failed (sadly.|We stopped.",
        "Pain fell.;|Fifty women took part.",
        "1. We propose a lid.|It fits, p < .05.|No. 4 did not.",
    ],
)
def test_boundaries(marked):
    assert [sentence.text for sentence in sentences(Paper.from_text(marked.replace("|", " ")))] == marked.split("|")


def test_headings_are_not_sentences_and_scope_chooses_sections():
    paper = Paper.from_text("Abstract\nIt worked.\nMethods\nWe tried.\nReferences\nUrn, 2029.", title="Tea? Yes")
    assert [sentence.text for sentence in sentences(paper)] == ["Tea? Yes", "It worked.", "We tried."]
    assert [sentence.text for sentence in sentences(paper, "abstract")] == ["Tea? Yes", "It worked."]


@pytest.mark.parametrize("cell", ["0.5 (0.1) ", "x"])
def test_a_table_is_not_one_monstrous_sentence(cell):
    assert max(len(sentence.text) for sentence in sentences(Paper.from_text(cell * 5000))) <= LONGEST_SENTENCE
