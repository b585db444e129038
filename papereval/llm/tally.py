"""The calls made and tokens used by this process. Subtract two readings for those of one batch."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..core.numbers import count_of


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included, since it is billed as output."""

    def __sub__(self, earlier: "Usage") -> "Usage":
        return Usage(
            self.calls - earlier.calls,
            self.input_tokens - earlier.input_tokens,
            self.output_tokens - earlier.output_tokens,
        )

    def __str__(self) -> str:
        return f"{count_of(self.calls, 'call')}, {self.input_tokens:,} tokens in, {self.output_tokens:,} out"


_lock = threading.Lock()
_total = Usage()


def usage() -> Usage:
    return _total


def count_call(input_tokens: int, output_tokens: int) -> None:
    global _total
    with _lock:
        _total = Usage(_total.calls + 1, _total.input_tokens + input_tokens, _total.output_tokens + output_tokens)


@contextmanager
def announced(calls: int | None) -> Iterator[None]:
    """Say on standard error how many calls some work will make, and then what it used. None is for offline work."""
    if calls is None:
        yield
        return
    before = usage()
    print(f"This will make {count_of(calls, 'call')} to the model.", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        print(f"Used {usage() - before}.", file=sys.stderr, flush=True)
