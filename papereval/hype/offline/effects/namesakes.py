"""Telling an effect size from something else that goes by its name: d the distance, HR the heart rate."""

import re

from ...printed import half_unit
from .scan import Finding
from .vocabulary import words

MANY_VARIABLES = 4
"""A paper that sets this many different letters to numbers uses letters as variables."""
# Any letter but those that name statistics, such as d, n, p, F and M.
_VARIABLE = re.compile(r"(?<![\w²])([aceh-jloquvw-yAC-EG-LOS-VX-Yγδεθλμνξσψω]) ?= ?[-−]?\d")
_SELDOM_STATISTICS = ("R", "g", "ρ", "dp", "rp", "rg")


def without_namesakes(found: list[Finding], text: str) -> list[Finding]:
    """`text` is the whole paper, whose habits decide what one sentence leaves open."""
    names = [(f, f.estimate.name) for f in found if f.estimate.name]
    tested = {name.text for f, name in names if f.tested and f.setting != "mathematical"}
    styles = {name.text: name.measure.style for _, name in names if name.measure}
    mathematical = "letters" in styles.values() and len(set(_VARIABLE.findall(text))) >= MANY_VARIABLES
    redefined = {
        name for name, style in styles.items() if name.isupper() and style != "names" and _is_redefined(name, text)
    }

    def is_statistic(finding: Finding) -> bool:
        name, interval = finding.estimate.name, finding.estimate.interval
        if not name or not name.measure:
            return True
        if name.measure.style == "letters":
            return _letter_is_statistic(finding, name.text, name.text in tested, mathematical)
        return (
            finding.estimate.kind == "other"
            or name.text not in redefined
            or bool(interval and interval.low.value > 0 and interval.labelled)
        )

    return list(filter(is_statistic, found))


def _letter_is_statistic(finding: Finding, letter: str, tested_elsewhere: bool, mathematical: bool) -> bool:
    estimate, sentence = finding.estimate, finding.sentence.text
    printed = estimate.number.text.lstrip("-−–")
    if printed.startswith(".") or estimate.interval:  # only statisticians drop the zero
        return True
    if mathematical and finding.setting != "statistical" and _VARIABLE.search(sentence):
        return False
    if finding.tested:
        return True
    is_round = half_unit(printed) > 0.01  # as a number that the authors chose would be
    if finding.setting or (mathematical and is_round):
        return finding.setting == "statistical" and not (mathematical and is_round)
    if mathematical or letter in _SELDOM_STATISTICS or estimate.kind == "other":
        return tested_elsewhere
    return tested_elsewhere or letter != "r" or not is_round or sentence.startswith(")", estimate.number.end)


def _is_redefined(symbol: str, text: str) -> bool:
    """As by "heart rate (HR)" or "operating room (OR)", with no second definition as an effect size."""
    meanings = [text[max(0, m.start() - 30) : m.start()].lower() for m in re.finditer(rf"[(\[]{symbol}s?[)\]]", text)]
    spelled_out = [meaning for meaning in meanings if f" {symbol[0].lower()}" in f" {meaning}"]
    return len(symbol) > 1 and bool(spelled_out) and not any(word in m for m in meanings for word in words().expansions)
