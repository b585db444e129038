"""The kind of section that each heading opens, and the stretch of text under it."""

from collections.abc import Iterator

from .abstract import is_notice
from .headings import known_kind, likely_kind, names_appendix, numbering
from .paper import NOT_MAIN_TEXT, Section, SectionKind
from .paragraph import Paragraph
from .typography import ends_sentence, is_prose

MAIN = ("introduction", "methods", "results", "discussion")
_UNHEADED = {"title": "Title", "front": "Front matter", "abstract": "Abstract", "references": "References"}


class _Kinds:
    """Follows the headings down a paper, and tells the kind of section that each one opens."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self.current: SectionKind = "front"
        self._seen: set[SectionKind] = set()
        self._parent: Paragraph | None = None
        self._ended = False
        self._last_main = _last_main_heading(paragraphs)

    def open(self, heading: Paragraph, index: int) -> None:
        self.current = self._kind(heading, index)
        self._seen.add(self.current)

    def end_main_text(self) -> None:
        self.current, self._ended = "references", True

    def _kind(self, heading: Paragraph, index: int) -> SectionKind:
        known, numbered = known_kind(heading.text), bool(numbering(heading.text).depth)
        if index > self._last_main and (known == "references" or names_appendix(heading.text)):
            self._ended = True
            return "references" if known == "references" else "back"
        if self._ended:  # some journals print the methods after the references
            late_methods = known == "methods" and "methods" not in self._seen and self.current != "back"
            return "methods" if late_methods or (self.current == "methods" and known != "back") else "back"
        if known in NOT_MAIN_TEXT:  # "Ethics statement" may be one of the methods
            ends = self.current != "front" and index > self._last_main and not self._is_under(heading)
            return "back" if ends else self.current
        if not known and not numbered and (self.current == "back" or (self.current == "front" and not heading.depth)):
            return self.current
        return self._main_kind(heading, known)

    def _main_kind(self, heading: Paragraph, known: SectionKind | None) -> SectionKind:
        likely = likely_kind(heading.text)
        if self.current not in NOT_MAIN_TEXT and (self._is_under(heading) or self._is_minor(heading, known, likely)):
            return known if known in MAIN and self.current == "body" else self.current
        if known != "body" or not self._parent or numbering(heading.text).depth:
            self._parent = heading
        return "discussion" if known == "abstract" else likely or "body"

    def _is_under(self, heading: Paragraph) -> bool:
        """Whether its number or its Markdown level makes it a subsection."""
        if depth := numbering(heading.text).depth:
            return depth > 1
        return bool(self._parent and 0 < self._parent.depth < heading.depth)

    def _is_minor(self, heading: Paragraph, known: SectionKind | None, likely: SectionKind | None) -> bool:
        """Whether its type and its words make it a subsection."""
        parent = self._parent
        if not parent or numbering(heading.text).depth or known not in (None, "body"):
            return False
        if not heading.same_type(parent) or heading.text.isupper() != parent.text.isupper():
            return True
        unranked = not heading.depth and not likely and self.current in MAIN[1:]
        return unranked or bool(numbering(parent.text).depth)


def _last_main_heading(paragraphs: list[Paragraph]) -> int:
    """Back matter comes after this. An appendix has headings like "Results" too, but does not go on counting."""
    last, top, appended = -1, 0, False
    for index, each in enumerate(paragraphs):
        heading = each.text if each.heading and not each.role else ""
        if last >= 0 and "references" in (each.role, known_kind(heading)):
            break
        number = numbering(heading)
        appended |= last >= 0 and names_appendix(heading)
        main = likely_kind(heading) in MAIN and (known_kind(heading) or number.depth == 1) if heading else False
        if main and (not appended or number.top > top > 0):
            last = index
        top = top if appended else number.top or top
    return last


def _labels(paragraphs: list[Paragraph]) -> Iterator[tuple[str, SectionKind]]:
    """The heading and the kind of each paragraph's section."""
    kinds = _Kinds(paragraphs)
    abstract = max((index for index, each in enumerate(paragraphs) if each.role == "abstract"), default=-1)
    name = ""
    for index, paragraph in enumerate(paragraphs):
        if paragraph.role == "references":
            kinds.end_main_text()
            name = ""
        elif paragraph.heading and not paragraph.role:
            name = paragraph.text.rstrip(":.—– ")
            kinds.open(paragraph, index)
        if kinds.current == "front" and not paragraph.role and index > abstract:
            # Many papers start without a heading, or under one of their own making.
            own = paragraph.heading and not known_kind(name) and index + 1 < len(paragraphs)
            if _is_main_text(paragraphs[index + own]):
                kinds.current, name = "introduction", name if own else ""
        kind = paragraph.role or kinds.current
        paragraph.heading &= kind != "front"
        yield _UNHEADED[kind] if kind in ("title", "front", "abstract") else name or _UNHEADED.get(kind, "Text"), kind


def sections_of(paragraphs: list[Paragraph]) -> list[Section]:
    spans: list[tuple[tuple[str, SectionKind], int, int]] = []
    start = 0
    for paragraph, label in zip(paragraphs, _labels(paragraphs), strict=True):
        end = start + len(paragraph.text)
        if paragraph.heading:
            spans.append((label, end, end))
        elif spans and spans[-1][0] == label:
            spans[-1] = (label, spans[-1][1] if spans[-1][1] < spans[-1][2] else start, end)
        else:
            spans.append((label, start, end))
        start = end + 1
    return [Section(heading=heading, kind=kind, start=start, end=end) for (heading, kind), start, end in spans]


def _is_main_text(paragraph: Paragraph) -> bool:
    text = paragraph.text
    long_enough = is_prose(text, 25) or (paragraph.plain and is_prose(text, 5) and ends_sentence(text))
    return long_enough and not paragraph.aside and not is_notice(text[:60])
