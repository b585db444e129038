import numpy as np
import pytest

from papereval.plots.review import calibration_chart, chart_svg
from papereval.review.series import Series
from tests.support.reviews import scored


def dots(figure):
    return np.array(sorted(tuple(place) for dots in figure.axes[0].collections for place in dots.get_offsets()))


@pytest.mark.parametrize(("raw", "guides", "last_mean"), [(False, [5.81, 5.04], 4.72), (True, [4.02, 3.49], 3.27)])
def test_the_published_chart(raw, guides, last_mean):
    figure = calibration_chart(Series.published(), raw=raw)
    *lines, mean = figure.axes[0].lines
    assert list(dots(figure)[:, 0]) == list(range(1, 55))
    assert (dots(figure)[:, 1] >= guides[0]).sum() == 2
    assert [round(line.get_ydata()[0], 2) for line in lines] == guides
    assert round(mean.get_ydata()[-1], 2) == last_mean
    assert figure.axes[0].get_ylabel().endswith("*") != raw


def test_dated_papers_stand_on_a_calendar_and_titles_stay_text():
    series = Series()
    for title, day in (("<b>$x$</b>", "2026-06-08"), ("B", "2026-06-18"), ("C", "2026-06-18")):
        series.add(scored(title, 4), date=day)
    first, second, third = dots(calibration_chart(series))[:, 0]
    assert first + 9.5 < second < third < first + 10.5
    assert "<title>&lt;b&gt;$x$&lt;/b&gt;" in chart_svg(series)
