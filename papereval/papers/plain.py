"""Plain text and Markdown into paragraphs, whether or not the lines are wrapped."""

import re
from itertools import pairwise

from .headings import LONGEST_HEADING, abstract_label, known_kind, numbering, run_in_heading
from .paragraph import Paragraph
from .typography import Joiner, ends_sentence, is_cut_short, is_prose, letters, line_numbers, tidy

_HASHES = re.compile(r"(#{1,6}) ")
_RULE = re.compile(r"([-=*_~`])(?: ?\1){2,}|\|[-:| ]+")
_ITEM = re.compile(r"[-*+•] \D|\||\[\d{1,3}\] [A-Z]|\d{1,3}[.)] [A-Z]")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,2})(?=[^\W_]|[(\[“\"−])([^*_]{1,300})(?<! )\1(?![^\W²]|\*)")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?:https?:|[\w./-]{1,200}\.\w{3}\))[^() ]{0,300}\)?")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&nbsp;": " ", "&amp;": "&"}
_FRONT_MATTER = re.compile(r"---\n((?:\w[\w-]*:.*\n(?:[ -].*\n)*?){1,40})(?:---|\.\.\.)\n")
_TITLE_LABEL = re.compile(r"title: ", re.IGNORECASE)


def read_paragraphs(text: str, title: str = "") -> list[Paragraph]:
    text = text.replace("\r\n", "\n").replace("\n\f", "\n")
    text = (text if "\n" in text else text.replace("\r", "\n")).strip("\n")
    if "\n" not in text:
        return _with_title([Paragraph(line)] if (line := tidy(text)) else [], tidy(title))
    if front := _FRONT_MATTER.match(text[:5000]):
        stated = re.search(r"^title:(.*)", front[1], re.MULTILINE)
        text, title = text[front.end() :], title or (stated[1].strip(" \"'") if stated else "")
    lines = [tidy(line) for line in text.split("\n")]
    for index, (_, rest) in line_numbers(lines).items():
        lines[index] = rest
    return _with_title(_gather(_without_markup(lines)), tidy(title))


def _without_markup(lines: list[str]) -> list[Paragraph]:
    """A paragraph for each line, blank ones too."""
    found: list[Paragraph] = []
    for line in lines:
        if _RULE.fullmatch(line):
            underlined = line[0] in "=-" and found and 0 < len(found[-1].text) <= LONGEST_HEADING
            if underlined and not ends_sentence(found[-1].text.rstrip("?")):
                found[-1].depth = 1 if line[0] == "=" else 2
            found.append(Paragraph(""))
            continue
        hashes = _HASHES.match(line)
        words = (
            line[hashes.end() :].rstrip("# ") if hashes else line.removeprefix("> ") if line[2:3].isalpha() else line
        )
        if "*" in words or "_" in words:
            words = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", words))
        if "](" in words:
            words = _LINK.sub(r"\1", words)
        for entity, character in _ENTITIES.items() if "&" in words else ():
            words = words.replace(entity, character)
        depth = len(hashes[1]) if hashes and re.search(r"[^\W\d]{3}", words) and len(words) < 400 else 0
        found.append(Paragraph(tidy(words), depth=depth))
    return found


def _gather(lines: list[Paragraph]) -> list[Paragraph]:
    lengths = sorted(len(line.text) for line in lines if line.text)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    groups: list[list[Paragraph]] = []
    blank = True
    for line, below in pairwise([*lines, Paragraph("")]):
        if line.text:
            if not groups or _breaks(groups[-1], line, below.text, width, blank=blank):
                groups.append([])
            groups[-1].append(line)
        blank = not line.text
    joiner = Joiner([line.text for line in lines])
    paragraphs = []
    for group in groups:
        text = "".join(joiner.ending(line.text, below.text) for line, below in pairwise(group)) + group[-1].text
        paragraphs.append(Paragraph(text, _looks_like_heading(text), group[0].depth))
    return paragraphs


def _looks_like_heading(text: str) -> bool:
    if len(text) > LONGEST_HEADING or text.endswith((".", ":", ",", ";")):
        return False
    number = numbering(text)
    return bool(number.depth) or text.isupper() or (len(text) < 60 and number.words.replace(" ", "").isalpha())


def _breaks(above: list[Paragraph], line: Paragraph, below: str, width: int, *, blank: bool) -> bool:
    last, text = above[-1].text, line.text
    if (
        line.depth
        or above[-1].depth
        or last.startswith("|")
        or (len(above) == 1 and known_kind(last) and last[-1] != ".")
    ):
        return True
    finished = ends_sentence(last)
    if text[0].islower() and not finished:
        return blank and not (is_prose(last, 6) and is_prose(text, 3))
    if blank:
        return not (is_cut_short(last) and is_prose(last, 6) and is_prose(text, 6))
    if is_cut_short(last):
        return text.startswith("|")
    if _ITEM.match(text) or (known_kind(text) and not text.endswith(".") and not below[:1].islower()):
        return True
    short = len(last) + len(text.partition(" ")[0]) < 0.8 * width
    if finished:
        heading = _looks_like_heading(text) and len(text) < 0.7 * width and not below[:1].islower()
        return short or heading or not 35 < width < 200 or bool(abstract_label(text) or run_in_heading(text))
    if (run_in := run_in_heading(text)) and run_in[1] == "abstract":
        return True
    return short and (len(last) < 0.6 * width or len(above) == 1) and (text[0].isupper() or not is_prose(last, 4))


def _with_title(paragraphs: list[Paragraph], title: str) -> list[Paragraph]:
    first = paragraphs[0] if len(paragraphs) > 1 else Paragraph("")
    if title:
        repeated = first.text and letters(first.text[:1000]) == letters(title)
        return [Paragraph(title, role="title"), *paragraphs[bool(repeated) :]]
    if label := _TITLE_LABEL.match(first.text):
        first.text, first.role = first.text[label.end() :], "title"
    elif first.text and not known_kind(first.text) and (first.depth == 1 or _could_be_title(first.text, paragraphs[1])):
        first.role = "title"
    return paragraphs


def _could_be_title(text: str, following: Paragraph) -> bool:
    sentence = text.endswith((".", ":")) and known_kind(following.text) != "abstract"
    labelled = abstract_label(text) or run_in_heading(text) or numbering(text).depth
    return text.count(" ") < 40 and not sentence and not labelled and ". " not in text[20:]
