"""Polite, bounded requests to one service's own hosts."""

import os
import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...core.http import certificates, retry_after
from ...errors import PaperEvalError

if TYPE_CHECKING:
    import httpx2

MOST_BYTES = 100_000_000
MOST_REDIRECTS = 5
QUIET_SECONDS = 30.0
MOST_SECONDS = 600.0
LONGEST_WAIT = 30.0
BARRED_SECONDS = 600.0
HEADERS = {"User-Agent": "papereval (a workbench for reading preprints)"}


class Refused(PaperEvalError):
    """The service did not hand it over. The message is the bare cause, for a caller to build on."""

    def __init__(self, cause: str, status: int | None = None, wait: float | None = None) -> None:
        super().__init__(cause)
        self.status = status
        self.wait = wait


@dataclass
class Site:
    """One connection at a time, and `pace` seconds between requests, across all threads."""

    hosts: tuple[str, ...]
    variable: str
    """The environment variable that names a mirror, which then replaces all the hosts."""
    pace: float
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _last_request: float = -float("inf")
    _barred_until: dict[str, float] = field(default_factory=dict)

    def get(self, host: str, path: str) -> bytes:
        import httpx2

        mirror = os.environ.get(self.variable, "").rstrip("/")
        base = mirror or f"https://{host}"
        allowed = [mirror] if mirror else [f"https://{name}" for name in self.hosts]
        door = f"{base} {host}"
        with self._lock:
            if time.monotonic() < self._barred_until.get(door, -float("inf")):
                raise Refused("it answered HTTP 403 a moment ago, and is being left alone", 403)
            try:
                with httpx2.Client(headers=HEADERS, timeout=QUIET_SECONDS, verify=certificates()) as client:
                    return self._with_one_retry(client, base + path, {_origin(httpx2.URL(url)) for url in allowed})
            except httpx2.TimeoutException:
                raise Refused("the request timed out") from None
            except (httpx2.HTTPError, httpx2.InvalidURL):
                raise Refused("the connection failed") from None
            except Refused as refused:
                if refused.status == 403:
                    self._barred_until[door] = time.monotonic() + BARRED_SECONDS
                raise

    def _with_one_retry(self, client: "httpx2.Client", url: str, origins: set[str]) -> bytes:
        try:
            return self._following(client, url, origins)
        except Refused as refused:
            if refused.status not in (429, 503) or refused.wait is None or refused.wait > LONGEST_WAIT:
                raise
            time.sleep(refused.wait)
        return self._following(client, url, origins)

    def _following(self, client: "httpx2.Client", url: str, origins: set[str]) -> bytes:
        for _ in range(MOST_REDIRECTS + 1):
            time.sleep(max(0.0, self._last_request + self.pace - time.monotonic()))
            try:
                with client.stream("GET", url) as response:
                    if response.next_request is None:
                        return _body(response)
                    target = response.next_request.url
            finally:
                self._last_request = time.monotonic()
            if _origin(target) not in origins:
                raise Refused(f"it redirected to {_origin(target)}, which is not the service's own address")
            url = str(target)
        raise Refused("it redirected too many times")


def _origin(url: "httpx2.URL") -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _body(response: "httpx2.Response") -> bytes:
    if response.status_code != 200:
        raise Refused(f"HTTP {response.status_code}", response.status_code, retry_after(response.headers))
    body, deadline = bytearray(), time.monotonic() + MOST_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MOST_BYTES:
            raise Refused(f"it is larger than the limit of {MOST_BYTES / 1e6:g} MB")
        if time.monotonic() > deadline:
            raise Refused("the request timed out")
    return bytes(body)
