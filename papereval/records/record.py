"""One reference from a literature search, and what came of reading a file of them."""

import re
from typing import Any, Literal

from pydantic import Field, ValidationError, ValidationInfo, field_validator

from ..core.numbers import count_of
from ..core.results import Frozen
from ..errors import UsageError

_NO_ABSTRACT = re.compile(
    r"\W{0,3}(?:no abstract(?: is)?(?: available| provided)?|abstract (?:is )?(?:not |un)available|n/?a|nan|none)?\W*",
    re.IGNORECASE,
)


class Record(Frozen):
    """What a database says about a publication. A field that it leaves out is empty; `year` is then None."""

    id: str = Field(min_length=1)
    title: str = ""
    abstract: str = Field(default="", repr=False)
    authors: tuple[str, ...] = ()
    year: int | None = None
    journal: str = ""
    doi: str = ""
    volume: str = Field(default="", repr=False)
    issue: str = Field(default="", repr=False)
    pages: str = Field(default="", repr=False)
    kind: str = Field(default="", repr=False)
    """The type of publication, in the database's words: "Conference Abstract", "Erratum"."""
    keywords: tuple[str, ...] = Field(default=(), repr=False)
    pmid: str = Field(default="", repr=False)
    url: str = Field(default="", repr=False)
    accession: str = Field(default="", repr=False)
    """The number or key that the file itself gave the record. Two files may use the same one."""

    def __init__(self, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg'].lower()}" for fault in error.errors())
            raise UsageError(f"Record {fields.get('id', '')!r} cannot be made ({faults}).") from None

    @property
    def has_abstract(self) -> bool:
        """False for a placeholder too, such as Scopus's "[No abstract available]"."""
        return len(self.abstract) > 40 or not _NO_ABSTRACT.fullmatch(self.abstract)

    @field_validator("*", mode="before")
    @classmethod
    def _from_cell(cls, value: object, info: ValidationInfo) -> object:
        """Records are often made from a data frame, whose blanks are NaN and whose ids are numbers."""
        is_list = info.field_name in ("authors", "keywords")
        if value is None or (isinstance(value, float) and value != value):
            value = ""
        if isinstance(value, str):
            if is_list:
                return tuple(filter(None, map(str.strip, value.split(";"))))
            return value or None if info.field_name == "year" else value
        return str(value) if hasattr(value, "__index__") and not is_list else value


class Problem(Frozen):
    """Something in a file that was skipped, or read with doubt."""

    line: int | None
    message: str
    lost: bool = False
    """True when what stands there may be a record, and none was made of it."""

    def __str__(self) -> str:
        return f"line {self.line:,}: {self.message}" if self.line else self.message


class Verdict(Frozen):
    """A screening decision that a file carries."""

    decision: Literal["include", "maybe", "exclude"]
    reason: str = ""
    note: str = ""
    by: str = ""
    at: str = ""
    resolves: bool = False
    """Made to settle a conflict between screeners."""


class Import(Frozen):
    """Everything that was read from one file, and everything that was not."""

    name: str
    format: str
    records: tuple[Record, ...] = Field(repr=False)
    lines: tuple[int, ...] = Field(repr=False)
    """The line or row on which each record starts."""
    problems: tuple[Problem, ...] = ()
    decisions: dict[str, Verdict] = Field(default={}, repr=False)
    """By record id."""
    votes: dict[str, tuple[Verdict, ...]] = Field(default={}, repr=False)
    """By record id, in place of a decision: each person's own, where more than one decided."""

    def summary(self) -> list[str]:
        abstracts = sum(record.has_abstract for record in self.records)
        read = f"{self.name}: read {count_of(len(self.records), 'record')} as {self.format}"
        decided = f", {count:,} with a decision" if (count := len(self.decisions) + len(self.votes)) else ""
        return [f"{read}, {abstracts:,} with an abstract{decided}.", *(f"  {problem}" for problem in self.problems)]
