"""How far long work has come, in words."""

import time


class Pace:
    """Estimates the time left from the pace so far."""

    def __init__(self) -> None:
        self._started = time.monotonic()

    def describe(self, done: int, total: int) -> str:
        elapsed = time.monotonic() - self._started
        if not 0 < done < total or elapsed < 2:  # any earlier, the estimate is mostly start-up time
            return f"{done:,} of {total:,}"
        seconds = elapsed / done * (total - done)
        left = f"{seconds / 60:.0f} min" if seconds > 90 else f"{max(1, seconds):.0f} s"
        return f"{done:,} of {total:,}, about {left} left"
