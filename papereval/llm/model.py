"""A language model whose every reply is checked against a schema and stored, so nothing is paid for twice."""

import hashlib
import random
import re
import threading
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from functools import cache

from pydantic import BaseModel, ValidationError

from ..core.results import fingerprint
from ..core.store import MemoryStore, Store, now
from ..errors import PaperEvalError, require_choice
from . import settings
from .errors import Busy, CallFailed, InvalidReply
from .request import Form, Reply, Request, Service
from .tally import count_call

REPLIES = "replies"
SEED = 1729
RETRY_TEMPERATURE = 0.5
PAUSES = (1.0, 2.0, 4.0)
"""Seconds before each retry of a busy service that names no time itself."""
LONGEST_PAUSE = 120.0
CHARACTERS_PER_TOKEN = 3
"""Prose has over four; tables and statistics have fewer, and too low a guess only costs a few more calls."""

_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?", re.DOTALL)


def open_model(backend: str, model: str | None = None, *, store: Store | None = None) -> "Model":
    """Makes no call and needs no key."""
    require_choice(backend, settings.BACKENDS, "language-model back end")
    name = (model or "").strip() or settings.default_model(backend)
    if backend == "gemini":
        from .gemini import Gemini

        return Model(backend, Gemini(name), store or MemoryStore())
    from .openai import OpenAICompatible

    return Model(backend, OpenAICompatible(name), store or MemoryStore())


class Model:
    """Safe to share between threads. Its errors give cause and remedy; the caller adds the paper's name."""

    def __init__(self, backend: str, service: Service, store: Store) -> None:
        self.backend = backend
        self.reads_pdf = service.reads_pdf
        self._service = service
        self._store = store

    @property
    def name(self) -> str:
        return self._service.model

    def room(self, instructions: str) -> int:
        """How many characters of material fit beside these instructions, leaving a third of the context to reply in."""
        return self._service.context_tokens * 2 // 3 * CHARACTERS_PER_TOKEN - len(instructions)

    def calls_needed(self, requests: Iterable[Request[BaseModel]]) -> int:
        return sum(self.stored(request) is None for request in requests)

    def stored(self, request: Request[Form]) -> Form | None:
        kept = self._store.get(REPLIES, self._key(request))
        try:
            return None if kept is None else _parsed(kept["text"], request.schema)
        except InvalidReply:  # a validator has become stricter since
            return None

    def ask(self, request: Request[Form]) -> Form:
        return self._ask(request, threading.Event())

    def ask_all(self, requests: Sequence[Request[Form]]) -> list[Form]:
        """All the replies, in order, or the first failure. The replies that did arrive are stored either way."""
        outcomes, replies = dict(self.ask_each(requests)), []
        for _, outcome in sorted(outcomes.items()):
            if isinstance(outcome, PaperEvalError):
                raise outcome
            replies.append(outcome)
        return replies

    def ask_each(self, requests: Sequence[Request[Form]]) -> Generator[tuple[int, Form | PaperEvalError], None, None]:
        """Each request's index with its reply or failure, as they arrive.

        A failure that would hit them all (ServiceUnavailable, a full disk) is raised instead, and like closing the
        generator it drops the calls not yet begun.
        """
        stop = threading.Event()
        pool = ThreadPoolExecutor(settings.concurrency(), thread_name_prefix="papereval-llm")
        try:
            calls = {pool.submit(self._ask, request, stop): index for index, request in enumerate(requests)}
            for call in as_completed(calls):
                try:
                    yield calls[call], call.result()
                except _Stopped:
                    continue
                except CallFailed as error:
                    yield calls[call], error
                except PaperEvalError:
                    pool.shutdown(cancel_futures=True)  # calls under way are paid for: let them be stored
                    raise
        finally:
            stop.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def _ask(self, request: Request[Form], stop: threading.Event) -> Form:
        if (known := self.stored(request)) is not None:
            return known
        try:
            for attempt in range(request.attempts - 1):
                try:
                    return self._answer(request, attempt, stop)
                except InvalidReply:
                    continue
            return self._answer(request, request.attempts - 1, stop)
        except PaperEvalError as error:
            if not isinstance(error, CallFailed):
                stop.set()
            raise

    def _answer(self, request: Request[Form], attempt: int, stop: threading.Event) -> Form:
        settings.require_ready(self.backend)
        sent = self._as_sent(request)
        if attempt:  # at temperature 0 a new seed would bring the same invalid reply
            sent = replace(sent, temperature=max(sent.temperature, RETRY_TEMPERATURE))
        with _slots(settings.concurrency()):
            reply = self._send(sent, SEED + request.sample + 1000 * attempt, stop)
        count_call(reply.input_tokens, reply.output_tokens)
        if reply.fault:
            raise reply.fault
        form = _parsed(reply.text, request.schema)
        kept = {"backend": self.backend, "model": self.name, "at": now(), "text": reply.text}
        with self._store.transaction():
            # If another process asked the same meanwhile, its reply may have been scored already, and stands.
            if (earlier := self.stored(request)) is not None:
                return earlier
            self._store.put(REPLIES, {self._key(request): kept})
        return form

    def _send(self, request: Request[BaseModel], seed: int, stop: threading.Event) -> Reply:
        pauses = iter(PAUSES)
        while not stop.is_set():
            try:
                return self._service.send(request, seed)
            except Busy as busy:
                pause = next(pauses, None)
                if pause is None or (busy.retry_after or 0) > LONGEST_PAUSE:
                    raise
                stop.wait(pause * random.uniform(1, 1.25) if busy.retry_after is None else busy.retry_after)
        raise _Stopped

    def _as_sent(self, request: Request[Form]) -> Request[Form]:
        return request if self.reads_pdf else replace(request, pdf=None)

    def _key(self, request: Request[BaseModel]) -> str:
        sent = self._as_sent(request)
        material = (hashlib.sha256(sent.pdf or b"").hexdigest(), sent.texts())
        prompt = (sent.system, _schema_key(sent.schema), sent.temperature, sent.effort)
        return fingerprint(self.backend, self.name, material, prompt, sent.sample)


class _Stopped(Exception):
    """The call was dropped because another one failed for all, or nobody waits for it any more."""


@cache
def _slots(count: int) -> threading.Semaphore:
    """One cap for the whole process, however many papers and models are in use."""
    return threading.Semaphore(count)


@cache
def _schema_key(schema: type[BaseModel]) -> str:
    return fingerprint(schema.model_json_schema())


def _parsed(text: str, schema: type[Form]) -> Form:
    """Some local servers leave a model's thinking, or a code fence, around the JSON."""
    bare = _WRAPPING.sub("", text).strip().removesuffix("```")
    if not bare:
        raise InvalidReply("The model's reply was empty. Try again, or choose another model.")
    try:
        return schema.model_validate_json(bare.encode(errors="replace"))
    except ValidationError as error:
        first = error.errors()[0]
        fault = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))[:200]
        raise InvalidReply(
            f"The model's reply does not fit the schema ({fault}). Try again, or choose a more capable model."
        ) from None
