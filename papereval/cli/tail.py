"""papereval tail: rate the wording of a question."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import typer

from ..core.numbers import shown
from ..errors import UsageError
from ..tail.config import parse_config
from ..tail.detector import ACTIONS, HVTail
from ..tail.history import read_history
from ..tail.signals import caveat
from .common import AsJson, say, say_json, warn


def tail(
    query: Annotated[str | None, typer.Option(help="The question. Without one, the five published demos run.")] = None,
    history: Annotated[Path | None, typer.Option(help="A JSON list of the earlier questions, oldest first.")] = None,
    config: Annotated[Path | None, typer.Option(help="A JSON file of thresholds and weights.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the words that fired, and the arithmetic.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rate the wording of a question with hv-tail: proceed, ask, reframe or refuse."""
    if history and query is None:
        raise UsageError("--history needs a question to score. Add --query TEXT.")
    detector = HVTail.load(config) if config else HVTail()
    asked: dict[str, Any] = {"query": query, "history": read_history(history) if history else []}
    cases = _demos() if query is None else [asked]
    for case in cases:
        result = detector.score(case["query"], history=case["history"])
        explanation = detector.explain(case["query"], history=case["history"])
        if as_json:
            say_json({**case, **result, **({"explanation": explanation} if explain else {})})
            continue
        if "name" in case:
            say(f"{case['name']}: " + " > ".join([*case["history"], case["query"]]))
        say(explanation if explain else _summary(detector, result))
        if case is not cases[-1]:
            say()
    if query is not None and not explain and (note := caveat(query)):
        warn(note)


def _demos() -> list[dict[str, Any]]:
    return list(json.loads(files("papereval.tail").joinpath("demos.json").read_bytes()))


def _summary(detector: HVTail, result: dict[str, Any]) -> str:
    raw = shown(result["raw_score"], digits=3, thresholds=parse_config(detector.config).thresholds.edges)
    action = result["recommendation"]
    return f"{action} ({ACTIONS[action]}): raw score {raw}, confidence {result['confidence']:.3f}"
