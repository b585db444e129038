"""A result's receipts as HTML, for a cell's output, the workbench and reports."""

import base64
from collections.abc import Callable

from markupsafe import Markup

from ..core.html import render
from ..papers.locate import current_place
from ..papers.pages import page_image
from ..papers.paper import Paper, Quote
from . import formula, labels
from .result import HypeResult
from .schema import Finding


def receipts(
    result: HypeResult,
    *,
    beneath: Callable[[Finding], Markup | None] = lambda finding: None,
    interactive: bool = False,
    heading: bool = True,
) -> Markup:
    """`beneath` gives what to show under a quote, such as its page. Interactive quotes send "inspect" when chosen."""
    return render(
        "hype/templates/receipts.html",
        result=result,
        fragility=result.fragility(),
        labels=labels,
        formula=formula,
        numbers={id(finding): number for number, finding in enumerate(result.findings)},
        identity=id,
        beneath=beneath,
        interactive=interactive,
        heading=heading,
    )


def on_page(paper: Paper, quote: Quote, *, crop: bool) -> Markup | None:
    """The quote highlighted on its page; None for a paper that is not a PDF."""
    place = current_place(paper, quote)
    if not (image := place and page_image(paper, place, crop=crop)):
        return None
    tag = Markup('<img class="page" alt="The quote, highlighted on page {}" src="data:image/png;base64,{}">')
    return tag.format(quote.page, base64.b64encode(image).decode())
