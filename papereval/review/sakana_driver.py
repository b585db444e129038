"""Runs Sakana AI's reviewer, unchanged, in the user's own Python. Standard library only: papereval is not there.

Usage: python sakana_driver.py CHECKOUT MODEL PAPER RESULT.json

`perform_review` rounds the ensemble's mean and drops replies that it cannot parse. So the five reviews are recorded at
the client that it is handed, which also asks again for any that would be dropped.
"""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

ENSEMBLE = 5
ATTEMPTS = 3
SETTINGS = {"num_reviews_ensemble": ENSEMBLE, "num_reflections": 5, "num_fs_examples": 1, "temperature": 0.1}
"""As Sakana's own launcher calls it."""


class Recorder:
    """Stands in for an OpenAI or Anthropic client. The first five reviews asked of it are the ensemble."""

    def __init__(self, client: Any, parse: Callable[[str], Any]) -> None:
        self.reviews: list[dict[str, Any]] = []
        self._client, self._parse = client, parse
        self.chat = SimpleNamespace(completions=SimpleNamespace(create=self._complete))
        self.messages = SimpleNamespace(create=self._message)

    def _complete(self, **request: Any) -> Any:
        create = self._client.chat.completions.create
        response = create(**request)
        if len(self.reviews) == ENSEMBLE:
            return response

        def again() -> Any:
            if "seed" in request:  # the same seed would bring back the same reply
                request["seed"] += 1
            return create(**{**request, "n": 1}).choices[0]

        # Local servers often give one choice however many are asked for.
        choices = [*response.choices, *(again() for _ in range(request.get("n", 1) - len(response.choices)))]
        response.choices = [self._valid(choice, lambda c: c.message.content, again) for choice in choices]
        return response

    def _message(self, **request: Any) -> Any:
        def ask() -> Any:
            return self._client.messages.create(**request)

        return ask() if len(self.reviews) == ENSEMBLE else self._valid(ask(), lambda r: r.content[0].text, ask)

    def _valid(self, reply: Any, text_of: Callable[[Any], str], again: Callable[[], Any]) -> Any:
        for attempt in range(ATTEMPTS):
            reply = again() if attempt else reply
            review = self._parse(text_of(reply) or "")
            if (
                isinstance(review, dict)
                and type(review.get("Overall")) in (int, float)
                and 1 <= review["Overall"] <= 10
            ):
                self.reviews.append(review)
                return reply
        raise ValueError(f"one of the five reviews had no overall rating, {ATTEMPTS} times over")


def main(checkout: str, model: str, paper: str, result: str) -> None:
    sys.path[0] = checkout
    reviewer, llm = import_module("ai_scientist.perform_review"), import_module("ai_scientist.llm")
    text = reviewer.load_paper(paper) if paper.endswith(".pdf") else Path(paper).read_text(encoding="utf-8")
    client, model = llm.create_client(model)
    recorder, final = Recorder(client, llm.extract_json_between_markers), None
    try:
        final = reviewer.perform_review(text, model=model, client=recorder, **SETTINGS)
    finally:  # the five are paid for, even if the meta-review after them fails
        Path(result).write_text(json.dumps({"reviews": recorder.reviews, "final": final}), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
