"""Which lines of a PDF are its title."""

import html
import math
import re
import unicodedata

from .blocks import Block
from .headings import known_kind, numbering
from .lines import Line
from .typography import ends_sentence, is_cut_short, is_prose, letters

_PAGES = 3
_NOT_A_TITLE = re.compile(
    r"https?:|www\.|\bdoi\b|@|©|\bissn\b|\barxiv:|\bvol(?:ume|\.)? ?\d|^running (?:head|title)|^contents lists"
    r"|^(?:the )?(?:\w+ ){0,3}(?:journal|proceedings|annals|archives|transactions|bulletin) (?:of|on|for)\b"
    r"|^(?:\w+ ){0,4}journal$|^(?:accepted|author|submitted) (?:manuscript|version)|public access|open access$"
    r"|^(?:published|to appear|under review|preprint|submitted|accepted|received) (?:as|in|to|at|on|for)\b"
    r"|^(?:university|department|school|institute) of|research (?:online|repository|portal|archive)$|^to cite"
    r"|^(?:\w+ )?(?:original|research|review|regular|brief|short|full length|special|clinical|empirical) "
    r"(?:research )?(?:article|paper|report|research|investigation|communication|contribution)s?\W*$"
    r"|^article in press|pre-?proofs?$|^for peer review|^this (?:is|article|paper|version|manuscript) ",
    re.IGNORECASE,
)
_VOLUME = re.compile(r",? \(?(?:\d|xxx|[Vv]ol)")
_NAME = re.compile(r"(?:[A-Z][\w'’.-]* ){1,3}[A-Z][\w'’-]+[\W\d¹²³⁴⁵⁶⁷⁸⁹a-e]*")


def find_title(blocks: list[Block], stated: str, main_size: float) -> list[Line]:
    """The most prominent words near the top, helped by the file's own title where the page bears it out."""
    first_page = blocks[0].lines[0].page
    early = [block for block in blocks if block.lines[0].page < first_page + _PAGES]
    lines = [line for block in early for line in block.lines]
    stated = _key(re.sub(r"</?\w+>", "", html.unescape(stated)))
    scored, prose_above = [], 0
    for index, block in enumerate(early):
        if prose_above > 4 and block.lines[0].size < 1.1 * main_size:
            continue
        candidate = _stated_lines(early[index : index + 3], stated) or _opening_lines(early[index:], main_size)
        if candidate and candidate[0].size >= 0.95 * main_size:
            score = _score(candidate, stated, main_size, lines) - 0.35 * (candidate[0].page - first_page)
            scored.append((score - 0.25 * min(prose_above, 4) - 0.01 * min(index, 20), candidate))
        prose_above += len(block.lines) > 3 and block.lines[0].size >= 0.85 * main_size and is_prose(_text(block.lines))
    score, title = max(scored, key=lambda pair: pair[0], default=(0, []))
    return title if score > -0.6 else []


def _text(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def _key(text: str) -> str:
    return letters(unicodedata.normalize("NFKD", text))


def _stated_lines(blocks: list[Block], stated: str) -> list[Line]:
    """The lines that spell the stated title, which may go on in another type as a subtitle."""
    lines, spelled = [line for block in blocks for line in block.lines[:8]] if stated else [], ""
    for count, line in enumerate(lines, 1):
        spelled += _key(line.text)
        if not (spelled and stated.startswith(spelled)):
            break
        if spelled == stated and len(stated) > 15 and (count >= len(blocks[0].lines) or len(stated) > 60):
            return lines[:count]
    return []


def _with_sequel(blocks: list[Block], main_size: float) -> list[Line]:
    """A block's lines, and those after it that are more of a widely spaced title, or its subtitle."""
    lines = list(blocks[0].lines)
    for block in blocks[1:4]:
        last, line, text = lines[-1], block.lines[0], _text(block.lines[:4])
        if not (0 < line.base - last.base < 2.4 * last.size and line.size > 1.15 * main_size) or _are_names(text):
            break
        alike = (line.size, line.font) == (last.size, last.font) and line.size > 1.25 * main_size
        subtitle = last.text.endswith(":") or (text.startswith(("A ", "An ")) and len(text) < 46)
        if not (alike or subtitle) or _NOT_A_TITLE.search(last.text):
            break
        lines += block.lines
    return lines


def _opening_lines(blocks: list[Block], main_size: float) -> list[Line]:
    """All of a block in large type. In a manuscript, the authors follow in the same type after a short line."""
    block, lines = blocks[0], _with_sequel(blocks, main_size)
    while len(lines) > 1 and _NOT_A_TITLE.search(lines[0].text):
        lines = lines[1:]
    large = lines[0].size > 1.25 * main_size
    for count, line in enumerate(lines[:-1], 1):
        below = lines[count].text
        if known_kind(below) or (not large and _NOT_A_TITLE.search(below)):
            return lines[:count]
        if large or is_cut_short(line.text) or line.text.endswith(":") or below[0].islower():
            continue
        short = line.right - line.left < 0.7 * (block.right - block.left)
        if short or _are_names(below) or (count > 1 and ends_sentence(line.text)):
            return lines[:count]
    return lines


def _are_names(text: str) -> bool:
    parts = [part for part in re.split(r",? (?:and|&) |[,;·] ", text[:300]) if len(part) > 4]
    names = sum(bool(len(part) < 45 and _NAME.fullmatch(part)) for part in parts)
    return names >= max(2, 0.7 * len(parts)) and bool(re.search(r"[,·].*[,·]|[¹²³*]|\b[A-Z]\. ", text[:300]))


def _score(candidate: list[Line], stated: str, main_size: float, lines: list[Line]) -> float:
    """Each doubling of the type's size is worth one point."""
    text = _text(candidate)
    key, words = _key(text), len(text.split())
    if len(key) < 4 or words > 60 or known_kind(text):
        return -math.inf
    score = math.log2(min(candidate[0].size / main_size, 2.6)) + 0.3 * min(words - 5, 0)
    score -= 1.5 * bool(_NOT_A_TITLE.search(text)) + _are_names(text) + 0.4 * (words > 35) + bool(numbering(text).top)
    score -= 0.7 * (text.endswith(".") and candidate[0].size < 1.1 * main_size) + 0.5 * text[0].islower()
    if len(stated) > 15 and len(key) > 15 and (key.startswith(stated) or (len(key) > 25 and stated.startswith(key))):
        score += 1
    # A journal's name comes again before a volume number, or stands above the address of its home page.
    for line in lines[:150] if words < 10 and score > -0.6 else []:
        at = line.text.find(text)
        cited = at >= 0 and _VOLUME.match(line.text, at + len(text))
        homepage = line.text.lower().startswith("journal homepage") and 0 < line.base - candidate[-1].base < 45
        if line.page == candidate[0].page and (homepage or cited):
            return score - 1.5
    return score
