"""Paragraphs into a Paper: which are the abstract, front matter and headings."""

import re
from typing import Any

from .abstract import is_notice, mark_abstract
from .headings import known_kind, numbering, run_in_heading
from .paper import Paper
from .paragraph import Paragraph
from .sections import MAIN, sections_of
from .typography import ends_sentence, is_cut_short, is_prose

NO_ABSTRACT = "No abstract was found, so a score of the abstract covers the title alone."

_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_IN_MAIN_TEXT = ("notes", "abbreviations", "appendi")
"""These open the notes under a table, or end a sentence that a figure broke off."""
_FIRST_REFERENCE = re.compile(r"(?:- )?\[1\] ?[A-Z]|(?:1\.?|\(1\)) ?(?:[A-Z]\.|[A-Z][^ ]{1,30} [A-Z]{1,3}[., ])")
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
    sections = sections_of(paragraphs)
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
        begun |= known_kind(paragraph.text) in MAIN
        # Some journals set the methods in small print, so under a heading only notices are taken out.
        small = paragraph.aside and not paragraph.marked and not known_kind(paragraph.text)
        stray = small and not begun and paragraphs[-1].page > paragraph.page and not is_prose(paragraph.text, 60)
        if index < title or stray or (not paragraph.plain and is_notice(paragraph.text, 400 if small else 60)):
            paragraph.role = "front"


def _mark_headings(paragraphs: list[Paragraph]) -> None:
    total = sum(len(each.text) for each in paragraphs)
    marked, read, top = [], 0, 0
    for index, paragraph in enumerate(paragraphs):
        marked.append(paragraph)
        read += len(paragraph.text)
        if paragraph.role:
            continue
        following, late = paragraphs[index + 1 : index + 9], read > 0.45 * total
        if _is_heading(paragraph, following, top, late=late):
            paragraph.heading, top = True, numbering(paragraph.text).top or top
        elif late and (rest := _split_run_in(paragraph, following)):
            marked.append(rest)
        elif late and _FIRST_REFERENCE.match(paragraph.text) and _are_references([paragraph, *following]):
            paragraph.role = "references"
    paragraphs[:] = marked


def _is_heading(paragraph: Paragraph, following: list[Paragraph], top: int, *, late: bool) -> bool:
    """`top` is the number of the last numbered section."""
    kind, number = known_kind(paragraph.text), numbering(paragraph.text)
    if kind == "references":  # which is also the head of a column in many tables
        if paragraph.text.startswith("|"):
            return False
        return _are_references(following) or (late and paragraph.text[-1] not in "eE") or bool(paragraph.depth)
    if paragraph.depth or (kind and not paragraph.lines):
        return True
    if kind:
        return _leads_text(paragraph, following, known=kind != "body" or bool(number.depth))
    if not (paragraph.marked and _reads_like_heading(number.words)):
        return False
    in_turn = number.depth > 0 and (not number.top or top <= number.top <= top + 2)
    return (in_turn or not number.depth) and _leads_text(paragraph, following, known=in_turn)


def _split_run_in(paragraph: Paragraph, following: list[Paragraph]) -> Paragraph | None:
    """If back matter or the references start on the line of their heading, keep the heading and return the rest."""
    label, kind = run_in_heading(paragraph.text) or (None, None)
    if not label or kind not in ("back", "references") or label.key.lower().startswith(_IN_MAIN_TEXT):
        return None
    words = paragraph.text[: label.end].rstrip()
    set_off = not words[-1].isalpha() or words.isupper() or not paragraph.plain
    if not set_off or (kind == "references" and not _are_references([paragraph, *following])):
        return None
    paragraph.heading = True
    return paragraph.split(label.end)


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
            small_print = each.size == heading.size and ends_sentence(each.text)
            return known or ((not each.aside or small_print) and not each.text[0].islower())
        if not (each.marked or known):
            break
    return known and not heading.aside and bool(following)


def _are_references(paragraphs: list[Paragraph]) -> bool:
    sample = " ".join(each.text[:800] for each in paragraphs)[:800]
    return len(_YEAR.findall(sample)) >= 2 and sample.count(".") + sample.count(",") > len(sample) / 35
