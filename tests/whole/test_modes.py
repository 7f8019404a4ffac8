"""Every mode and role, through the real audio pipeline in a simulated room."""

import pytest

from scripts.bench.hearing_lab.games import Sitting
from voice.games.toi_aider_moi.demo import Architect
from voice.protocol.setup import Setup

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    with Sitting(tmp_path_factory.mktemp("home")) as sitting:
        yield sitting


@pytest.fixture
def sitting(engines):
    """Players repeat what goes unheard, which would hide a deaf host. A game gets one repeat."""
    yield engines
    assert len(engines.repeated) <= 1, engines.repeated


def toast(mode, host="alien", **more):
    return Setup("french-toast", mode, host, intro=False, teach=False, **more)


def blocks(mode, host, **more):
    return Setup("toi-aider-moi", mode, host, intro=False, teach=False, **more)


def test_french_toast_in_turns(sitting):
    def players():
        yield "Monkey!"
        yield "Sandwich!"
        yield "Elephant!"

    sitting.play(toast("turns", secret="elephant", players=("Ana", "Ben")), players())
    assert sitting.all("end", "result") == ["won"]
    assert any("Ben" in text for text in sitting.all("said", "text"))


def test_french_toast_in_teams(sitting):
    def players():
        yield "Monkey!"
        while len(sitting.all("round", "number")) < 2:
            yield None
        yield "Elephant!"

    sitting.play(toast("teams", secret="elephant", round_seconds=5), players())
    assert sitting.all("end", "result") == ["won"] and sitting.all("end", "winners")[0]


def test_french_toast_with_the_laptop_as_earthling(sitting):
    def players():
        yield "It's very heavy."
        yield "French toast."
        yield "Closer!"
        yield "Yes, that's it!"

    sitting.play(toast("coop", "earthling"), players())
    assert sitting.all("end", "result") == ["won"]


@pytest.mark.parametrize(("mode", "team"), [("clock", ""), ("teams", "Tigers, ")])
def test_the_laptop_as_architect(sitting, mode, team):
    def players():
        yield f"{team}say it again."
        while not any("BATI" in text for text in sitting.all("said", "text")):
            yield f"{team}next!"
        yield "Yes, it is."

    sitting.play(blocks(mode, "architect"), players())
    assert sitting.all("card", "result") == ["won"]


def test_the_laptop_as_builder_takes_back_a_wrong_block(sitting):
    architect = Architect(2)

    def players():
        sounds = {action: sound for sound, action in sitting.all("lexicon", "sounds")[0].items()}
        yield f"{sounds['round block']} {sounds['stand up']}".upper()
        yield sounds["wrong"].upper()
        while True:
            yield architect.speak(sitting.host.stage.timer.seconds_left)

    sitting.play(blocks("clock", "builder", card=2), players(), architect.notice)
    assert sitting.all("end", "result") == ["won"]


@pytest.mark.parametrize("mode", ["clock", "teams"])
def test_the_laptop_as_referee(sitting, mode):
    def players():
        yield "OOGA BOOGA BATI"
        if mode == "teams":
            yield "The Tigers!"
        yield "Yes, it is."

    sitting.play(blocks(mode, "referee"), players())
    assert sitting.all("card", "result") == ["won"]
