"""What the PDF and plain-text readers both produce, before sections are known."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .paper import SectionKind

if TYPE_CHECKING:
    from .lines import Line


@dataclass(slots=True)
class Paragraph:
    text: str
    marked: bool = False
    """Whether it is set like a heading."""
    depth: int = 0
    """A Markdown heading's level."""
    size: float = 0
    font: str = ""
    page: int = 0
    lines: list[tuple[int, "Line"]] = field(default_factory=list)
    """The lines of the PDF, each with its offset in `text`."""
    aside: bool = False
    """A caption, a table, or print smaller than the main text."""
    plain: bool = True
    """Whether it is in the type of the main text."""
    role: SectionKind | None = None
    """Set for the title, the abstract and stray front matter, which do not follow from the heading above them."""
    heading: bool = False

    def same_type(self, other: "Paragraph") -> bool:
        return self.font == other.font and abs(self.size - other.size) <= 0.15

    def split(self, at: int) -> "Paragraph":
        """Keep the text before `at`, and return the rest."""
        starts = [index for index, (offset, _) in enumerate(self.lines) if offset <= at]
        lines = [(max(offset - at, 0), line) for offset, line in self.lines[starts[-1] if starts else 0 :]]
        rest = Paragraph(self.text[at:], False, 0, self.size, self.font, self.page, lines, self.aside, self.plain)
        self.text, self.lines = self.text[:at].rstrip(" "), [item for item in self.lines if item[0] < at]
        return rest
