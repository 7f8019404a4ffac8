"""Puts the user's proxy settings in terms that the download client takes.

The client refuses to start if it cannot use any one of them, even one that it would not need.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from voice.assets.retrying import DownloadError

_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")
_KINDS = ("http", "https", "socks5", "socks5h")


def proxy_for(address: str) -> tuple[str, str] | None:
    """The name of the setting that applies to `address`, and its value."""
    parts, proxies = urlsplit(address), getproxies()
    kind = next((it for it in (parts.scheme, "all") if proxies.get(it)), None)
    if kind is None or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return f"{kind.upper()}_PROXY", proxies[kind]


@contextmanager
def usable_proxies(address: str) -> Iterator[None]:
    """Raises DownloadError only if the proxy for `address` itself cannot be used."""
    if (needed := proxy_for(address)) and not _usable(needed[1]):
        raise DownloadError(
            f"{needed[0]} names a kind of proxy that Toastmaster cannot use",
            "Give it an http:// or socks5:// address and try again",
        )
    given = {name: value for name, value in os.environ.items() if name.lower() in _VARIABLES}
    os.environ.update({name: _usable(value) for name, value in given.items()})
    try:
        yield
    finally:
        os.environ.update(given)


def _usable(proxy: str) -> str:
    """Empty if it cannot be used. Desktops write socks:// for what is SOCKS 5."""
    proxy = re.sub("(?i)^socks://", "socks5://", proxy)
    kind, separator, _ = proxy.partition("://")
    return proxy if not separator or kind.lower() in _KINDS else ""
