"""What comes back from a question."""

from typing import Any

from ..core.html import render, standalone
from ..core.results import Frozen, Method
from ..papers.paper import Quote

NO_PASSAGE = "No passage found. The paper may still say it in other words, or in a table or figure."


class Reply(Frozen):
    question: str
    check: dict[str, Any]
    """What `HVTail.score` made of the question."""
    advice: tuple[str, ...]
    """What the recommendation asks the reader to bear in mind; nothing for "proceed"."""
    answer: str | None
    """A language model's short answer, which cites passages as [1], or "I don't know". None for other back ends."""
    passages: tuple[Quote, ...]
    """Best first; empty when nothing fits."""
    highlights: tuple[Quote, ...]
    """For each passage, the part that matched best."""
    warnings: tuple[str, ...]
    method: Method

    def _groups(self) -> dict[str, list[int]]:
        """The passages' places, under a heading for each reading if the question has several, else under ""."""
        if self.check["recommendation"] != "reframe":
            return {"": list(range(len(self.passages)))} if self.passages else {}
        by_section: dict[str, list[int]] = {}
        for place, passage in enumerate(self.passages):
            by_section.setdefault(passage.section or "Untitled section", []).append(place)
        return {f"Reading {n}: {section}": places for n, (section, places) in enumerate(by_section.items(), start=1)}

    def _location(self, place: int) -> str:
        quote = self.passages[place]
        return " · ".join(filter(None, (f"page {quote.page}" if quote.page else "", quote.section)))

    def __str__(self) -> str:
        blocks = ["\n".join(self.advice), self.answer]
        for heading, places in self._groups().items():
            blocks.append(heading)
            blocks += [f"[{n + 1}] {self._location(n)}\n{self.passages[n].text}" for n in places]
        return "\n\n".join(filter(None, [*blocks, "" if self.passages else NO_PASSAGE]))

    def _repr_html_(self) -> str:
        return standalone(render("asking/templates/reply.html", reply=self, no_passage=NO_PASSAGE))
