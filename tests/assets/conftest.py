"""A model server on this machine, and a manifest that knows no other."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from voice.assets import manifest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.ranges else 0
        if server.is_down():
            return
        server.requests.append((self.path, start))
        if answer := (server.script.pop(0) if server.script else server.portal):
            status, headers, page = answer
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(page)
            return
        if self.path not in server.files:
            self.send_error(404)
            return
        whole = server.files[self.path]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(whole) - start))
        self.end_headers()
        self.wfile.write(whole[start : server.cuts.pop(0) if server.cuts else None])
        server.sent.set()
        server.may_finish.wait(20)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests = {}, []
        self.cuts = []  # the byte at which each of the next answers breaks off
        self.ranges = True
        self.portal = None  # the status, headers and body that answer every request
        self.script = []  # the same for each of the next requests; None is the usual answer
        self.is_down = lambda: False  # then it hangs up without a word
        self.sent, self.may_finish = threading.Event(), threading.Event()
        self.may_finish.set()

    def offer(self, name, files, hub=False, **fields):
        """Serves the files, and adds them to the manifest as one model."""
        downloads = []
        for file, data in files.items():
            path = f"/maker/{name}/resolve/main/{file}" if hub else f"/{file}"
            self.files[path] = data
            downloads.append(
                manifest.Download(
                    name=file,
                    source=file if hub else self.address + path,
                    size_bytes=len(data),
                    sha256=hashlib.sha256(data).hexdigest(),
                )
            )
        if hub:
            fields |= {"repository": f"maker/{name}", "revision": "abc123"}
        model = manifest.Model(purpose="Testing", licence="MIT", files=downloads, **fields)
        manifest.models()[name] = model
        return model


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that were slept, which take no time."""
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    return slept


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("TOASTMASTER_MODELS", str(tmp_path / "my modèls"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    manifest.models().clear()
    with Server() as server:
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.may_finish.set()
        server.shutdown()
    manifest.models.cache_clear()
