"""The calibration chart: one dot a paper, oldest to newest."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..core.numbers import shown
from ..review.calibration import Calibration
from ..review.headline import Point
from ..review.progress import RECENT, rolling_mean
from ..review.series import Series
from .style import AMBER, BLUE, GREEN, INK, LINE, MUTED, PAPER, link, new_figure, to_svg


def calibration_chart(series: Series, *, raw: bool = False, chosen: str = "") -> Figure:
    """On the calibrated scale if the judge has one. `chosen` is the id of a paper to ring."""
    points, calibration = series._points(), series.calibration
    factor = calibration.factor if calibration and not raw else 1.0
    star = "*" if calibration and not raw else ""
    figure, axes = new_figure(9.6, 3.4)
    places, scores = _lay_out(axes, points), [point.raw * factor for point in points]
    guides = _draw_guides(axes, calibration, factor, star) if calibration else []
    if len(points) > 1:
        axes.plot(places, rolling_mean(scores), color=BLUE, linewidth=1.6, label=f"Mean of the last {RECENT}")
    _draw_dots(axes, points, places, scores, calibration)
    for point, place, score in zip(points, places, scores, strict=True):
        if point.id == chosen:
            axes.plot(place, score, "o", markersize=13, markerfacecolor="none", markeredgecolor=INK, clip_on=False)
    axes.set_ylim(min([*scores, *guides], default=1) - 0.5, max([*scores, *guides], default=10) + 0.5)
    axes.set_ylabel("Calibrated score*" if star else "Raw score")
    axes.grid(axis="y", color=LINE, linewidth=0.5)
    axes.set_axisbelow(True)
    if points:
        figure.legend(loc="outside upper left", ncols=4, frameon=False, fontsize=9, labelcolor=MUTED, handletextpad=0.4)
    return figure


def chart_svg(series: Series, *, raw: bool = False, chosen: str = "") -> Markup:
    description = "Each paper's score, oldest to newest. The table of papers has the same numbers."
    return to_svg(calibration_chart(series, raw=raw, chosen=chosen), description)


def _lay_out(axes: Axes, points: Sequence[Point]) -> list[float]:
    """On a calendar when every paper has a date and they differ; otherwise by order, inventing no dates."""
    days = [point.date for point in points if point.date]
    if len(days) < len(points) or len(set(days)) < 2:
        axes.xaxis.set_major_locator(ticker.MaxNLocator(nbins=7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.xaxis.set_major_formatter(lambda place, _: _order_label(round(place), points))
        axes.set(xlim=(0.3, len(points) + 0.7), xlabel="Papers, oldest to newest")
        return list(range(1, len(points) + 1))
    span = (days[-1] - days[0]).days
    axes.xaxis.set_major_locator(dates.DayLocator() if span < 8 else dates.AutoDateLocator(minticks=3, maxticks=8))  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_formatter(lambda place, _: f"{(day := dates.num2date(place)).day} {day:%b %Y}")  # type: ignore[no-untyped-call]
    # Papers of one day are spread across it, so that none hides another.
    totals, seen, places = Counter(days), Counter[object](), []
    for day in days:
        seen[day] += 1
        places.append(float(dates.date2num(day)) + 0.8 * (seen[day] / (totals[day] + 1) - 0.5))  # type: ignore[no-untyped-call]
    return places


def _order_label(number: int, points: Sequence[Point]) -> str:
    day = points[number - 1].date if 1 <= number <= len(points) else None
    return f"{number}\n{day.day} {day:%b %Y}" if day else str(number)


def _draw_guides(axes: Axes, calibration: Calibration, factor: float, star: str) -> list[float]:
    guides = [("Accept", calibration.accepted_mean * factor, GREEN)]
    if calibration.rejected_mean is not None:
        guides.append(("Publish", calibration.rejected_mean * factor, AMBER))
    heights = [height for _, height, _ in guides]
    for name, height, colour in guides:
        axes.axhline(height, color=colour, linestyle=(0, (5, 3)), linewidth=1.2)
        axes.annotate(
            f"{name} {shown(height)}{star}",
            (1, height),
            xycoords=("axes fraction", "data"),
            xytext=(5, 0),
            textcoords="offset points",
            va="bottom" if height == max(heights) else "top",  # so that close lines keep their labels apart
            fontsize=9,
            color=INK,
        )
    return heights


def _draw_dots(
    axes: Axes,
    points: Sequence[Point],
    places: Sequence[float],
    scores: Sequence[float],
    calibration: Calibration | None,
) -> None:
    size = 46 if len(points) < 80 else 18
    for look in dict.fromkeys(_look(point) for point in sorted(points, key=lambda point: -point.raw)):
        members = [at for at, point in enumerate(points) if _look(point) == look]
        label, colour, marker = look
        dots = axes.scatter(
            [places[at] for at in members],
            [scores[at] for at in members],
            s=size,
            color=colour,
            marker=marker,
            edgecolors=PAPER,
            linewidths=0.7,
            label=label,
            zorder=3,
        )
        dots.set_urls([link(_tooltip(points[at], calibration), "open", points[at].id) for at in members])


def _look(point: Point) -> tuple[str, str, str]:
    """Shape says what colour says, for print."""
    if point.verdict == "accept":
        return "Accept", GREEN, "D"
    if point.publishable:
        return "Reject, publishable", AMBER, "s"
    return "Reject" if point.verdict else "Paper", MUTED, "o"


def _tooltip(point: Point, calibration: Calibration | None) -> str:
    score = f"raw {shown(point.raw)}"
    if calibration and point.calibrated is not None:
        score = f"{shown(point.calibrated, thresholds=calibration._lines)}* ({score}), {point.verdict}"
    return f"{point.title}\n{score}"
