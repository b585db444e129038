"""Gemini, through the Interactions API of google-genai."""

import io
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from ..core.http import certificates
from ..errors import PaperEvalError
from . import failures, settings
from .errors import CallFailed, InvalidReply
from .request import Reply, Request

if TYPE_CHECKING:
    from google.genai import Client
    from google.genai.types import File

INLINE_LIMIT = 50_000_000
"""Bytes. A larger PDF goes through the Files API."""
HONOUR_TEMPERATURE = ("gemini-1", "gemini-2", "gemma")
"""Later models ignore a temperature, or loop at a low one."""


class Gemini:
    reads_pdf = True
    context_tokens = 1_000_000

    def __init__(self, model: str) -> None:
        self.model = model.removeprefix("models/")
        self._lock = threading.Lock()
        self._uploads: dict[bytes, File] = {}
        self._readers: Counter[bytes] = Counter()

    def send(self, request: Request[BaseModel], seed: int) -> Reply:
        with self._lock:
            client = _client(settings.key("gemini"), settings.address("gemini"), settings.timeout())
        try:
            with self._documents(client, request.pdf) as documents:
                return _reply(client.interactions.create(**self._body(request, documents, seed)))
        except PaperEvalError:
            raise
        except Exception as error:  # the SDK's error classes are private, and differ between its two halves
            raise self._explained(error) from None  # the original holds the request, key and all

    def _body(self, request: Request[BaseModel], documents: list[dict[str, Any]], seed: int) -> dict[str, Any]:
        generation: dict[str, Any] = {"seed": seed}
        if self.model.startswith(HONOUR_TEMPERATURE):
            generation["temperature"] = request.temperature
        if request.effort:
            generation["thinking_level"] = request.effort
        schema = request.schema.model_json_schema()
        return {
            "model": self.model,
            "system_instruction": request.system,
            "input": [*documents, *({"type": "text", "text": text} for text in request.texts())],
            "generation_config": generation,
            "response_format": {"type": "text", "mime_type": "application/json", "schema": schema},
            "store": False,
        }

    @contextmanager
    def _documents(self, client: "Client", pdf: bytes | None) -> Iterator[list[dict[str, Any]]]:
        document = {"type": "document", "mime_type": "application/pdf"}
        if pdf and len(pdf) > INLINE_LIMIT:
            with self._uploaded(client, pdf) as file:
                yield [{**document, "uri": _processed(client, file).uri}]
        else:
            yield [{**document, "data": pdf}] if pdf else []

    @contextmanager
    def _uploaded(self, client: "Client", pdf: bytes) -> Iterator["File"]:
        """Parallel calls share one upload, and the last of them deletes it."""
        with self._lock:
            if pdf not in self._uploads:
                self._uploads[pdf] = client.files.upload(file=io.BytesIO(pdf), config={"mime_type": "application/pdf"})
            file = self._uploads[pdf]
            self._readers[pdf] += 1
        try:
            yield file
        finally:
            with self._lock:
                self._readers[pdf] -= 1
                if not self._readers[pdf]:
                    del self._readers[pdf], self._uploads[pdf]
                    with suppress(Exception):  # it expires in 48 hours anyway, which is no reason to lose the reply
                        client.files.delete(name=file.name or "")

    def _explained(self, error: Exception) -> PaperEvalError:
        import httpx2

        cause: BaseException | None = error
        while cause is not None:
            response = getattr(cause, "response", None) or getattr(cause, "raw_response", None)
            if isinstance(response, httpx2.Response) and not response.is_success:
                return failures.refusal("gemini", self.model, response.status_code, response.text, response.headers)
            if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout | TimeoutError):
                return failures.timed_out("gemini")
            if isinstance(cause, httpx2.TransportError):
                return failures.unreachable("gemini")
            cause = cause.__cause__
        return failures.not_the_service("gemini")


@lru_cache(maxsize=1)
def _client(key: str, address: str, timeout: float) -> "Client":
    from google import genai

    options = genai.types.HttpOptions(
        base_url=address,
        timeout=int(timeout * 1000),
        retry_options=genai.types.HttpRetryOptions(attempts=1),
        client_args={"follow_redirects": False, "verify": certificates()},
    )
    # Redirects and Vertex AI are ruled out, so that the paper and the key go only where the user was told.
    return genai.Client(api_key=key, vertexai=False, http_options=options)


def _processed(client: "Client", file: "File") -> "File":
    deadline = time.monotonic() + settings.timeout()
    while file.state == "PROCESSING":
        if time.monotonic() > deadline:
            raise failures.timed_out("gemini")
        time.sleep(0.5)
        file = client.files.get(name=file.name or "")
    if file.state == "FAILED":
        raise CallFailed("Gemini could not process the uploaded PDF. Compress it, or choose another back end.")
    return file


def _reply(interaction: Any) -> Reply:
    if not interaction.status:
        raise failures.not_the_service("gemini")
    used = interaction.usage
    spent_in = (used.total_input_tokens or 0) if used else 0
    spent_out = (used.total_output_tokens or 0) + (used.total_thought_tokens or 0) if used else 0
    return Reply(interaction.output_text or "", spent_in, spent_out, _fault(interaction))


def _fault(interaction: Any) -> InvalidReply | None:
    errors = [*(interaction.errors or []), *(getattr(step, "error", None) for step in interaction.steps or [])]
    reasons = "; ".join(f"{error.code or ''} {error.message or ''}".strip() for error in errors if error)
    if interaction.status == "completed" and (interaction.output_text or not reasons):
        return None
    if reasons or interaction.status == "failed":
        return failures.blocked(reasons)
    return InvalidReply(
        f"The model's reply was cut off (status {interaction.status}). Try the abstract alone, or another model."
    )
