"""A student's blind reading of a sample paper, and the small file that carries it to the tutor."""

import json
import os
from collections.abc import Iterable
from functools import cache
from typing import Literal

from pydantic import Field, ValidationError

from ..core.files import MEGABYTE, as_path, decode_text, read_file
from ..core.results import Frozen
from ..errors import PaperEvalError, UsageError, require_choice
from ..hype.labels import kind_name, number, weakest_first
from ..hype.printed import printed_numbers
from ..hype.result import Score, Weights, score_numbers
from ..hype.schema import KINDS, Claim, Finding, Role, Statistic, wording
from ..hype.score import score_hype
from ..papers.sentences import Sentence, sentences
from .samples import sample_paper
from .worked import checked_claim, checked_statistic

ROLES = {kind: role for role, kinds in KINDS.items() for kind in kinds}
MOST_MARKS = 200


class Mark(Frozen):
    sentence: str
    kind: str
    intensity: int | None = None
    value: float | None = None

    @property
    def role(self) -> Role:
        return ROLES[self.kind]

    @property
    def subject(self) -> tuple[Role, str, float | None]:
        """What was picked out, whatever was then made of it."""
        return self.role, self.sentence, self.value

    def __str__(self) -> str:
        detail = f", intensity {self.intensity}" if self.intensity else ""
        return kind_name(self.kind) + detail + ("" if self.value is None else f" {number(self.value)}")


class Sheet(Frozen):
    format: Literal["papereval marks 1"] = "papereval marks 1"
    paper: str
    student: str = Field(default="", max_length=200)
    marks: tuple[Mark, ...] = Field(default=(), max_length=MOST_MARKS)
    handed_in: bool = False
    blind: bool = True
    """False once the student has seen the machine's reading and marked again."""

    @property
    def score(self) -> Score:
        return score_marks(self.marks)

    def with_marks(self, marks: Iterable[Mark]) -> "Sheet":
        """Each is checked against the paper. A later mark of one kind on one thing replaces an earlier one."""
        checked = (_checked(mark, self.paper) for mark in marks)
        kept = {(mark.subject, mark.kind if mark.role == "claim" else ""): mark for mark in checked}
        if len(kept) > MOST_MARKS:
            raise UsageError(f"A sheet holds at most {MOST_MARKS} marks. Remove some.")
        return self.model_copy(update={"marks": tuple(kept.values())})


def score_marks(marks: Iterable[Mark]) -> Score:
    listed = list(marks)
    claims = [(mark.kind, mark.intensity) for mark in listed if mark.intensity]
    statistics = [(mark.kind, mark.value) for mark in listed if mark.value is not None]
    return score_numbers(claims, statistics, any(mark.role == "justification" for mark in listed), Weights())


@cache
def sentences_in(paper: str) -> list[Sentence]:
    return sentences(sample_paper(paper))


@cache
def machine_sheet(paper: str) -> Sheet:
    """The offline reader's findings, in the form of a student's."""
    result = score_hype(sample_paper(paper))
    # Statistics without a band matter only where no other has one.
    statistics = weakest_first(result) or [statistic for statistic in result.statistics if statistic.counted][:1]
    findings: list[Finding] = [*result.claims, *statistics, *result.justifications]
    marks = [
        Mark(
            sentence=next(s.text for s in sentences_in(paper) if s.end > finding.quote.start),
            kind=finding.kind,
            intensity=finding.intensity if isinstance(finding, Claim) else None,
            value=finding.value if isinstance(finding, Statistic) else None,
        )
        for finding in findings
    ]
    return Sheet(paper=paper, student="The machine", marks=tuple(marks))


def values_in(sentence: str) -> list[float]:
    return list(dict.fromkeys(found.value for found in printed_numbers(sentence)))


def read_sheet(path: str | os.PathLike[str]) -> Sheet:
    name, again = as_path(path).name, "Ask for it to be saved again from the lesson."
    text = decode_text(read_file(path, MEGABYTE), name)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise PaperEvalError(f"{name} is damaged, or is not a file of marks: it is not JSON. {again}") from None
    if not isinstance(fields, dict) or fields.get("format") != Sheet.model_fields["format"].default:
        raise PaperEvalError(f"{name} is not a file of marks that this version of papereval reads. {again}")
    try:
        sheet = Sheet.model_validate(fields)
        sentences_in(sheet.paper)
        return sheet.with_marks(sheet.marks)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
    except UsageError as error:
        cause = str(error)
    raise PaperEvalError(f"{name} is damaged. {cause:.300} {again}")


@cache
def _by_wording(paper: str) -> dict[str, str]:
    return {wording(sentence.text): sentence.text for sentence in sentences_in(paper)}


def _checked(mark: Mark, paper: str) -> Mark:
    require_choice(mark.kind, ROLES, "kind")
    if not (sentence := _by_wording(paper).get(wording(mark.sentence))):
        raise UsageError(f"The paper has no sentence “{mark.sentence:.60}”.")
    if mark.role == "claim":
        return Mark(sentence=sentence, kind=mark.kind, intensity=checked_claim((mark.kind, mark.intensity))[1])
    if mark.role == "justification":
        return Mark(sentence=sentence, kind=mark.kind)
    if checked_statistic((mark.kind, mark.value))[1] not in values_in(sentence):
        raise UsageError(f"The value {mark.value} is not in its sentence.")
    return Mark(sentence=sentence, kind=mark.kind, value=mark.value)
