"""Whether two records cite the same publication.

A wrong merge hides a study and a missed one costs a few seconds of screening, so doubt keeps records apart. A meeting
abstract, a preprint, an erratum and the full paper are different publications, even under one title.
"""

import re
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from .citation import Citation, same_abstract, same_authors, same_issue, same_journal, same_value

_DISTINCTIVE = 30
"""Letters in a title that is unlikely to have been used twice."""
_ARTICLE = 3
"""Pages. Anything shorter may share its pages with another letter or abstract by the same people."""
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "one": "1", "two": "2", "three": "3", "four": "4"}
_FILLERS = frozenset(["a", "an", "the", "of", "and", "in", "on", "for", "with", "to", "s", "r", "tm", "sub", "sup"])
_OPPOSITES = re.compile(r"hyper|hypo|inter|intra|micro|macro|pre|post|non|un|in|fe|wo")
_PART = re.compile(r"\b(?:part|study|experiment|phase|volume) (\d+|[ivx]{1,4}|[ab]|one|two|three|four)\b")


class Match(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    LIKELY = 2
    """Nothing speaks against it, but a sparse record can be likely for several different publications."""
    CERTAIN = 3


class _Titles(IntEnum):
    UNRELATED = 0
    SIMILAR = 1
    """Many words in common, as in two translations, or in two abstracts from one trial."""
    EXTENDED = 2
    """One has a subtitle, a translation or a label that the other lacks."""
    SAME = 3
    """But for spelling."""


def compare(one: Citation, other: Citation) -> Match:
    titles = _compare_titles(one, other)
    identified = same_value(one.doi, other.doi) or same_value(one.record.pmid, other.record.pmid)
    placed = _same_place(one, other)
    if titles < _Titles.EXTENDED and not (identified or placed):
        return _by_abstract(one, other, titles)
    authors = same_authors(one, other)
    if identified and _identifier_holds(one, other, titles, authors):
        return Match.CERTAIN
    if placed:
        return _in_one_place(one, other, titles, authors)
    if titles < _Titles.EXTENDED or authors is False or _contradict(one, other):
        return Match.DIFFERENT
    return Match.LIKELY if _enough_in_common(one, other, titles, authors) else Match.UNKNOWN


def _compare_titles(one: Citation, other: Citation) -> _Titles:
    shorter, longer = (one.title, other.title) if len(one.title) <= len(other.title) else (other.title, one.title)
    if not shorter:
        return _Titles.UNRELATED
    if shorter == longer:
        return _Titles.SAME
    if len(shorter) >= 12 and (longer.startswith(shorter) or longer.endswith(shorter)):
        return (
            _Titles.EXTENDED
            if _parts(one) == _parts(other) or not _parts(one) or not _parts(other)
            else _Titles.SIMILAR
        )
    likeness = fuzz.ratio(shorter, longer)
    if likeness >= 85 and _differ_in_spelling(one.title_words, other.title_words):
        return _Titles.SAME
    if len(shorter) >= _DISTINCTIVE and len(longer) > len(shorter) + 8 and likeness >= 40:
        found = fuzz.partial_ratio_alignment(shorter, longer, score_cutoff=97)
        if found and not (_parts(one) and _parts(other) and _parts(one) != _parts(other)):
            return _Titles.EXTENDED
    return _Titles.SIMILAR if likeness >= 60 else _Titles.UNRELATED


def _parts(citation: Citation) -> list[str]:
    return [_ROMAN.get(part, part) for part in _PART.findall(" ".join(citation.title_words))]


def _differ_in_spelling(one: list[str], other: list[str]) -> bool:
    """True for "randomised" and "randomized"; false for "type 1" and "type 2", or "men" and "women"."""
    one, other = ([_ROMAN.get(word, word) for word in title if word not in _FILLERS] for title in (one, other))
    at = other_at = 0
    for block in Indel.opcodes(one, other).as_matching_blocks():
        if not _respelled("".join(one[at : block.a]), "".join(other[other_at : block.b])):
            return False
        at, other_at = block.a + block.size, block.b + block.size
    return True


def _respelled(one: str, other: str) -> bool:
    if one == other:
        return True
    if not (one and other):  # a Greek letter that one database dropped
        return (one or other) in ("alpha", "beta", "gamma", "kappa", "mu")
    if re.sub(r"\D", "", one) != re.sub(r"\D", "", other):
        return False
    stems = [word[prefix.end() :] if (prefix := _OPPOSITES.match(word)) else word for word in (one, other)]
    return stems[0] not in (other, stems[1]) and stems[1] != one and fuzz.ratio(one, other) >= 75


def _same_place(one: Citation, other: Citation) -> bool:
    """The same first page of the same volume, or of the same journal and year where a volume is missing."""
    if not one.first_page or one.first_page != other.first_page:
        return False
    if same_value(one.volume, other.volume):
        # Page 1 of volume 12 exists in a thousand journals.
        return _years_apart(one, other) <= 1 or bool(same_journal(one, other) and one.length >= _ARTICLE)
    if not same_value(one.record.year, other.record.year):
        return False
    whole_range = one.length >= _ARTICLE and one.last_page == other.last_page
    if one.volume and other.volume:
        return whole_range and bool(same_journal(one, other))
    return bool(same_journal(one, other)) or (one.first_page > 20 and (whole_range or one.title == other.title))


def _years_apart(one: Citation, other: Citation) -> int:
    return abs(one.record.year - other.record.year) if one.record.year and other.record.year else 0


def _identifier_holds(one: Citation, other: Citation, titles: _Titles, authors: bool | None) -> bool:
    """All the abstracts of a meeting, the chapters of a book, or a letter and its reply can share one DOI."""
    if not (one.title and other.title):
        return authors is not False
    if titles >= _Titles.EXTENDED:
        if one.is_notice != other.is_notice and same_value(one.first_page, other.first_page) is False:
            return False
        return authors is not False or (titles == _Titles.SAME and max(one.length, other.length) not in (1, 2))
    if same_value(one.record.pmid, other.record.pmid):
        return bool(authors) or (authors is None and titles == _Titles.SIMILAR)
    if one.is_meeting_abstract or other.is_meeting_abstract or same_value(one.first_page, other.first_page) is False:
        return False
    translated = "[" in one.record.title + other.record.title or max(one.length, other.length) >= _ARTICLE
    abstract = same_abstract(one, other)
    return authors is not False and bool(abstract or (authors and (translated or (titles and abstract is None))))


def _in_one_place(one: Citation, other: Citation, titles: _Titles, authors: bool | None) -> Match:
    other_ids = same_value(one.doi, other.doi) is False or same_value(one.record.pmid, other.record.pmid) is False
    is_article = one.length >= _ARTICLE and one.last_page == other.last_page
    if other_ids:
        revised = ".pub" in one.doi + other.doi  # each version of a Cochrane review keeps the number of the first
        same = titles == _Titles.SAME and authors and not revised and one.is_notice == other.is_notice
    elif titles >= _Titles.EXTENDED:
        specific = min(len(one.title), len(other.title)) >= _DISTINCTIVE or same_journal(one, other) is not False
        if one.is_notice != other.is_notice:
            same = authors
        else:
            same = authors or (specific and (authors is None or is_article))
        if one.first_page == 1 and same_issue(one, other) is False and len(one.title) < _DISTINCTIVE:
            same = False  # the editorial that opens every issue
    elif is_article and one.first_page > 1:
        same = authors or (authors is None and titles == _Titles.SIMILAR and same_journal(one, other))
    else:
        is_long = max(one.length, other.length) >= _ARTICLE
        translated = one.record.title.startswith("[") or other.record.title.startswith("[")
        same = authors and (not (one.title and other.title) or translated or (is_long and _nearly(one, other)))
        same = same or (authors and titles and same_abstract(one, other) and not one.is_meeting_abstract)
    return Match.CERTAIN if same else Match.DIFFERENT


def _nearly(one: Citation, other: Citation) -> bool:
    return fuzz.ratio(one.title, other.title) >= (90 if one.first_page == 1 else 70)


def _contradict(one: Citation, other: Citation) -> bool:
    """Whether records with one title, not known to stand in one place, are known to stand in two."""
    if same_value(one.doi, other.doi) is False or same_value(one.record.pmid, other.record.pmid) is False:
        return True
    volume, journal = same_value(one.volume, other.volume), same_journal(one, other)
    # Some databases give the year, or the issue, as the volume.
    if volume is False and not any(
        a.volume == a.record.year or str(a.volume) == b.record.issue for a, b in ((one, other), (other, one))
    ):
        return True
    in_press = journal and not all(citation.volume or citation.first_page for citation in (one, other))
    allowed = 2 if in_press else 1 if volume or not (one.record.journal and other.record.journal) else 0
    return (
        _years_apart(one, other) > allowed
        or (journal is False and not volume)
        or one.is_notice != other.is_notice
        or (one.is_meeting_abstract and other.length >= _ARTICLE)
        or (other.is_meeting_abstract and one.length >= _ARTICLE)
        or _other_pages(one, other)
    )


def _other_pages(one: Citation, other: Citation) -> bool:
    if not (one.first_page and other.first_page):
        return same_issue(one, other) is False and "1" not in (one.record.issue, other.record.issue)
    if one.first_page <= other.last_page and other.first_page <= one.last_page:
        return False
    if same_issue(one, other) is False:
        return True
    # An online journal's article goes by its number in one database and by pages 1 to n in another.
    return not any(
        a.first_page == 1 and a.length >= _ARTICLE and not b.is_meeting_abstract
        for a, b in ((one, other), (other, one))
    )


def _enough_in_common(one: Citation, other: Citation, titles: _Titles, authors: bool | None) -> bool:
    abstract, journal = same_abstract(one, other), same_journal(one, other)
    volume, year = same_value(one.volume, other.volume), same_value(one.record.year, other.record.year)
    if abstract is False and not (authors and volume):
        return False
    distinctive = min(len(one.title), len(other.title)) >= _DISTINCTIVE
    if titles == _Titles.EXTENDED:
        if _parts(one) != _parts(other):
            return False
        return bool(
            distinctive
            and (abstract or (authors and year and (volume or (journal and not (one.volume or other.volume)))))
        )
    if distinctive:
        return bool(abstract or year or volume or journal or not _years_apart(one, other))
    return bool(abstract or (authors and (year or volume)))


def _by_abstract(one: Citation, other: Citation, titles: _Titles) -> Match:
    """A title that is missing, translated or reworded, over the same abstract."""
    if titles == _Titles.UNRELATED and one.title and other.title and "[" not in one.record.title + other.record.title:
        return Match.DIFFERENT
    if one.record.abstract[:200].lower() != other.record.abstract[:200].lower() or len(one.abstract) < 200:
        return Match.DIFFERENT
    if one.abstract != other.abstract or _parts(one) != _parts(other):
        return Match.DIFFERENT
    return Match.DIFFERENT if same_authors(one, other) is False or _contradict(one, other) else Match.LIKELY
