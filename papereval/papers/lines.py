"""Runs into lines, without the line numbers in the margin or the heads and feet that repeat from page to page."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .headings import abstract_label
from .pdfium import Box
from .runs import Run, page_box, upright_box
from .typography import RAISE, letters, line_numbers, tidy

_RAISED = re.compile(r"[-–−,\d ]+")
_CITED = re.compile(r"[^\W\d]{4}$")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–| ]*(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–| ]*", re.IGNORECASE)
_RULE = re.compile(r"[-._–—=· ]{6,}|")
_ACCENTS = frozenset("´`¨ˆ˜ˇ¸˚")
_MARGIN = 0.13


@dataclass(slots=True)
class Line:
    """Measured as seen with the text upright, with `base` growing downward."""

    text: str
    page: int
    turn: int
    left: float
    right: float
    base: float
    size: float
    font: str = ""
    """The font of most of its characters."""
    fonts: frozenset[str] = frozenset({""})
    cells: int = 1
    """How many parts wide gaps divide it into."""
    first: int = 0
    last: int = -1
    """PDFium's indices of its characters; none when it was read by OCR."""
    number: int = 0
    """Its number in the margin."""

    @property
    def box(self) -> Box:
        return page_box(self.turn, self.left, self.base - 0.85 * self.size, self.right, self.base + 0.25 * self.size)


def read_lines(runs: list[Run], page: int, number_edges: set[int]) -> list[Line]:
    """`number_edges` gathers where line numbers stand, for later pages that have too few to show it."""
    numbers = _margin_numbers(runs, number_edges)
    dropped = {run.first for run in numbers}
    pieces = _reunited(_pieces([run for run in runs if run.first not in dropped]))
    lines = [line for row in _rows(pieces) if not _RULE.fullmatch((line := _line(row, page)).text)]
    beside = {round(run.base / 4) + near: int(run.text) for run in numbers for near in (-1, 0, 1)}
    for line in lines if numbers else ():
        line.number = beside.get(round(line.base / 4), 0)
    for index, (number, rest) in line_numbers([line.text for line in lines]).items():
        lines[index].number, lines[index].text = number, rest
    return [line for line in lines if line.text]


def _margin_numbers(runs: list[Run], edges: set[int]) -> list[Run]:
    if sum(run.text.isdecimal() for run in runs) < (1 if edges else 4):
        return []
    figures = _pieces([run for run in runs if run.text.isdecimal()], gap=0.3)
    words = [run for run in runs if not run.text.isdecimal()]
    if not words:
        return runs if edges else []
    left = sorted(run.left for run in words)
    right = sorted(run.right for run in words)
    spare = min(len(words) // 12, 6)  # a stamp or a wide table may reach into the margin
    found = []
    for side in (
        [piece for piece in figures if piece[-1].right < left[spare] or round(piece[-1].right / 4) in edges],
        [piece for piece in figures if piece[0].left > right[-1 - spare]],
    ):
        side = [piece for piece in side if sum(len(run.text) for run in piece) <= 5]
        values = [int("".join(run.text for run in piece)) for piece in sorted(side, key=lambda piece: piece[0].base)]
        steps = Counter(b - a for a, b in pairwise(values))
        if steps[1] >= max(8, 0.7 * len(values)) or steps[5] >= max(3, 0.6 * len(values)):
            edges.add(Counter(round(piece[-1].right / 4) for piece in side).most_common(1)[0][0])
        else:
            side = [piece for piece in side if round(piece[-1].right / 4) in edges and piece[-1].right < left[spare]]
        for piece in side:
            number = "".join(run.text for run in piece)
            for run in piece:
                run.text = number
            found += piece
    return found


def _pieces(runs: list[Run], gap: float = 0.9) -> list[list[Run]]:
    """Runs that follow one another on a line, with no gap wider than so many times their size."""
    pieces = [runs[:1]] if runs else []
    for before, run in pairwise(runs):
        size = run.size if run.size > before.size else before.size
        level = abs(run.base - before.base) < 0.7 * size and run.turn == before.turn
        if level and run.left - before.right < gap * size and (run.left > before.left - size or run.text in _ACCENTS):
            pieces[-1].append(run)
        else:
            pieces.append([run])
    return pieces


def _reunited(pieces: list[list[Run]]) -> list[list[Run]]:
    """Some typesetters draw accents and signs, or the rest of the line after one, out of turn."""
    levels: defaultdict[tuple[int, int], list[list[Run]]] = defaultdict(list)
    for piece in pieces:
        anchor = piece[len(piece) > 1 and len(piece[0].text) < 3]  # a first letter may be raised or an accent
        levels[anchor.turn, round(anchor.base)].append(piece)
    for level in (level for level in levels.values() if len(level) > 1):
        host, *others = sorted(level, key=lambda piece: piece[0].left)
        for piece in others:
            size = min(piece[0].size, host[-1].size)
            overlap = min(host[-1].right, piece[-1].right) - piece[0].left
            if -0.6 * size < overlap < 2 * size:
                host += piece
                host.sort(key=lambda run: run.left)
                piece.clear()
            else:
                host = piece
    return [piece for piece in pieces if piece]


def _rows(pieces: list[list[Run]]) -> list[list[Run]]:
    """Pieces of one table row are joined; pieces from two columns of text are not."""
    starts = Counter(round(piece[0].left) for piece in pieces if piece[-1].right - piece[0].left > 14 * piece[0].size)
    rows = pieces[:1]
    for before, piece in pairwise(pieces):
        end, start = before[-1], piece[0]
        joined = start.left > end.left and abs(start.base - end.base) < 0.7 * start.size and start.turn == end.turn
        if joined and sum(starts[round(piece[0].left) - shift] for shift in range(-1, 2)) >= 3:
            opening = "".join(run.text for run in rows[-1])
            joined = len(opening) < 6 or bool(len(opening) < 25 and abstract_label(opening + ":"))
        elif joined:
            joined = not (piece[-1].right - piece[0].left > 14 * piece[0].size < before[-1].right - before[0].left)
        if joined:
            rows[-1] += piece
        else:
            rows.append(piece)
    return rows


def _line(runs: list[Run], page: int) -> Line:
    first, last = runs[0], runs[-1]
    if len(runs) == 1:
        main, size, text, right, cells, fonts = first, first.size, first.text, first.right, 1, [first.font]
    else:
        main, size = _main_run(runs)
        text, right, cells = _spell(runs, main.base, size)
        fonts = [main.font, *(run.font for run in runs if len(run.text) > 2)]
    place = first.turn, first.left, right, main.base, round(size, 1)
    return Line(
        tidy(text), page, *place, main.font, frozenset(fonts), cells, first.first, last.first + len(last.text) - 1
    )


def _main_run(runs: list[Run]) -> tuple[Run, float]:
    """A run in the type of most of the line, and the line's size."""
    weights: dict[tuple[str, float], int] = {}
    main, most = runs[0], 0
    for run in runs:
        style = run.font, run.size
        weights[style] = weight = weights.get(style, 0) + len(run.text)
        if weight > most:
            main, most = run, weight
    size = main.size
    larger = [run for run in runs if size < run.size < 1.7 * size] if len(weights) > 1 else []
    if larger and larger[0].base - main.base > 0.2 * size:  # a short line that is mostly citations
        return larger[0], larger[0].size
    return main, larger[0].size if larger and main.text.isupper() else size  # small capitals


def _spell(runs: list[Run], base: float, size: float) -> tuple[str, float, int]:
    """The text, its right edge and its number of cells. Raised digits become superscripts."""
    text, cells, raised, reached = "", 1, False, runs[0].left
    for run in runs:
        gap, words = run.left - reached, run.text
        if gap < -size and words in _ACCENTS:  # drawn late, far from its letter
            continue
        if run.right > reached:
            reached = run.right
        spaced = gap > 0.2 * size or (run.spaced and gap > 0.03 * size)
        cells += gap > 1.5 * size
        after_raised, raised = raised, base - run.base > 0.2 * size > 0.22 * run.size
        if raised and _RAISED.fullmatch(words):
            # A citation that touched its word would be part of it for every word pattern.
            spaced = spaced and text[-1:] != "," if after_raised else spaced or bool(_CITED.search(text[-4:]))
            words = words.replace(", ", ",").translate(RAISE)
        text += " " + words if spaced else words
    return text, reached, cells


def even_out(lines: list[Line], spread: float) -> None:
    """OCR only guesses at fonts and sizes, so forget the fonts and all but clear differences of size."""
    usual = round(median([line.size for line in lines if len(line.text) > 30] or [10]), 1)
    for line in lines:
        line.font, line.fonts = "", frozenset({""})
        if usual / spread < line.size < usual * spread:
            line.size = usual
    for line, below in pairwise(lines):
        if usual not in (line.size, below.size) and line.size / spread < below.size < line.size * spread:
            below.size = line.size


def without_furniture(pages: list[list[Line]], frames: list[Box]) -> list[list[Line]]:
    """Drop page numbers, running heads and feet, and stamps along the edges."""
    outer = [_in_margins(lines, frame) for lines, frame in zip(pages, frames, strict=True)]
    keys = {id(line): (letters(line.text), round(line.size)) for lines in outer for line in lines}
    places = defaultdict(list)
    for line in (line for lines in outer for line in lines):
        places[keys[id(line)]].append(line)
    enough = 2 if len(pages) < 8 else 3
    repeated = set()
    for (words, _), lines in places.items():
        heights = defaultdict(set)
        for line in lines:
            for near in (-1, 0, 1):
                heights[round(line.base / 3) + near].add(line.page)
        repeated |= {id(line) for line in lines if words and len(heights[round(line.base / 3)]) >= enough}
    kept = [_without(lines, margin, repeated) for lines, margin in zip(pages, outer, strict=True)]
    return kept if 2 * sum(map(len, kept)) > sum(map(len, pages)) else pages


def _in_margins(lines: list[Line], frame: Box) -> list[Line]:
    """Lines near the top or the bottom, and what may be the page number of a page with deep margins."""
    limits = []
    for _, top, _, bottom in (upright_box(turn, frame) for turn in range(4)):
        limits.append((top + _MARGIN * (bottom - top), bottom - _MARGIN * (bottom - top)))
    bases = [line.base for line in lines]
    ends = min(bases, default=0), max(bases, default=0)
    return [line for line in lines if not limits[line.turn][0] < line.base < limits[line.turn][1] or line.base in ends]


def _without(lines: list[Line], margin: list[Line], repeated: set[int]) -> list[Line]:
    rest = [line for line in lines if id(line) not in repeated]
    dropped = set()
    for line in (line for line in margin if id(line) in repeated or _PAGE_NUMBER.fullmatch(line.text)):
        others = [other.base - line.base for other in rest if other.turn == line.turn and other is not line]
        outermost = min(others, default=0) > -1 or max(others, default=0) < 1
        if id(line) in repeated:
            if outermost or line.turn or not any(1 < abs(distance) < 1.5 * line.size for distance in others):
                dropped.add(id(line))
        elif outermost:
            dropped.add(id(line))
    return [line for line in lines if id(line) not in dropped]
