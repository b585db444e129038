"""Significance tests, recognised by their shape: name (degrees of freedom) sign value, p sign value.

Publishers' fonts turn the signs and χ into other characters, so nearly anything is accepted in their places,
and whatever had to be guessed is recorded.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..printed import MINUS, POWER_OF_TEN, value_of

TestName = Literal["t", "F", "chi2", "z", "r", "Q"]
Relation = Literal["=", "<", ">"]

_SIGNS: dict[str, Relation] = {
    **dict.fromkeys("<≤⩽≦＜", "<"),
    **dict.fromkeys(">≥⩾≧＞", ">"),
    **dict.fromkeys("=＝≈", "="),
}
_USUALLY: dict[str, Relation] = {
    **dict.fromkeys(("¼", "<bc>", "5", "ϭ", "⫽", "0"), "="),
    **dict.fromkeys(("b", "o", ",", "\\", "!", "Ͻ", "⬍", "G"), "<"),
    **dict.fromkeys(("N", "4", ".", "[", "Ͼ", "⬎", "9"), ">"),
}

_GAP = r"[\s\x00-\x1f]{0,4}"
_ODD = r"[^\w\s(),;.:]|[\x00-\x08\x0b\x0c\x0e-\x1f¼ϭϽϾϪ]"
_SIGN = rf"(?:<bc>|(?:[ \n]{{0,2}}(?:{_ODD})){{1,5}}|[bNoG](?![a-z])|[5049,.:](?=\s)|5(?=\d|\.\d))"
_DECIMALS = r"(?:\s?[.·:]|[.·]\s)\d{1,12}"

_NAMES: dict[TestName, str] = {
    "chi2": r"[Δ∆]?(?:[χ𝜒𝛘XxϰΧG]\s?\^?[2²]|[Cc]hi[-\ ]?(?:squared?|sq|2|²)|χ)"
    r"|(?P<odd_chi>(?:[A-EG-Za-eg-su-z]|[^\w\s(),;.])?\s?[2²](?=\s?\())",
    "F": r"[BΔ∆]?[F𝐹](?:s|[12](?=\s?\()|\s?change|[a-z]{3,11}(?=\())?",  # B is an opening quotation mark in one font
    "t": r"(?:[t𝑡]|T(?=\s?\())(?:s|[12](?=\s?\()|Welch)?",
    "r": r"[r𝑟]s?",
    "z": r"[zZ𝑧]s?",
    "Q": r"Q\s?-?(?i:between|within|model|error|residual|total|bet|[bwmet])?",
}
_NAME = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _NAMES.items())
_DF = rf"""
    {_GAP} [(\[ð] \s? (?:d\.?f\.?\s?=?\s?)? (?P<df>[\dlI][\d.,;\sl]{{0,22}})       # (2, 28), with l for 1
        (?P<size>[Nn]\s?{_SIGN}?\s{{0,2}}\d[\d,\ ]{{0,10}})? [)\]Þ]                # N = 90)
  | [ _]? (?P<subscript>\d{{1,5}}(?:\.\d\d?)?(?:,\ ?\d{{1,6}}(?:\.\d\d?)?)?) (?=\s?[=<>¼])    # F2,28
"""
_VALUE = rf"\d{{1,3}}(?:,\d{{3}}){{1,2}}\.\d{{1,6}}|\d{{1,7}}(?:{_DECIMALS}|,\d{{1,4}}(?![.\d]))?|{_DECIMALS}"
_ASIDE = rf"""
    (?![pPtFzZ]s?\b|(?i:p[-_]?(?:val|adj|corr))) [^\s,;=<()]{{1,12}} (?:\s[^\s,;=<()]{{1,5}}){{0,2}}      # MSE
        \s?[=¼<]\s? [{MINUS}]?\d{{0,7}}[.,]?\d{{1,6}}                                                # = 6.61
  | \d\d%\sCI [ =:a-z]{{0,40}} \[[^\]]{{3,30}}\]
  | \d{{1,5}}\ d\.?f\.? | d\.?f\.?\ \d{{1,5}} | (?:one|two)-(?:tailed|sided)
"""
_P = rf"""
    (?P<adjusted>(?:adjusted|corrected|adj\.?)\ )? [pP𝑝]
    (?: s | [-\ ]?values? | [ _]?(?P<label>(?i:adj|corr|bonf|holm|tukey|fdr|fwe|gg|perm|boot)[a-z]{{0,8}}) )?
    [ \n]{{0,2}} (?P<p_sign>{_SIGN}|[,.4](?=0?\.\d))? {_GAP}
    (?P<p>\d(?:\.\d{{1,6}})?{POWER_OF_TEN} | (?:[01](?:{_DECIMALS}|,\d{{1,6}})?|{_DECIMALS})(?!\.?\d))
"""
_TEST = re.compile(
    rf"""(?<![^\W_]) (?:{_NAME}) (?:{_DF})? [ \n]{{0,2}} (?P<sign>{_SIGN})? {_GAP} (?:[{MINUS}]{_GAP})?
    (?P<value>{_VALUE}) (?P<between>(?:\s?[,;]\s{{0,2}}(?:{_ASIDE})){{0,4}})
    \s?[,;(]? {_GAP} (?:(?P<ns>n\.?\ ?s\b\.?)|{_P})""",
    re.VERBOSE,
)
_LATER_DF = re.compile(r"d\.?f\.?\s?[=¼]?\s?(\d+(?:\.\d+|,\d+)?)|(\d+) d\.?f")
_LATER_SIZE = re.compile(r"\b[Nn]\s?[=¼]\s?(\d+)(?![,.]\d)")
_COORDINATE = re.compile(r"\by\s?\W\s?\W?[\d.]+[,;]\s?$")
_DF_COUNT = {"t": 1, "F": 2, "chi2": 1, "z": 0, "r": 1, "Q": 1}


class Reported(NamedTuple):
    """A test as printed. `value` and `p` keep their digits, which say how they were rounded."""

    test: TestName
    df: tuple[float, ...]
    relation: Relation
    value: str
    p_relation: Relation
    p: str
    adjusted: bool
    guessed: bool
    start: int
    end: int


def reported_tests(text: str, start: int, end: int) -> Iterator[Reported]:
    for match in _TEST.finditer(text, start, end):
        test = next(name for name in _NAMES if match[name] is not None)
        df, df_guessed = _degrees_of_freedom(test, match)
        if len(df) != _DF_COUNT[test] or not all(df) or _is_something_else(test, match):
            continue
        relation, sign_guessed = _relation(match["sign"], "=")
        same_sign = _bare(match["p_sign"]) == _bare(match["sign"]) != ""
        p_relation, p_guessed = _relation(">" if match["ns"] else match["p_sign"], "=" if same_sign else "<")
        before_value = text[match.start("sign" if match["sign"] else "value") : match.start("value")]
        yield Reported(
            test=test,
            df=df,
            relation=relation,
            value="-" * any(dash in before_value for dash in MINUS) + "".join(match["value"].split()),
            p_relation=p_relation,
            p="".join((match["p"] or ".05").split()),
            adjusted=bool(match["adjusted"] or match["label"]),
            guessed=df_guessed or sign_guessed or p_guessed or bool(match["odd_chi"] and not match["size"]),
            start=match.start(),
            end=match.end(),
        )


def _is_something_else(test: TestName, match: re.Match[str]) -> bool:
    """Such as the z of a brain coordinate, or a word that happens to end like a test."""
    if not match["sign"] and not match["df"]:
        return True
    if test == "z":
        before = match.string[max(0, match.start() - 20) : match.start()]
        return match["value"].isdigit() or bool(_COORDINATE.search(before))
    return False


def _bare(sign: str | None) -> str:
    return (sign or "").strip(" \n" + MINUS)


def _relation(sign: str | None, otherwise: Relation) -> tuple[Relation, bool]:
    """What a sign says, and whether that is a guess."""
    bare = _bare(sign)
    if known := next((meaning for glyph, meaning in _USUALLY.items() if len(glyph) > 1 and glyph in bare), None):
        return known, True
    if printed := [_SIGNS[character] for character in bare if character in _SIGNS]:
        return min(printed, key="<>=".index), False
    return _USUALLY.get(bare[:1], otherwise), True


def _degrees_of_freedom(test: TestName, match: re.Match[str]) -> tuple[tuple[float, ...], bool]:
    """The degrees of freedom, and whether reading them took a guess."""
    printed = match["df"] or match["subscript"]
    if not printed and (later := _LATER_DF.search(match["between"])):
        printed = later[1] or later[2]
    if not printed:
        size = _LATER_SIZE.search(match["between"])
        return ((max(0.0, float(size[1]) - 2),) if size and test == "r" else ()), False
    digits = printed.replace("l", "1").replace("I", "1").strip(",; \n")
    parts = re.split(r"[,;]\s*", digits)
    if len(parts) > _DF_COUNT[test] > 0:  # some commas must mark thousands
        parts = re.split(r"[,;]\s+|;|,(?!\d{3}\b)", digits)
    try:
        df = tuple(value_of(part) for part in parts)
    except ValueError:
        return (), False
    # A lone small subscript may number the test, as t1 and t2 do, and "t(1, 38)" has one too many.
    doubtful = (test != "chi2" and match["subscript"] in ("1", "2")) or (test == "t" and len(df) == 2)
    if len(df) == 2 and test in ("t", "chi2"):
        df = df[1:] if test == "t" else df[:1]
    return df, doubtful or "l" in printed or "I" in printed
