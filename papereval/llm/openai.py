"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM."""

import json
import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from ..core.http import certificates
from ..errors import PaperEvalError
from . import failures, settings
from .errors import InvalidReply, ServiceUnavailable, TooLong
from .request import Reply, Request

if TYPE_CHECKING:
    import httpx2

UNNAMED = "default"
SMALLEST_CONTEXT = 2000
MOST_CHARACTERS_PER_TOKEN = 7
# Most servers ignore an effort for a model that does not reason; some refuse the request.
_CANNOT_REASON = re.compile(r"reasoning_effort|support thinking")


class OpenAICompatible:
    reads_pdf = False

    def __init__(self, model: str) -> None:
        self._named = model

    @cached_property
    def model(self) -> str:
        """With no model named, the server is asked for its only one, so that results still say who read."""
        if self._named:
            return self._named
        settings.require_ready("openai")
        response = self._call("GET", "models", timeout=10)
        if response.status_code in (401, 403, 429, 502, 503):  # other failures mean a server that lists no models
            raise failures.refusal("openai", UNNAMED, response.status_code, response.text, response.headers)
        try:
            names = [str(entry["id"]) for entry in response.json()["data"]]
        except (ValueError, LookupError, TypeError):
            names = []
        if len(names) > 1:
            raise ServiceUnavailable(
                f"{failures.server_name('openai')} has several models: {', '.join(names[:12])}. "
                "Name one as the model, or set PAPEREVAL_OPENAI_MODEL."
            )
        return names[0] if names else UNNAMED

    @property
    def context_tokens(self) -> int:
        return settings.context_tokens()

    def send(self, request: Request[BaseModel], seed: int) -> Reply:
        schema = request.schema.model_json_schema()
        # Local servers enforce the schema without showing it to the model, which does better when it has seen it.
        system = f"{request.system}\nIts schema: {json.dumps(_untitled(schema), separators=(',', ':'))}"
        material = "\n\n".join(request.texts())
        body = {
            "model": self.model,
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": material}],
            "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}},
            "temperature": request.temperature,
            "seed": seed,
            "store": False,
            **({"reasoning_effort": request.effort} if request.effort else {}),
        }
        response = self._call("POST", "chat/completions", body, timeout=settings.timeout())
        if response.status_code == 400 and request.effort and _CANNOT_REASON.search(response.text):
            return self.send(replace(request, effort=None), seed)
        if not response.is_success:
            raise failures.refusal("openai", self.model, response.status_code, response.text, response.headers)
        try:
            return self._reply(response.json(), len(system) + len(material))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise failures.not_the_service("openai") from None

    def _call(self, method: str, path: str, body: object = None, *, timeout: float) -> "httpx2.Response":
        import httpx2

        key = settings.key("openai")
        try:
            return httpx2.request(
                method,
                f"{settings.address('openai')}/{path}",
                json=body,
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=httpx2.Timeout(timeout, connect=10),
                verify=certificates(),
                # A proxy named in the environment must not carry off a manuscript meant for this machine.
                trust_env=not settings.is_local("openai"),
            )
        except (httpx2.ReadTimeout, httpx2.WriteTimeout):
            raise failures.timed_out("openai") from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise failures.unreachable("openai") from None

    def _reply(self, answer: Any, characters_sent: int) -> Reply:
        choice, used = (answer["choices"] or [{"message": {}}])[0], answer.get("usage") or {}
        read, written = int(used.get("prompt_tokens") or 0), int(used.get("completion_tokens") or 0)
        fault: PaperEvalError | None = None
        if _was_cut(characters_sent, read, self.context_tokens):
            fault = TooLong(f"The server read only {read:,} tokens and dropped the rest. {failures.LONGER_CONTEXT}")
        elif choice.get("finish_reason") == "length":
            fault = InvalidReply("The model's reply was cut off. Give the server a longer context or a larger model.")
        elif choice.get("finish_reason") == "content_filter" or choice["message"].get("refusal"):
            fault = failures.blocked(str(choice["message"].get("refusal") or "content filter"))
        return Reply(str(choice["message"].get("content") or ""), read, written, fault)


def _was_cut(characters: int, tokens_read: int, context: int) -> bool:
    """Ollama drops what does not fit, and says nothing. Only its count of tokens shows it.

    Either the count is too low for so much text, or it stops just at a usual context length.
    """
    at_a_limit = any(0 <= 2**power - tokens_read <= 4 for power in range(11, 21)) and tokens_read + 4 >= context
    return at_a_limit or SMALLEST_CONTEXT <= tokens_read < characters / MOST_CHARACTERS_PER_TOKEN


def _untitled(schema: Any) -> Any:
    """Without the titles that pydantic adds, which only take up context."""
    if not isinstance(schema, dict):
        return schema
    return {name: _untitled(part) for name, part in schema.items() if not (name == "title" and isinstance(part, str))}
