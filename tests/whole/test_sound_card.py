"""Whole games through a sound card, with the host's own sound looped back."""

import signal

import pytest

from tests.whole.live import playing

pytestmark = [pytest.mark.engines, pytest.mark.real_time]
GAME = ("french-toast", "--no-intro", "--seed", "1")


@pytest.fixture(scope="module", autouse=True)
def losers(tmp_path_factory):
    """Six rounds take a minute and a half of waiting, so they pass beside the other games."""
    folder = tmp_path_factory.mktemp("losers")
    with playing(folder, *GAME, "--secret", "elephant", "--round-seconds", "1") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Banana!", "guess")
        yield family


def test_a_family_wins_at_french_toast(tmp_path):
    with playing(tmp_path, *GAME, "--secret", "elephant", "--round-seconds", "120") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.says("Monkey!", "guess", over_the_host=True)
        family.hears("monkey")
        family.card.wait_for_quiet(0.3)
        family.says("Is it an elephant?", "guess", over_the_host=True)
        assert family.program.wait(60) == 0
        assert family.all("end", "result") == ["won"]
        assert set(family.all("heard", "text")) == {"monkey", "elephant"}


def test_the_game_waits_for_an_unplugged_device_and_ctrl_c_stops_it_cleanly(tmp_path):
    with playing(tmp_path, *GAME, "--secret", "elephant", "--round-seconds", "120") as family:
        assert family.wait_for(lambda: family.all("round", "number"))
        family.card.unplug()
        assert family.wait_for(lambda: "device" in family.all("fault", "name"))
        family.card.plug_in()
        family.hears("lost the sound")
        family.program.send_signal(signal.SIGINT)
        assert family.program.wait(30) == 0
        assert family.all("end", "result") == ["quit"]


def test_a_family_loses_after_six_rounds_and_the_host_never_answers_itself(losers):
    assert losers.program.wait(180) == 0
    assert losers.all("round", "number") == [1, 2, 3, 4, 5, 6]
    assert losers.all("end", "result") == ["lost"]
    assert set(losers.all("heard", "text")) == {"banana"}
