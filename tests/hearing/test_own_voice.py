import pytest

from voice.hearing.own_voice import is_own_voice
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative

LINES = ["Fragile? Hardly at all.", "When you're ready, say: carry on."]


@pytest.mark.parametrize(
    ("text", "own"),
    [("carry on", True), ("hardly a tall", True), ("ready", True), ("car", False), ("frog", False)],
)
def test_the_hosts_own_words_are_known_by_their_sound(text, own):
    assert is_own_voice(Transcript((Alternative(text, 0.9),)), LINES) == own


def test_its_grunts_are_known_too():
    assert is_own_voice(Transcript(sounds=("kong", "bing")), ["KONG BING"])
    assert not is_own_voice(Transcript(sounds=("kong",)), [])
