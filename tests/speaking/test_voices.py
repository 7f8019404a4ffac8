import errno
import weakref
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tests.speaking.fakes import gaps_s
from voice.assets import store
from voice.audio.samples import RATE_HZ
from voice.errors import UserError
from voice.protocol.actions import Say
from voice.speaking import espeak_data, takes, vits, voices
from voice.speaking.players import synthetic_player
from voice.speaking.pronouncing import pronounce
from voice.speaking.renderer import Renderer

pytestmark = pytest.mark.engines
JOHN = "piper-john"


@pytest.fixture(scope="module", params=["piper", "system"])
def voice(request):
    store.ensure_all(voices.PIPER_MODELS)
    voice = voices.open_voice(request.param)
    yield voice
    voice.close()


def record(voice, say):
    return Renderer(None).record(voice, say)


def median_pitch_hz(samples):
    frames = np.lib.stride_tricks.sliding_window_view(samples, 640)[::320]
    loud = frames[frames.std(axis=1) > 0.1]
    periods = [45 + np.argmax(np.correlate(f, f, "full")[639 + 45 : 639 + 250]) for f in loud]
    return RATE_HZ / np.median(periods)


def test_a_reply_is_short_starts_at_once_and_is_always_the_same(voice):
    first, second = (record(voice, Say("frog", "reply")) for _ in range(2))
    assert 0.3 < len(first) / RATE_HZ < 0.9
    assert np.abs(first[: RATE_HZ // 50]).max() > 0.001
    assert np.array_equal(first, second)


def test_the_second_voice_is_far_from_the_first(voice):
    replies = "Monkey. Window. Lemon. Yellow."
    own, other = (median_pitch_hz(record(voice, Say(replies, voice=n))) for n in (0, 1))
    assert max(own, other) > 1.3 * min(own, other)


def test_markup_is_read_as_text(voice):
    marked = record(voice, Say("<b>[[frog]]</b>"))
    assert np.array_equal(marked, record(voice, Say("b frog b")))


def test_initials_are_spelled_out_and_sounds_are_not(voice):
    kong, initials = (len(record(voice, Say(text))) for text in ("KONG", "KNGB"))
    assert initials > 1.4 * kong


def test_a_slower_line_is_longer(voice):
    usual, slow = (len(record(voice, Say("A frog in a hat.", pace=pace))) for pace in (1, 0.7))
    assert slow > 1.2 * usual


def test_piper_is_the_default_and_without_it_the_system_voice_is(monkeypatch):
    assert voices.open_voice().kind == "piper"
    monkeypatch.setattr(voices, "find_spec", lambda _: None)
    plain = voices.open_voice()
    plain.close()
    assert plain.kind == "system"
    with pytest.raises(UserError, match=r"not installed.*\[piper\]"):
        voices.open_voice("piper")


def test_piper_without_its_data_is_refused_before_it_can_end_the_process(tmp_path, monkeypatch):
    gutted = SimpleNamespace(origin=str(tmp_path / "__init__.py"))
    monkeypatch.setattr(espeak_data, "find_spec", lambda _: gutted)
    assert not voices.has_piper()
    with pytest.raises(UserError, match="cannot read its own data"):
        voices.open_voice("piper")


def test_the_first_run_fetches_every_speaker_and_does_without_an_optional_one(monkeypatch, capsys):
    def fetch(name, thorough):
        if name == "piper-kristin":
            raise UserError("Cannot download piper-kristin.")
        fetched.append(name)

    for name in voices.PIPER_MODELS[1:]:
        vits.load(name)
    fetched = []
    monkeypatch.setattr(store, "is_installed", fetched.__contains__)
    monkeypatch.setattr(store, "ensure", fetch)
    assert voices.open_voice("piper").identity(0).endswith("piper-john")
    assert fetched == ["piper-john", "piper-ljspeech"]
    assert "works without it" in capsys.readouterr().err


def test_a_first_run_that_was_cut_off_is_finished_at_a_start_but_not_in_mid_game(monkeypatch):
    for name in voices.PIPER_MODELS:
        vits.load(name)
    fetched = [voices.PIPER_MODELS[0]]
    monkeypatch.setattr(store, "is_installed", fetched.__contains__)
    monkeypatch.setattr(store, "ensure", lambda name, thorough: fetched.append(name))
    voices.open_fallback(SimpleNamespace(kind="system"))
    assert len(fetched) == 1
    assert voices.open_voice("piper").identity(1).endswith(JOHN)
    fetched[:] = voices.PIPER_MODELS[:2]
    voices.open_voice("piper")
    assert len(fetched) == 2


def test_without_its_model_the_second_voice_is_made_from_the_first(monkeypatch):
    monkeypatch.setattr(store, "is_installed", lambda name: name == JOHN)
    voice = voices.open_voice("piper")
    own, other = (median_pitch_hz(record(voice, Say("A yellow lemon.", voice=n))) for n in (0, 1))
    assert other > 1.15 * own


def test_a_rest_frees_the_second_voice_until_it_next_speaks():
    voice = voices.open_voice("piper")
    before = voice.speak("frog.", 1, 1.0)
    first, second = (weakref.ref(vits.load(name)) for name in voices.PIPER_MODELS[:2])
    voice.rest()
    assert first() is not None and second() is None
    assert np.array_equal(voice.speak("frog.", 1, 1.0), before)


def test_a_damaged_half_of_the_model_is_cut_again_even_on_a_full_disk(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    whole = vits.load(JOHN)
    for path in store.ensure(JOHN).iterdir():
        (tmp_path / path.name).write_bytes(b"torn" if "sounder" in path.name else path.read_bytes())
    files = set(tmp_path.iterdir())
    monkeypatch.setattr(Path, "replace", full)
    phonemes = whole.phonemes("frog")
    assert np.allclose(vits.Vits(tmp_path).sound(phonemes), whole.sound(phonemes), atol=1e-3)
    assert set(tmp_path.iterdir()) == files


def test_a_reply_uses_its_auditioned_take():
    word, take = next((word, take) for word, take in takes.best_takes(JOHN).items() if take)
    model = vits.load(JOHN)
    expected = takes.perform(model, word, take)
    assert np.array_equal(
        voices.open_voice("piper", [JOHN]).speak(f"{word.title()}.", 0, 1.0), expected
    )


@pytest.mark.parametrize(
    ("word", "count"), [("farmer", 2), ("straw", 1), ("mirror", 2), ("lizard", 1), ("radiator", 2)]
)
def test_a_lone_word_has_each_r_that_an_american_says(word, count):
    assert pronounce(word, vits.load(JOHN).phonemes).count("ɹ") == count


@pytest.mark.parametrize(
    ("word", "part"),
    [("watermelon", "ɔːtəɹm"), ("trousers", "zəɹz"), ("convert", "kˈɒn"), ("buffet", "feɪ")],  # noqa: RUF001
)
def test_a_lone_word_is_said_as_the_dictionary_has_the_noun(word, part):
    assert part in pronounce(word, vits.load(JOHN).phonemes)


def test_scissors_are_not_sisters():
    assert vits.load(JOHN).phonemes("the scissors").count("z") == 2


def test_synthetic_players_differ_and_can_grunt():
    clips = {synthetic_player(n).say("frog").tobytes() for n in range(8)}
    assert len(clips) == 8
    assert len(gaps_s(synthetic_player(0).say("KONG OOGA BING"))) == 2
