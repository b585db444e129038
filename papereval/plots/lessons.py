"""The plots of the playgrounds and of a class's blind scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..course.marks import Sheet
from ..hype.result import Score
from .hype import COLOURS, draw_bands, draw_plane
from .style import BLUE, INK, MUTED, PAPER, link, new_figure

Zones = Sequence[tuple[str, str]]
"""The name and colour of each stretch between two edges."""


def on_the_plane(score: Score, published: Score) -> Figure:
    """A ring shows where the paper would be under the published weights."""
    figure, axes = new_figure(4.6, 3.1)
    draw_plane(axes)
    if published != score:
        axes.plot(published.evidence, published.hype, "o", markersize=11, fillstyle="none", color=MUTED)
    axes.plot(min(score.evidence, 13), score.hype, "o", markersize=11, color=COLOURS[score.verdict], mec=INK)
    return figure


def parts_on_zones(parts: Mapping[str, float], edges: Sequence[float], zones: Zones, label: str) -> Figure:
    """A sum as a staircase: each part starts where the one before it ended."""
    figure, axes = new_figure(5.6, 1.1 + 0.24 * len(parts))
    _draw_zones(axes, edges, zones, label)
    total = 0.0
    for row, part in enumerate(parts.values()):
        axes.barh(row, part, left=total, height=0.62, color=BLUE)
        total += part
    axes.axvline(min(total, edges[-1]), color=INK, linewidth=1.6, clip_on=False)
    axes.set_yticks(range(len(parts)), list(parts))
    axes.set_ylim(len(parts) - 0.4, -0.6)
    return figure


def dots_on_zones(
    dots: Sequence[tuple[float, str, str]],
    edges: Sequence[float],
    zones: Zones,
    label: str,
    *,
    step: float,
    marked: float | None = None,
) -> Figure:
    """Dots, each a place, a colour and a tooltip. Those within one step pile up."""
    figure, axes = new_figure(5.6, 2.9)
    _draw_zones(axes, edges, zones, label)
    places, colours, tooltips = zip(*dots, strict=True)
    _pile(axes, places, colours, tooltips, step)
    if marked is not None:
        axes.axvline(marked, color=INK, linewidth=1.6)
        axes.text(marked, 0.96, "\xa0Yours", transform=axes.get_xaxis_transform(), size=9, va="top")
    return figure


def chances_on_zones(chances: Mapping[float, float], edges: Sequence[float], zones: Zones, label: str) -> Figure:
    figure, axes = new_figure(5.6, 2.6)
    _draw_zones(axes, edges, zones, label)
    first, second, *_ = chances
    axes.bar(list(chances), list(chances.values()), width=0.7 * (second - first), color=BLUE)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.set_ylabel("Chance")
    return figure


def class_spread(sheets: Sequence[Sheet], machine: Score) -> Figure:
    figure, axes = new_figure(8, 2.5)
    scores = [sheet.score for sheet in sheets]
    draw_bands(axes, Counter(score.verdict for score in scores))
    tooltips = [f"{sheet.student}: {score}" for sheet, score in zip(sheets, scores, strict=True)]
    _pile(axes, [score.gap for score in scores], [COLOURS[score.verdict] for score in scores], tooltips, 0.5)
    axes.axvline(machine.gap, color=INK, linewidth=1, linestyle="--")
    axes.text(machine.gap, 0.96, "\xa0Machine", transform=axes.get_xaxis_transform(), size=8.5, va="top")
    return figure


def _pile(axes: Axes, places: Sequence[float], colours: Sequence[str], tooltips: Sequence[str], step: float) -> None:
    piles: Counter[float] = Counter()
    heights = []
    for place in places:
        piles[place // step] += 1
        heights.append(piles[place // step])
    tallest = max(7, *heights)
    size = max(3.0, min(10.0, 140 / tallest)) ** 2
    dots = axes.scatter(places, heights, s=size, c=colours, edgecolors=PAPER, linewidths=0.4, zorder=3)
    dots.set_urls([link(tooltip) for tooltip in tooltips])
    axes.set(ylim=(0, tallest * 1.15), yticks=())


def _draw_zones(axes: Axes, edges: Sequence[float], zones: Zones, label: str) -> None:
    for (low, high), (name, colour) in zip(pairwise(edges), zones, strict=True):
        axes.axvspan(low, max(low, high), color=colour, alpha=0.15, linewidth=0)
        if high - low > 0.008 * len(name) * (edges[-1] - edges[0]):
            axes.text((low + high) / 2, 1.02, name, transform=axes.get_xaxis_transform(), ha="center", size=8.5)
    axes.set(xlim=(edges[0], edges[-1]), xlabel=label)
    axes.spines["left"].set_visible(False)
