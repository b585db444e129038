"""Dates as people and spreadsheets write them. One that could be read two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

_MONTHS = re.findall(r"\w+", "january february march april may june july august september october november december")
_TIME = re.compile(r"(?:t|,? (?:at )?)\d{1,2}:\d\d.{0,30}$")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d{1,12})?")
"""Days since the spreadsheets' day zero: 1982 to 2091."""
_DAY_ZERO = date(1899, 12, 30)
_REMEDY = "Write dates as 2026-06-08"


def day_order(texts: Iterable[str]) -> bool | None:
    """Whether a column puts the day before the month; None when its dates do not settle that."""
    pairs = [(int(match[1]), int(match[3])) for text in texts if (match := _YEAR_LAST.fullmatch(_bare(text)))]
    orders = {first > second for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}
    return orders.pop() if len(orders) == 1 else None


def parse_date(text: str, *, day_first: bool | None = None) -> date:
    """Raises ValueError with the cause and the remedy."""
    bare = _bare(text)
    if serial := _SERIAL.fullmatch(bare):
        return _DAY_ZERO + timedelta(days=int(serial[1]))
    if (match := _YEAR_FIRST.fullmatch(bare)) and (match[2] or len(bare) == 8):
        year, month, day = int(match[1]), int(match[3]), int(match[4])
    elif match := _YEAR_LAST.fullmatch(bare):
        year, (day, month) = _year(match[4]), _day_and_month(text, match, day_first)
    else:
        year, month, day = _with_month_name(text, bare)
    try:
        if 1900 <= year <= 2200:
            return date(year, month, day)
    except ValueError:
        pass
    raise ValueError(f"the date {text!r:.40} is not in the calendar. {_REMEDY}")


def _bare(text: str) -> str:
    return _TIME.sub("", " ".join(text[:80].lower().replace("–", "-").split())).strip("'. ")


def _year(digits: str) -> int:
    return int(digits) + (0 if len(digits) > 2 else 2000 if int(digits) < 70 else 1900)


def _day_and_month(text: str, match: re.Match[str], day_first: bool | None) -> tuple[int, int]:
    first, second = int(match[1]), int(match[3])
    if day_first is None:
        if first != second and max(first, second) <= 12 and match[2] != ".":  # only day-first countries use dots
            raise ValueError(
                f"the date {text!r:.40} is ambiguous: day first or month first? {_REMEDY}, or say which comes first"
            )
        day_first = second <= 12
    return (first, second) if day_first else (second, first)


def _with_month_name(text: str, bare: str) -> tuple[int, int, int]:
    words, numbers = re.findall(r"[a-z]{3,}", bare), re.findall(r"\d+", bare)
    months = [number for number, name in enumerate(_MONTHS, start=1) for word in words if name.startswith(word)]
    if len(months) != 1 or len(numbers) != 2 or max(map(len, numbers)) > 4:
        raise ValueError(f"{text!r:.40} is not a date with a day, a month and a year. {_REMEDY}")
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _year(year), months[0], int(day)
