"""From a file's spelling of a record to a Record, with an id that depends only on what the record says."""

import hashlib
import json
import re
import string
import unicodedata
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from .formats.entry import Entry
from .record import Verdict

NOTE_PREFIX = "papereval "
"""Begins the notes that carry ids, decisions and scores through RIS, which has no tags for them."""
_SCREENING_FIELDS = ("papereval_id", "decision", "reason", "note", "by", "at", "votes")

_NOTE = re.compile(rf"^ ?{NOTE_PREFIX}([^:\n]{{1,60}}): (.*)", re.MULTILINE)
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=\D|\d{4}\b|$)")
_PMID = re.compile(r"(?:PUBMED ?|PMID:? ?)?(\d{1,9})", re.IGNORECASE)
_GROUPED = re.compile(r"\d{1,3}(?:[,. ']\d{3})+")
_DECIMAL = re.compile(r"\d{1,9}[.,]0{1,2}|\d(?:[.,]\d{1,15})?[Ee]\+0\d")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufffe\uffff]")
_EBSCO_NOTICE = re.compile(r"Copyright of .{1,300} is the property of ")
_NOT_WORDS = re.compile(r"[^\x00-\x7f\w]")
_PUNCTUATION = (string.punctuation + " ").encode()
_IDENTITY = ("title", "abstract", "authors", "year", "journal", "doi", "volume", "issue", "pages")
_DECISIONS = {
    **dict.fromkeys(("include", "included"), "include"),
    **dict.fromkeys(("exclude", "excluded"), "exclude"),
    **dict.fromkeys(("maybe", "unsure"), "maybe"),
}


def tidy(text: str) -> str:
    """One line, single spaces and composed accents, so that wrapping and the saving program make no difference."""
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())


def record_fields(entry: Entry) -> dict[str, Any]:
    def every(field: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(tidy, entry.values.get(field, ())))))

    def first(field: str) -> str:
        return tidy(entry.values[field][0]) if field in entry.values else ""

    def number(field: str) -> str:
        return _whole_number(first(field))

    year = _YEAR.search(" ".join(map(_whole_number, every("year"))))
    pmid = _PMID.fullmatch(number("pmid"))
    return {
        "title": " ".join(every("title")),
        "abstract": _abstract(every("abstract")),
        "authors": tuple(filter(None, map(tidy, entry.values.get("authors", ())))),
        "year": int(year[0]) if year else None,
        "journal": first("journal"),
        "doi": _doi([*every("doi"), *(url for url in every("url") if "doi.org/" in url)]),
        "volume": number("volume"),
        "issue": number("issue"),
        "pages": first("pages").replace("–", "-") or _pages(number("first_page"), number("last_page")),
        "kind": "; ".join(kind for kind in every("kind") if kind != "JOUR"),  # RIS says so of almost anything
        "keywords": tuple(filter(None, map(str.strip, ";".join(every("keywords")).split(";")))),
        "pmid": pmid[1] if pmid else "",
        "url": first("url").partition(" ")[0],
        "accession": first("accession"),
    }


def _whole_number(text: str) -> str:
    """Undo a spreadsheet's formatting: 2,004 and 2004.0 and 2.004E+03 are all 2004."""
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    return str(round(float(text.replace(",", ".")))) if _DECIMAL.fullmatch(text) else text


def _abstract(parts: list[str]) -> str:
    """EBSCO adds its copyright notice as a second abstract."""
    return " ".join(parts[:1] + [part for part in parts[1:] if not _EBSCO_NOTICE.match(part)])


def _doi(places: Iterable[str]) -> str:
    for text in places:
        if not text.endswith("[pii]") and (found := _DOI.search(unquote(text) if "%" in text else text)):
            return found[0].replace("\\_", "_").rstrip(".,;")
    return ""


def _pages(first: str, last: str) -> str:
    first = first.replace("–", "-")
    return f"{first}-{last}" if first and last and "-" not in first else first


def content_id(fields: dict[str, Any]) -> str:
    """Letter case and punctuation are left out: editors and spreadsheets change quotation marks and dashes."""
    text = "\n".join(" ".join(value) if isinstance(value := fields[name], tuple) else str(value) for name in _IDENTITY)
    if not text.isascii():
        text = _NOT_WORDS.sub("", text)
    return hashlib.sha256(text.casefold().encode().translate(None, _PUNCTUATION)).hexdigest()[:12]


def screening_fields(entry: Entry) -> dict[str, str]:
    """The id and decision that one of our exports, or a column headed "decision", gives a record."""
    found = {field: entry.values[field][0] for field in _SCREENING_FIELDS if field in entry.values}
    for name, value in _NOTE.findall("\n".join(entry.values.get("notes", ()))):
        found["papereval_id" if name == "id" else name] = _unquoted(value.strip())
    return found


def _unquoted(value: str) -> str:
    try:
        return str(json.loads(value)).encode(errors="replace").decode() if value.startswith('"') else value
    except ValueError:
        return value


def votes_from(found: dict[str, str]) -> tuple[Verdict, ...]:
    try:
        return tuple(map(Verdict.model_validate, json.loads(found.get("votes", "[]"))))
    except (ValueError, TypeError, RecursionError):  # someone else's column of that name
        return ()


def verdict_from(found: dict[str, str]) -> Verdict | None:
    """Only the words count. A 0 or 1 in a spare tag or column may mean anything."""
    if decision := _DECISIONS.get(found.get("decision", "").lower()):
        details = {name: found.get(name, "") for name in ("reason", "note", "by", "at")}
        return Verdict.model_validate(details | {"decision": decision})
    return None
