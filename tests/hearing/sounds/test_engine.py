import json
from functools import cache
from unittest.mock import Mock

import numpy as np
import pytest

from voice.app.recordings import hear_samples
from voice.assets import adapters
from voice.audio.samples import RATE_HZ, silence
from voice.hearing.sounds import engine as sounds
from voice.hearing.sounds.engine import SoundRecogniser
from voice.hearing.transcript import Transcript
from voice.hearing.whisper.engine import WhisperRecogniser
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.speaking.players import synthetic_player
from voice.words.sounds import sound_cards

pytestmark = pytest.mark.engines

CARDS = tuple(card.name for card in sound_cards())
LISTEN = Listen(("cave_what_is",), "sounds", sounds=CARDS)
WORDS = Transcript((Alternative("xyzzy", 1.0),))


class Words:
    """Stands in for the recogniser of words."""

    def __init__(self):
        self.fed = []

    def feed(self, utterance, samples, listen):
        self.fed.append(utterance)

    def transcribe(self, utterance, samples, listen):
        return WORDS


@pytest.fixture(scope="module", autouse=True)
def one_ear_for_all():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sounds, "PhonemeEar", cache(sounds.PhonemeEar))
        yield


@pytest.fixture(scope="module")
def whisper():
    return adapters.load("whisper-small", WhisperRecogniser)


@pytest.fixture
def recogniser():
    return SoundRecogniser(Words())


def said(text, player=0):
    return np.pad(synthetic_player(player).say(text), RATE_HZ // 4)


def hear(recogniser, text, listen=LISTEN, player=0):
    return recogniser.transcribe(0, said(text, player), listen)


def test_with_no_lexicon_it_passes_everything_on_and_loads_nothing(monkeypatch):
    monkeypatch.setattr(sounds, "PhonemeEar", None)
    words = Words()
    recogniser = SoundRecogniser(words)
    recogniser.feed(7, silence(0.1), Listen())
    assert hear(recogniser, "KONG", Listen(free="guess")) is WORDS
    assert words.fed == [7]


@pytest.mark.parametrize("card", CARDS)
def test_every_card_is_heard(recogniser, card):
    assert hear(recogniser, card.upper(), player=CARDS.index(card) % 8).sounds == (card,)


@pytest.mark.parametrize(
    "text",
    ["OOGA BOOGA", "OOGA BOOGA BATI", "OOGA OOGA", "OOGA BING", "KONG KONG ARGH OOGA BING"],
)
def test_runs_and_calls_are_told_apart(recogniser, text):
    assert hear(recogniser, text).sounds == tuple(text.lower().split())


def test_a_doubtful_call_is_a_call_while_no_sounds_are_expected(recogniser):
    waiting = Listen(("ooga_booga",), sounds=CARDS)
    assert hear(recogniser, "OOGA OOGA", waiting).sounds == ("ooga", "booga")


def test_only_the_lexicons_sounds_are_heard_but_the_calls_always(recogniser):
    listen = Listen(free="sounds", sounds=("kong", "bing"))
    assert hear(recogniser, CARDS[-1].upper(), listen) is WORDS
    assert hear(recogniser, "OOGA BOOGA BATI", listen).sounds == ("ooga", "booga", "bati")


def test_a_run_reaches_the_game(recogniser):
    heard = hear_samples(np.pad(said("BING OOGA KONG"), RATE_HZ // 2), recogniser, LISTEN)
    assert [it.intent.sounds for it in heard] == [("bing", "ooga", "kong")]


@pytest.mark.parametrize(
    "text",
    ["Wrong.", "Okay.", "Again.", "Father.", "Big.", "Go.", "Camel.", "Put the round one on top."],
)
def test_plain_words_stay_words(whisper, text):
    transcript = hear(SoundRecogniser(whisper), text)
    assert not transcript.sounds
    assert transcript.alternatives


@pytest.mark.parametrize("card", CARDS[:4])
def test_the_short_cards_survive_the_second_opinion(whisper, card):
    assert hear(SoundRecogniser(whisper), card.upper(), player=1).sounds == (card,)


def test_a_plain_word_within_a_run_is_not_passed_over(recogniser):
    parts = [f"{CARDS[4]} {CARDS[5]}".upper(), "Square.", f"{CARDS[6]} {CARDS[7]}".upper()]
    samples = np.concatenate([synthetic_player(0).say(part) for part in parts])
    assert recogniser.transcribe(0, np.pad(samples, RATE_HZ // 4), LISTEN) is WORDS


def test_a_question_about_a_sound_keeps_the_sound(recogniser):
    samples = np.pad(said(f"What does {CARDS[9]} mean?"), RATE_HZ // 2)
    (heard,) = hear_samples(samples, recogniser, LISTEN)
    assert (heard.key, heard.intent.sound) == ("cave_what_is", CARDS[9])


@pytest.mark.parametrize(
    "samples",
    [
        silence(0),
        silence(1),
        np.ones(1, np.float32),
        np.random.default_rng(0).normal(0, 0.1, RATE_HZ).astype(np.float32),
        np.random.default_rng(0).normal(0, 0.1, 40 * RATE_HZ).astype(np.float32),
    ],
    ids=["empty", "silence", "one sample", "hiss", "longer than Whisper's window"],
)
def test_what_is_not_speech_is_neither_heard_nor_learned(recogniser, samples):
    assert recogniser.transcribe(0, samples, LISTEN) is WORDS
    assert not recogniser.learn("kong", samples)
    assert not recogniser.learn("any label", samples)


OWN = Listen(free="sounds", sounds=("first", "second", "kong"))


def taught():
    recogniser = SoundRecogniser(Words())
    assert recogniser.learn("first", said("Banana!"))
    assert recogniser.learn("second", said("Thunder!"))
    return recogniser


def test_any_label_is_learned_and_heard_in_a_run_from_another_throat(recogniser):
    samples = np.concatenate([said(text, 2) for text in ("Thunder!", "KONG", "Banana!")])
    assert recogniser.transcribe(0, samples, OWN) is WORDS
    assert taught().transcribe(0, samples, OWN).sounds == ("second", "kong", "first")
    assert hear(taught(), "Pickles!", OWN) is WORDS


def test_what_was_learned_comes_back_from_json():
    learned = json.loads(json.dumps(taught().export()))
    later = SoundRecogniser(Words(), learned)
    assert hear(later, "Banana!", OWN).sounds == ("first",)
    assert later.export() == learned


@pytest.mark.parametrize(
    "damage",
    [{"version": 2}, {"network": "another"}, {"takes": 3}, {"takes": {"first": ["?", "AAAA", ""]}}],
)
def test_takes_that_cannot_be_used_are_left_out(damage):
    recogniser = SoundRecogniser(Words(), taught().export() | damage)
    assert hear(recogniser, "Banana!", OWN) is WORDS
    assert hear(recogniser, "KONG", OWN).sounds == ("kong",)


@pytest.mark.parametrize("text", ["BING", "KONG KONG", "Say it again.", "Pizza!"])
def test_a_take_that_is_plainly_something_else_is_refused(recogniser, text):
    assert not recogniser.learn("kong", said(text))
    assert recogniser.export()["takes"] == {}


def test_only_the_newest_takes_are_kept(recogniser):
    for player in range(6):
        assert recogniser.learn("kong", said("KONG", player))
    newest = SoundRecogniser(Words())
    for player in range(2, 6):
        newest.learn("kong", said("KONG", player))
    assert recogniser.export() == newest.export()


def test_a_rest_frees_the_models_and_forgets_nothing(recogniser, monkeypatch):
    monkeypatch.setattr(sounds, "PhonemeEar", load := Mock(wraps=sounds.PhonemeEar))
    assert recogniser.learn("kong", said("KONG"))
    learned = recogniser.export()
    recogniser.rest()
    assert hear(recogniser, "KONG").sounds == ("kong",)
    assert load.call_count == 2 and recogniser.export() == learned
