"""A paper's sentences, with their offsets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .paper import Paper, Scope, Section
from .typography import SUPERSCRIPTS

LONGEST_SENTENCE = 1200
"""Anything longer is a table or a list, and is cut up."""

_STOP = re.compile(
    rf"""[.!?]["'”’)\];]{{0,3}}  # databases join the parts of an abstract with ".;"
    (?P<cited>\ ?[{SUPERSCRIPTS}*†‡][{SUPERSCRIPTS},*†‡ ]{{0,40}}  # citations belong to the sentence before them
      | \ ?\[\d[\d,–\- ]{{0,40}}\]
      | (?<=[a-z)%][.])\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,9}}(?=\ [A-Z](?:[a-z]|\ ))
    )?
    \ (?=["'“‘(\[]{{0,2}}(?P<next>\w{{1,20}}))""",
    re.VERBOSE,
)
_NEVER_LAST = frozenset(
    "e.g eg i.e ie vs cf viz approx ca dr prof mr mrs st fig figs eq eqs eqn ref refs suppl incl w.r.t".split()  # noqa: SIM905
)
_BEFORE_NUMBERS = frozenset(
    "no nos p pp vol sec sect tab ch chap exp expt app alg thm def prop art max min est adj resp sig diff".split()  # noqa: SIM905
)
_SOMETIMES_LAST = frozenset("al etc inc ltd co corp jr sp spp".split())  # noqa: SIM905
_OPENERS = frozenset(
    """A After All Also Although Among An As At Because Both But By Each Finally For Furthermore Given Hence Here
    However If In It Its Moreover Most Next No On One Our Overall Results Since Such That The Their Then There Therefore
    These They This Those Thus To We When While With""".split()  # noqa: SIM905
)


class Sentence(NamedTuple):
    text: str
    start: int
    end: int
    section: Section


def sentences(paper: Paper, scope: Scope = "paper") -> list[Sentence]:
    return [sentence for section in paper.sections_in(scope) for sentence in sentences_of(paper, section)]


def sentences_of(paper: Paper, section: Section) -> list[Sentence]:
    found, offset = [], section.start
    for line in paper.text[section.start : section.end].split("\n"):
        for start, end in [(0, len(line))] if section.kind == "title" else _spans(line):
            if end > start:
                found.append(Sentence(line[start:end], offset + start, offset + end, section))
        offset += len(line) + 1
    return found


def _spans(line: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _STOP.finditer(line):
        if _is_boundary(line, start, stop):
            yield from _bounded(line, start, stop.end() - 1)
            start = stop.end()
    yield from _bounded(line, start, len(line))


def _is_boundary(line: str, start: int, stop: re.Match[str]) -> bool:
    at, following = stop.start(), stop["next"]
    if following.islower():  # unlike "mRNA" and "pH"
        return False
    word = line[max(at - 12, start) : at].rpartition(" ")[2].lstrip("([")
    lower, number = word.lower(), following[0].isdigit()
    if line[at] != "." or (len(word) > 6 and word.isalpha()):
        return not _in_brackets(line, start, stop.end())
    if lower in _NEVER_LAST or (number and lower in _BEFORE_NUMBERS) or (word.isdigit() and at - start == len(word)):
        return False
    if number and (not word or word[-1].isdigit() or word[-1] in "=<>"):  # "0. 45", or a full stop printed for ">"
        return False
    initial = len(word) == 1 and word.isupper()
    if initial or lower in _SOMETIMES_LAST or ("." in word and word[-2:-1] == "." and word[-1].isalpha()):
        return following in _OPENERS and line[stop.end()] != "(" and not line.startswith("A.", stop.end())
    return not _in_brackets(line, start, stop.end())


def _in_brackets(line: str, start: int, at: int) -> bool:
    """Only brackets that open and close nearby count, so that a stray one cannot swallow a paragraph."""
    opened = line.rfind("(", max(start + 1, at - 120), at)
    if opened < 0 or line.find(")", opened, at) >= 0:
        return False
    closed = line.find(")", at, at + 120)
    return closed >= 0 and line.find("(", at, closed) < 0


def _bounded(line: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST_SENTENCE:
        window = start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE
        cuts = (line.rfind(mark, *window) + len(mark) - 1 for mark in ("; ", ") ", ", ", " "))
        cut = next((cut for cut in cuts if cut >= window[0]), window[1])
        yield start, cut
        start = cut + (line[cut] == " ")
    yield start, end
