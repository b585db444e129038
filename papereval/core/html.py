"""HTML from the templates beside the code. Every value is escaped, so a paper's text stays text."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

from .numbers import count_of, shown

if TYPE_CHECKING:
    import jinja2

PACKAGE = Path(__file__).parent.parent


@cache
def stylesheet() -> str:
    return (PACKAGE / "core/style.css").read_text(encoding="utf-8")


@cache
def _templates(folder: Path) -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, PACKAGE]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(shown=shown, count_of=count_of, words=lambda name: name.replace("_", " "))
    return environment


def render(template: str, folder: Path = PACKAGE, /, **values: object) -> Markup:
    """Fill a template, named from the package's top ("hype/templates/receipts.html") or from another folder."""
    return Markup(_templates(folder).get_template(template).render(values))


def standalone(body: Markup) -> str:
    """Markup with its styles, for a cell's output. The classes keep MathJax off the dollar signs in a paper."""
    return f'<style>{stylesheet()}</style><div class="pe tex2jax_ignore mathjax_ignore">{body}</div>'
