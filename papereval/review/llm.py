"""Five independent reviews from a language model, on our own prompt."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from ..core.results import Method, fingerprint
from ..llm import InvalidReply, Model, Request
from ..papers.paper import NOT_MAIN_TEXT, Paper
from .calibration import HIGHEST_RATING, LOWEST_RATING, Verdict
from .form import ENSEMBLE, Grade, Reading, Review, majority

# Ours. The source pins the effort without saying where.
EFFORT = "high"
TEMPERATURE = 1.0
ATTEMPTS = 3

Text = Annotated[str, Field(min_length=1)]


class Form(BaseModel):
    """A referee's report."""

    summary: Text
    strengths: list[Text]
    weaknesses: list[Text]
    questions: list[Text]
    limitations: list[Text]
    ethical_concerns: bool
    originality: Grade
    quality: Grade
    clarity: Grade
    significance: Grade
    soundness: Grade
    presentation: Grade
    contribution: Grade
    overall: int = Field(ge=LOWEST_RATING, le=HIGHEST_RATING)
    confidence: int = Field(ge=1, le=5)
    decision: Verdict


class ModelJudge:
    def __init__(self, model: Model, files: Sequence[tuple[str, str]] = ()) -> None:
        self._model, self._files = model, tuple(files)

    @property
    def method(self) -> Method:
        pinned = fingerprint(_prompt(), list(Form.model_fields), TEMPERATURE)[:6]
        return Method(backend=self._model.backend, model=self._model.name, version=f"{EFFORT}-{pinned}")

    def calls_needed(self, paper: Paper) -> int:
        return self._model.calls_needed(self._requests(paper))

    def read(self, paper: Paper) -> Reading:
        try:
            forms = self._model.ask_all(self._requests(paper))
        except InvalidReply as error:
            raise InvalidReply(f"One of its five reviews was invalid {ATTEMPTS} times over. {error}") from None
        reviews = [Review(**form.model_dump()) for form in forms]
        blind = self._model.reads_pdf and not paper.pdf
        warnings = ["The judge saw only text, without figures. Give the PDF to compare like with like."] * blind
        return Reading(reviews, decision=majority(reviews), warnings=warnings)

    def _requests(self, paper: Paper) -> list[Request[Form]]:
        text = _main_text(paper)
        return [
            Request(
                instructions=_prompt(),
                material=text,
                schema=Form,
                pdf=paper.pdf,
                files=self._files,
                sample=sample,
                temperature=TEMPERATURE,
                effort=EFFORT,
                attempts=ATTEMPTS,
            )
            for sample in range(ENSEMBLE)
        ]


@cache
def _prompt() -> str:
    return Path(__file__).with_name("prompt.md").read_text(encoding="utf-8")


def _main_text(paper: Paper) -> str:
    """With its headings, which stand between the sections; without authors, references or back matter."""
    starts = [0, *(section.end for section in paper.sections)]
    pairs = zip(starts, paper.sections, strict=False)
    return "".join(paper.text[start : section.end] for start, section in pairs if section.kind not in NOT_MAIN_TEXT)
