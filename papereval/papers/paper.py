"""A paper as text, with the sections and pages that any offset falls in."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Literal

from pydantic import Field

from ..core.results import Frozen
from ..errors import PaperEvalError, UsageError

READER_VERSION = "1"
"""Stored results are keyed by this. Raise it when the same file would give other text or sections."""

OCR_SPACE = "ocr"
"""Where a store keeps the text of scanned pages, under keys that start with the paper's id."""

LONGEST_TEXT = 10_000_000

Progress = Callable[[int, int], None]
Scope = Literal["paper", "abstract"]
SectionKind = Literal[
    "title", "front", "abstract", "introduction", "methods", "results", "discussion", "body", "references", "back"
]
"""`front` is authors and addresses, `body` any other main text, `back` funding, appendices and the like."""

NOT_MAIN_TEXT = frozenset({"front", "references", "back"})


class Section(Frozen):
    """The stretch of `Paper.text` under a heading. A subsection has its own heading and its parent's kind."""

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
    page_count: int = 0
    """0 for text that has no pages."""
    page_starts: tuple[int, ...] = Field(default=(), repr=False)
    """The offsets at which the page changes."""
    page_numbers: tuple[int, ...] = Field(default=(), repr=False)
    """The page at each of those offsets, if not 1, 2, 3...: a footnote follows the paragraph that it interrupted."""
    warnings: tuple[str, ...] = ()
    pdf: bytes | None = Field(default=None, repr=False, exclude=True)
    places: bytes = Field(default=b"", repr=False, exclude=True)
    """Where each line stands in the PDF."""

    @classmethod
    def from_text(cls, text: str, title: str = "") -> "Paper":
        """Plain text or Markdown. Text without section headings is taken as an abstract."""
        from .outline import assemble
        from .plain import read_paragraphs

        if not (isinstance(text, str) and isinstance(title, str)):
            raise UsageError("Paper.from_text takes the text and the title as strings. For a file, use read_paper.")
        whole = f"{title}\n{text}" if title else text
        if len(whole) > LONGEST_TEXT:
            raise PaperEvalError(
                f"The text is over the limit of {LONGEST_TEXT:,} characters. Give one paper at a time."
            )
        return assemble(read_paragraphs(text, title), id=hashlib.sha256(whole.encode(errors="replace")).hexdigest())

    @property
    def abstract(self) -> str:
        return "\n".join(self.text[s.start : s.end].strip() for s in self.sections if s.kind == "abstract").strip()

    def sections_in(self, scope: Scope) -> list[Section]:
        if scope == "abstract":
            return [s for s in self.sections if s.kind in ("title", "abstract")]
        return [s for s in self.sections if s.kind not in NOT_MAIN_TEXT]

    def section_at(self, offset: int) -> Section | None:
        """A heading belongs to the section that it opens."""
        index = bisect_left(self.sections, offset, key=lambda section: section.end)
        return self.sections[min(index, len(self.sections) - 1)] if self.sections else None

    def quote(self, start: int, end: int) -> Quote:
        section, turn = self.section_at(start), bisect_right(self.page_starts, start)
        return Quote(
            text=self.text[start:end],
            start=start,
            end=end,
            page=self.page_numbers[turn - 1] if self.page_numbers and turn else turn or None,
            section=section.heading if section else "",
        )

    def _repr_html_(self) -> str:
        from ..core.html import render, standalone
        from ..core.numbers import count_of

        counts = {"page": self.page_count, "word": len(self.text.split()), "section": len(self.sections)}
        facts = [self.name] * bool(self.name) + [count_of(count, what) for what, count in counts.items() if count]
        return standalone(render("papers/templates/paper.html", paper=self, facts=facts))
