import numpy as np
import pytest

from tests.speaking.fakes import WAIT_S, FakeVoice, pitch_hz
from voice.errors import UserError
from voice.protocol.actions import Say
from voice.speaking import failover
from voice.speaking.failover import VoiceError
from voice.speaking.speech import Speech


@pytest.fixture
def voice():
    return FakeVoice()


@pytest.fixture
def start(voice, tmp_path):
    started = []

    def start(spare=None, **options):
        def fallback(_):
            if spare is None:
                raise UserError("There is no other voice.")
            return spare

        started.append(Speech(voice, tmp_path, fallback=fallback, **options))
        return started[-1]

    yield start
    for speech in started:
        speech.close()


def heard(speech, text, kind="line"):
    return speech.render(Say(text, kind)).result(WAIT_S)


def test_a_line_said_before_is_ready_at_once_whatever_its_kind(start, voice):
    speech = start()
    heard(speech, "frog")
    assert speech.render(Say("frog", "reply")).done()
    assert voice.asked == ["frog."]


def test_a_line_asked_for_twice_is_rendered_once(start, voice):
    speech = start()
    voice.stuck.add("frog.")
    futures = [speech.render(Say("frog")), speech.render(Say("frog", "reply"))]
    assert not futures[0].done()
    assert not futures[0].cancel()
    voice.release.set()
    assert futures[0].result(WAIT_S) is futures[1].result(WAIT_S)
    assert voice.asked == ["frog."]


def test_a_reply_waits_for_neither_idle_work_nor_a_long_line(start, voice):
    speech = start(patience_s=WAIT_S)
    voice.stuck |= {"Later.", "A long story."}
    speech.prepare([Say("Later.")])
    voice.wait_for("Later.")
    story = speech.render(Say("A long story."))
    heard(speech, "frog", "reply")
    assert not story.done()


def test_idle_work_waits_while_it_is_held_and_while_there_is_urgent_work(start, voice):
    speech = start(patience_s=WAIT_S)
    speech.hold_idle_work(True)
    speech.prepare([Say("Later.")])
    heard(speech, "One.")
    voice.stuck.add("Two.")
    speech.render(Say("Two."))
    voice.wait_for("Two.")
    speech.hold_idle_work(False)
    heard(speech, "three", "reply")
    assert voice.asked == ["One.", "Two.", "three."]
    voice.release.set()
    voice.wait_for("Later.")


def test_the_newest_likely_lines_are_prepared_first_sentence_by_sentence(start, voice):
    speech = start()
    speech.hold_idle_work(True)
    speech.prepare([Say("Old.")])
    speech.prepare([Say("One. Two."), Say("Three.")])
    speech.hold_idle_work(False)
    voice.wait_for("Old.")
    assert voice.asked == ["One.", "Two.", "Three.", "Old."]
    assert all(speech.render(part).done() for part in speech.split(Say("One. Two.")))


def test_the_parts_of_a_line_sound_as_the_whole_does(start):
    speech = start()
    line = Say("Fragile? Hardly at all. Less than it is smelly.", "aside")
    parts = speech.split(line)
    assert [(part.text.strip(), part.kind) for part in parts] == [
        ("Fragile?", "aside"),
        ("Hardly at all.", "aside"),
        ("Less than it is smelly.", "aside"),
    ]
    joined = np.concatenate([speech.render(part).result(WAIT_S) for part in parts])
    assert np.array_equal(joined, speech.render(line).result(WAIT_S))


def test_the_pace_applies_to_lines_already_cached(start):
    speech = start()
    usual = len(heard(speech, "frog"))
    speech.pace = 0.8
    assert len(heard(speech, "frog")) == pytest.approx(usual / 0.8, rel=0.03)


def test_a_voice_that_stumbles_gets_a_second_try(start, voice):
    voice.faults["frog."] = 1
    assert len(heard(start(), "frog"))


@pytest.mark.parametrize("fault", ["hangs", "breaks"])
def test_with_no_other_voice_the_line_fails_and_later_ones_work(start, voice, fault):
    speech = start(patience_s=0.3)
    voice.stuck |= {"frog."} if fault == "hangs" else set()
    voice.faults["frog."] = 2
    with pytest.raises(VoiceError, match="no sound" if fault == "hangs" else "lost its voice"):
        heard(speech, "frog")
    assert len(heard(speech, "toad"))


@pytest.mark.parametrize("fault", ["hangs", "breaks"])
def test_the_other_voice_takes_over(start, voice, fault):
    spare = FakeVoice("system", pitch_hz=220)
    speech = start(spare, patience_s=0.3)
    voice.stuck |= {"frog."} if fault == "hangs" else set()
    voice.faults["frog."] = 1
    assert pitch_hz(heard(speech, "frog")) == pytest.approx(220, abs=2)
    assert pitch_hz(heard(speech, "toad")) == pytest.approx(220, abs=2)
    speech.close()
    assert voice.closed and spare.closed


def test_after_its_rest_the_chosen_voice_returns_with_none_of_the_others_audio(
    start, voice, monkeypatch
):
    monkeypatch.setattr(failover, "_FIRST_REST_S", 0.0)
    speech = start(FakeVoice("system", pitch_hz=220))
    voice.faults["frog."] = 1
    assert [round(pitch_hz(heard(speech, "frog"))) for _ in range(2)] == [220, 150]


def test_closing_leaves_no_future_waiting(start, voice):
    speech = start(patience_s=WAIT_S)
    voice.stuck.add("One.")
    speech.render(Say("One."))
    voice.wait_for("One.")
    queued = speech.render(Say("Two."))
    speech.close()
    assert isinstance(queued.exception(0), VoiceError)
    assert isinstance(speech.render(Say("Three.")).exception(0), VoiceError)
