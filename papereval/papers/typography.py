"""Tidying text without touching what it says.

Control characters stay, because damaged fonts print =, < and minus with them. That rules out str.split() and \\s,
which take some of them for spaces.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
RAISE = str.maketrans("0123456789-–−", SUPERSCRIPTS + "⁻⁻")

_REPLACEMENTS = {
    **dict.fromkeys("\t\n\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "),
    **dict.fromkeys("\0\xad\u200b\u200c\u200d\u2060\ufeff", ""),
    **dict(zip("ﬀﬁﬂﬃﬄﬅﬆ‐‑", ("ff", "fi", "fl", "ffi", "ffl", "st", "st", "-", "-"), strict=True)),
}
_ODD = re.compile(f"[{''.join(_REPLACEMENTS)}\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = re.compile("  +")
_SENTENCE_END = re.compile(rf"[.!?][\"'”’)\]]*(?:[{SUPERSCRIPTS},*†‡ ]*| ?\[[\d,–\- ]+\]|(?<=[a-z)]\.)[\d,–-]+)$")
_NOT_AN_END = re.compile(r"\b(?:al|vs|e\.g|i\.e|cf|Figs?|Eqs?|Refs?)\.$")
_SMALL_WORD = re.compile(r" [a-zß-öø-ÿά-ωа-я][^ ]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SYLLABLES = frozenset(
    "the for per pro con com pre sub dis out over under with inter how there where some any can able ally ability "  # noqa: SIM905
    "less ness ment ing age ate ant ages ten her his ion ions man men red sent fore ever more".split()
)
_LINKING_WORDS = frozenset(
    "a an and are as at be between by for from in is of on or than that the to was we were which with".split()  # noqa: SIM905
)
_LEADING_NUMBER = re.compile(r" *(\d{1,5})(?: +|$)")
_TRAILING_NUMBER = re.compile(r"(?:^| )(\d{1,5}) ?$")


def tidy(line: str) -> str:
    """One line with single spaces, plain hyphens and no ligatures."""
    if not (line.isascii() and line.isprintable()) and _ODD.search(line):
        line = line.rstrip(" ")
        line = _ODD.sub(
            lambda odd: _REPLACEMENTS.get(odd[0], odd[0]), line[:-1] + "-" if line.endswith("\xad") else line
        )
        if _SURROGATE.search(line):
            line = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return (_SPACES.sub(" ", line) if "  " in line else line).strip(" ")


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()


def ends_sentence(text: str) -> bool:
    if text[-1:].isalpha():
        return False
    return bool(_SENTENCE_END.search(text[-30:])) and not _NOT_AN_END.search(text[-8:])


def is_cut_short(text: str) -> bool:
    """Whether no sentence, title or heading could end like this."""
    return text[-1:] in ",-=<>(&¼" or text[-12:].rpartition(" ")[2] in _LINKING_WORDS


def is_prose(text: str, words: int = 12) -> bool:
    """Running text of at least so many words, rather than names, addresses, labels or numbers."""
    count = text.count(" ", 0, 400) + 1
    return (count >= words or text.count(" ") >= words) and len(_SMALL_WORD.findall(text, 0, 400)) > 0.42 * count


def line_numbers(lines: Sequence[str]) -> dict[int, tuple[int, str]]:
    """For each line that opens or closes with a running count: the count, and the line without it."""
    if sum(line[:1].isdigit() or line[-1:].isdigit() for line in lines) < max(4, 0.3 * len(lines)):
        return {}
    for pattern, reach in ((_LEADING_NUMBER, 0), (_TRAILING_NUMBER, 7)):
        matches = (pattern.search(line, max(len(line) - reach, 0)) if reach else pattern.match(line) for line in lines)
        found = [(index, int(match[1]), match) for index, match in enumerate(matches) if match]
        counted = {
            index: (number, (match.string[: match.start()] + match.string[match.end() :]).strip(" "))
            for at, (index, number, match) in enumerate(found)
            if (at and found[at - 1][1] == number - 1) or (at + 1 < len(found) and found[at + 1][1] == number + 1)
        }
        wrapped = sum(rest[:1].islower() for _, rest in counted.values())  # which the items of a list are not
        if len(counted) >= max(4, 0.6 * sum(map(bool, lines))) and wrapped >= len(counted) / 6:
            return counted
    return {}


class Joiner:
    """Joins lines, keeping a line-end hyphen only where the rest of the document suggests it belongs to the word."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> set[str]:
        whole = (line.rpartition(" ")[0] if line.endswith("-") else line for line in self._lines)
        # The first word of a line may be the end of a broken one.
        tokens = set(" ".join(line.partition(" ")[2] for line in whole).lower().split())
        return set(_WORD.findall(" ".join(tokens)))

    def ending(self, line: str, following: str) -> str:
        """The line as it should stand before the next one: with a space, with its hyphen, or with neither."""
        if not line.endswith(("-", "–", "—", "/")) or line[-2:-1] in (" ", ""):
            return line + " "
        if following.startswith(("and ", "or ", "to ")) and line[-1] == "-":
            return line + " "
        before, after = _WORD.findall(line[-40:]), _WORD.match(following)
        if line[-1] != "-" or not (line[-2].isalpha() and after):
            return line
        if following[0].isupper() != line[-2].isupper() or following[:3].isupper():
            return line[:-1] if (before[-1] + after[0]).lower() in self._words else line
        return line if self._is_compound(before[-1].lower(), after[0].lower()) else line[:-1]

    def _is_compound(self, before: str, after: str) -> bool:
        if before + after in self._words:
            return False
        if f"{before}-{after}" in self._words:
            return True
        halves = before.rpartition("-")[2], after.partition("-")[0]
        known = [len(half) > 2 and half in self._words and half not in _SYLLABLES for half in halves]
        return all(known) or (known[1] and halves[0] in ("self", "non", "well", "cross", "of", "the", "to", "by"))
