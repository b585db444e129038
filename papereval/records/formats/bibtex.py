"""BibTeX as databases write it, with spaces in keys and field names, and braces that do not always match."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ..record import Problem
from .entry import Parsed, entry_from, names, quoted
from .latex import plain_text

# An entry opens a line or follows the brace that closes another, as in IEEE Xplore's files.
START = re.compile(r"(?:^|(?<=\}))[ \t]{0,20}@[ \t]?([A-Za-z]{3,20})[ \t]{0,3}([{(])", re.MULTILINE)
_KEY = re.compile(r"([^,=\n]{0,300}),")
_FIELD = re.compile(r"(?:[\s,]|%[^\n]*)*+([A-Za-z][^=,{}\n]{0,60}?)\s*+=\s*+")
_NEXT_FIELD = re.compile(r'\b([A-Za-z][\w-]{0,40}) {0,20}= {0,20}(?=[{"])')
_BARE = re.compile(r"[^,#}\n]*")
_JOIN = re.compile(r"\s*+#\s*+")
_MARKS = re.compile(r'\\.|[{}"]', re.DOTALL)
_LINE_END = re.compile(r'[}"][ \t]{0,20},?[ \t]{0,20}\n(?=[ \t]{0,20}(?:\}|[\w -]{1,40}=))')
_GAP = re.compile(r"(?:[\s,})`]|%[^\n]*)*+")
_VERBATIM = ("url", "doi")


def parse_bibtex(text: str) -> Parsed:
    parsed = Parsed("BibTeX", [], [])
    macros: dict[str, str] = {}
    for line, kind, body in _blocks(text):
        if kind in ("comment", "preamble"):
            continue
        key = _KEY.match(body)
        fields, faults = _fields(body, key.end() if key else 0, macros)
        if kind == "string":
            macros.update(fields)
            continue
        found = {name: [value if name in _VERBATIM else plain_text(value)] for name, value in fields.items()}
        for role in {"author", "editor"} & fields.keys():
            found[role] = [plain_text(name) for name in _people(fields[role])]
        found |= {"@type": [kind], "@key": [key[1] if key else ""]}
        parsed.entries.append(entry_from(line, found, names()["bibtex"]))
        parsed.problems.extend(Problem(line=line, message=f"in this entry, {fault}") for fault in faults[:3])
    return parsed


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Cutting at each entry's start first keeps one missing brace from swallowing the entries after it."""
    starts = list(START.finditer(text))
    line, counted = 1, 0
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        yield line, start[1].lower(), text[start.end() : end]


def _fields(body: str, at: int, macros: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """The entry's fields, and what is wrong with it."""
    fields: dict[str, str] = {}
    faults = []
    # Where the braces do not add up, a value stops at the latest where the next line begins a field.
    balanced = body.count("{") - body.count("\\{") < body.count("}") - body.count("\\}")
    stops = [*([] if balanced else (end.start() for end in _LINE_END.finditer(body))), len(body)]
    while name := _FIELD.match(body, at) or _NEXT_FIELD.search(body, at):
        if skipped := _GAP.sub("", body[at : name.start()], count=1):
            faults.append(f"text that is not a field was skipped: {quoted(skipped)}")
        value, at = _value(body, name.end(), macros, stops)
        while join := _JOIN.match(body, at):
            more, at = _value(body, join.end(), macros, stops)
            value += more
        fields[name[1].lower()] = fields.get(name[1].lower()) or value
    if not body[at:].strip() and not body.rstrip().endswith(")"):
        faults.append("the closing brace is missing, so it may be cut short")
    elif skipped := _GAP.sub("", body[at:], count=1):
        faults.append(f"text after the last field was skipped: {quoted(skipped)}")
    return fields, faults


def _value(body: str, at: int, macros: dict[str, str], stops: list[int]) -> tuple[str, int]:
    if body[at : at + 1] not in ("{", '"'):
        word = next(_BARE.finditer(body, at))[0].rstrip().removesuffix(")")
        return macros.get(word.lower(), word), at + len(word)
    stop = stops[bisect_right(stops, at)]
    closer, depth = "}" if body[at] == "{" else '"', 0
    for mark in _MARKS.finditer(body, at + 1, stop):
        if mark[0] == closer and depth == 0:
            stop = mark.start()
            break
        depth += (mark[0] == "{") - (mark[0] == "}")
    return body[at + 1 : stop], stop + 1


def _people(field: str) -> list[str]:
    """Split at "and", except inside braces: {Food and Drug Administration} is one author."""
    people: list[list[str]] = [[]]
    depth = 0
    for word in field.split():
        if word.lower() == "and" and depth <= 0:
            people.append([])
        else:
            people[-1].append(word)
            depth += word.count("{") - word.count("}")
    return [" ".join(words) for words in people]
