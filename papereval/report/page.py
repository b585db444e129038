"""An executed notebook as one HTML page: its prose and outputs, with no code, scripts or network needs.

nbconvert's templates link to scripts on a CDN and double a report's time, so the few output types are handled here.
"""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..core.html import render, stylesheet

EDITOR_TAG = "not-in-report"
"""On a cell that speaks to whoever runs the notebook."""


def to_page(notebook: dict[str, Any]) -> str:
    parts = [part for cell in notebook["cells"] for part in _parts(cell)]
    heading = next(filter(None, (re.search(r"<h1>(.*?)</h1>", part) for part in parts)), None)
    title = Markup(heading[1]).striptags() if heading else "papereval report"
    return str(render("report/templates/page.html", title=title, style=Markup(stylesheet()), parts=parts))


def _parts(cell: dict[str, Any]) -> Iterator[Markup]:
    if EDITOR_TAG in cell["metadata"].get("tags", ()):
        return
    if cell["cell_type"] == "markdown":
        yield _markdown("".join(cell["source"]))
    for output in cell.get("outputs", ()):
        data = output.get("data", {"text/plain": output["text"]} if output.get("name") == "stdout" else {})
        if "text/html" in data:
            yield Markup("".join(data["text/html"]).removeprefix(f"<style>{stylesheet()}</style>"))
        elif "image/png" in data:
            yield Markup('<img alt="Plot" src="data:image/png;base64,{}">').format("".join(data["image/png"]))
        elif "text/markdown" in data:
            yield _markdown("".join(data["text/markdown"]))
        elif "text/plain" in data:
            yield Markup("<pre>{}</pre>").format("".join(data["text/plain"]))


def _markdown(text: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(text))
