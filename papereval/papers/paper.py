"""A paper as text, with the sections and pages that any offset falls in."""

import hashlib
from bisect import bisect_right
from typing import Literal

from pydantic import Field

from ..core.results import Frozen

READER_VERSION = "1"
"""Stored results are keyed by this. Raise it when the same file would give other text or sections."""

Scope = Literal["paper", "abstract"]
SectionKind = Literal[
    "title", "front", "abstract", "introduction", "methods", "results", "discussion", "body", "references", "back"
]
"""`front` is authors and addresses, `body` any other main text, `back` funding, appendices and the like."""

NOT_MAIN_TEXT = frozenset({"front", "references", "back"})


class Section(Frozen):
    """A stretch of `Paper.text`. A subsection has its own heading and its parent's kind."""

    heading: str
    kind: SectionKind
    start: int
    end: int


class Quote(Frozen):
    """The paper's own words: `text == paper.text[start:end]`."""

    text: str
    start: int
    end: int
    page: int | None
    """Counted from 1; None for text that has no pages."""
    section: str


class Paper(Frozen):
    """A paper in reading order: words joined by single spaces, and a line break only between paragraphs."""

    id: str
    """The SHA-256 of the file, or of the text."""
    name: str = ""
    """The file name or link that it came from."""
    title: str
    text: str = Field(repr=False)
    sections: tuple[Section, ...] = Field(repr=False)
    """In order, without overlaps."""
    page_starts: tuple[int, ...] = Field(default=(), repr=False)
    warnings: tuple[str, ...] = ()
    pdf: bytes | None = Field(default=None, repr=False, exclude=True)

    @classmethod
    def from_text(cls, text: str, title: str = "") -> "Paper":
        """Text without section headings is taken as an abstract."""
        whole = f"{title}\n{text}" if title else text
        start = len(whole) - len(text)
        sections = [Section(heading="Title", kind="title", start=0, end=len(title))] if title else []
        sections.append(Section(heading="Abstract", kind="abstract", start=start, end=len(whole)))
        return cls(id=hashlib.sha256(whole.encode()).hexdigest(), title=title, text=whole, sections=tuple(sections))

    @property
    def abstract(self) -> str:
        return "\n".join(self.text[s.start : s.end].strip() for s in self.sections if s.kind == "abstract")

    def sections_in(self, scope: Scope) -> list[Section]:
        if scope == "abstract":
            return [s for s in self.sections if s.kind in ("title", "abstract")]
        return [s for s in self.sections if s.kind not in NOT_MAIN_TEXT]

    def section_at(self, offset: int) -> Section | None:
        index = bisect_right(self.sections, offset, key=lambda section: section.start)
        return self.sections[index - 1] if index else None

    def quote(self, start: int, end: int) -> Quote:
        section = self.section_at(start)
        return Quote(
            text=self.text[start:end],
            start=start,
            end=end,
            page=bisect_right(self.page_starts, start) or None,
            section=section.heading if section else "",
        )
