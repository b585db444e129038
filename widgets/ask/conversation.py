"""The replies about one paper, newest first, with any passage shown on its page."""

import base64
from collections.abc import Callable

from papereval.asking import memory
from papereval.asking.schema import NO_PASSAGE, Reply
from papereval.core.store import Store
from papereval.errors import PaperEvalError
from papereval.papers.locate import current_place
from papereval.papers.pages import page_image
from papereval.papers.paper import Paper, Quote

from ..view import Action, View, render

MOST_SHOWN = 50


class ConversationView(View):
    def __init__(self, store: Store, on_restart: Callable[[], object]) -> None:
        super().__init__(page=self._toggle_page, restart=self._restart)
        self._store, self._on_restart = store, on_restart
        self._paper: Paper | None = None
        self.replies: list[Reply] = []
        self._pages: dict[str, str] = {}

    def load(self, paper: Paper | None) -> None:
        self._paper, self._pages = paper, {}
        self.replies = memory.conversation(self._store, paper) if paper else []
        self._draw()

    def _toggle_page(self, action: Action) -> None:
        """The value is the reply's place in the conversation and the passage's in the reply."""
        reply, passage = map(int, action.value.split("-"))
        shown = action.value in self._pages
        self._pages = {} if shown else {action.value: self._picture(self.replies[reply].passages[passage])}
        self._draw()

    def _picture(self, quote: Quote) -> str:
        paper = self._paper
        found = paper and current_place(paper, quote)
        image = page_image(paper, found) if paper and found else None
        if not image:
            raise PaperEvalError("This passage can no longer be placed on a page. Ask the question again.")
        return base64.b64encode(image).decode()

    def _restart(self, _: Action) -> None:
        if self._paper:
            memory.restart(self._store, self._paper)
        self._on_restart()

    def _draw(self) -> None:
        self.show(
            render(
                "ask/templates/conversation.html",
                paper=self._paper,
                replies=list(enumerate(self.replies))[::-1][:MOST_SHOWN],
                total=len(self.replies),
                pages=self._pages,
                no_passage=NO_PASSAGE,
            )
        )
