"""Which paragraphs are the abstract: under its heading, under the labels of a structured one, or by its place."""

import re
from itertools import pairwise

from .headings import abstract_label, known_kind, numbering, run_in_heading
from .paragraph import Paragraph
from .typography import ends_sentence, is_prose

_PAGES = 5
_PARAGRAPHS = 400
_MOST_WORDS = 700
_NOTICE = re.compile(
    r"©|\(c\) \d{4}|copyright|creative ?commons|all rights reserved|open.access article|permission to make|licen[cs]e"
    r"|@\w|e-?mail|correspond(?:ence|ing author)|\b(?:received|accepted|published)(?: online| on)?:? (?:\d|\w+ \d)"
    r"|\b(?:department|school|faculty) of|to cite this|cite this|citation:|terms (?:and|&) conditions|peer.review"
    r"|contributed equally|(?:work|research|study) was (?:\w+ )?(?:supported|funded)|conflicts? of interest"
    r"|competing interests?|\bwe thank|version of record|\bdoi(?::|\.org)|permissions",
    re.IGNORECASE,
)
_TAIL = re.compile(r"[.)] (?=©|Copyright |\(c\) \d{4}|Published by |Key ?[Ww]ords?[:.—]|KEY ?WORDS?[:.—])")
_KEYWORDS = re.compile(
    r"(?:\w+/)?k ?e ?y[ -]?w ?o ?r ?d ?s?\b|index terms|pacs\b|jel (?:cl|co|n)|msc\b|ams (?:\d+ )?subject|mathematics subject"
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
            if found := _extent(paragraphs[index + 1 : index + 80]):
                paragraph.heading, paragraph.role = True, "abstract"
                return found
        begun |= kind in ("introduction", "methods", "results")
    return []


def _under_labels(paragraphs: list[Paragraph], early: list[int]) -> list[Paragraph]:
    for index in early:
        if (label := abstract_label(paragraphs[index].text)) and not numbering(paragraphs[index].text).depth:
            found = _extent(paragraphs[index : index + 80])
            stages = [each[1] for paragraph in found if (each := abstract_label(paragraph.text))]
            inline = label[0].end < len(paragraphs[index].text)
            whole = len(stages) >= 3 and "closing" in stages
            if inline and (whole or re.search(r"\b(?:Conclusions?|CONCLUSIONS?|Interpretation)[:.] ", found[0].text)):
                return found
            # With labels on lines of their own, it is an abstract only if the paper's real sections come after it.
            later = paragraphs[index + len(found) :]
            if whole and any(known_kind(each.text) in ("methods", "results") and each not in found for each in later):
                return found
            if not inline:
                break
    return []


def _by_place(paragraphs: list[Paragraph], title: int) -> list[Paragraph]:
    """The first running text after the title, if it stands apart from the main text."""
    for index in range(title + 1, min(len(paragraphs), _PARAGRAPHS)):
        first = paragraphs[index]
        if (
            known_kind(first.text) in ("introduction", "methods", "results")
            or first.page > paragraphs[title].page + 2 > 2
        ):
            break
        if is_prose(first.text, 25 if first.lines else 8) and not is_notice(first.text):
            found = _extent(paragraphs[index : index + 80])
            after = paragraphs[index + len(found) : index + len(found) + 12]
            closed = any(_KEYWORDS.match(each.text) or _starts_paper(each) for each in after)
            if not first.plain or closed or _set_apart(first, after) or not first.lines:
                return found if closed or not first.plain or not first.lines else found[:1]
            break
    return []


def _starts_paper(paragraph: Paragraph) -> bool:
    return known_kind(paragraph.text) == "introduction" or (paragraph.marked and numbering(paragraph.text).top == 1)


def _set_apart(first: Paragraph, after: list[Paragraph]) -> bool:
    """By its width, by the space under it, or by saying what the paper does."""
    following = [each for each in after if each.plain and len(each.lines) > 2][:2]
    if not following or re.search(r"\. Here,? we ", first.text):
        return bool(following)
    gaps = [below.lines[0][1].base - above.lines[-1][1].base for above, below in pairwise([first, *following])]
    spaced = len(gaps) == 2 and gaps[0] > gaps[1] + 0.8 * first.size > 0 and following[0].page == first.page
    return spaced or abs(_width(first) - _width(following[0])) > 2.5 * first.size


def _width(paragraph: Paragraph) -> float:
    return max((line.right - line.left for _, line in paragraph.lines), default=0)


def _extent(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The abstract that starts with these paragraphs. Side notes may come between its parts."""
    found: list[Paragraph] = []
    labels: dict[str, str] = {}
    model, words, skipped = None, 0, 0
    for paragraph in paragraphs:
        text, label = paragraph.text, abstract_label(paragraph.text)
        alone = bool(label and label[0].end >= len(text))
        concluded = "closing" in labels.values()
        # A structured abstract goes on until it has concluded, whatever stands in between.
        owed = not model or (len(labels) > 1 and not concluded) or not ends_sentence(found[-1].text) and words < 25
        if label and (labels or not found or not alone) and paragraph.role is None:
            if label[0].key in labels or (
                label[1] == "opening" and "middle" in labels.values() and (alone or concluded)
            ):
                break
            if alone and ((concluded and label[1] == "middle") or (label[1] == "opening" and words > 100)):
                break
            if model and not labels and not model.same_type(paragraph):
                break
            labels[label[0].key] = label[1]
        elif paragraph.role or not _goes_on(paragraph, model, found):
            skipped += 1
            ended = known_kind(text) in ("introduction", "methods", "results") or _starts_paper(paragraph)
            if ended or not owed or skipped > 40 or (not paragraph.lines and known_kind(text)):
                break
            continue
        if found and words + text.count(" ") > _MOST_WORDS:
            break
        found.append(paragraph)
        words += text.count(" ") + 1
        model = model if model or alone else paragraph
    return found if model else []


def _goes_on(paragraph: Paragraph, model: Paragraph | None, found: list[Paragraph]) -> bool:
    text = paragraph.text
    if known_kind(text) or _KEYWORDS.match(text) or paragraph.depth or (paragraph.marked and not ends_sentence(text)):
        return False
    after_label = bool(found and (label := abstract_label(found[-1].text)) and label[0].end >= len(found[-1].text))
    if not model:
        return after_label or is_prose(text, 20) or not paragraph.lines or (is_prose(text, 4) and not is_notice(text))
    if not paragraph.lines:
        return not is_notice(text[:20]) and (ends_sentence(text) or is_prose(text))
    if not model.same_type(paragraph):
        return after_label and model.size == paragraph.size
    above, line = found[-1].lines[-1][1], paragraph.lines[0][1]
    near = line.page == above.page and 0 < line.base - above.base < 3 * line.size
    narrower = (
        len(paragraph.lines) > 2 and len(model.lines) > 2 and abs(_width(model) - _width(paragraph)) > 3 * line.size
    )
    unfinished = not ends_sentence(found[-1].text) and text[0].islower()
    return after_label or unfinished or (near and not narrower and not is_notice(text) and is_prose(text, 5))
