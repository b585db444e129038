"""Whether two records cite the same publication.

A wrong merge hides a study and a missed one costs a few seconds of screening, so doubt keeps records apart. A meeting
abstract, a preprint, an erratum and the full paper are different publications, even under one title.
"""

import re
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from .citation import ARTICLE, NUMERALS, Citation, same_abstract, same_authors, same_issue, same_journal, same_value

_DISTINCTIVE = 30
"""Letters in a title that is unlikely to have been used twice."""
_YEARS_IN_PRESS = 2
_FILLERS = frozenset(["a", "an", "the", "of", "and", "in", "on", "for", "with", "to", "s", "r", "tm", "sub", "sup"])
_OPPOSITES = re.compile(r"hyper|hypo|inter|intra|micro|macro|pre|post|non|un|in|fe|wo|a(?=sym|typ)")
_OTHER_REPORT = frozenset(["protocol", "rationale", "design", "update", "updated", "follow", "revisited", "not"])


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
    identified = same_value(one.doi, other.doi) or same_value(one.record.pmid, other.record.pmid)
    placed = _same_place(one, other)
    if not identified and not placed and (_years_apart(one, other) > _YEARS_IN_PRESS or _other_volumes(one, other)):
        return Match.DIFFERENT
    titles = _compare_titles(one, other)
    if titles < _Titles.EXTENDED and not identified and not placed:
        return Match.LIKELY if _share_abstract(one, other) else Match.DIFFERENT
    authors = same_authors(one, other)
    if identified and _identifier_holds(one, other, titles, authors):
        return Match.CERTAIN
    if placed:
        return Match.CERTAIN if _in_one_place(one, other, titles, authors) else Match.DIFFERENT
    if titles < _Titles.EXTENDED or authors is False or _contradict(one, other):
        return Match.DIFFERENT
    return Match.LIKELY if _enough_in_common(one, other, titles, authors) else Match.UNKNOWN


def _compare_titles(one: Citation, other: Citation) -> _Titles:
    shorter, longer = (one.title, other.title) if len(one.title) <= len(other.title) else (other.title, one.title)
    if not shorter:
        return _Titles.UNRELATED
    if shorter == longer:
        return _Titles.SAME
    likeness = fuzz.ratio(shorter, longer)
    if likeness >= 60 and one.parts and other.parts and one.parts != other.parts:
        return _Titles.UNRELATED
    changes = _changed_words(one.title_words, other.title_words) if likeness >= 85 else None
    if changes == []:
        return _Titles.SAME
    if len(shorter) >= 12 and (longer.startswith(shorter) or longer.endswith(shorter)):
        return _Titles.EXTENDED
    if changes and any(not any(side) for side in zip(*changes, strict=True)):  # words were only added
        return _Titles.EXTENDED
    if _DISTINCTIVE <= len(shorter) < len(longer) - 8 and fuzz.partial_ratio(shorter, longer, score_cutoff=97):
        return _Titles.EXTENDED
    return _Titles.SIMILAR if likeness >= 60 else _Titles.UNRELATED


def _changed_words(one: list[str], other: list[str]) -> list[tuple[str, str]]:
    """Not "randomised" for "randomized", but "type 1" for "type 2", and "men" for "women"."""
    one, other = ([NUMERALS.get(word, word) for word in title if word not in _FILLERS] for title in (one, other))
    changes, at, other_at = [], 0, 0
    for block in Indel.opcodes(one, other).as_matching_blocks():
        changes.append(("".join(one[at : block.a]), "".join(other[other_at : block.b])))
        at, other_at = block.a + block.size, block.b + block.size
    return [change for change in changes if not _respelled(*change)]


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
        return _years_apart(one, other) <= 1 or bool(same_journal(one, other) and one.length >= ARTICLE)
    if not same_value(one.record.year, other.record.year):
        return False
    whole_range = one.length >= ARTICLE and one.last_page == other.last_page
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
    translated = _is_translated(one, other) or max(one.length, other.length) >= ARTICLE
    abstract = same_abstract(one, other)
    return authors is not False and bool(abstract or (authors and (translated or (titles and abstract is None))))


def _in_one_place(one: Citation, other: Citation, titles: _Titles, authors: bool | None) -> bool:
    """Whether records that start on the same page are one. Letters and meeting abstracts share pages."""
    same_kind = one.is_notice == other.is_notice
    if _other_identifiers(one, other):
        revised = ".pub" in one.doi + other.doi  # each version of a Cochrane review keeps the number of the first
        return bool(titles == _Titles.SAME and authors and same_kind and not revised)
    same_article = one.length >= ARTICLE and one.last_page == other.last_page
    if titles >= _Titles.EXTENDED:
        if not _distinctive(one, other) and same_issue(one, other) is False and one.first_page < 10:
            return False  # the editorial that opens every issue
        specific = _distinctive(one, other) or same_journal(one, other) is not False
        return authors or (specific and same_kind and (authors is None or same_article))
    if same_article and one.first_page > 1:
        return authors or bool(authors is None and titles and same_journal(one, other))
    if not authors:
        return False
    if not (one.title and other.title) or (_is_translated(one, other) and one.first_page > 1):
        return True
    if max(one.length, other.length) >= ARTICLE and one.first_page > 1:
        return fuzz.ratio(one.title, other.title) >= 70
    return bool(titles and same_abstract(one, other) and not one.is_meeting_abstract)


def _other_identifiers(one: Citation, other: Citation) -> bool:
    return same_value(one.doi, other.doi) is False or same_value(one.record.pmid, other.record.pmid) is False


def _distinctive(one: Citation, other: Citation) -> bool:
    return min(len(one.title), len(other.title)) >= _DISTINCTIVE


def _is_translated(one: Citation, other: Citation) -> bool:
    """MEDLINE puts a translated title in brackets, where another database may give the original."""
    return one.record.title.startswith("[") != other.record.title.startswith("[")


def _contradict(one: Citation, other: Citation) -> bool:
    """Whether records with one title, not known to stand in one place, are known to stand in two."""
    either_way = ((one, other), (other, one))
    volume, journal = same_value(one.volume, other.volume), same_journal(one, other)
    in_press = journal and (one.is_in_press or other.is_in_press)
    return (
        _other_identifiers(one, other)
        or (journal is False and not volume)
        or _years_apart(one, other) > (_YEARS_IN_PRESS if in_press else 1 if volume else 0)
        or one.is_notice != other.is_notice
        or any(a.is_meeting_abstract and b.length >= ARTICLE for a, b in either_way)
        or _other_pages(one, other)
    )


def _other_volumes(one: Citation, other: Citation) -> bool:
    """Some databases give the year, or the issue, as the volume."""
    if same_value(one.volume, other.volume) is not False:
        return False
    return not any(
        a.volume == a.record.year or str(a.volume) == b.record.issue for a, b in ((one, other), (other, one))
    )


def _other_pages(one: Citation, other: Citation) -> bool:
    issue = same_issue(one, other)
    if not (one.first_page and other.first_page):
        return issue is False and "1" not in (one.record.issue, other.record.issue)  # online journals have only "1"
    if one.first_page <= other.last_page and other.first_page <= one.last_page:
        return issue is False and one.first_page != other.first_page
    # An online article goes by its number in one database, and by pages 1 to n in another.
    if any(citation.first_page == 1 and citation.length >= ARTICLE for citation in (one, other)):
        return issue is False
    # One title by the very same people in one issue: a page is wrong, or the abstract was printed twice.
    alike = (one.length < ARTICLE) == (other.length < ARTICLE) and fuzz.ratio(one.title, other.title) >= 98
    return not (issue and alike and _distinctive(one, other) and one.surnames == other.surnames != [])


def _enough_in_common(one: Citation, other: Citation, titles: _Titles, authors: bool | None) -> bool:
    abstract, year = same_abstract(one, other), same_value(one.record.year, other.record.year)
    same_volume = authors and same_value(one.volume, other.volume)
    if abstract is False and not same_volume:
        return False
    if titles == _Titles.SAME:
        return _distinctive(one, other) or bool(abstract or same_volume or (authors and year))
    added = set(one.title_words) ^ set(other.title_words)
    if one.parts != other.parts or added & _OTHER_REPORT or not _distinctive(one, other):
        return False
    if abstract:
        return bool(authors) or one.title[:_DISTINCTIVE] == other.title[:_DISTINCTIVE]
    return bool(same_volume or (authors and year and same_journal(one, other)))


def _share_abstract(one: Citation, other: Citation) -> bool:
    """Under a title that is missing or translated. Authors reuse abstracts, so more than that must agree."""
    if one.record.abstract[:200].lower() != other.record.abstract[:200].lower() or len(one.abstract) < 100:
        return False
    if one.abstract != other.abstract or same_authors(one, other) is False or _contradict(one, other):
        return False
    return not (one.title and other.title) or bool(same_authors(one, other) and _is_translated(one, other))
