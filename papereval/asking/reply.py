"""A question in; hv-tail's check and the paper's own words out."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .. import llm
from ..core.results import Method
from ..core.store import MemoryStore, Store
from ..errors import PaperEvalError, UsageError, require_choice
from ..papers.outline import NO_ABSTRACT
from ..papers.paper import Paper, Quote
from ..tail.detector import HVTail
from ..tail.signals import caveat, subject_of
from . import lexical, memory
from .advice import advice
from .answer import answer
from .index import Index, Passage, index_of
from .schema import Reply

VERSION = "1"
BACKENDS = ("offline", "semantic", *llm.BACKENDS)
PASSAGES = 3
CANDIDATES = 16
LONGEST_QUESTION = 1000


class _Hit(NamedTuple):
    passage: Quote
    highlight: Quote


class _Found(NamedTuple):
    hits: list[_Hit]
    model: str = ""
    answer: str | None = None
    warnings: Iterable[str] = ()


def ask(
    paper: Paper,
    question: str,
    *,
    backend: str = "offline",
    model: str | None = None,
    history: Iterable[str] | None = None,
    tail: HVTail | None = None,
    store: Store | None = None,
) -> Reply:
    """Find the passages of a paper that best answer a question.

    `history` is the earlier questions, and `tail` the detector that checks this one. A `store` keeps the reply, and
    supplies both when they are not given.
    """
    if not isinstance(paper, Paper):
        raise UsageError(f"Expected a Paper, not {type(paper).__name__}. Make one with read_paper or Paper.from_text.")
    require_sensible(question, backend, model)
    store = store or MemoryStore()
    if history is None:
        history = [reply.question for reply in memory.conversation(store, paper)]
    check = (tail or memory.calibration(store).detector).score(question, history=history)
    found = _search(index_of(paper), question[:LONGEST_QUESTION], backend, model, store)
    hits = _across_sections(found.hits) if check["recommendation"] == "reframe" else found.hits[:PASSAGES]
    too_long = f"Only the question's first {LONGEST_QUESTION:,} characters were searched for."
    notes = [caveat(question), too_long if len(question) > LONGEST_QUESTION else "", *found.warnings]
    reply = Reply(
        question=question.encode(errors="replace").decode(),
        check=check,
        advice=advice(check, [hit.passage for hit in hits]),
        answer=found.answer,
        passages=tuple(hit.passage for hit in hits),
        highlights=tuple(hit.highlight for hit in hits),
        warnings=tuple(note for note in (*paper.warnings, *notes) if note not in ("", NO_ABSTRACT)),
        method=Method(backend=backend, model=found.model, version=VERSION),
    )
    memory.remember(store, paper, reply)
    return reply


def require_sensible(question: object, backend: str, model: str | None) -> None:
    if not isinstance(question, str) or not question.strip():
        raise UsageError('There is no question. Ask one in words, such as "How many people took part?"')
    require_choice(backend, BACKENDS, "back end")
    if model and backend not in llm.BACKENDS:
        raise UsageError(f"The {backend} back end takes no model. Leave it out, or use {' or '.join(llm.BACKENDS)}.")


def _search(index: Index, question: str, backend: str, model: str | None, store: Store) -> _Found:
    if not index:
        return _Found([])
    match = lexical.match(index, question)
    if match.coverage < lexical.LEAST_COVERAGE:  # no paper holds "are you sure", so try without such words
        match = max(match, lexical.match(index, subject_of(question)), key=lambda found: found.coverage)
    if backend == "semantic":
        from . import semantic

        return _Found(_hits(index, semantic.search(index, question, match)), semantic.MODELS)
    hits = _hits(index, index.passages(match.scores)) if match.coverage >= lexical.LEAST_COVERAGE else []
    if backend == "offline":
        return _Found(hits)
    reader = llm.open_model(backend, model, store=store)
    try:
        text, quotes, warnings = answer(reader, index, question, match.scores)
    except PaperEvalError as error:
        raise type(error)(f"{index.paper.name or 'The paper'}: not answered. {error}") from None
    others = [hit for hit in hits if not any(_overlap(hit.passage, quote) for quote in quotes)]
    return _Found([*(_Hit(quote, quote) for quote in quotes), *others], reader.name, text, warnings)


def _hits(index: Index, passages: Iterable[Passage]) -> list[_Hit]:
    return [
        _Hit(index.paper.quote(*index.span(first, last)), index.paper.quote(*index.span(best, best)))
        for first, best, last in islice(passages, CANDIDATES)
    ]


def _overlap(one: Quote, other: Quote) -> bool:
    return one.start < other.end and other.start < one.end


def _across_sections(hits: list[_Hit]) -> list[_Hit]:
    """The best passages, then the best of other sections, until there are as many readings."""
    chosen = hits[:PASSAGES]
    for hit in hits[PASSAGES:]:
        sections = {passage.section for passage, _ in chosen}
        if len(sections) < PASSAGES and hit.passage.section not in sections:
            chosen.append(hit)
    return chosen
