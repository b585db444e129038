"""Blocks into paragraphs, rejoined where a column, a page, a caption or a footnote broke them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from statistics import median

from .blocks import Block
from .headings import LONGEST_HEADING, abstract_label, known_kind, numbering, run_in_heading
from .lines import Line
from .paper import SectionKind
from .paragraph import Paragraph
from .title import find_title
from .typography import Joiner, ends_sentence, is_cut_short, is_prose

_CAPTION = re.compile(
    r"(?i:(?:supplementary )?(?:f ?i ?g(?: ?u ?r ?e|\.)?|t ?a ?b ?l ?e|box|algorithm))"
    r" ?[SA]?[\dIVX]+(?:(?: ?[.:|–—])? [A-Z(|]|[.:]?$)"
)
_ITEM = re.compile(r"[•●▪■◦▸►] ?|\[\d{1,3}\] [A-Z]")
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|sfbx|[-.]bi?\b|[-.]s?bd|(?-i:[a-z]T?BI?$)", re.IGNORECASE)
_FIGURES = re.compile(r"[-−–(<>\[]*\d*[.,·]?\d[-−–\d.,·%)\]*]*")
_NOTE_MARKS = re.compile(r"(?: ?[*∗†‡§☆✩★⋆],?| [¹²³]){1,5}$")
_LOOK_BACK = 300


@dataclass(slots=True)
class _Draft:
    lines: list[Line]
    full: bool
    """Whether its last line reaches the edge of its block."""
    tabular: bool = False
    first: bool = False
    """Whether it opens its block."""
    role: SectionKind | None = None

    @property
    def opening(self) -> str:
        return " ".join(line.text for line in self.lines[:4])


def _main_type(blocks: list[Block]) -> tuple[str, float]:
    """The font and size of the running text. References and tables may be longer, but have few lower-case words."""
    weights: Counter[tuple[str, float]] = Counter()
    for line in (line for block in blocks for line in block.lines):
        weights[line.font, line.size] += 1 + 10 * (line.text.count(" the ") + line.text.count(" we "))
    return weights.most_common(1)[0][0]


def read_paragraphs(blocks: list[Block], stated_title: str) -> list[Paragraph]:
    font, size = _main_type(blocks)
    title = find_title(blocks, stated_title, size)
    joiner = Joiner([line.text for block in blocks for line in block.lines])
    in_title = set(map(id, title))
    drafts: list[_Draft] = []
    for block in blocks:
        if title and any(line is title[0] for line in block.lines):
            drafts.append(_Draft(title, full=False, role="title"))
        for draft in _split(block, [line for line in block.lines if id(line) not in in_title]):
            if earlier := _interrupted(drafts, draft, size):
                earlier.lines += draft.lines
                earlier.full = draft.full
            else:
                drafts.append(draft)
    return [_paragraph(draft, joiner, font, size) for draft in drafts]


def _is_row(line: Line) -> bool:
    if line.cells > 2:
        return True
    if not (line.text[-1].isdigit() or line.text[-1] in ")%*]") or ", " in line.text[-12:]:
        return False
    words = line.text.split()
    return sum(bool(_FIGURES.fullmatch(word)) for word in words) >= max(2, 0.5 * len(words)) and "=" not in line.text


def _split(block: Block, lines: list[Line]) -> list[_Draft]:
    if not lines:
        return []
    pitch = median([below.base - line.base for line, below in pairwise(lines)] or [0])
    rows = [_is_row(line) for line in lines]
    tabular = 3 * sum(rows) > len(rows) and (len(rows) > 1 or lines[0].cells > 2)
    groups, rights = [lines[:1]], [line.right for line in lines]
    for at, below in enumerate(lines[1:]):
        # The measure is taken from the lines nearby, because text flows around figures and boxes.
        edge = max(rights[max(at - 2, 0) : at + 4])
        if (tabular and (rows[at] or rows[at + 1])) or _breaks(groups[-1], below, edge, pitch):
            groups.append([])
        groups[-1].append(below)
    return [
        _Draft(
            group,
            group[-1].right > block.right - 5 * group[-1].size,
            tabular and any(map(_is_row, group)),
            group is groups[0],
        )
        for group in groups
    ]


def _breaks(above: list[Line], below: Line, edge: float, pitch: float) -> bool:
    line, size = above[-1], below.size
    if below.base - line.base < 0.5 * size:
        return False
    if len(above) == 1 and known_kind(line.text) and not below.text[0].islower():
        return True
    if _ITEM.match(below.text):
        return True
    if below.text[0].islower() or is_cut_short(line.text):
        return False
    if known_kind(below.text) and not below.text.endswith("."):
        return True
    next_word = (below.right - below.left) * (len(below.text.partition(" ")[0]) + 1) / len(below.text)
    short = line.right + 1.3 * next_word + size < edge
    if below.base - line.base > pitch + 0.3 * size:
        return True
    if ends_sentence(line.text):
        labelled = abstract_label(below.text) or run_in_heading(below.text)
        return short or below.left > line.left + 0.6 * size or bool(labelled)
    centred = abs(line.left + line.right - below.left - below.right) < size < abs(line.left - below.left)
    return short and line.right < edge - 5 * size and not (centred and line.font == below.font != "")


def _interrupted(drafts: list[_Draft], draft: _Draft, main_size: float) -> _Draft | None:
    """The paragraph that this one finishes."""
    line, opening = draft.lines[0], draft.opening
    lower = line.text[0].islower()
    if draft.tabular or not (draft.first or lower) or _ITEM.match(opening) or _CAPTION.match(opening):
        return None
    if (
        known_kind(line.text)
        or abstract_label(opening)
        or not (ends_sentence(draft.lines[-1].text) or is_prose(opening, 6))
    ):
        return None
    for passed, earlier in enumerate(islice(_in_same_type(drafts, line, lower=lower), 6)):
        last = earlier.lines[-1]
        moved = last.page != line.page or line.base < last.base
        if ends_sentence(last.text) or last.text.endswith(":") or not is_prose(earlier.opening, 6):
            if lower and line.size >= 0.93 * main_size:  # that may be a note in the type of the main text
                continue
            return None
        broken_off = moved and earlier.full and len(earlier.opening) > 45
        return earlier if broken_off or (not passed and (lower or is_cut_short(last.text))) else None
    return None


def _in_same_type(drafts: list[_Draft], line: Line, *, lower: bool) -> Iterator[_Draft]:
    """Earlier running text in the type of this line, latest first."""
    for distance, earlier in enumerate(islice(reversed(drafts), _LOOK_BACK)):
        last = earlier.lines[-1]
        if line.page - last.page > 3 or earlier.role:
            return
        if abs(last.size - line.size) > 0.15 or not last.fonts & line.fonts:
            if not lower and last.size >= 0.95 * line.size and known_kind(last.text):
                return
        elif not earlier.tabular:
            just_above = not distance and last.page == line.page and 0 < line.base - last.base < 2.5 * line.size
            if just_above or not _CAPTION.match(earlier.opening):
                yield earlier


def _paragraph(draft: _Draft, joiner: Joiner, main_font: str, main_size: float) -> Paragraph:
    lines = draft.lines
    parts = [joiner.ending(line.text, below.text) for line, below in pairwise(lines)] + [lines[-1].text]
    placed = list(zip(accumulate(map(len, parts), initial=0), lines, strict=False))
    styles = [(line.font, line.size) for line in sorted(lines[:5], key=lambda line: -len(line.text))]
    (font, size), text = max(styles, key=styles.count), "".join(parts)
    if draft.role == "title":
        text = _NOTE_MARKS.sub("", text) or text
        placed = [item for item in placed if item[0] < len(text)]
    apart = draft.tabular or bool(_CAPTION.match(text))
    plain = font == main_font and abs(size - main_size) <= 0.04 * main_size
    marked = not apart and len(lines) <= 3 and _looks_like_heading(text, lines, main_font, main_size)
    aside = apart or size < 0.93 * main_size
    return Paragraph(text, marked, 0, size, font, lines[0].page, placed, aside, plain, draft.role)


def _looks_like_heading(text: str, lines: list[Line], main_font: str, main_size: float) -> bool:
    number, line = numbering(text), lines[0]
    if len(text) > LONGEST_HEADING or line.cells > 1 + bool(number.depth) or line.size < 0.8 * main_size:
        return False
    distinct = all(main_font not in each.fonts for each in lines) or bool(number.depth and line.font != main_font)
    strong = (distinct and bool(_BOLD.search(line.font))) or line.size > 1.08 * main_size or text.isupper()
    return strong or (distinct and line.size >= 0.93 * main_size) or bool(number.depth and line.font in ("", "?"))
