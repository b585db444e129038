"""A server's refusal, turned into an error that gives the cause and the remedy."""

import json
import re
from collections.abc import Mapping

from ..core.http import retry_after
from ..errors import PaperEvalError
from . import settings
from .errors import Busy, CallFailed, InvalidReply, ServiceUnavailable, TooLong

LONGER_CONTEXT = "Start the server with a longer context, and set PAPEREVAL_CONTEXT_TOKENS to the length it really has."

_BAD_KEY = re.compile(r"api[ _]key", re.IGNORECASE)
_BAD_MODEL = re.compile(r"model.{0,120}(not found|not exist)|(unknown|invalid|unsupported) model", re.IGNORECASE)
# Gemini words a per-minute limit as a quota too; only the daily and prepaid ones are not worth a wait.
_SPENT = re.compile(r"per ?day|daily|insufficient_quota|credits|spending cap|limit: 0\b", re.IGNORECASE)
_TOO_LONG = re.compile(r"context[ _](size|length|window)|token count|too (long|large)|page limit", re.IGNORECASE)
_BLOCKED = re.compile(r"recitation|safety|blocked|prohibited|content_filter", re.IGNORECASE)
_DELAY = re.compile(r'"retryDelay":\s*"(\d{1,6}(?:\.\d{1,9})?)s"')


def server_name(backend: str) -> str:
    return "Gemini" if backend == "gemini" else f"The server at {settings.host(backend)}"


def refusal(backend: str, model: str, status: int, body: str, headers: Mapping[str, str]) -> PaperEvalError:
    server, said, body = server_name(backend), f"HTTP {status}{_complaint(body)}", body[:4000]
    if status == 402 or (status == 429 and _SPENT.search(body)):
        return ServiceUnavailable(f"{server} says the quota is spent ({said}). Raise it, or run again once it renews.")
    if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(body)):
        remedy = "Send a shorter paper, or only its abstract." if backend == "gemini" else LONGER_CONTEXT
        return TooLong(f"The text is too long for {model} ({said}). {remedy}")
    if status in (408, 429) or status >= 500:
        cause = "is limiting the rate of calls, or the quota is spent" if status == 429 else "is out of service"
        delay = _DELAY.search(body)
        wait = float(delay[1]) if delay and "retry-after" not in headers else retry_after(headers)
        return Busy(f"{server} {cause} ({said}). Run again later: the replies so far are not asked for again.", wait)
    if status in (401, 403) or _BAD_KEY.search(body):
        variables = " or ".join(settings.KEY_VARIABLES[backend])
        return ServiceUnavailable(f"{server} did not accept the API key ({said}). Check {variables}.")
    if status == 404 or _BAD_MODEL.search(body):
        also = "" if backend == "gemini" else ", and check that OPENAI_BASE_URL ends in /v1"
        return ServiceUnavailable(f"{server} does not know the model {model!r} ({said}). Choose another model{also}.")
    if status < 400:
        return ServiceUnavailable(f"{server} redirects elsewhere ({said}). Set its base URL to the final address.")
    if _BLOCKED.search(body):
        return blocked(body)
    return CallFailed(f"{server} refused the request ({said}). Try another model or back end.")


def unreachable(backend: str) -> Busy:
    remedy = "Check the network." if backend == "gemini" else "Check that it is running, and check OPENAI_BASE_URL."
    return Busy(f"{server_name(backend)} could not be reached. {remedy}")


def timed_out(backend: str) -> CallFailed:
    return CallFailed(
        f"{server_name(backend)} timed out after {settings.timeout():g} s. Try again, or raise PAPEREVAL_TIMEOUT."
    )


def not_the_service(backend: str) -> ServiceUnavailable:
    return ServiceUnavailable(
        f"What {settings.host(backend)} sent is not a model's reply. Check the base URL, and any proxy or login page."
    )


def blocked(reason: str) -> InvalidReply:
    if "recitation" in reason.lower():
        return InvalidReply(
            "The reply was blocked as recitation: the service will not quote this much of a published text. "
            "Try the abstract alone, or another back end."
        )
    return InvalidReply(f"The reply was blocked or failed{_complaint(reason)}. Try another model or back end.")


def _complaint(body: str) -> str:
    """The server's own words, on one short line after a colon."""
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        found = "" if body.lstrip().startswith("<") else body
    while isinstance(found, dict | list) and found:
        found = found[0] if isinstance(found, list) else found.get("error") or found.get("message") or ""
    words = " ".join(settings.without_keys(str(found or "")).split())[:200].rstrip(".")
    return f": {words}" if words else ""
