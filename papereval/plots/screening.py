"""The index's histogram, the recall curve and the PRISMA 2020 flow diagram."""

import textwrap
from bisect import bisect_left
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..records.record import Record
from ..relevance.formula import SCALE, Tier, review_from, tier
from ..relevance.schema import Prisma, Progress
from .style import AMBER, BLUE, GREEN, INK, MUTED, RED, new_figure, plain

if TYPE_CHECKING:
    import pandas as pd

HISTOGRAM_MARGINS = (0.05, 0.02)
"""Left and right, as shares of the width. They are fixed so that a slider can line up with the axis."""

TIERS: tuple[Tier, ...] = ("excluded", "manual review", "included", "not scored")

_COLOURS = {0: RED, 1: AMBER, 2: GREEN, -1: MUTED}
_EDGES = np.arange(SCALE + 1)


class Spread:
    """A screening's table as arrays, from which the tiers at any threshold take a millisecond."""

    def __init__(self, table: "pd.DataFrame", records: Mapping[str, Record]) -> None:
        self.indices: NDArray[np.float64] = table["ri"].to_numpy()
        self.decided: NDArray[np.bool_] = table["decision"].notna().to_numpy()
        self._has_abstract = np.array([records[record_id].has_abstract for record_id in table["id"].tolist()], bool)
        self._ordered = np.sort(self.indices[~np.isnan(self.indices)])

    def ranks(self, threshold: float) -> NDArray[np.int64]:
        """Each record's place in TIERS, or -1 for a decided one, which has no tier."""
        with_abstract, without = (self._ranks(threshold, has_abstract) for has_abstract in (True, False))
        ranks = np.where(self._has_abstract, with_abstract, without)
        return np.where(self.decided, -1, np.where(np.isnan(self.indices), TIERS.index("not scored"), ranks))

    def _ranks(self, threshold: float, has_abstract: bool) -> NDArray[np.int64]:
        """Tiers rise with the index, so the formula need only be asked where each begins."""

        def rank(index: float) -> int:
            return TIERS.index(tier(float(index), threshold, has_abstract=has_abstract))

        starts = [bisect_left(self._ordered, step, key=rank) for step in (1, 2)]
        return np.searchsorted(np.append(self._ordered, np.inf)[starts], self.indices, side="right")


def histogram(spread: Spread, threshold: float) -> Figure:
    """Undecided records in their tier's colour, under the decided ones in grey."""
    figure, axes = new_figure(10.5, 2.3)
    figure.set_layout_engine("none")
    axes.set_position((HISTOGRAM_MARGINS[0], 0.11, 1 - sum(HISTOGRAM_MARGINS), 0.79))
    ranks, below = spread.ranks(threshold), np.zeros(len(_EDGES) - 1)
    for rank, colour in _COLOURS.items():
        above = below + np.histogram(spread.indices[ranks == rank], _EDGES)[0]
        axes.stairs(
            above, _EDGES, baseline=below, fill=True, color=colour, alpha=0.35 if colour == MUTED else 0.85, lw=0
        )
        below = above
    for cut_off, style in ((review_from(threshold), ":"), (threshold, "-")):
        axes.axvline(cut_off, color=INK, linewidth=1.1, linestyle=style)
    labels = [
        (threshold, f"Included from {threshold:g}"),
        (review_from(threshold), f"Review from {review_from(threshold):g}"),
    ]
    for cut_off, text in labels[: 1 if threshold < 9 else 2]:
        side = "left" if cut_off < 4 else "right" if cut_off > SCALE - 4 else "center"
        axes.text(cut_off, 1.03, text, transform=axes.get_xaxis_transform(), ha=side, fontsize=9, color=INK)
    axes.set(xlim=(0, SCALE), ylim=(0, max(1, below.max()) * 1.04), xticks=[*range(0, 70, 10), SCALE])
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    return figure


def recall_curve(progress: Progress) -> Figure:
    figure, axes = new_figure(9, 2.8)
    found = np.array([0, *progress.curve])
    steps = [0, *(np.flatnonzero(np.diff(found)) + 1), progress.screened]
    axes.fill_between(steps, found[steps], step="post", color=BLUE, alpha=0.1, linewidth=0)
    axes.step(steps, found[steps], where="post", color=BLUE, linewidth=2, label="Included or maybe")
    axes.plot(
        [0, progress.total],
        [0, progress.found],
        color=MUTED,
        linestyle="--",
        linewidth=1,
        label="The same finds in random order",
    )
    axes.plot(progress.screened, progress.found, "o", color=BLUE, clip_on=False)
    axes.set(xlim=(0, max(1, progress.total)), ylim=(0, max(1, progress.found) * 1.08))
    axes.set(xlabel="Records screened", ylabel="Found")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.legend(loc="lower right", frameon=False, fontsize=9, labelcolor=MUTED)
    return figure


# The flow diagram is laid out in inches, from the top.
_LEFT, _RIGHT, _BOX_WIDTH, _LINE_HEIGHT, _PADDING, _GAP = 0.6, 4.85, 3.7, 0.2, 0.14, 0.34
_MOST_LISTED = 8


def prisma_diagram(counts: Prisma) -> Figure:
    """The stages of Page et al. (2021) that title-and-abstract screening covers."""
    kept = {"Included": counts.included, "Maybe": counts.maybe}
    open_cases = {"Not yet screened": counts.awaiting, "Screeners in conflict": counts.conflicts}
    removed = {"Duplicate records": counts.duplicates, "Marked ineligible by automation": 0}
    identification = [(_text("Records identified", counts.sources), _text("Removed before screening", removed))]
    screening = [
        (_text("Records screened", {}, counts.screened - counts.conflicts), _text("Records excluded", counts.reasons)),
        (_text("Kept for full-text review", kept), []),
    ]
    if waiting := {name: count for name, count in open_cases.items() if count}:
        to_screen = counts.identified - counts.duplicates
        screening.insert(0, (_text("Records to screen", {}, to_screen), _text("Awaiting a decision", waiting)))
    rows = [*identification, *screening]
    heights = [max(map(len, row)) * _LINE_HEIGHT + 2 * _PADDING for row in rows]
    heights[0] = max(heights[0], 1.15)  # room for the stage's name
    tops = np.cumsum([0.05, *(height + _GAP for height in heights)])
    figure = Figure(figsize=(_RIGHT + _BOX_WIDTH + 0.05, tops[-1] - _GAP + 0.05))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, figure.get_figwidth()), ylim=(figure.get_figheight(), 0))
    axes.set_axis_off()
    for (main, aside), top, height in zip(rows, tops, heights, strict=False):
        _box(axes, _LEFT, top, height, main)
        if aside:
            _box(axes, _RIGHT, top, height, aside)
            _arrow(axes, (_LEFT + _BOX_WIDTH, top + height / 2), (_RIGHT, top + height / 2))
            _arrow(axes, (_LEFT + _BOX_WIDTH / 2, top + height), (_LEFT + _BOX_WIDTH / 2, top + height + _GAP))
    _stage(axes, "Identification", tops[0], tops[1] - _GAP)
    _stage(axes, "Screening", tops[1], tops[-1] - _GAP)
    return figure


def _text(heading: str, parts: Mapping[str, int], total: int | None = None) -> list[str]:
    listed = list(parts.items())
    if len(listed) > _MOST_LISTED:
        rest = listed[_MOST_LISTED - 1 :]
        listed[_MOST_LISTED - 1 :] = [(f"{len(rest):,} others", sum(count for _, count in rest))]
    lines = [f"{heading} (n = {sum(parts.values()) if total is None else total:,})"]
    for name, count in listed:
        lines += textwrap.wrap(f"{plain(name, 70)} (n\xa0=\xa0{count:,})", 44)
    return lines


def _box(axes: Axes, left: float, top: float, height: float, lines: list[str]) -> None:
    axes.add_patch(
        FancyBboxPatch((left, top), _BOX_WIDTH, height, "round,pad=0,rounding_size=0.06", fill=False, ec=MUTED)
    )
    first = top + (height - (len(lines) - 1) * _LINE_HEIGHT) / 2
    for at, line in enumerate(lines):
        weight = "normal" if at else "bold"
        axes.text(left + 0.18, first + at * _LINE_HEIGHT, line, va="center", fontsize=9.5, weight=weight, color=INK)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": MUTED, "shrinkA": 0, "shrinkB": 0})


def _stage(axes: Axes, name: str, top: float, bottom: float) -> None:
    shape = "round,pad=0,rounding_size=0.06"
    axes.add_patch(FancyBboxPatch((0.05, top), 0.36, bottom - top, shape, color=BLUE, alpha=0.18, linewidth=0))
    axes.text(
        0.23, (top + bottom) / 2, name, rotation=90, ha="center", va="center", fontsize=9.5, weight="bold", color=INK
    )
