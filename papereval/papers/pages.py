"""A quote on its page."""

from .paper import Paper, Quote


def page_image(paper: Paper, quote: Quote, *, crop: bool = False) -> bytes | None:
    return None
