"""A paper's text in parts that each fit a model's context. Nothing is left out."""

from collections.abc import Iterator

from ..papers.paper import Paper, Scope
from .errors import ServiceUnavailable
from .failures import LONGER_CONTEXT

LEAST_ROOM = 500
_BREAKS = ("\n", ". ", " ")


def split(paper: Paper, scope: Scope, room: int) -> list[str]:
    """Whole sections, as many as fit in `room` characters. A longer section breaks at a paragraph or a sentence."""
    if room < LEAST_ROOM:
        raise ServiceUnavailable(f"The model's context leaves no room for the paper. {LONGER_CONTEXT}")
    parts: list[str] = []
    for section in paper.sections_in(scope):
        text = f"{section.heading}\n{paper.text[section.start : section.end]}"
        for piece in _pieces(text.strip(), room):
            if parts and len(parts[-1]) + len(piece) + 2 <= room:
                parts[-1] += f"\n\n{piece}"
            else:
                parts.append(piece)
    return parts


def _pieces(text: str, room: int) -> Iterator[str]:
    start = 0
    while len(text) - start > room:
        breaks = (text.rfind(mark, start + room // 2, start + room) for mark in _BREAKS)
        end = next((place + 1 for place in breaks if place >= 0), start + room)
        yield text[start:end].strip()
        start = end
    if rest := text[start:].strip():
        yield rest
