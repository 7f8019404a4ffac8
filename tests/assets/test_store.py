import io
import os
import random
import shutil
import subprocess
import sys
import zipfile

import pytest
from huggingface_hub import constants

from voice.assets import manifest, receipt, store
from voice.errors import UserError

WEIGHTS = random.Random(0).randbytes(2_000_000)
CHILD = """
import sys
from voice.assets import manifest, store
manifest.models().clear()
manifest.models()["toy"] = manifest.Model.model_validate_json(sys.argv[1])
print(store.ensure("toy"), *{"huggingface_hub", "numpy", "rich"} & set(sys.modules), sep="|")
"""


def child(model):
    command = [sys.executable, "-c", CHILD, model.model_dump_json()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def failure(name="toy"):
    with pytest.raises(UserError) as caught:
        store.ensure(name)
    assert "\n" not in str(caught.value)
    assert not store.is_installed(name)
    return str(caught.value)


@pytest.fixture
def toy(server):
    return server.offer("toy", {"weights": WEIGHTS})


@pytest.mark.parametrize("hub", [False, True])
def test_a_model_is_fetched_once_with_its_size_and_progress_shown(server, capsys, hub):
    server.offer("toy", {"config": b"{}", "weights": WEIGHTS}, hub=hub)
    assert not store.is_installed("toy")
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert (store.ensure("toy") / "config").read_bytes() == b"{}"
    assert store.is_installed("toy")
    assert len(server.requests) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "Downloading toy (2 MB)" in err
    assert "100% of 2 MB" in err


def test_finding_an_installed_model_imports_nothing_heavy(server, toy):
    folder = store.ensure("toy")
    assert child(toy).communicate() == (f"{folder}\n", "")


def test_a_broken_connection_is_taken_up_where_it_broke(server, toy):
    server.cuts = [500_000, 900_000]
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert [start for _, start in server.requests] == [0, 500_000, 900_000]


def test_a_server_without_ranges_is_read_from_the_start(server, toy):
    server.cuts, server.ranges = [500_000], False
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert len(server.requests) == 2


def test_a_download_that_stops_advancing_fails_and_the_next_run_carries_on(server, toy):
    server.cuts = [500_000] * 10
    assert "connection to 127.0.0.1" in failure()
    store.ensure("toy")
    assert [start for _, start in server.requests] == [0] + [500_000] * 10


def test_a_killed_download_is_carried_on(server, toy):
    server.cuts = [1_000_000]
    server.may_finish.clear()
    with child(toy) as killed:
        assert ["%" in killed.stderr.readline() for _ in range(3)] == [False, True, True]
        killed.kill()
    assert not store.is_installed("toy")
    server.may_finish.set()
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert server.requests[-1][1] > 700_000


def test_two_processes_share_one_download(server, toy):
    server.cuts = [1_000_000]
    server.may_finish.clear()
    first = child(toy)
    assert server.sent.wait(20)
    second = child(toy)
    assert "Waiting for another Toastmaster" in second.stderr.readline()
    server.may_finish.set()
    assert {each.communicate()[0].split("|")[0] for each in (first, second)} == {
        str(store.ensure("toy"))
    }
    assert [start for _, start in server.requests] == [0, 1_000_000]


@pytest.mark.parametrize(
    ("served", "cause"),
    [(WEIGHTS[::-1], "checksum"), (b"<html>Hello</html>", "login"), (WEIGHTS * 2, "wrong size")],
    ids=["other bytes", "a page", "longer"],
)
def test_the_wrong_bytes_are_refused_and_not_built_on(server, toy, served, cause):
    server.files["/weights"] = served
    assert cause in failure()
    server.files["/weights"] = WEIGHTS
    store.ensure("toy")
    assert server.requests[-1] == ("/weights", 0)


@pytest.mark.parametrize(
    ("portal", "cause"),
    [
        ((200, {"Content-Type": "text/html"}, b"Welcome" * 200_000), "login page"),
        ((200, {}, b"\n<!DOCTYPE html>" + b"Welcome" * 200_000), "login page"),
        ((200, {"Content-Length": "7"}, b"Welcome"), "login page"),
        ((511, {}, b""), "login page"),
        ((200, {}, b"Welcome"), "less than the whole file"),
        ((403, {}, b"<html>"), "error 403"),
        ((416, {}, b""), "error 416"),
    ],
    ids=["typed", "untyped", "short", "511", "unsized", "403", "416"],
)
def test_a_login_page_is_named_and_costs_nothing_that_was_fetched(server, toy, portal, cause):
    server.cuts = [500_000] * 10
    failure()
    server.portal = portal
    assert cause in failure()
    server.portal, server.requests = None, []
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert server.requests == [("/weights", 500_000)]


def read_weights(folder):
    if (weights := (folder / "weights").read_bytes()) != WEIGHTS:
        raise RuntimeError("Protobuf parsing failed.\nat line 3")
    return weights


@pytest.mark.parametrize("quick_bytes", [0, 10**9], ids=["large", "small"])
def test_damage_that_keeps_size_and_date_is_mended(server, toy, capsys, monkeypatch, quick_bytes):
    monkeypatch.setattr(store, "_QUICK_TO_READ_BYTES", quick_bytes)
    path = store.ensure("toy") / "weights"
    dates = path.stat()
    path.write_bytes(WEIGHTS[::-1])
    os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert store.load("toy", read_weights) == WEIGHTS
    assert capsys.readouterr().err.count("toy must be replaced") == 1


def test_a_sound_model_that_does_not_load_gets_one_message_and_no_download(server):
    server.offer("toy", {"weights": b"other"})
    with pytest.raises(UserError, match=r"^Cannot load the model toy.*parsing failed\.$"):
        store.load("toy", read_weights)
    assert len(server.requests) == 1


def test_the_recorded_revision_is_used_when_the_branch_has_moved_on(server):
    server.offer("toy", {"weights": WEIGHTS}, hub=True)
    server.files["/maker/toy/resolve/main/weights"] = b"newer"
    server.files["/maker/toy/resolve/abc123/weights"] = WEIGHTS
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS


def test_the_recorded_revision_is_used_when_the_branch_has_lost_the_file(server):
    server.offer("toy", {"weights": WEIGHTS}, hub=True)
    server.files = {"/maker/toy/resolve/abc123/weights": WEIGHTS}
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS


def test_a_missing_file_is_named_as_the_cause(server, toy):
    server.files.clear()
    assert "error 404" in failure()


def test_no_connection_at_all_fails_within_seconds(server, toy, waits):
    server.shutdown()
    server.server_close()
    assert "Check the internet connection" in failure()
    assert sum(waits) <= 3


def test_the_hub_library_s_offline_switch_is_obeyed(server, toy, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert "HF_HUB_OFFLINE" in failure()
    assert server.requests == []


def test_a_full_disk_is_noticed_before_the_download(server, toy, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "needs 2 MB of free disk space" in failure()
    assert server.requests == []


def test_an_unusable_folder_is_named(server, toy):
    store.root().write_text("a file")
    assert str(store.root()) in failure()


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / "weights").unlink(),
        lambda folder: (folder / "weights").write_bytes(WEIGHTS[:9]),
        lambda folder: (folder / "weights").write_bytes(WEIGHTS[::-1]),
        lambda folder: (folder / "receipt.json").write_bytes(b"\xff{"),
    ],
)
def test_a_damaged_model_is_noticed_and_replaced(server, toy, capsys, harm):
    harm(store.ensure("toy"))
    assert not store.is_installed("toy")
    assert (store.ensure("toy") / "weights").read_bytes() == WEIGHTS
    assert "toy must be replaced" in capsys.readouterr().err


def test_a_damaged_model_that_cannot_be_replaced_gives_one_message(server, toy):
    (store.ensure("toy") / "weights").unlink()
    server.files.clear()
    assert "Cannot download the model toy" in failure()


def test_a_model_is_replaced_when_the_manifest_changes(server, toy):
    store.ensure("toy")
    server.offer("toy", {"weights": b"better"})
    assert (store.ensure("toy") / "weights").read_bytes() == b"better"


def test_a_copied_model_is_read_through_only_once(server, toy, monkeypatch):
    os.utime(store.ensure("toy") / "weights", (1, 1))
    assert store.is_installed("toy")
    monkeypatch.delattr(receipt, "sha256")
    assert store.is_installed("toy")


def test_a_vosk_archive_is_unpacked_to_the_model_s_own_folder(server):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as contents:
        contents.writestr("vosk-model-small/am/final.mdl", b"acoustics")
        contents.writestr("vosk-model-small/conf/model.conf", b"--beam=10")
    server.offer("vosk-en", {"model.zip": archive.getvalue()}, prepare="unzip")
    folder = store.ensure("vosk-en")
    assert (folder / "am" / "final.mdl").read_bytes() == b"acoustics"
    assert not list(store.root().rglob("*.zip"))
    (folder / "conf" / "model.conf").unlink()
    assert store.damage("vosk-en") == "conf/model.conf cannot be read"


def test_an_unknown_name_gets_the_choices(server, toy):
    with pytest.raises(UserError, match="Choose from: toy"):
        store.remove("..")


def test_the_shipped_manifest_pins_every_source():
    assert {"whisper-base", "minilm", "piper-john", "vosk-en"} <= set(manifest.models())
    for model in manifest.models().values():
        if model.repository:
            assert len(model.revision) == 40
        else:
            assert all(file.source.startswith("https://") for file in model.files)
