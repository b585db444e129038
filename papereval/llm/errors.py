"""The ways a call to a model fails. A batch tells them apart; a user only reads their messages."""

from ..errors import PaperEvalError


class ServiceUnavailable(PaperEvalError):
    """Every other call would fail the same way (the key, the model's name, the quota, the network): stop calling."""


class Busy(ServiceUnavailable):
    """A rate limit or an outage, which may pass."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class CallFailed(PaperEvalError):
    """This call failed, and others may not."""


class InvalidReply(CallFailed):
    """The reply was blocked, cut off, empty or off-schema. Another sample might not be."""


class TooLong(CallFailed):
    """The material does not fit the model's context."""
