"""Settings from the environment. Keys are read when a call is made, and kept nowhere else."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..errors import UsageError
from .errors import ServiceUnavailable

BACKENDS = ("gemini", "openai")
GEMINI_MODEL = "gemini-4-hydrogen"
GEMINI_ADDRESS = "https://generativelanguage.googleapis.com"

KEY_VARIABLES = {"gemini": ("GOOGLE_API_KEY", "GEMINI_API_KEY"), "openai": ("OPENAI_API_KEY",)}


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _positive(name: str, default: float) -> float:
    try:
        value = float(_variable(name) or default)
    except ValueError:
        value = 0
    if not 0 < value < 1e9:
        raise UsageError(f"{name} is {_variable(name)!r}. Set it to a number above 0, or unset it.")
    return value


def concurrency() -> int:
    return max(1, int(_positive("PAPEREVAL_CONCURRENCY", 6)))


def timeout() -> float:
    """In seconds. A local model on a laptop can take minutes over one reply."""
    return _positive("PAPEREVAL_TIMEOUT", 600)


def context_tokens() -> int:
    """Of an OpenAI-compatible server. The default is the least that Ollama runs with unless told otherwise."""
    return int(_positive("PAPEREVAL_CONTEXT_TOKENS", 4096))


def default_model(backend: str) -> str:
    return _variable(f"PAPEREVAL_{backend.upper()}_MODEL") or (GEMINI_MODEL if backend == "gemini" else "")


def address(backend: str) -> str:
    """Empty when an OpenAI-compatible server has not been named: there is no default host."""
    if backend == "gemini":
        return _variable("GOOGLE_GEMINI_BASE_URL") or GEMINI_ADDRESS
    return _variable("OPENAI_BASE_URL").rstrip("/")


def host(backend: str) -> str:
    """The part of the address that is safe to show, or empty when it is not a web address."""
    try:
        parts = urlsplit(address(backend))
    except ValueError:
        return ""
    return parts.netloc.rpartition("@")[2] if parts.scheme in ("http", "https") else ""


def is_local(backend: str) -> bool:
    name = urlsplit(f"//{host(backend)}").hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def key(backend: str) -> str:
    return next(filter(None, map(_variable, KEY_VARIABLES[backend])), "")


def missing(backend: str) -> str:
    """What must be set before this back end can be called; empty when nothing is missing."""
    if not host(backend):
        if backend == "gemini":
            return "GOOGLE_GEMINI_BASE_URL is not a web address. Correct it or unset it."
        return (
            "No OpenAI-compatible server is named. Set OPENAI_BASE_URL to its address, "
            "such as http://localhost:11434/v1 for Ollama."
        )
    if backend == "gemini" and not key(backend):
        return "Gemini needs an API key. Get one at aistudio.google.com/apikey and set GEMINI_API_KEY."
    if not (key(backend).isascii() and key(backend).isprintable()):
        return f"The key in {' or '.join(KEY_VARIABLES[backend])} holds characters that no key has. Paste it again."
    return ""


def require_ready(backend: str) -> None:
    if problem := missing(backend):
        raise ServiceUnavailable(problem)


def without_keys(text: str) -> str:
    """Some servers repeat the key in their complaint."""
    for name in (name for names in KEY_VARIABLES.values() for name in names):
        # Local servers take placeholders such as "x" or "ollama", which are ordinary words in a message.
        if len(secret := _variable(name)) > 6:
            text = text.replace(secret, "[key]")
    return text
