"""One small interface to language models: Gemini, OpenAI-compatible servers, and their stored replies."""

from .errors import InvalidReply, ServiceUnavailable, TooLong
from .model import Model, open_model
from .request import Request
from .settings import BACKENDS
from .splitting import split
from .tally import Usage, usage

__all__ = [
    "BACKENDS",
    "InvalidReply",
    "Model",
    "Request",
    "ServiceUnavailable",
    "TooLong",
    "Usage",
    "open_model",
    "split",
    "usage",
]
