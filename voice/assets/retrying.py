"""Waits out a busy server or a break in the connection, and says so."""

import re
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from math import ceil

from tenacity import RetryCallState, Retrying, retry_if_exception, wait_exponential

_BACK_OFF = wait_exponential(max=30)
_TRIES = 9  # about two minutes
_TRIES_UNANSWERED = 3  # three seconds, since a laptop with no network should soon be told so
_LONGEST_WAIT_S = 330  # the hub counts requests over five minutes


class DownloadError(Exception):
    """Its message is the cause, as a clause."""

    def __init__(self, cause: str, remedy: str = "Check the internet connection and try again"):
        super().__init__(cause)
        self.remedy = remedy


class PassingError(DownloadError):
    """Another try may do better."""

    wait_s = 0.0  # that the server has asked for


class BusyError(PassingError):
    def __init__(self, server: str, status: int, headers: Mapping[str, str]) -> None:
        self.wait_s = _asked_wait_s(headers)
        when = f"in {ceil(self.wait_s / 60)} minutes" if self.wait_s > 60 else "in a few minutes"
        super().__init__(f"{server} is busy (error {status})", f"Try again {when}")


def persist(attempt: Callable[[], None], has_answered: Callable[[], bool]) -> None:
    """Repeats `attempt` while it raises PassingError, for longer if its server `has_answered`."""
    Retrying(
        retry=retry_if_exception(
            lambda error: isinstance(error, PassingError) and error.wait_s <= _LONGEST_WAIT_S
        ),
        stop=lambda state: (
            state.attempt_number >= (_TRIES if has_answered() else _TRIES_UNANSWERED)
        ),
        wait=lambda state: max(_BACK_OFF(state), _fault(state).wait_s),
        before_sleep=_tell,
        reraise=True,
    )(attempt)


def _fault(state: RetryCallState) -> PassingError:
    fault = state.outcome.exception() if state.outcome else None
    assert isinstance(fault, PassingError)
    return fault


def _tell(state: RetryCallState) -> None:
    print(f"  Trying again in {ceil(state.upcoming_sleep)} s: {_fault(state)}.", file=sys.stderr)


def _asked_wait_s(headers: Mapping[str, str]) -> float:
    """Retry-After holds seconds or a date. The hub may give the end of its rate limit instead."""
    asked = headers.get("retry-after", "")
    if asked.isdecimal():
        return int(asked)
    with suppress(ValueError):
        return parsedate_to_datetime(asked).timestamp() - time.time()
    spent = re.search(r"\br=0;\s*t=(\d+)", headers.get("ratelimit", ""))
    return int(spent[1]) if spent else 0
