"""Numbers as papers really print them."""

import re
from typing import NamedTuple

LETTER = "A-Za-zÀ-ÖØ-öø-ɏΑ-ωϵϱ\u2126µ\U0001d400-\U0001d7cb"
MINUS = "-−–‒‐‑﹣－"
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SPELLED = {word: value for value, word in enumerate(f"{_COUNTING} seventeen eighteen nineteen twenty".split())}
SPELLED |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}

# Some fonts extract "=" as 5, so that "r=0.4" reads "r50.4".
FIVE_FOR_EQUALS = r"(?:(?<=\b[Pprd])|(?<=[OH]R))5(?=\d?\.\d)"

POWER_OF_TEN = r"(?:[eE][-−+]\d{1,2}(?!\.?\d)|[ ]?[×x·][ ]?10(?:\^?[-−–]\d{1,2}(?!\.?\d)|⁻[⁰¹²³⁴-⁹]{1,2}))"

NUMBER = rf"""
    (?: (?<![\w%)\]])[{MINUS}] | (?<=¼)[{MINUS}]   # a dash that touches the number before it joins a range
      | (?<=[=¼(\[][ ])[{MINUS}][ ] | (?<=[=¼(\[])[{MINUS}][ ] )?
    (?: [1-9]\d{{0,2}}(?:,\d{{3}}){{1,4}}(?![\d]|[.·]\d+[)\]])(?:\.\d{{1,9}})?     # 12,345
      | (?<![(\[,\d])(?:0,\d{{1,3}}|\d,\d\d)(?![.,·]?\d)                         # 0,45
      | (?:(?<=[¼=<][ ])|(?<=[¼=<]))(?:0:|\d?\.[ ]|\d[ ]\.)\d{{1,4}}(?!\.?\d)      # = 0:45, = . 45, = 1 .45
      | 0(?:[ ][.·][ ]?|[.·][ ])\d{{1,4}}(?!\.?\d)                               # 0 .45, 0. 45
      | \d[.·][ ]\d\d(?=[,;)]|[ ]?[(\[]|[-–]\d)                                  # 1. 45,
      | \d{{1,15}}(?:[.·∙⋅•]\d{{1,15}})?
      | (?<![\w.)\]%])\.\d{{1,15}} | (?<=\b[a-zP5])\.\d{{1,15}} | (?<=\b[Ppr][b5N])\.\d{{1,15}} )
    {POWER_OF_TEN}?
"""
_PRINTED = re.compile(
    rf"{FIVE_FOR_EQUALS} | (?P<digits>{NUMBER}) | \b(?P<word>(?i:{'|'.join(SPELLED)}))\b",
    re.VERBOSE,
)
_PLAIN = str.maketrans(dict.fromkeys(MINUS, "-") | dict.fromkeys("·∙⋅•:", ".") | dict.fromkeys(" ^"))
_PLAIN |= str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TIMES_TEN = re.compile(r"[×x.]10(?=-)")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


class Number(NamedTuple):
    value: float
    start: int
    end: int


def printed_numbers(text: str) -> list[Number]:
    """Each number in a text, with its span: ".45", "0·45", "−0. 45", "1,200", "3 × 10−4" and "four" alike."""
    return [
        Number(value_of(match[0]) if match["digits"] else SPELLED.get(match[0].lower(), 0), *match.span())
        for match in _PRINTED.finditer(text)
        if match.lastgroup
    ]


def value_of(printed: str) -> float:
    try:
        return float(printed)
    except ValueError:
        return float(_plain(printed))


def half_unit(printed: str) -> float:
    """How far rounding can have moved a printed number: 0.005 for "1.20"."""
    digits, _, exponent = _plain(printed).lower().partition("e")
    return 0.5 * 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))


def _plain(printed: str) -> str:
    text = _TIMES_TEN.sub("e", printed.translate(_PLAIN))
    return text.replace(",", "" if _THOUSANDS.match(text) else ".")
