"""What arXiv's and bioRxiv's APIs say about a preprint, and where its PDF is."""

import json
import re
from typing import NamedTuple

from .link import Link
from .web import Refused, Site

# arXiv's terms ask for three seconds; bioRxiv publishes no limit.
ARXIV = Site(("arxiv.org", "www.arxiv.org", "export.arxiv.org"), "PAPEREVAL_ARXIV_URL", pace=3.0)
RXIV = Site(
    ("api.biorxiv.org", "www.biorxiv.org", "biorxiv.org", "www.medrxiv.org", "medrxiv.org"),
    "PAPEREVAL_BIORXIV_URL",
    pace=1.0,
)
_ATOM = "{http://www.w3.org/2005/Atom}"
_UNREADABLE = "its API sent something unreadable"


class Entry(NamedTuple):
    link: Link
    """With its version."""
    title: str
    abstract: str


def look_up(link: Link) -> Entry | None:
    """None when the service knows no such paper or version, which both services say with HTTP 200."""
    return _arxiv_entry(link) if link.service == "arXiv" else _rxiv_entry(link)


def page_of(link: Link) -> str:
    if link.service == "arXiv":
        return f"https://arxiv.org/abs/{link.versioned_id}"
    return f"https://www.{link.service.lower()}.org/content/{link.versioned_id}"


def fetch_pdf(link: Link) -> bytes:
    if link.service == "arXiv":
        data = ARXIV.get("export.arxiv.org", f"/pdf/{link.versioned_id}")
    else:
        data = RXIV.get(f"www.{link.service.lower()}.org", f"/content/{link.versioned_id}.full.pdf")
    if b"%PDF-" not in data[:1024]:
        raise Refused("what came back is not a PDF")
    if b"%%EOF" not in data[-4096:]:
        raise Refused("the PDF arrived incomplete")
    return data


def _arxiv_entry(link: Link) -> Entry | None:
    from defusedxml import ElementTree

    try:
        feed = ElementTree.fromstring(ARXIV.get("export.arxiv.org", f"/api/query?id_list={link.versioned_id}"))
    except (SyntaxError, ValueError, LookupError):
        raise Refused(_UNREADABLE) from None
    except Refused as refused:
        if refused.status == 400:  # well formed to us, but not to arXiv
            return None
        raise
    if feed.tag != f"{_ATOM}feed":
        raise Refused(_UNREADABLE)
    for entry in feed.iter(f"{_ATOM}entry"):
        address, title, abstract = (entry.findtext(_ATOM + tag, "").strip() for tag in ("id", "title", "summary"))
        if title and (version := re.search(r"\dv(\d{1,3})$", address)):
            return Entry(link._replace(version=link.version or int(version[1])), title, abstract)
    return None


def _rxiv_entry(link: Link) -> Entry | None:
    for candidate in _rxiv_candidates(link):
        body = RXIV.get("api.biorxiv.org", f"/details/{candidate.service.lower()}/{candidate.id}")
        try:
            versions = {int(record["version"]): record for record in json.loads(body)["collection"]}
        except (ValueError, LookupError, TypeError):
            raise Refused(_UNREADABLE) from None
        if versions:
            version = link.version or max(versions)
            if (record := versions.get(version)) is None:
                return None
            title, abstract = (str(record.get(name) or "") for name in ("title", "abstract"))
            return Entry(candidate._replace(version=version), title, "" if abstract == "NA" else abstract)
    return None


def _rxiv_candidates(link: Link) -> list[Link]:
    """The server may have been guessed from the DOI, and the prefix from the date, so the others are tried too."""
    prefix, suffix = link.id.split("/")
    other_server = link._replace(service="bioRxiv" if link.service == "medRxiv" else "medRxiv")
    other_prefix = link._replace(id=f"{'10.1101' if prefix == '10.64898' else '10.64898'}/{suffix}")
    return [link, other_prefix, other_server]
