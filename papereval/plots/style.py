"""The look of every plot, and its way into a page as SVG that follows the light or dark theme."""

import io
import json
import re
import threading
import warnings

import matplotlib
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colour-blind-safe palette.
BLUE, GREEN, AMBER, RED = "#0072b2", "#009e73", "#e69f00", "#d55e00"
# These four are swapped for the theme's own in SVG.
INK, MUTED, LINE, PAPER = "#000000", "#5f6673", "#d9dce2", "#ffffff"
_THEMED = {INK: "currentColor", MUTED: "var(--pe-muted)", LINE: "var(--pe-line)", PAPER: "var(--pe-paper)"}

_DRAWING = threading.Lock()  # matplotlib's settings and font cache are shared between threads
_THEMED_PAINT = re.compile(rf"(?:(?<=fill: )|(?<=stroke: ))(?:{'|'.join(_THEMED)})(?=[^<>]*>)")
_LINK = re.compile(r'<a xlink:href="pe:([0-9a-f]+)"[^>]*>')


def new_figure(width: float = 9.0, height: float = 3.0) -> tuple[Figure, Axes]:
    """A figure that pyplot does not know about, so it is safe in threads and never shows by itself."""
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(LINE)
    axes.tick_params(color=LINE, labelcolor=MUTED, labelsize=9)
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set(color=MUTED, fontsize=9.5)
    return figure, axes


def plain(text: str, limit: int = 200) -> str:
    """A user's text for a label: on one line, shortened, and with dollar signs that do not start a formula."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if len(line) > limit:
        line = line[: limit - 1].rstrip() + "…"
    return line.replace("$", r"\$")


def link(tooltip: str, action: str = "", value: str = "") -> str:
    """For an artist's `url`: a tooltip, and the action that a click sends to the widget showing the plot."""
    return "pe:" + json.dumps([tooltip, action, value]).encode().hex()


def to_svg(figure: Figure, description: str) -> Markup:
    """The description is what a screen reader says."""
    buffer = io.StringIO()
    with _DRAWING, matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        figure.savefig(buffer, format="svg", transparent=True)
    # What comes before the figure is metadata, and a style rule that would reach the whole page.
    drawing = buffer.getvalue().partition("</defs>")[2]
    drawing = _LINK.sub(_anchor, _THEMED_PAINT.sub(lambda paint: _THEMED[paint[0]], drawing))
    width, height = figure.get_size_inches() * 72
    return Markup(
        f'<svg class="plot" role="img" aria-label="{escape(description)}" viewBox="0 0 {width:g} {height:g}"'
        f' style="max-width: {width * 1.6:.0f}px">{drawing}'
    )


def _anchor(match: re.Match[str]) -> str:
    tooltip, action, value = (escape(part) for part in json.loads(bytes.fromhex(match[1])))
    click = f' data-action="{action}" data-value="{value}"' if action else ""
    return f"<a{click}><title>{tooltip}</title>"
