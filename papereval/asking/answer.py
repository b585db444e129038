"""A language model's short answer. Each of its statements stands or falls with a quote from the paper."""

import re
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from ..core.numbers import count_of
from ..llm import Model, Request, TooLong
from ..papers.locate import locate
from ..papers.paper import Paper, Quote
from .index import PASSAGE_LENGTH, Index, Scores

DONT_KNOW = "I don't know."
MOST_STATEMENTS = 3
LEAST_QUOTE_WORDS = 3
"""A word or two can be found in any paper, and so support nothing."""

_NUMBER = re.compile(r"\d*\.?\d+")


class Statement(BaseModel):
    quote: str
    says: str


class Statements(BaseModel):
    statements: list[Statement]


class Answer(NamedTuple):
    text: str
    quotes: list[Quote]
    warnings: list[str]


def answer(model: Model, index: Index, question: str, scores: Scores) -> Answer:
    instructions = Path(__file__).with_name("prompt.md").read_text(encoding="utf-8") + question
    material, warnings = _material(index, scores, model.room(instructions))
    request = Request(instructions=instructions, material=material, schema=Statements, attempts=2)
    statements = model.ask(request).statements[:MOST_STATEMENTS]
    supported = [(item.says.strip(), quote) for item in statements if (quote := _support(index.paper, item))]
    if dropped := len(statements) - len(supported):
        warnings.append(f"Left out {count_of(dropped, 'statement')} by the model that no quote in the paper supports.")
    quotes = list(dict.fromkeys(quote for _, quote in supported))
    text = " ".join(f"{says} [{quotes.index(quote) + 1}]" for says, quote in supported)
    return Answer(text or DONT_KNOW, quotes, warnings)


def _material(index: Index, scores: Scores, room: int) -> tuple[str, list[str]]:
    """The whole paper if it fits, else its likeliest passages in reading order."""
    text = index.paper.text
    whole = "\n\n".join(f"{s.heading}\n{text[s.start : s.end]}" for s in index.paper.sections if s.kind != "references")
    if len(whole) <= room:
        return whole, []
    if room < PASSAGE_LENGTH:
        raise TooLong("The model's context leaves no room for the paper. Choose a model with a longer context.")
    chosen = []
    for passage in index.passages(scores + 1e-9):  # so that passages without a match fill what room is left
        start, end = index.span(passage.first, passage.last)
        if (room := room - (end - start + 2)) < 0:
            break
        chosen.append((start, end))
    warning = f"The paper is too long for the model, which read the {count_of(len(chosen), 'likeliest passage')}."
    return "\n\n".join(text[start:end] for start, end in sorted(chosen)), [warning]


def _support(paper: Paper, statement: Statement) -> Quote | None:
    quote = locate(paper, statement.quote)
    if quote is None or not statement.says.strip() or len(quote.text.split()) < LEAST_QUOTE_WORDS:
        return None
    return quote if _numbers(statement.says) <= _numbers(quote.text) else None


def _numbers(text: str) -> set[float]:
    return {float(number) for number in _NUMBER.findall(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text).replace("·", "."))}
