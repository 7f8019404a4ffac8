"""Downloads one file, carrying on from whatever an interrupted run left.

`hf_hub_download` throws a partial file away, which hurts at a gigabyte. So this uses the hub
library's addresses and client, with their mirror, proxy and offline settings, and asks for ranges.
"""

import re
from collections.abc import Callable, Mapping
from http import HTTPStatus
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from huggingface_hub import close_session, constants, get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled

from voice.assets.manifest import Download, Model
from voice.assets.proxies import proxy_for, usable_proxies
from voice.assets.receipt import sha256
from voice.assets.retrying import BusyError, DownloadError, PassingError, persist

_CONNECT_TIMEOUT_S = 10
_BUSY = (408, 425, 429, 500, 502, 503, 504, *range(520, 531))  # the last are a front server's
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|meta|script)", re.IGNORECASE)
_LOG_IN = "If this network has a login page, as a hotel's does, sign in with a browser first"
_answered: set[str] = set()  # servers that this run has reached


class _NotFoundError(DownloadError):
    """The file is not at this address, though it may be at the next."""


def download(model: Model, file: Download, path: Path, show: Callable[[int], None]) -> None:
    """Leaves `file`, checked, at `path`. `show` is told how many of its bytes are there."""
    faults = []
    for address in _addresses(model, file):
        try:
            with usable_proxies(address):
                close_session()  # the client reads the proxies as it starts
                _complete(address, path, file.size_bytes, show)
        except _NotFoundError as error:
            faults.append(str(error))
            continue
        if sha256(path) == file.sha256:
            return
        path.unlink()
        faults.append(f"{file.name} arrived with the wrong checksum")
    raise DownloadError(faults[0])


def _addresses(model: Model, file: Download) -> list[str]:
    """Always two, because a bad first copy may be due to what an earlier run left."""
    if model.repository is None:
        return [file.source, file.source]
    return [hf_hub_url(model.repository, file.source, revision=at) for at in (None, model.revision)]


def _complete(address: str, path: Path, size_bytes: int, show: Callable[[int], None]) -> None:
    with path.open("ab") as file:

        def advance() -> None:
            before = file.tell()
            try:
                _append(address, file, size_bytes, show)
            except PassingError:
                if file.tell() == before:  # any progress earns a fresh set of tries
                    raise

        show(file.tell())
        while file.tell() < size_bytes:
            persist(advance, lambda: _server(address) in _answered)


def _server(address: str) -> str:
    return address.split("/")[2].rpartition("@")[2]


def _append(address: str, file: BinaryIO, size_bytes: int, show: Callable[[int], None]) -> None:
    # Ranges count the bytes as sent, so those must not be compressed.
    headers = {"Accept-Encoding": "identity"}
    if file.tell():
        headers["Range"] = f"bytes={file.tell()}-"
    timeout_s = (_CONNECT_TIMEOUT_S, constants.HF_HUB_DOWNLOAD_TIMEOUT, None, None)
    server = _server(address)
    try:
        with get_session().stream(
            "GET", address, headers=headers, timeout=timeout_s, follow_redirects=True
        ) as response:
            _answered.add(server)
            chunks = response.iter_bytes()
            first = next(chunks, b"")
            start = file.tell() if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
            _check(server, response.status_code, response.headers, first, size_bytes - start)
            # A server that ignores the range sends again what is already here.
            known = file.tell() - start
            for chunk in chain([first], chunks):
                file.write(chunk[known:])
                known = max(0, known - len(chunk))
                show(min(file.tell(), size_bytes))
                if file.tell() > size_bytes:
                    return
            if file.tell() < size_bytes:
                raise PassingError(f"{server} sent less than the whole file")
    except OfflineModeIsEnabled as error:
        raise DownloadError("HF_HUB_OFFLINE is set", "Unset it and try again") from error
    except (DownloadError, OSError):
        raise
    except Exception as error:  # the client, and so its errors, differ between hub versions
        cause = f"the connection to {server} failed ({error})"
        # A login page cannot answer for a secure address, so all that shows is its certificate.
        if "certificate" in str(error).lower():
            raise DownloadError(f"{cause}. {_LOG_IN}") from error
        if proxy := proxy_for(address):
            raise PassingError(cause, f"Check the proxy in {proxy[0]} and try again") from error
        raise PassingError(cause) from error


def _check(server: str, status: int, headers: Mapping[str, str], first: bytes, due: int) -> None:
    """Raises unless the answer can be the `due` bytes, before any of it is written."""
    length = None if "content-encoding" in headers else headers.get("content-length")
    page = "html" in headers.get("content-type", "") and length != str(due)
    if status == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED or (
        status < HTTPStatus.BAD_REQUEST and (page or _WEB_PAGE.match(first))
    ):
        raise DownloadError(f"a web page came in place of the file from {server}. {_LOG_IN}")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
        raise _NotFoundError(f"{server} answered with error {status}")
    if status in _BUSY:
        raise BusyError(server, status, headers)
    if status not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        raise DownloadError(f"{server} answered with error {status}")
    if length not in (None, str(due)):
        raise _NotFoundError(f"{server} offered a file of the wrong size. {_LOG_IN}")
