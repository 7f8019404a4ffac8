"""The way from the microphone to a guess, with the real engines and synthetic voices."""

import threading
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.bench.hearing_lab import room
from scripts.bench.hearing_lab.room import EchoPath, at_level, hiss
from scripts.bench.hearing_lab.scenes import living_room
from scripts.bench.listening import guessing
from scripts.train.sounds.voices import trimmed
from voice.app.recordings import blocks, hear_samples
from voice.assets import adapters
from voice.audio.samples import BLOCK, RATE_HZ, silence
from voice.hearing.detector import FRAME_S
from voice.hearing.ear import Ear
from voice.hearing.transcript import Transcript
from voice.hearing.whisper.engine import WhisperRecogniser
from voice.hearing.whisper.mel import features
from voice.protocol.actions import Gap, Say
from voice.protocol.events import Alternative
from voice.protocol.expectation import Earlier, Expectation
from voice.protocol.listen import Listen
from voice.speaking.players import synthetic_player
from voice.speaking.shaping import intone
from voice.speaking.speech import Speech
from voice.speaking.voices import open_voice
from voice.understanding.policy import decide

pytestmark = pytest.mark.engines


@pytest.fixture(scope="module")
def whisper():
    return adapters.load("whisper-small", WhisperRecogniser)


@pytest.fixture(scope="module")
def speech():
    with closing(Speech(open_voice(), None)) as speech:
        yield speech


def said(*texts, gap_s=0.1):
    parts = [part for text in texts for part in (synthetic_player(1).say(text), silence(gap_s))]
    return at_level(np.concatenate([silence(0.5), *parts]))


def meanings(samples, recogniser, listen=None):
    events = hear_samples(samples + hiss(len(samples)) * 0.1, recogniser, listen or guessing())
    return [it.text if it.key == "guess" else it.key for it in events if it.key]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Elephant!", ["elephant"]),
        ("Um, is it a spider?", ["spider"]),
        ("A land mammal.", ["land mammal"]),
        ("The Great Wall of China.", ["great wall of china"]),
        ("What's closest?", ["toast_closest"]),
        ("What are the hints?", ["toast_hints"]),
        ("I think we should try something a lot bigger.", []),
    ],
)
def test_speech_means_what_was_meant(whisper, words, meant):
    assert meanings(said(words), whisper) == meant


@pytest.mark.parametrize("gap_s", [0.1, 0.5])
def test_three_shouts_are_three_guesses(whisper, gap_s):
    shouts = said("Monkey!", "Pizza!", "Rocket!", gap_s=gap_s)
    assert meanings(shouts, whisper) == ["monkey", "pizza", "rocket"]


@pytest.mark.parametrize("gain", [0.03, 60])
def test_a_whisper_and_a_scream_are_both_heard(whisper, gain):
    assert meanings(np.clip(said("Banana!") * gain, -1, 1), whisper) == ["banana"]


@pytest.mark.parametrize(("first", "second"), [("teddy", "bear"), ("washing", "machine")])
def test_a_compound_with_a_breath_in_it_is_one_guess(whisper, first, second):
    halves = [trimmed(synthetic_player(1).say(half)) for half in (first, second)]
    spoken = np.concatenate([silence(0.5), halves[0], silence(0.25), halves[1]])
    assert meanings(at_level(spoken), whisper) == [f"{first} {second}"]


def test_a_guess_ends_sooner_the_more_finished_its_words_are():
    def ended_s(ending):
        frog = Transcript((Alternative("frog", 1),), ending=ending)
        with closing(Ear(fixed(frog), live=False)) as ear:
            ear.listen = guessing()
            for block in blocks(said("monkey", gap_s=1)):
                ear.push(block, np.zeros(BLOCK, np.float32))
                for result in ear.results():
                    return ear.now_s - result.utterance.end_s

    assert ended_s("whole") < 0.22 < ended_s("unknown") < 0.35 < ended_s("start") < 0.5


def fixed(transcript):
    return SimpleNamespace(feed=lambda *_: None, transcribe=lambda *_: transcript)


def test_players_are_heard_across_a_room_with_the_television_on(whisper):
    seconds = np.arange(RATE_HZ // 2) / RATE_HZ
    ring = np.random.default_rng(0).normal(0, 0.06, len(seconds)) * 10 ** (-3 * seconds / 0.6)
    ring[0] = 1
    news = "And in other news the council met on Monday to talk about the bridge over the river."
    nouns = ["elephant", "banana", "umbrella"]
    sayings = [synthetic_player(1).say(noun) for noun in nouns]
    track = living_room(sayings, ring, synthetic_player(0).say(news))
    assert meanings(track, whisper) == nouns


def test_an_answer_is_heard_when_one_is_expected(whisper):
    assert meanings(said("Yes, please."), whisper, Listen(("yes", "no"))) == ["yes"]


def test_noise_and_tunes_are_no_guesses(whisper):
    seconds = np.arange(3 * RATE_HZ) / RATE_HZ
    notes = np.sin(2 * np.pi * 220 * 2 ** (seconds // 0.75 / 6) * seconds) * (seconds % 0.75 < 0.3)
    bursts = hiss(len(seconds)) * 300 * (seconds % 1 > 0.7)
    assert meanings(np.concatenate([notes * 0.2, bursts], dtype=np.float32), whisper) == []


@pytest.mark.parametrize(("gain", "overdrive"), [(0, 0), (1, 0), (1, 5)])
def test_the_hosts_word_is_a_guess_from_a_player_but_not_as_echo(whisper, speech, gain, overdrive):
    script = [room.OPENING, Gap(0.5), Say("pause"), Gap(0.5), Say("banana")]
    played = room.host_sound(speech, script, 12)
    microphone = gain * EchoPath(0.1, 100, np.ones(1), overdrive).echo(played) + hiss(len(played))
    word, start = said("Banana!")[RATE_HZ // 2 :], np.flatnonzero(played)[-1] + RATE_HZ // 4
    microphone[start : start + len(word)] += word
    heard = room.listen(speech, whisper, script, microphone)
    assert [event.text for _, event in heard] == ["banana"]
    assert heard[0][0] > (start + len(word) / 2) / RATE_HZ


def test_an_echo_too_late_to_cancel_is_still_not_taken_for_a_player(whisper, speech):
    script = [room.OPENING, *(act for word in ("banana", "pause") for act in (Gap(1), Say(word)))]
    played = room.host_sound(speech, script, 14)
    microphone = EchoPath(0.8, 0, np.ones(1)).echo(played) + hiss(len(played))
    assert room.listen(speech, whisper, script, microphone) == []


def test_a_hall_that_rings_longer_than_the_canceller_is_not_taken_for_a_player(speech):
    seconds = np.arange(2 * RATE_HZ) / RATE_HZ
    hall = np.random.default_rng(0).normal(0, 0.02, len(seconds)) * 10 ** (-3 * seconds / 1.8)
    hall[0] = 1
    words = ("dog", "ball", "moon", "spider")
    script = [room.OPENING, room.OPENING, *(act for word in words for act in (Say(word), Gap(1.5)))]
    played = room.host_sound(speech, script, 22)
    microphone = EchoPath(0.2, 0, hall).echo(played) + hiss(len(played))
    credulous = fixed(Transcript((Alternative("xylophone", 1),)))
    heard = room.listen(speech, credulous, script, microphone)
    assert [time_s for time_s, _ in heard if time_s > 10] == []


def test_a_player_may_guess_over_the_host(whisper, speech):
    script = [room.OPENING, Say("And now I go on talking for quite a long while, as hosts will.")]
    played = room.host_sound(speech, script, 12)
    microphone = EchoPath(0.2, -100, np.ones(1)).echo(played) + hiss(len(played))
    word, start = said("Elephant!"), np.flatnonzero(played)[-1] - 3 * RATE_HZ
    microphone[start : start + len(word)] += word
    assert [it.text for _, it in room.listen(speech, whisper, script, microphone)] == ["elephant"]


def test_players_are_still_heard_late_in_a_long_speech(speech):
    script = [room.OPENING, *[Say("And now I go on talking for quite a long while.")] * 10]
    played = room.host_sound(speech, script, 30)
    microphone = EchoPath(0.02, 100, np.ones(1)).echo(played) + hiss(len(played))
    word = said("elephant")
    for start_s in range(8, 28, 2):
        microphone[start_s * RATE_HZ :][: len(word)] += word
    witness = Witness()
    room.listen(speech, witness, script, microphone)
    assert min(witness.lengths.values()) > len(np.trim_zeros(word))
    assert len(witness.lengths) == 10


class Witness:
    """Notes what it is given, and makes nothing of it."""

    def __init__(self):
        self.fed, self.lengths, self.asked = [], {}, threading.Event()

    def feed(self, utterance, samples, listen):
        self.fed.append(samples)

    def transcribe(self, utterance, samples, listen):
        self.samples = samples
        self.lengths[utterance] = len(samples)
        self.asked.set()
        return Transcript(unclear=True)


def test_a_voice_that_the_detector_doubts_is_still_found_by_its_loudness(whisper, monkeypatch):
    monkeypatch.setattr("voice.hearing.detector.Detector.__call__", lambda *_: 0.0)
    assert meanings(said("Banana!"), whisper) == ["banana"]


def test_from_a_doubted_voice_a_sentence_arrives_unsure_and_a_poor_word_not_at_all(monkeypatch):
    monkeypatch.setattr("voice.hearing.detector.Detector.__call__", lambda *_: 0.0)
    monkeypatch.setattr("voice.hearing.prominence._CHANCES", (0.0, 0.6))

    def heard(text):
        recogniser = fixed(Transcript((Alternative(text, 1),), fit=0.1))
        return hear_samples(said("Banana!"), recogniser, guessing())

    assert [(it.key, decide(it, it.intent.stakes)) for it in heard("we give up")] == [
        ("give_up", "ask")
    ]
    assert heard("banana") == []


@pytest.mark.parametrize(("asks", "told"), [("openly", ["Unclear"]), ("", [])])
def test_a_doubted_word_gets_a_sorry_only_while_a_question_is_open(monkeypatch, asks, told):
    monkeypatch.setattr("voice.hearing.detector.Detector.__call__", lambda *_: 0.0)
    monkeypatch.setattr("voice.hearing.prominence._CHANCES", (0.0, 0.6))
    recogniser = fixed(Transcript((Alternative("no", 0.9),), fit=0.01, noise=0.3))
    heard = hear_samples(said("No."), recogniser, Listen(("yes", "no"), asks=asks))
    assert [type(it.intent).__name__ for it in heard] == told


def test_where_a_sentence_is_due_its_faint_start_and_end_are_heard_too(monkeypatch):
    monkeypatch.setattr("voice.hearing.prominence._CHANCES", (0.0, 0.0))

    def heard_s(listen):
        chances, witness = iter([0] * 20 + [0.06] * 20 + [0.9] * 10 + [0.06] * 20), Witness()
        monkeypatch.setattr("voice.hearing.detector.Detector.__call__", lambda *_: next(chances, 0))
        hear_samples(hiss(3 * RATE_HZ), witness, listen)
        return len(witness.samples) / RATE_HZ

    assert heard_s(Listen()) - heard_s(guessing()) == pytest.approx(40 * FRAME_S)


def test_a_word_of_150_ms_reaches_the_recogniser():
    word = synthetic_player(1).say("Cat")
    word = intone(word, 0, 0, pace=len(word) / (0.15 * RATE_HZ))
    witness = Witness()
    hear_samples(np.concatenate([silence(1), word]), witness, guessing())
    assert witness.asked.is_set()


def test_in_a_loud_room_the_recogniser_gets_more_of_a_words_end():
    word, lengths = np.pad(said("monkey"), (RATE_HZ, RATE_HZ)), []
    for noise in (1, 30):
        witness = Witness()
        hear_samples(word + hiss(len(word)) * noise, witness, guessing())
        lengths.append(len(witness.samples) / RATE_HZ)
    assert lengths[1] > lengths[0] + 0.05


def test_speech_that_cannot_be_made_out_gets_a_huh():
    assert [
        type(it.intent).__name__ for it in hear_samples(said("Banana!"), Witness(), guessing())
    ] == ["Unclear"]


def test_decoding_starts_during_the_pause_and_a_streaming_engine_is_fed_before():
    witness = Witness()
    with closing(Ear(witness, live=True)) as ear:
        ear.listen = guessing()
        for block in blocks(said("Banana!", gap_s=0.16)):
            ear.push(block, np.zeros(BLOCK, np.float32))
        assert witness.asked.wait(10)
        assert ear.results() == [] and ear.since_s == pytest.approx(0.5, abs=0.1)
    fed = np.concatenate(witness.fed)
    assert len(fed) > RATE_HZ // 2 and np.array_equal(fed, witness.samples[: len(fed)])


def test_the_decoder_gives_a_run_the_same_odds_alone_as_among_others(whisper):
    mel, start = features(said("Banana!")), whisper._spelling.start
    banana, other = (start + whisper._spelling.spell(it) for it in ("a banana", "the piano"))
    together = whisper._network.hear(mel)
    together.after([start, other[:-1]])
    alone, beside = (
        whisper._network.hear(mel).after([banana])[0],
        together.after([other, banana])[1],
    )
    assert np.exp(alone) == pytest.approx(np.exp(beside), abs=0.02)
    assert np.exp(alone[-1]) > 0.9


def test_a_sought_word_is_scored_though_the_search_would_pass_it_by(whisper, monkeypatch):
    monkeypatch.setattr("voice.hearing.whisper.search._MARGIN", 0.5)
    monkeypatch.setattr("voice.hearing.whisper.search._SOUGHT_MARGIN", 50)
    seeking = replace(guessing(), expected=Expectation(sought=("bandana",)))
    assert "bandana" not in dict(whisper.readings(said("Banana!"), guessing()))
    assert 0 < dict(whisper.readings(said("Banana!"), seeking))["bandana"] < 0.1


@pytest.mark.parametrize(("gap_s", "taken"), [(1.5, "bin"), (9, "")])
def test_a_guess_is_remembered_for_a_moment_in_case_it_is_said_again(gap_s, taken):
    given = []

    def transcribe(number, samples, listen):
        given.append(listen.expected.earlier.taken)
        return Transcript((Alternative("bin", 0.6), Alternative("pin", 0.3)))

    recogniser = SimpleNamespace(feed=lambda *_: None, transcribe=transcribe)
    hear_samples(said("Pin!", "Pin!", gap_s=gap_s), recogniser, guessing())
    assert (given[0], given[-1]) == ("", taken)


def test_a_first_utterance_keeps_what_the_listener_was_told_of_an_earlier_one():
    given, earlier = [], Earlier("bin")

    def transcribe(number, samples, listen):
        given.append(listen.expected.earlier)
        return Transcript()

    recogniser = SimpleNamespace(feed=lambda *_: None, transcribe=transcribe)
    hear_samples(said("Pin!"), recogniser, Listen(expected=Expectation(earlier=earlier)))
    assert set(given) == {earlier}


def test_names_with_a_breath_between_them_are_one_list(whisper):
    sound = said("Maria,", "Oliver,", "and Henry.", gap_s=0.7)
    [heard] = hear_samples(sound + hiss(len(sound)) * 0.1, whisper, Listen(free="name"))
    assert heard.intent.names == ("Maria", "Oliver", "Henry")
