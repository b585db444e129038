"""One reference from a literature search."""

from typing import Any

from pydantic import Field, ValidationError, ValidationInfo, field_validator

from ..core.results import Frozen
from ..errors import UsageError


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
