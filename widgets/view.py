"""The piece that the workbenches are made of: HTML from a template, with its clicks and forms sent back here."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets
from markupsafe import Markup

from papereval.core import html
from papereval.errors import PaperEvalError, explain

FOLDER = Path(__file__).parent


def static(name: str) -> str:
    return (FOLDER / "static" / name).read_text(encoding="utf-8")


def render(template: str, /, **values: object) -> Markup:
    """Fill a template, named from widgets/ or from the package's top."""
    return html.render(template, FOLDER, **values)


class Action(NamedTuple):
    value: str
    """The element's data-value, or a control's value."""
    fields: dict[str, str]
    """The named controls of the form around it, or else of the whole view."""


class View(anywidget.AnyWidget):
    """Shows markup. An element with data-action="x" calls the handler named x; data-key="k" gives it a key."""

    _esm = static("view.js")
    _css = html.stylesheet() + static("widgets.css")
    html = traitlets.Unicode().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, **handlers: Callable[[Action], object]) -> None:
        super().__init__()
        self._handlers = handlers
        self.on_msg(self._on_message)

    def __repr__(self) -> str:
        return _unsaved(self)

    def show(self, markup: Markup | None) -> None:
        self.html = str(Markup.escape(markup or ""))

    def act(self, action: str, value: str = "", /, **fields: str) -> None:
        """Do what a click in the browser does. A failure shows above the view."""
        self.error = ""
        try:
            self._handlers[action](Action(value, fields))
        except Exception as error:
            self.error = explain("That step", error)
            self.reveal()
            if not isinstance(error, PaperEvalError):
                raise

    def download(self, name: str, data: bytes) -> None:
        self.send({"download": name}, [data])

    def reveal(self, selector: str = ":not(*)") -> None:
        """Scroll to the view, or to an element in it."""
        self.send({"reveal": selector})

    def reset_forms(self) -> None:
        self.send({"reset": True})

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self.act(message["action"], message["value"], **message["fields"])


class Workbench(ipywidgets.VBox):
    """A column of views with papereval's look."""

    def __init__(self, children: Sequence[ipywidgets.Widget] = ()) -> None:
        super().__init__(children)
        self.add_class("pe").add_class("pe-workbench")

    def __repr__(self) -> str:
        return _unsaved(self)


def _unsaved(widget: object) -> str:
    """The default repr spells out all the HTML, which would be saved into the notebook."""
    return f"<{type(widget).__name__}: run this cell in JupyterLab to see it>"


def tabs(pages: Mapping[str, Sequence[ipywidgets.Widget]], on_open: Callable[[str], object]) -> ipywidgets.Tab:
    """`on_open` gets the tab's title: the moment to re-read the project, which another kernel may have changed."""
    widget = ipywidgets.Tab([ipywidgets.VBox(list(page)) for page in pages.values()], titles=list(pages))
    widget.observe(lambda change: on_open(widget.titles[change["new"]]), "selected_index")
    return widget
