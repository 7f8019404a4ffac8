import os

import pytest
from hypothesis import settings

import voice.lobby.lobby  # noqa: F401 (it declares every intent)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Gives each of two workers its own cores, so that their models' threads never compete."""
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        number = int(config.workerinput["workerid"].removeprefix("gw"))
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[number % 2 :: 2] or cores)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "card" in item.fixturenames and "card" not in _parameters(item):
            item.add_marker("real_time")
    # The slowest files go first, so that neither worker is left with one at the end.
    slow = {item.path for item in items if item.get_closest_marker("engines")}
    items.sort(key=lambda item: (item.path.parent.name != "whole", item.path not in slow))


def _parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


@pytest.fixture
def by_meaning(monkeypatch):
    """For tests of how families put things, which the classifier takes part in."""
    monkeypatch.setattr("tests.table.Table.by_meaning", True)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the user's own settings and scores."""
    monkeypatch.setenv("TOASTMASTER_HOME", str(tmp_path / "toastmaster-home"))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # nor their desktop
