"""EndNote's and PubMed's XML, read with expat."""

import html.entities
import re
from xml.parsers import expat

from ...errors import PaperEvalError
from ..record import Problem
from .entry import Names, Parsed, entry_from, names

_KINDS = {"record": "record", "PubmedArticle": "PubmedArticle", "PubmedBookArticle": "PubmedArticle"}
_RECORD = re.compile(rf"<({'|'.join(_KINDS)})[\s>]")
# EndNote copies control characters and bare ampersands from abstracts into its XML, where they are not allowed.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0?[0-8bcef]|x1[\da-f]|[12]?\d|3[01]);", re.I)
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#\d+;|#x[\da-fA-F]+;|(?:amp|lt|gt|quot|apos);)(\w{1,32};)?", re.S
)
_NAME_PARTS = {"LastName": "", "ForeName": ", ", "CollectiveName": ""}


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<[?!A-Za-z]", text) and (_RECORD.search(text) or text.lstrip().startswith("<?xml")))


def parse_xml(text: str, name: str) -> Parsed:
    """Each record is parsed alone, so a damaged one costs only itself, and no declaration can reach into it."""
    if "<!ENTITY" in text:
        raise PaperEvalError(
            f"{name} declares XML entities, which can exhaust memory or read other files, so it was not read. "
            "Export it again from the reference manager, as XML or RIS."
        )
    starts = list(_RECORD.finditer(text))
    parsed = Parsed("EndNote XML" if starts and starts[0][1] == "record" else "PubMed XML", [], [])
    line, counted = 1, 0
    for start, end in zip(starts, [*(later.start() for later in starts[1:]), len(text)], strict=False):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        body, closing, _ = text[start.start() : end].partition(f"</{start[1]}>")
        fields = names()["xml"][_KINDS[start[1]]]
        reader = _Reader(fields)
        if fault := reader.read(_AMPERSAND.sub(_escape, _FORBIDDEN.sub(" ", body)) + closing):
            message = f"record {len(parsed.entries) + 1:,} is damaged ({fault}); only what came before that was read"
            parsed.problems.append(Problem(line=line, message=message))
        parsed.entries.append(entry_from(line, reader.found, fields))
    return parsed


def _escape(match: re.Match[str]) -> str:
    if match[0].startswith("<"):
        return match[0]
    return html.escape(html.entities.html5.get(match[1] or "", match[0]))


class _Reader:
    def __init__(self, fields: Names) -> None:
        self.found: dict[str, list[str]] = {}
        self._wanted = {path for paths in fields.values() for path in paths}
        self._path: list[str] = []
        self._open = ""
        self._depth = 0
        self._text: list[str] = []

    def read(self, record: str) -> str:
        """Returns what is wrong with the record, if anything."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        try:
            parser.Parse(record, True)
        except expat.ExpatError as error:
            return expat.ErrorString(error.code)
        return ""

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(tag)
        if self._open:
            self._text.append(_NAME_PARTS.get(tag, ""))
        elif tag == "ref-type":
            self.found["@name"] = [attributes.get("name", "")]
        elif path := next((p for n in (1, 2, 3) if (p := "/".join(self._path[-n:])) in self._wanted), ""):
            label = attributes.get("Label")
            self._open, self._depth, self._text = path, len(self._path), [f"{label}: " if label else ""]

    def _characters(self, text: str) -> None:
        if self._open and (self._open != "AuthorList/Author" or self._path[-1] in _NAME_PARTS):
            self._text.append(text)

    def _end(self, tag: str) -> None:
        if self._open and len(self._path) == self._depth:
            self.found.setdefault(self._open, []).append("".join(self._text))
            self._open = ""
        self._path.pop()
