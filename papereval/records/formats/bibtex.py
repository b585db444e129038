"""BibTeX as databases write it, with spaces in keys and field names, and braces that do not always match."""

import re
from collections.abc import Iterator

from ..record import Problem
from .entry import Parsed, entry_from, names, quoted
from .latex import plain_text

# An entry opens a line or follows the brace that closes another, as in IEEE Xplore's files.
START = re.compile(r"(?:^|(?<=\}))[ \t]{0,20}@[ \t]?([A-Za-z]{3,20})[ \t]{0,3}([{(])", re.MULTILINE)
_KEY = re.compile(r"([^,=\n]{0,300}),")
_FIELD = re.compile(r"(?:[\s,]|%[^\n]*)*+([A-Za-z][^=,{}\n]{0,60}?)\s*+=\s*+")
_BARE = re.compile(r"[^,#}\n]*")
_JOIN = re.compile(r"\s*+#\s*+")
_MARKS = re.compile(r'\\.|[{}"]', re.DOTALL)
_LINE_END = re.compile(r'[}"][ \t]{0,20},?[ \t]{0,20}\n(?=[ \t]{0,20}(?:\}|[\w -]{1,40}=))')
_REST = re.compile(r"(?:[\s,})]|%[^\n]*)*+")
_VERBATIM = ("url", "doi")


def parse_bibtex(text: str) -> Parsed:
    parsed = Parsed("BibTeX", [], [])
    macros: dict[str, str] = {}
    for line, kind, body in _blocks(text):
        if kind in ("comment", "preamble"):
            continue
        key = _KEY.match(body)
        fields, end = _fields(body, key.end() if key else 0, macros)
        if kind == "string":
            macros.update(fields)
            continue
        found = {name: [value if name in _VERBATIM else plain_text(value)] for name, value in fields.items()}
        for role in {"author", "editor"} & fields.keys():
            found[role] = [plain_text(name) for name in _people(fields[role])]
        found |= {"@type": [kind], "@key": [key[1] if key else ""]}
        parsed.entries.append(entry_from(line, found, names()["bibtex"]))
        if rest := _REST.sub("", body[end:], count=1):
            message = f"text that is not a field was skipped: {quoted(rest)}"
            parsed.problems.append(Problem(line=line + body.count("\n", 0, len(body) - len(rest)), message=message))
        elif not body[end:].strip():
            parsed.problems.append(Problem(line=line, message="this entry is never closed and may be cut short"))
    return parsed


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Cutting at each entry's start first keeps one missing brace from swallowing the entries after it."""
    starts = list(START.finditer(text))
    line, counted = 1, 0
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        yield line, start[1].lower(), text[start.end() : end]


def _fields(body: str, at: int, macros: dict[str, str]) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    balanced = body.count("{") - body.count("\\{") <= body.count("}") - body.count("\\}") - 1
    while name := _FIELD.match(body, at):
        value, at = _value(body, name.end(), macros, balanced)
        while join := _JOIN.match(body, at):
            more, at = _value(body, join.end(), macros, balanced)
            value += more
        fields[name[1].lower()] = fields.get(name[1].lower()) or value
    return fields, at


def _value(body: str, at: int, macros: dict[str, str], balanced: bool) -> tuple[str, int]:
    if body[at : at + 1] not in ("{", '"'):
        word = next(_BARE.finditer(body, at))[0].rstrip().removesuffix(")")
        return macros.get(word.lower(), word), at + len(word)
    # Where the braces do not add up, a value stops at the latest where the next line begins a field.
    line_end = None if balanced else _LINE_END.search(body, at + 1)
    stop = line_end.start() if line_end else len(body)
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
