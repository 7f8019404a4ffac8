import pytest

from voice.audio.echo.own_words import sounds_like

LINES = ["Fragile? Hardly at all.", "When you're ready, say: carry on."]


@pytest.mark.parametrize(
    ("text", "own"),
    [("carry on", True), ("hardly a tall", True), ("ready", True), ("car", False), ("frog", False)],
)
def test_the_hosts_own_words_are_known_by_their_sound(text, own):
    assert sounds_like([text], LINES) == own


def test_its_grunts_are_known_too():
    assert sounds_like(["kong bing"], ["KONG BING"])
    assert not sounds_like(["kong"], [])
