"""Paragraphs into a Paper: which are headings, and what kind of section each one opens."""

import re
from collections.abc import Iterator
from typing import Any

from .abstract import is_notice, mark_abstract
from .headings import known_kind, likely_kind, numbering, run_in_heading
from .paper import Paper, Section, SectionKind
from .paragraph import Paragraph
from .typography import ends_sentence, is_cut_short, is_prose

NO_ABSTRACT = "No abstract was found, so a score of the abstract covers the title alone."

_MAIN = ("introduction", "methods", "results", "discussion")
_UNHEADED = {"title": "Title", "front": "Front matter", "abstract": "Abstract", "references": "References"}
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_FIRST_REFERENCE = re.compile(r"(?:\[1\]|1\.?|\(1\)) ?(?:[A-Z]\.|[A-Z][^ ]{1,30} [A-Z]{1,3}[., ])")
_LONGEST_ABSTRACT = 4000


def assemble(paragraphs: list[Paragraph], *, warnings: tuple[str, ...] = (), **fields: Any) -> Paper:
    """The paragraphs' texts become the lines of `Paper.text`. The list gains the headings that are split off."""
    if _has_sections(paragraphs):
        mark_abstract(paragraphs)
        _mark_front_matter(paragraphs)
        _mark_headings(paragraphs)
    else:
        for paragraph in paragraphs:
            paragraph.role = paragraph.role or "abstract"
    sections = _sections(paragraphs)
    if paragraphs and not any(section.kind == "abstract" for section in sections):
        warnings += (NO_ABSTRACT,)
    return Paper(
        title=next((paragraph.text for paragraph in paragraphs if paragraph.role == "title"), ""),
        text="\n".join(paragraph.text for paragraph in paragraphs),
        sections=tuple(sections),
        warnings=warnings,
        **fields,
    )


def _has_sections(paragraphs: list[Paragraph]) -> bool:
    rest = [paragraph for paragraph in paragraphs if not paragraph.role]
    if rest and rest[0].lines and sum(len(paragraph.text) for paragraph in rest) > _LONGEST_ABSTRACT:
        return True
    return sum(each.marked and bool(numbering(each.text).depth) for each in rest) > 1 or any(
        each.depth or known_kind(each.text) or ((run_in := run_in_heading(each.text)) and run_in[1] == "abstract")
        for each in rest
    )


def _mark_front_matter(paragraphs: list[Paragraph]) -> None:
    """What comes before the title, and the small print on the pages of the title and the abstract."""
    title = next((index for index, each in enumerate(paragraphs) if each.role == "title"), 0)
    pages = {each.page for each in paragraphs if each.role and each.lines}
    begun = False
    for index, paragraph in enumerate(paragraphs):
        if paragraph.role or (paragraph.page not in pages and index >= title):
            continue
        begun |= known_kind(paragraph.text) in _MAIN
        # Some journals set the methods in small print, so under a heading only notices are taken out.
        small = paragraph.aside and not paragraph.marked and not known_kind(paragraph.text)
        stray = small and not begun and paragraphs[-1].page > paragraph.page and not is_prose(paragraph.text, 60)
        if index < title or stray or (not paragraph.plain and is_notice(paragraph.text, 400 if small else 60)):
            paragraph.role = "front"


def _mark_headings(paragraphs: list[Paragraph]) -> None:
    """Mark the headings, and split off those of back matter and references that share a line with their text."""
    total = sum(len(each.text) for each in paragraphs)
    marked, read, top = [], 0, 0
    for index, paragraph in enumerate(paragraphs):
        marked.append(paragraph)
        read += len(paragraph.text)
        if paragraph.role:
            continue
        text, following = paragraph.text, paragraphs[index + 1 : index + 9]
        kind, number = known_kind(text), numbering(text)
        if kind == "references":
            paragraph.heading = _are_references(following) or (read > 0.5 * total and text[-1] not in "eE")
        elif kind:
            paragraph.heading = not paragraph.lines or _leads_text(
                paragraph, following, known=kind != "body" or bool(number.depth)
            )
        elif paragraph.depth:
            paragraph.heading = True
        elif paragraph.marked and _reads_like_heading(number.words):
            in_turn = number.depth > 0 and (not number.top or top <= number.top <= top + 2)
            paragraph.heading = (in_turn or not number.depth) and _leads_text(paragraph, following, known=in_turn)
        elif read > 0.4 * total and (run_in := run_in_heading(text)) and run_in[1] in ("back", "references"):
            label = text[: run_in[0].end].rstrip()
            set_off = not label[-1].isalpha() or label.isupper() or not paragraph.plain
            if set_off and run_in[0].key.lower() not in ("notes", "abbreviations"):  # those two stand under tables
                rest = paragraph.split(run_in[0].end)
                paragraph.heading = run_in[1] == "back" or _are_references([rest, *following])
                marked.append(rest)
        elif read > 0.5 * total and _FIRST_REFERENCE.match(text) and _are_references([paragraph, *following]):
            paragraph.role = "references"
        if paragraph.heading and number.top:
            top = number.top
    paragraphs[:] = marked


def _reads_like_heading(words: str) -> bool:
    spelled = sum(map(str.isalpha, words))
    sentence = words.endswith(".") and words.count(" ") > 6
    capital = words[:1].isupper() or words[1:2].isupper()
    return capital and spelled >= max(4, 0.45 * len(words)) and not sentence and not is_cut_short(words)


def _leads_text(heading: Paragraph, following: list[Paragraph], *, known: bool) -> bool:
    """The labels in a figure or a table are set like headings too, but no running text comes after them."""
    if known and heading.marked and not heading.aside:
        return True
    for each in following[: 3 if known else 2]:
        if is_prose(each.text, 6 if known else 10) or (known and known_kind(heading.text) in ("back", "front")):
            return known or ((not each.aside or each.size == heading.size) and not each.text[0].islower())
        if not (each.marked or known):
            break
    return known and not heading.aside and bool(following)


def _are_references(paragraphs: list[Paragraph]) -> bool:
    sample = " ".join(each.text[:800] for each in paragraphs)[:800]
    return len(_YEAR.findall(sample)) >= 2 and sample.count(".") + sample.count(",") > len(sample) / 35


class _Kinds:
    """Follows the headings down a paper, and tells the kind of section that each one opens."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self.current: SectionKind = "front"
        self._seen: set[SectionKind] = set()
        self._parent: Paragraph | None = None
        self._ended = False
        self._last_main = -1
        for index, each in enumerate(paragraphs):
            kind = likely_kind(each.text) if each.heading and not each.role else None
            if (kind == "references" or each.role == "references" or _is_appendix(each)) and self._last_main >= 0:
                break
            if kind in _MAIN and (known_kind(each.text) or numbering(each.text).depth == 1):
                self._last_main = index

    def open(self, heading: Paragraph, index: int) -> None:
        self.current = self._kind(heading, index)
        self._seen.add(self.current)

    def end_main_text(self) -> None:
        self.current, self._ended = "references", True

    def _kind(self, heading: Paragraph, index: int) -> SectionKind:
        known, likely = known_kind(heading.text), likely_kind(heading.text)
        if index > self._last_main and (known == "references" or _is_appendix(heading)):
            self._ended = True
            return likely or "back"
        if self._ended:  # some journals print the methods after the references
            if known == "methods" and "methods" not in self._seen and self.current != "back":
                return "methods"
            return "methods" if self.current == "methods" and known != "back" else "back"
        if known in ("back", "front", "references"):
            if self.current == "front":
                return "front"
            return "back" if index > self._last_main and not self._is_under(heading, styled=False) else self.current
        if self.current == "front" and not known and not numbering(heading.text).depth and not heading.depth:
            return "front"
        if self.current == "back" and not known and not numbering(heading.text).depth:
            return "back"
        if self._is_under(
            heading, styled=not known or (known == "body" and not self._parent_alike(heading))
        ) and self.current not in ("front", "back"):
            return known if known in _MAIN and self.current == "body" else self.current
        if known != "body" or not self._parent or numbering(heading.text).depth:
            self._parent = heading
        return "discussion" if known == "abstract" else likely or "body"

    def _is_under(self, heading: Paragraph, *, styled: bool) -> bool:
        """Whether it heads a subsection, by its number, its Markdown level or, if `styled`, its type."""
        parent = self._parent
        if depth := numbering(heading.text).depth:
            return depth > 1
        if not parent or (heading.depth and parent.depth and heading.depth > parent.depth):
            return bool(parent)
        unranked = bool(numbering(parent.text).depth) or not (heading.lines or heading.depth)
        return styled and (unranked or not self._parent_alike(heading) or self.current in ("methods", "results"))

    def _parent_alike(self, heading: Paragraph) -> bool:
        parent = self._parent
        return bool(parent and heading.same_type(parent) and heading.text.isupper() == parent.text.isupper())


def _is_appendix(paragraph: Paragraph) -> bool:
    return paragraph.heading and "appendi" in paragraph.text[:24].lower() and likely_kind(paragraph.text) == "back"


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


def _sections(paragraphs: list[Paragraph]) -> list[Section]:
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
