"""Patterns of words: the small grammar in which the rules in `rules/` are written.

Case and hyphens are ignored. A pattern is a line of steps:

    first|largest     one of these words; `state-of-the-art` is one choice of four words
    @work             any entry of that word list
    improve+          the word or list in any regular form; `+s`, `+ed` and `+ing` ask for one form
    the?              an optional step
    !of|to            the next word is none of these
    ~3  ..8           up to three words; up to eight words or punctuation marks
    ^  $  #  *        the start of the sentence or a colon, its end, any number, and a raised citation
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

RULES = Path(__file__).with_name("rules")

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Raised digits after a mark or a whole word are a citation; after a letter or two they are a power.
_TOKEN = re.compile(
    rf"[a-zß-ɏ]+[0-9]*|[0-9]+(?:[.,][0-9]+)?|[,;:()\[\]“”\"?%]|[{_RAISED}](?:(?<=[ .,;].)|(?<=[a-z]{{3}}.))"
)
_STANDS_FOR = dict.fromkeys("0123456789", "#") | dict.fromkeys(_RAISED, "*")
_MARKS = frozenset(',;:()[]“”"?')
_ENDINGS = ("", "s", "ed", "ing")

Phrase = tuple[str, ...]


class Words(NamedTuple):
    """A sentence as lower-case words and punctuation marks."""

    text: str
    tokens: Phrase
    vocabulary: frozenset[str]


class Match(NamedTuple):
    """Where a pattern fits, counted in words, and the label that it is listed under."""

    start: int
    end: int
    label: str

    def overlaps(self, other: "Match") -> bool:
        return self.start < other.end and other.start < self.end


@lru_cache(maxsize=2048)  # Three readers go through the same sentences.
def words_of(text: str) -> Words:
    tokens = ("^", *[_STANDS_FOR.get(token[0], token) for token in _TOKEN.findall(_lower(text))], "$")
    return Words(text, tokens, frozenset(tokens))


def cue(words: Words, match: Match) -> tuple[int, int]:
    """The characters of the sentence that a match covers."""
    spans = [token.span() for token in _TOKEN.finditer(_lower(words.text))]
    covered = spans[max(match.start - 1, 0) : match.end - 1]
    return covered[0][0], covered[-1][1]


def _lower(text: str) -> str:
    # İ is the one letter that grows longer in lower case, which would shift every cue after it.
    return text.replace("İ", "I").lower()


class _Step(NamedTuple):
    mode: Literal["word", "optional", "not", "~", ".."]
    choices: Mapping[str, list[Phrase]]
    """By first word."""
    keys: frozenset[str] = frozenset()
    """A sentence that has none of these words has none of the choices."""
    reach: int = 0

    def ends(self, tokens: Phrase, at: int) -> list[int]:
        """Each place where the step can end if it starts here."""
        if self.reach:
            passed = tokens[at : at + self.reach]
            stop = next((i for i, token in enumerate(passed) if token in _MARKS), None) if self.mode == "~" else None
            return list(range(at, at + len(passed[:stop]) + 1))
        choices = self.choices.get(tokens[at], ()) if at < len(tokens) else ()
        found = [at + len(phrase) for phrase in choices if tokens[at : at + len(phrase)] == phrase]
        if self.mode == "not":
            return [] if found else [at]
        return [*found, at] if self.mode == "optional" else found


class _Pattern(NamedTuple):
    label: str
    steps: tuple[_Step, ...]
    needs: list[frozenset[str]]

    def find(self, words: Words) -> Iterator[Match]:
        tokens, opening = words.tokens, self.steps[0].choices
        for start in [at for at, token in enumerate(tokens) if token in opening]:
            if end := self._end(tokens, start, 0):
                yield Match(start, end, self.label)

    def _end(self, tokens: Phrase, at: int, step: int) -> int | None:
        if step == len(self.steps):
            return at
        for following in self.steps[step].ends(tokens, at):
            if end := self._end(tokens, following, step + 1):
                return end
        return None


class Rule:
    """Labelled patterns, indexed by word so that most sentences are passed over in one look-up."""

    def __init__(self, patterns: Mapping[str, str]) -> None:
        self._patterns = [
            _pattern(label, line)
            for label, lines in patterns.items()
            for line in lines.splitlines()
            if line.strip() and not line.lstrip().startswith("//")
        ]
        self._index: dict[str, list[int]] = defaultdict(list)
        for number, pattern in enumerate(self._patterns):
            for key in pattern.needs[0]:
                self._index[key].append(number)
        self._triggers = frozenset(self._index)

    def find(self, words: Words) -> list[Match]:
        """Every match, in order of position."""
        triggers = self._triggers & words.vocabulary
        if not triggers:
            return []
        found: list[Match] = []
        for number in {number for key in triggers for number in self._index[key]}:
            pattern = self._patterns[number]
            if not any(map(words.vocabulary.isdisjoint, pattern.needs)):
                found += pattern.find(words)
        return sorted(found)


@cache
def rule(name: str) -> Rule:
    """The rule `file.table`, from `rules/file.toml`."""
    file, table = name.split(".")
    return Rule(_file(file)[table])


def find(name: str, words: Words) -> list[Match]:
    """A rule's matches, without those that touch one of its `NAME_except` patterns."""
    found = rule(name).find(words)
    file, table = name.split(".")
    if found and f"{table}_except" in _file(file):
        exceptions = rule(f"{name}_except").find(words)
        return [match for match in found if not any(map(match.overlaps, exceptions))]
    return found


@cache
def _file(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((RULES / f"{name}.toml").read_text(encoding="utf-8"))


def _pattern(label: str, line: str) -> _Pattern:
    steps = tuple(map(_step, line.split()))
    if steps[0].mode != "word":
        raise ValueError(f"A pattern must open with a word: {line}")
    # The rarest words go first, since they rule most sentences out.
    common = _step("@common").keys
    needs = sorted((s.keys for s in steps if s.mode == "word"), key=lambda keys: (len(keys & common), len(keys)))
    return _Pattern(label, steps, needs)


@cache
def _step(source: str) -> _Step:
    if source.startswith(("~", "..")):
        return _Step("~" if source[0] == "~" else "..", {}, reach=int(source.lstrip("~.")))
    optional = source.endswith("?") and source != "?"
    phrases = [
        phrase for choice in source[: -1 if optional else None].lstrip("!").split("|") for phrase in _expand(choice)
    ]
    choices = defaultdict(list)
    for phrase in sorted(set(phrases), key=len, reverse=True):
        choices[phrase[0]].append(phrase)
    keys = frozenset(max(phrase, key=len) for phrase in phrases)
    return _Step("optional" if optional else "not" if source[0] == "!" else "word", dict(choices), keys)


@cache
def _expand(choice: str) -> list[Phrase]:
    stem, inflected, ending = choice.partition("+")
    if stem.startswith("@"):
        phrases = [phrase for entry in _file("words")["lists"][stem[1:]].split() for phrase in _expand(entry)]
    elif stem == "^":  # A sentence starts afresh after a label such as "Conclusions:".
        phrases = [("^",), (":",)]
    else:
        phrases = [tuple(stem.split("-"))]
    endings = _ENDINGS if inflected and not ending else (ending,)
    return [(_inflect(first, each), *rest) for first, *rest in phrases for each in endings]


def _inflect(word: str, ending: str) -> str:
    if ending in ("s", "ed") and re.search(r"[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s" and word.endswith(("s", "x", "ch", "sh")):
        return word + "es"
    return word.removesuffix("e") + ending if ending in ("ed", "ing") else word + ending
