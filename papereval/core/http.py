"""What the clients of outside services share."""

import ssl
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from functools import cache


@cache
def certificates() -> ssl.SSLContext:
    """Loading them takes longer than a call to a local server, so it is done once."""
    import httpx2

    return httpx2.create_ssl_context()


def retry_after(headers: Mapping[str, str]) -> float | None:
    """How many seconds a server asks to be left alone, whether it gives a number or a date."""
    value = headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        pass
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
