"""Which paragraphs are the abstract: under its heading, under the labels of a structured one, or by its place."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from .headings import Stage, abstract_label, known_kind, numbering, run_in_heading
from .paragraph import Paragraph
from .typography import ends_sentence, is_prose

_PAGES = 5
_PARAGRAPHS = 400
_REACH = 80
_USUAL_WORDS, _MOST_WORDS = 480, 750
_FIRST_SECTIONS = ("introduction", "methods", "results")
_CONCLUSION = re.compile(r"[.)] (?:Conclusions?(?: and \w+)?|Interpretation)[:.—] ?|[.)] CONCLUSIONS?\b")
_NOTICE = re.compile(
    r"©|\(c\) \d{4}|copyright|creative ?commons|all rights reserved|open.access article|permission to make|licen[cs]e"
    r"|@\w|e-?mail|correspond(?:ence|ing author)|\b(?:received|accepted|published)(?: online| on)?:? (?:\d|\w+ \d)"
    r"|\b(?:department|school|faculty) of|to cite this|cite this|citation:|terms (?:and|&) conditions|peer.review"
    r"|contributed equally|^edited by|^contributed by"
    r"|(?:work|research|study) was (?:\w+ )?(?:supported|funded)|conflicts? of interest"
    r"|competing interests?|\bwe thank|version of record|\bdoi(?::|\.org)|permissions",
    re.IGNORECASE,
)
_TAIL = re.compile(r"[.)] (?=©|Copyright |\(c\) \d{4}|Published by |Key ?[Ww]ords?[:.—]|KEY ?WORDS?[:.—])")
_KEYWORDS = re.compile(
    r"(?:\w+/)?k ?e ?y[ -]?w ?o ?r ?d ?s?\b|index terms|pacs\b|jel (?:cl|co|n)"
    r"|msc\b|ams (?:\d+ )?subject|mathematics subject"
    r"|ccs concepts|word count|additional key",
    re.IGNORECASE,
)


def is_notice(text: str, reach: int = 160) -> bool:
    """An address, a licence, keywords or the like."""
    return bool(_KEYWORDS.match(text) or _NOTICE.search(text, 0, reach))


def mark_abstract(paragraphs: list[Paragraph]) -> None:
    """Give the abstract's paragraphs their role. A heading that shares its line with the text is split off."""
    title = next((index for index, each in enumerate(paragraphs) if each.role == "title"), -1)
    last_page = paragraphs[max(title, 0)].page + _PAGES
    early = [index for index, each in enumerate(paragraphs[:_PARAGRAPHS]) if each.page <= last_page and not each.role]
    found = _under_heading(paragraphs, early) or _under_labels(paragraphs, early) or _by_place(paragraphs, title)
    for paragraph in found:
        paragraph.role = "abstract"
    if found and (tail := _TAIL.search(found[-1].text, max(len(found[-1].text) - 450, 0))):
        index = next(index for index, each in enumerate(paragraphs) if each is found[-1])
        paragraphs.insert(index + 1, found[-1].split(tail.end()))
        paragraphs[index + 1].role = "front"


def _under_heading(paragraphs: list[Paragraph], early: list[int]) -> list[Paragraph]:
    begun = False
    for index in early:
        paragraph = paragraphs[index]
        kind, run_in = known_kind(paragraph.text), run_in_heading(paragraph.text)
        if kind == "abstract" or (run_in and run_in[1] == "abstract"):
            if numbering(paragraph.text).depth and begun:
                continue
            if "abstract" not in paragraph.text[:24].lower().replace(" ", "") and begun:
                continue  # a summary after the introduction sums up something else
            if run_in and not kind:
                paragraphs.insert(index + 1, paragraph.split(run_in[0].end))
            if found := _extent(paragraphs, index + 1).found:
                paragraph.heading, paragraph.role = True, "abstract"
                return found
        begun |= kind in _FIRST_SECTIONS
    return []


def _under_labels(paragraphs: list[Paragraph], early: list[int]) -> list[Paragraph]:
    for index in early:
        if abstract_label(paragraphs[index].text):
            extent = _extent(paragraphs, index)
            if not _is_bare_label(paragraphs[index]):
                if extent.concluded and (len(extent.labels) > 2 or _CONCLUSION.search(paragraphs[index].text)):
                    return extent.found
                continue
            # With labels on lines of their own, it is an abstract only if the paper's real sections come after it.
            later = [each for each in paragraphs[index:] if known_kind(each.text) in ("methods", "results")]
            if (
                extent.concluded
                and len(extent.labels) > 2
                and later
                and not any(each is later[-1] for each in extent.found)
            ):
                return extent.found
            if known_kind(paragraphs[index].text):
                break
    return []


def _by_place(paragraphs: list[Paragraph], title: int) -> list[Paragraph]:
    """The first running text after the title, if it stands apart from the main text."""
    for index in range(title + 1, min(len(paragraphs), _PARAGRAPHS)):
        first = paragraphs[index]
        if known_kind(first.text) in _FIRST_SECTIONS or first.page > paragraphs[title].page + 2 > 2:
            break
        if is_prose(first.text, 25 if first.lines else 8) and not is_notice(first.text):
            found = _extent(paragraphs, index).found
            after = paragraphs[index + len(found) : index + len(found) + 12]
            closed = any(_KEYWORDS.match(each.text) or _starts_paper(each) for each in after)
            if not first.plain or closed or _set_apart(first, [first, *found][-1], after) or not first.lines:
                return found if closed or not first.plain or not first.lines else found[:1]
            break
    return []


def _starts_paper(paragraph: Paragraph) -> bool:
    return known_kind(paragraph.text) == "introduction" or (paragraph.marked and numbering(paragraph.text).top == 1)


def _set_apart(first: Paragraph, last: Paragraph, after: list[Paragraph]) -> bool:
    """By its width, by the space under it, or by saying what the paper does."""
    following = [each for each in after if each.plain and len(each.lines) > 2][:2]
    if not following or re.search(r"\. Here,? we ", first.text):
        return bool(following)
    gaps = [below.lines[0][1].base - above.lines[-1][1].base for above, below in pairwise([last, *following])]
    spaced = len(gaps) == 2 and gaps[0] > gaps[1] + 0.8 * first.size > 0 and following[0].page == first.page
    return spaced or abs(_width(first) - _width(following[0])) > 2.5 * first.size


def _width(paragraph: Paragraph) -> float:
    return max((line.right - line.left for _, line in paragraph.lines), default=0)


@dataclass
class _Extent:
    """An abstract as it grows, paragraph by paragraph."""

    found: list[Paragraph] = field(default_factory=list)
    labels: dict[str, Stage] = field(default_factory=dict)
    model: Paragraph | None = None
    """Its first running text, whose type the rest shares."""
    words: int = 0
    concluded: bool = False

    @property
    def owed(self) -> bool:
        """Whether more must follow, whatever side notes come first."""
        return not self.model or (len(self.labels) > 1 and not self.concluded) or _is_bare_label(self.found[-1])

    def add(self, paragraph: Paragraph) -> None:
        if label := abstract_label(paragraph.text):
            self.labels[label[0].key] = label[1]
        self.concluded |= "closing" in self.labels.values() or bool(_CONCLUSION.search(paragraph.text))
        self.found.append(paragraph)
        self.words += paragraph.text.count(" ") + 1
        self.model = self.model or (None if _is_bare_label(paragraph) else paragraph)

    def takes(self, paragraph: Paragraph) -> bool:
        text = paragraph.text
        if paragraph.role or (self.model and self.words + text.count(" ") > _MOST_WORDS):
            return False
        if label := abstract_label(text):
            return self._takes_part(paragraph, label[0].key, label[1])
        if (
            known_kind(text)
            or _KEYWORDS.match(text)
            or paragraph.depth
            or (paragraph.marked and not ends_sentence(text))
        ):
            return False
        if self.found and _is_bare_label(self.found[-1]):
            return not self.model or abs(self.model.size - paragraph.size) < 0.3
        if not self.model:
            return (
                is_prose(text, 20)
                or not paragraph.lines
                or (ends_sentence(text) and is_prose(text, 4) and not is_notice(text))
            )
        return self.model.same_type(paragraph) and self._runs_on(paragraph, self.model)

    def _takes_part(self, paragraph: Paragraph, key: str, stage: Stage) -> bool:
        """Whether this is its next labelled part, and not a heading of the paper or a label in a box beside it."""
        if not self.found:
            return True
        if key in self.labels or (self.concluded and stage in ("opening", "middle") and _is_bare_label(paragraph)):
            return False
        if not _is_bare_label(paragraph):
            return not self.model or (
                abs(self.model.size - paragraph.size) < 0.15 and not (self.concluded and stage == "opening")
            )
        first = self.found[0]
        in_order = stage != "opening" or set(self.labels.values()) == {"opening"}
        if not _is_bare_label(first):  # a label that is long enough to wrap may stand in the margin
            in_margin = bool(paragraph.lines) and abs(paragraph.size - first.size) < 1
            return (
                bool(self.labels) and in_order and not self.concluded and (in_margin or not known_kind(paragraph.text))
            )
        return in_order and first.same_type(paragraph) and first.depth == paragraph.depth

    def _runs_on(self, paragraph: Paragraph, model: Paragraph) -> bool:
        text, last = paragraph.text, self.found[-1]
        if self.owed or (not ends_sentence(last.text) and text[0].islower()):
            return is_prose(text, 5) or not paragraph.lines
        if self.words + text.count(" ") > _USUAL_WORDS or is_notice(text, 160 if paragraph.lines else 20):
            return False
        if not paragraph.lines:
            return ends_sentence(text) or is_prose(text)
        above, line = last.lines[-1][1], paragraph.lines[0][1]
        near = line.page == above.page and 0 < line.base - above.base < 3 * line.size
        narrower = (
            min(len(paragraph.lines), len(model.lines)) > 2 and abs(_width(model) - _width(paragraph)) > 3 * line.size
        )
        return near and not narrower and is_prose(text, 5)


def _is_bare_label(paragraph: Paragraph) -> bool:
    return bool((label := abstract_label(paragraph.text)) and label[0].end >= len(paragraph.text))


def _extent(paragraphs: list[Paragraph], start: int) -> _Extent:
    """The abstract that starts at this paragraph."""
    extent = _Extent()
    for paragraph in paragraphs[start : start + _REACH]:
        if extent.takes(paragraph):
            extent.add(paragraph)
        elif (
            not (extent.owed and paragraph.lines)
            or known_kind(paragraph.text) in _FIRST_SECTIONS
            or _starts_paper(paragraph)
        ):
            break
    while extent.found and _is_bare_label(extent.found[-1]):
        extent.found.pop()
    return extent
