"""Recognising a preprint in whatever form it was pasted."""

import re
from typing import NamedTuple
from urllib.parse import unquote

LONGEST = 2000

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs|dg-ga|"
    "funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math|math-ph|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph|"
    "q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_VERSION = r"(?:v(?P<version>[1-9]\d{0,2}))?"
_DOI_LEAD = r"(?:(?:dx\.|www\.)?doi\.org/)?"

_ARXIV = re.compile(
    rf"""(?: (?P<site>(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html|format|ps|src|e-print)/) (?:arxiv:)?
           | {_DOI_LEAD} 10\.48550/arxiv\.
           | arxiv[:\ ]\ ? )?
        (?: (?P<new>{_MONTH}\.\d{{4,5}})
          | (?P<archive>{_ARCHIVES}) (?:\.[a-z-]{{2,9}})? / (?P<number>{_MONTH}\d{{3}}) )
        {_VERSION}
        (?(site) (?:\.pdf)? | (?:\ ?\[[a-z.-]{{2,20}}\])? )""",
    re.VERBOSE | re.ASCII,
)
_SUFFIX = r"(?P<suffix>(?:\d{4}\.\d\d\.\d\d\.)?\d{6,8})"
_PREFIX = r"(?P<prefix>10\.1101|10\.64898)/"
_VIEW = r"(?:\.\d)?(?:\.[a-z][a-z.+-]{0,40})?"  # .full.pdf, .abstract, .supplementary-material
_RXIV_DOI = re.compile(rf"{_DOI_LEAD}{_PREFIX}{_SUFFIX}{_VERSION}", re.ASCII)
_RXIV_PAGE = re.compile(
    r"(?:www\.)?(?P<site>biorxiv|medrxiv)\.org/"
    r"(?:content/(?:(?:bio|med)rxiv/)?(?:early/\d{4}/\d\d/\d\d/)?|cgi/(?:content/[a-z]{4,8}|reprint)/|lookup/doi/)"
    rf"(?:{_PREFIX})?{_SUFFIX}{_VERSION}{_VIEW}",
    re.ASCII,
)


class Link(NamedTuple):
    service: str
    """arXiv, bioRxiv or medRxiv."""
    id: str
    """An arXiv id, or a DOI."""
    version: int | None = None
    """None means the newest."""

    @property
    def versioned_id(self) -> str:
        return f"{self.id}v{self.version}" if self.version else self.id

    def __str__(self) -> str:
        return f"{self.service} {self.versioned_id}"


def parse_link(text: str) -> Link | None:
    """None for anything else, such as a file's name. Only the id is kept: a pasted address is never requested."""
    if len(text) > LONGEST:
        return None
    bare = text.strip(" \t\r\n\xa0\u200b\ufeff<>()\"'“”").lower()
    bare = re.sub(r"^(?:doi: ?)?(?:https?://)?", "", bare)
    if re.match(r"[a-z.]+\.org/", bare):
        bare = unquote(re.split(r"[?#]", bare)[0])
    bare = bare.rstrip("/.,;)")
    if match := _ARXIV.fullmatch(bare):
        return Link("arXiv", match["new"] or f"{match['archive']}/{match['number']}", _version(match))
    if match := _RXIV_DOI.fullmatch(bare) or _RXIV_PAGE.fullmatch(bare):
        suffix = match["suffix"]
        # A DOI does not name its server, but medRxiv's numbers have eight digits and bioRxiv's six.
        site = match.groupdict().get("site")
        medical = site == "medrxiv" if site else len(suffix.rpartition(".")[2]) == 8
        # Short links leave out the prefix, which changed in December 2025.
        prefix = match["prefix"] or ("10.64898" if "." in suffix and suffix >= "2025.12" else "10.1101")
        return Link("medRxiv" if medical else "bioRxiv", f"{prefix}/{suffix}", _version(match))
    return None


def _version(match: re.Match[str]) -> int | None:
    return int(match["version"]) if match["version"] else None
