"""A first run through a busy hub, a break in the connection, or a proxy."""

import os
import socket
import threading
import time
from email.utils import formatdate
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from huggingface_hub import close_session

from tests.assets.test_store import WEIGHTS, failure
from voice.assets import store


@pytest.fixture(autouse=True)
def toy(server):
    server.offer("toy", {"weights": WEIGHTS}, hub=True)


def arrives():
    return (store.ensure("toy") / "weights").read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("status", "headers", "wait_s"),
    [
        (503, {}, 1),
        (429, {"Retry-After": "40"}, 40),
        (429, {"Retry-After": "date"}, 90),
        (429, {"RateLimit": '"resolvers";r=0;t=200'}, 200),
        (502, {"Retry-After": "soon"}, 1),
    ],
)
def test_a_busy_hub_is_waited_for_as_long_as_it_asks(
    server, waits, capsys, status, headers, wait_s
):
    if "date" in headers.values():
        headers = {"Retry-After": formatdate(time.time() + wait_s, usegmt=True)}
    server.cuts, server.script = [500_000], [None, (status, headers, b"<html>Busy")]
    assert arrives()
    assert waits == [pytest.approx(wait_s, rel=0.2)]
    assert [start for _, start in server.requests] == [0, 500_000, 500_000]
    assert f"is busy (error {status})" in capsys.readouterr().err


def test_a_hub_that_stays_busy_is_named_and_the_connection_is_not_blamed(server, waits):
    server.portal = 503, {}, b""
    assert "Try again in a few minutes" in failure()
    assert waits == sorted(waits) and 60 < sum(waits) < 180


def test_a_wait_of_an_hour_is_told_and_not_sat_out(server, waits):
    server.portal = 429, {"Retry-After": "3600"}, b""
    assert "Try again in 60 minutes" in failure()
    assert waits == []


@pytest.mark.parametrize(("begun", "outage_s"), [(False, 2), (True, 60)])
def test_an_outage_is_waited_out(server, waits, begun, outage_s):
    server.cuts = [500_000] * begun
    server.is_down = lambda: len(server.requests) >= begun and sum(waits) < outage_s
    assert arrives()
    assert server.requests[-1][1] == 500_000 * begun


def test_each_advance_earns_new_tries(server):
    server.cuts = [cut for cut in range(100_000, 2_000_000, 100_000) for _ in range(2)]
    assert arrives()


class Socks(StreamRequestHandler):
    """Speaks SOCKS 5, and joins every caller to the test's own server."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(10)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.calls += 1
        with socket.create_connection(self.server.target) as hub:
            for line in self.rfile:
                hub.sendall(line)
                if line == b"\r\n":
                    break
            while data := hub.recv(65536):
                self.wfile.write(data)


@pytest.fixture
def socks(server, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    close_session()
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.target, proxy.calls = server.server_address, 0
        proxy.place = f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=[0.005], daemon=True).start()
        yield proxy
        proxy.shutdown()
    close_session()


@pytest.mark.parametrize("name", ["ALL_PROXY", "all_proxy"])
@pytest.mark.parametrize("kind", ["socks", "socks5", "socks5h"])
def test_a_socks_proxy_carries_the_download(socks, monkeypatch, name, kind):
    monkeypatch.setenv(name, given := f"{kind}://{socks.place}/")
    assert arrives() and socks.calls == 1
    assert os.environ[name] == given


@pytest.mark.parametrize("kind", ["socks", "socks4", "socks5"])
def test_the_proxy_for_the_hubs_own_scheme_comes_first(server, socks, monkeypatch, kind):
    monkeypatch.setenv("ALL_PROXY", f"{kind}://{socks.place}")
    monkeypatch.setenv("HTTP_PROXY", server.address)
    # A proxy is asked for the whole address.
    server.files = {server.address + path: data for path, data in server.files.items()}
    assert arrives() and socks.calls == 0


@pytest.mark.parametrize("kind", ["socks4", "socks5"])
def test_a_proxy_that_fails_is_named_and_never_gone_round(server, socks, monkeypatch, kind):
    monkeypatch.setenv("ALL_PROXY", f"{kind}://ana:hunter2@{socks.place}")
    socks.shutdown()
    socks.server_close()
    message = failure()
    assert "ALL_PROXY" in message and "internet" not in message and "hunter2" not in message
    assert server.requests == []
