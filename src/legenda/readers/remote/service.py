"""Asking a web service politely: paced, and waiting for as long as it says."""

import json
import logging
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx2

from legenda import network
from legenda.errors import InputError
from legenda.readers.limits import MB

MAX_REPLY_BYTES = 32 * MB
ATTEMPTS = 4
FAILURES_IN_A_ROW = 3
LONGEST_WAIT = 330
"""Seconds. Hugging Face counts requests in windows of five minutes."""
REPLY_SECONDS = 60

_WORTH_RETRYING = frozenset({429, 500, 502, 503, 504})
_LIMITED = "limits the rate of requests"
_RESET = re.compile(r"\bt=(\d{1,9})")

log = logging.getLogger("legenda")
_last_asked: dict[str, float] = {}


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes
    next_page: str | None

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError) as error:
            raise InputError(
                "the reply is not JSON. Is a proxy or a login page in the way?"
            ) from error


class OutageError(InputError):
    """The service as a whole is of no use for now."""


class Service:
    """A web service, asked with `pause` seconds between any two requests.

    Once it is out of reach, keeps limiting the rate or fails for several addresses in a row,
    every further request fails at once.
    """

    def __init__(self, name: str, pause: float = 0, token: str = "") -> None:
        self._name = name
        self._pause = pause
        self._token = token
        self._client: httpx2.Client | None = None
        self._failures = 0
        self._outage: str | None = None

    def close(self) -> None:
        """Drop the connection. The next request opens another."""
        if self._client:
            self._client.close()
        self._client = None

    def get(self, url: str, parameters: Mapping[str, Any] | None = None) -> Reply:
        """The first reply that is no passing fault. Any other status is the caller's to judge."""
        if self._outage:
            raise OutageError(self._outage)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                reply = self._ask(url, parameters)
            except network.BROKEN_REPLY:
                fault, wait = "broke off its reply", 2.0**attempt
            else:
                # arXiv has been seen to send this text with the status 200.
                is_limited = reply.status == 429 or reply.body.strip() == b"Rate exceeded."
                if not is_limited and reply.status not in _WORTH_RETRYING:
                    self._failures = 0
                    return reply
                fault = _LIMITED if is_limited else f"failed with HTTP {reply.status}"
                wait = _wait_asked_for(reply, default=2.0**attempt)
            if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                break
            log.info("%s %s; trying again in %.0f s.", self._name, fault, wait)
            time.sleep(wait)
        message = f"{self._name} {fault}. Try again later."
        self._failures += 1
        if fault == _LIMITED or self._failures >= FAILURES_IN_A_ROW:
            raise self.give_up(message)
        raise InputError(message)

    def give_up(self, message: str) -> OutageError:
        """Ask nothing more in this run."""
        self._outage = message
        return OutageError(message)

    def _ask(self, url: str, parameters: Mapping[str, Any] | None) -> Reply:
        if self._name in _last_asked:
            time.sleep(max(0.0, _last_asked[self._name] + self._pause - time.monotonic()))
        try:
            self._client = self._client or network.open_client(self._token)
            with (
                network.reaching(self._name),
                self._client.stream("GET", url, params=parameters) as response,
            ):
                link = response.links.get("next", {}).get("url")
                next_page = str(response.url.join(link)) if link else None
                return Reply(response.status_code, response.headers, _body(response), next_page)
        except network.UnreachableError as error:
            raise self.give_up(str(error)) from error
        finally:
            _last_asked[self._name] = time.monotonic()


def _body(response: httpx2.Response) -> bytes:
    body = bytearray()
    deadline = time.monotonic() + REPLY_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
            limits = f"{MAX_REPLY_BYTES // MB} MB or {REPLY_SECONDS} s"
            raise InputError(f"the reply is over the limit of {limits}.")
    return bytes(body)


def _wait_asked_for(reply: Reply, default: float) -> float:
    """Seconds, from `Retry-After` or from the hub's `RateLimit: "api";r=0;t=55`."""
    retry_after = reply.headers.get("Retry-After", "").strip()
    if retry_after.isdecimal():
        return float(retry_after)
    if date := parsedate_tz(retry_after):
        return max(0.0, mktime_tz(date) - time.time())
    # The hub sends RateLimit with every reply, but it explains only a 429.
    if reply.status == 429 and (reset := _RESET.search(reply.headers.get("RateLimit", ""))):
        return int(reset[1]) + 1.0
    return default
