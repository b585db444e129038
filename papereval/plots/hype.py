"""Hype Gaps on the verdict bands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..hype.formula import VERDICT_EDGES, VERDICTS, Verdict
from ..hype.result import HypeResult, shown_gap
from .style import AMBER, BLUE, GREEN, INK, MUTED, PAPER, RED, link, new_figure, plain, to_svg

COLOURS = dict(zip(VERDICTS, (BLUE, GREEN, AMBER, RED), strict=True))
BANDS = dict(zip(VERDICTS, pairwise((-10.0, *VERDICT_EDGES, 10.0)), strict=True))
MOST_NAMED = 14
"""Past this many papers, names no longer fit and the dots are stacked."""
_HEIGHT = 3.7
_STACK_WIDTH = 0.5


def overview(results: Sequence[HypeResult]) -> Markup:
    """Both plots, side by side where there is room. A click on a dot sends "choose" with the paper's id."""
    return Markup(
        '<div class="row"><div style="flex: 7 1 480px">{}</div><div style="flex: 4 1 274px">{}</div></div>'
    ).format(
        to_svg(verdict_bands(results), "Each paper's gap on the verdict bands"),
        to_svg(hype_against_evidence(results), "Hype against evidence, over the verdict bands"),
    )


def verdict_bands(results: Sequence[HypeResult]) -> Figure:
    named = len(results) <= MOST_NAMED
    figure, axes = new_figure(7, min(_HEIGHT, 1.2 + 0.42 * len(results)) if named else _HEIGHT)
    draw_bands(axes, Counter(result.verdict for result in results))
    (_named_rows if named else _stacked_dots)(axes, sorted(results, key=lambda result: result.gap))
    return figure


def draw_bands(axes: Axes, counts: Counter[Verdict]) -> None:
    """The four bands along the x axis, each headed by its name and count."""
    for verdict, (low, high) in BANDS.items():
        axes.axvspan(low, high, color=COLOURS[verdict], alpha=0.15, linewidth=0)
        label = f"{verdict}\n{counts[verdict]}" if counts.total() > 1 else verdict
        axes.text(
            (low + high) / 2, 1.01, label, transform=axes.get_xaxis_transform(), ha="center", va="bottom", size=8.5
        )
    axes.set(xlim=(-10.4, 10.4), xticks=(-10, -5, *VERDICT_EDGES, 10), yticks=(), xlabel="Gap (hype − evidence)")
    axes.spines["left"].set_visible(False)


def _named_rows(axes: Axes, results: Sequence[HypeResult]) -> None:
    rows = range(len(results))
    axes.hlines(rows, 0, [r.gap for r in results], colors=[COLOURS[r.verdict] for r in results], linewidth=1.5)
    _dots(axes, [r.gap for r in results], list(rows), results, 60)
    for row, result in enumerate(results):
        # Names stand on the side of zero that the paper's own line leaves free.
        side = 1 if result.gap < 0 else -1
        label = plain(result.title, 38)
        label = f"{shown_gap(result.gap)} · {label}" if side > 0 else f"{label} · {shown_gap(result.gap)}"
        axes.text(side * 0.35, row, label, ha="left" if side > 0 else "right", va="center", size=8.5)
    axes.set_ylim(-0.7, len(results) - 0.3)


def _stacked_dots(axes: Axes, results: Sequence[HypeResult]) -> None:
    stacks: Counter[float] = Counter()
    across, up = [], []
    for result in results:
        # Stacks are cut at the bands' edges, so no dot stands in a band that is not its own.
        middle = (min(round(result.gap, 9), 9.99) // _STACK_WIDTH + 0.5) * _STACK_WIDTH
        stacks[middle] += 1
        across.append(middle)
        up.append(stacks[middle])
    tallest = max(8, *stacks.values())
    _dots(axes, across, up, results, max(9.0, min(11.0, 210 / tallest) ** 2))
    axes.set(ylim=(0, tallest + 1), ylabel="Papers")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))


def hype_against_evidence(results: Sequence[HypeResult]) -> Figure:
    figure, axes = new_figure(4, _HEIGHT)
    draw_plane(axes)
    places: defaultdict[tuple[float, float], list[HypeResult]] = defaultdict(list)
    for result in results:
        places[result.evidence, round(result.hype, 2)].append(result)
    groups = sorted(places.values(), key=len, reverse=True)
    firsts = [group[0] for group in groups]
    sizes = [min(400.0, (55 if len(results) <= 40 else 26) * len(group) ** 0.7) for group in groups]
    dots = _dots(axes, [r.evidence for r in firsts], [r.hype for r in firsts], firsts, sizes)
    dots.set_urls([_link(group[0], len(group) - 1) for group in groups])
    if len(groups) < len(results):
        axes.set_xlabel("Evidence (larger dots hold several papers)")
    return figure


def draw_plane(axes: Axes) -> None:
    """The four bands as diagonal stripes, with evidence across and hype up."""
    ends = (-1.0, 13.5)
    for verdict, (low, high) in BANDS.items():
        floor, ceiling = low - 20 * (low == -10), high + 20 * (high == 10)  # the outer bands fill their corners
        axes.fill_between(
            ends,
            [e + floor for e in ends],
            [e + ceiling for e in ends],
            color=COLOURS[verdict],
            alpha=0.15,
            linewidth=0,
        )
    label_places = ((10.4, 5.2), (8.4, 9.4), (4.4, 8.6), (1.1, 9.0))
    for verdict, place in zip(VERDICTS, label_places, strict=True):
        axes.text(
            *place,
            verdict,
            rotation=45,
            transform_rotates_text=True,
            rotation_mode="anchor",
            ha="center",
            va="center",
            size=8.5,
            color=MUTED,
        )
    axes.set(xlim=(-0.6, 13.1), ylim=(-0.6, 10.6), xticks=(0, 2.5, 5, 7.5, 10, 12.5), xlabel="Evidence", ylabel="Hype")
    axes.xaxis.set_major_formatter("{x:g}")


def _dots(
    axes: Axes, across: Sequence[float], up: Sequence[float], results: Sequence[HypeResult], size: float | list[float]
) -> PathCollection:
    """A corrected paper's dot has a dark ring."""
    dots = axes.scatter(
        across,
        up,
        s=size,
        c=[COLOURS[result.verdict] for result in results],
        edgecolors=[INK if result.machine else PAPER for result in results],
        linewidths=[1.2 if result.machine else 0.5 for result in results],
        zorder=3,
    )
    dots.set_urls([_link(result) for result in results])
    return dots


def _link(result: HypeResult, others: int = 0) -> str:
    notes = " (corrected)" * bool(result.machine) + f", and {others} more here" * bool(others)
    return link(f"{result.title}: {result}{notes}", "choose", result.paper_id)
