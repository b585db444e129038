"""The language-model assessor: one call for each record, whose quotes must be found in the record."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...core.numbers import count_of
from ...core.results import Method
from ...errors import PaperEvalError
from ...llm import Model, Request
from ...papers.locate import locate
from ...papers.paper import Paper
from ...records.record import Record
from ..formula import Dimension
from ..protocol import Protocol
from ..terms import Search
from .reading import Reading, Span, Step, Steps

VERSION = "1"
Aspect = Literal["topical", "methodological", "contextual", "keywords"]
RawScore = Annotated[int, Field(ge=0, le=100)]
_DIMENSIONS: dict[Aspect, Dimension] = {"topical": "tr", "methodological": "mr", "contextual": "cr", "keywords": "ka"}


class Quoted(BaseModel):
    dimension: Aspect
    quote: str


class Form(BaseModel):
    # The reasons come first, so that a model writes its scores after them.
    evidence: list[Quoted]
    justification: str
    topical: RawScore
    methodological: RawScore
    contextual: RawScore
    keywords: RawScore


class LanguageModelAssessor:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.method = Method(backend=model.backend, model=model.name, version=VERSION)

    def read(self, search: Search, wanted: Sequence[Record], protocol: Protocol) -> Steps:
        instructions = _instructions(protocol)
        requests = [Request(instructions=instructions, material=_material(record), schema=Form) for record in wanted]
        with closing(self._model.ask_each(requests)) as replies:
            for at, reply in replies:
                if isinstance(reply, PaperEvalError):
                    reading = Reading({}, f"Not scored: {reply}")
                else:
                    reading = _reading(reply, wanted[at], protocol)
                yield Step(1, {wanted[at].id: reading})


def _instructions(protocol: Protocol) -> str:
    fields = protocol.model_dump() | {"keywords": "; ".join(protocol.keywords)}
    stated = "".join(f"\n{name.capitalize()}: {text}" for name, text in fields.items() if text)
    return Path(__file__).with_name("prompt.md").read_text(encoding="utf-8") + stated


def _material(record: Record) -> str:
    fields = {
        "Title": record.title,
        "Abstract": record.abstract if record.has_abstract else "(none)",
        "Year": record.year,
        "Publication type": record.kind,
        "Index terms": "; ".join(record.keywords),
    }
    return "\n".join(f"{name}: {text}" for name, text in fields.items() if text)


def _reading(form: Form, record: Record, protocol: Protocol) -> Reading:
    stated = (protocol.topic, protocol.methodology, protocol.context, protocol.keywords)
    scored = [pair for pair, text in zip(_DIMENSIONS.items(), stated, strict=True) if text]
    spans = [_span(quoted, record) for quoted in form.evidence]
    unverified = f" ({count_of(spans.count(None), 'quote')} not found in the record.)" if None in spans else ""
    raw = {dimension: float(getattr(form, aspect)) for aspect, dimension in scored}
    return Reading(raw, form.justification.strip() + unverified, list(filter(None, spans)))


def _span(quoted: Quoted, record: Record) -> Span | None:
    for field in ("abstract", "title"):
        bare = Paper(id=record.id, title="", text=getattr(record, field), sections=())
        if found := locate(bare, quoted.quote):
            return _DIMENSIONS[quoted.dimension], field, found.start, found.end
    return None
