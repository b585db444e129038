"""A page's lines into blocks of one style, in reading order."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from .headings import abstract_label, known_kind
from .lines import Line

_OPEN_BLOCKS = 12
_DEEPEST_CUT = 12
_WIDE_GAP = 16


@dataclass(slots=True)
class Block:
    lines: list[Line]
    left: float
    right: float
    order: int

    @property
    def top(self) -> float:
        return self.lines[0].base - 0.7 * self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].base


def line_pitches(pages: list[list[Line]]) -> dict[float, float]:
    """For each size of type, the usual distance from one line to the next: manuscripts are double spaced."""
    steps: defaultdict[float, Counter[int]] = defaultdict(Counter)
    for lines in pages:
        for line, below in pairwise(lines):
            if line.size == below.size and below.text[0].islower() and 0.8 < (below.base - line.base) / line.size < 3:
                steps[line.size][round(below.base - line.base)] += 1
    return {
        size: max(step for step, count in counts.items() if 4 * count >= max(counts.values()))
        for size, counts in steps.items()
    }


def read_blocks(lines: list[Line], pitches: dict[float, float]) -> list[Block]:
    """Upright text first. A few lines that run another way are a stamp or the axes of a figure, and are dropped."""
    turns: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        turns[line.turn].append(line)
    groups = sorted(turns.values(), key=lambda group: -sum(len(line.text) for line in group))
    kept = [group for rank, group in enumerate(groups) if not rank or sum(len(line.text) > 30 for line in group) > 3]
    return [block for group in kept for block in _with_side_headings(_gather(group, pitches))]


def _with_side_headings(blocks: list[Block]) -> list[Block]:
    """In order. A heading in the margin is read before the text beside it, not as part of a column of headings."""
    beside: dict[int, Block] = {}
    for block in blocks:
        words = " ".join(line.text for line in block.lines[:4])
        if len(words) < 40 and (known_kind(words) or ((label := abstract_label(words)) and label[0].end == len(words))):
            level = [other for other in blocks if abs(other.lines[0].base - block.lines[0].base) < 3]
            text = min((other for other in level if other.left > block.right), key=lambda b: b.left, default=None)
            if text and text.left - block.left < 130 and text.right - text.left > 130:
                beside[text.order] = block
    ordered = _in_order([block for block in blocks if not any(block is heading for heading in beside.values())])
    return [each for block in ordered for each in (beside.get(block.order), block) if each]


def _gather(lines: list[Line], pitches: dict[float, float]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        reach = max(1.75 * line.size, pitches.get(line.size, 0) + 0.2 * line.size)
        for block in reversed(blocks[-_OPEN_BLOCKS:]):
            last = block.lines[-1]
            if not (
                line.left < last.right + line.size and last.left < line.right and -1 < line.base - last.base <= reach
            ):
                continue
            if abs(line.size - last.size) < 0.06 * line.size and (line.fonts & last.fonts or _runs_on(last, line)):
                block.lines.append(line)
                block.left, block.right = min(block.left, line.left), max(block.right, line.right)
            else:
                blocks.append(Block([line], line.left, line.right, len(blocks)))
            break
        else:
            blocks.append(Block([line], line.left, line.right, len(blocks)))
    return blocks


def _runs_on(last: Line, line: Line) -> bool:
    """A whole line in italics, in the middle of a paragraph."""
    return line.text[0].islower() and last.right > line.right - 2 * line.size


def _in_order(blocks: list[Block], depth: int = 0) -> list[Block]:
    """Column by column where a gutter runs the whole way down, and otherwise band by band."""
    if len(blocks) < 2 or depth > _DEEPEST_CUT:
        return sorted(blocks, key=lambda block: block.order)
    parts = _columns(blocks)
    if len(parts) == 1:
        parts = _bands(blocks)
    if len(parts) == 1:
        return sorted(blocks, key=lambda block: block.order)
    return [block for part in parts for block in _in_order(part, depth + 1)]


def _split(blocks: list[Block], extent: Callable[[Block], tuple[float, float]]) -> list[list[Block]]:
    parts: list[list[Block]] = []
    reached = float("-inf")
    for block in sorted(blocks, key=extent):
        start, end = extent(block)
        if start > reached:
            parts.append([])
        parts[-1].append(block)
        reached = max(reached, end)
    return parts


def _columns(blocks: list[Block]) -> list[list[Block]]:
    return _split(blocks, lambda block: (block.left, block.right))


def _bands(blocks: list[Block]) -> list[list[Block]]:
    """Gaps that happen to line up across two columns do not end them, so bands that share a gutter stay together."""
    strips = _split(blocks, lambda block: (block.top, block.bottom))
    gaps = [min(b.top for b in lower) - max(b.bottom for b in upper) for upper, lower in pairwise(strips)]
    bands: list[list[Block]] = []
    outline: list[Block] = []
    for index, strip in enumerate(strips):
        columns = _columns(outline + strip)
        shared = max(len(outline), len(_columns(strip)))
        joins = bool(outline) and len(columns) > 1 and shared > 1
        if joins and gaps[index - 1] > _WIDE_GAP:
            # After a wide gap, a heading goes with what is under it, and so do an abstract and a list of references.
            heads = index < len(gaps) and gaps[index] < _WIDE_GAP and len(strip) == len(strip[0].lines) == 1
            heads = heads and len(_columns(outline + strips[index + 1])) == 1
            joins = len(columns) <= shared and not heads and not _starts_afresh(strip)
        if joins:
            bands[-1] += strip
        else:
            bands.append(strip)
            columns = _columns(strip)
        outline = [Block([], column[0].left, max(block.right for block in column), 0) for column in columns]
    return bands


def _starts_afresh(strip: list[Block]) -> bool:
    first = min(strip, key=lambda block: block.left).lines[0].text
    return first.startswith(("[1] ", "1. ")) or known_kind(first) in ("abstract", "references")
