"""Groups of duplicates, for a person to check and split."""

from papereval.records.citation import words
from papereval.records.record import Record

from ..view import Action
from .panel import Desk, Panel

_PAGE_SIZE = 6


class DuplicateGroups(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(split=self._split, rejoin=self._rejoin, page=self._turn, search=self._search)
        self._desk, self._page, self._query = desk, 0, ""
        self._last_split: list[Record] = []

    def draw(self) -> None:
        every = self._desk.screening.duplicates()
        wanted = self._query.casefold()
        groups = [group for group in every if any(wanted in record.title.casefold() for record in group)]
        groups.sort(key=_likeness)
        self._page = max(0, min(self._page, (len(groups) - 1) // _PAGE_SIZE))
        first = self._page * _PAGE_SIZE
        self._fill(
            "duplicates",
            groups=groups[first : first + _PAGE_SIZE],
            all_groups=len(every),
            copies=sum(len(group) - 1 for group in every),
            pages={"query": self._query, "page": self._page, "first": first, "total": len(groups)},
            last_split=self._last_split[0] if self._last_split else None,
        )

    def _split(self, action: Action) -> None:
        screening = self._desk.screening
        record = screening.record(action.value)
        group = next((group for group in screening.duplicates() if record in group), [])
        screening.split(record.id, by=self._desk.by)
        self._last_split = [record, *(other for other in group if other != record)]
        self._desk.changed()

    def _rejoin(self, _: Action) -> None:
        records, self._last_split = self._last_split, []
        self._desk.screening.merge([record.id for record in records], by=self._desk.by)
        self._desk.changed()

    def _turn(self, action: Action) -> None:
        self._page, self._last_split = int(action.value), []
        self.draw()

    def _search(self, action: Action) -> None:
        self._query, self._page = action.value.strip(), 0
        self.draw()


def _likeness(group: list[Record]) -> tuple[bool, bool, bool]:
    """Puts the groups most worth a look first."""
    return (
        len({"".join(words(record.title)) for record in group}) == 1,
        len({record.year for record in group}) == 1,
        len({record.pages.partition("-")[0] for record in group}) == 1,
    )
