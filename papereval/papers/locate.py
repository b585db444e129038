"""Finding a quote in a paper, forgiving only typography."""

import re

from .paper import Paper, Quote


def locate(paper: Paper, text: str) -> Quote | None:
    match = text.split() and re.search(r"\s+".join(map(re.escape, text.split())), paper.text)
    return paper.quote(*match.span()) if match else None
