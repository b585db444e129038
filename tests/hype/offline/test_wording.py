import tomllib

import pytest

from papereval.hype.offline.wording import RULES, Rule, cue, rule, words_of


def matched(pattern, text):
    words = words_of(text)
    return [text[slice(*cue(words, match))] for match in Rule({"test": pattern}).find(words)]


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        ("hot|ice-cold tea", "Hot tea, ice cold TEA, warm tea", ["Hot tea", "ice cold TEA"]),
        ("brew+", "brew brews brewed brewing brewer", ["brew", "brews", "brewed", "brewing"]),
        ("dry+ed|make+ing|lead-to+s", "dried making leads to dry", ["dried", "making", "leads to"]),
        ("@article hot? tea", "the hot tea or a tea", ["the hot tea", "a tea"]),
        ("tea !bag", "tea bag or tea leaf", ["tea"]),
        ("tea ~2 cake", "tea with lemon cake, tea, cake, tea and a big cake", ["tea with lemon cake"]),
        ("tea ..2 cake", "tea, and cake", ["tea, and cake"]),
        ("^ # cups $", "2.5 cups.", ["2.5 cups"]),
        ("tea|m *", "tea¹ in m²", ["tea¹"]),
    ],
)
def test_the_notation(pattern, text, found):
    assert matched(pattern, text) == found


def test_a_pattern_must_open_with_a_word():
    with pytest.raises(ValueError, match="must open with a word"):
        Rule({"test": "~2 tea"})


@pytest.mark.parametrize("file", sorted({path.stem for path in RULES.glob("*.toml")} - {"words"}))
def test_every_shipped_rule_compiles(file):
    tables = tomllib.loads((RULES / f"{file}.toml").read_text(encoding="utf-8"))
    assert all(isinstance(rule(f"{file}.{table}"), Rule) for table in tables)
