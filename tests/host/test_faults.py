"""Each fault, injected into the real loop. Only the recogniser and the voice are stand-ins."""

import threading
import time
from concurrent.futures import Future
from contextlib import closing
from itertools import takewhile
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.bench.hearing_lab.room import hiss
from tests.host.fakes import Parrot
from tests.table import Solo
from voice.audio.samples import BLOCK, RATE_HZ, silence
from voice.hearing.ear import Ear
from voice.hearing.transcript import Transcript
from voice.host import aloud, watchdog
from voice.host.aloud import Aloud, AudioPath
from voice.host.host import Host
from voice.host.ports import View
from voice.host.speaker import Speaker
from voice.host.stage import Style
from voice.protocol.actions import End, Log, Say, StartTimer
from voice.protocol.events import Alternative
from voice.speaking.failover import VoiceError
from voice.speaking.players import synthetic_player

pytestmark = pytest.mark.engines


class FrogEar:
    def __init__(self, hindrance=lambda: None):
        self.hindrance = hindrance

    def feed(self, *_):
        pass

    def transcribe(self, *_):
        self.hindrance()
        return Transcript((Alternative("frog", 0.9),))


class QuietVoice:
    def __init__(self):
        self.stuck, self.broken, self.pace = None, False, 1

    def render(self, say):
        future = self.stuck or Future()
        if self.broken:
            future.set_exception(VoiceError("no voice"))
        elif future is not self.stuck:
            future.set_result(silence(0.1))
        return future

    def split(self, say):
        return [say]

    def prepare(self, says):
        pass

    def hold_idle_work(self, held):
        pass


class Evening(View):
    """Runs a scenario: a generator of the microphone's blocks, with None for a lost device."""

    def __init__(self, recogniser=None, live=False):
        self.log, self.notes, self.voice, self.reopened, self.over = [], [], QuietVoice(), 0, False
        self.plugged_in = self.keeps_lag = True
        self.speaker = Speaker(self.voice, live=live)
        game = Solo(Parrot(StartTimer(600, 1)))
        self.host = Host(game, self.speaker, self, self.log.append, Style(ticks=False))
        self.rested, self.stalled_s = threading.Event(), 0.0
        self.ear = Ear(recogniser or FrogEar(), live=live)

    def run(self, scenario):
        self.blocks = scenario
        with closing(self.ear):
            hooks = {"rest": self.rested.set, "card_stalled_s": lambda: self.stalled_s}
            audio = AudioPath(self, self.ear, self.speaker, FrogEar, **hooks)
            Aloud(self.host, audio).run()

    def exchange(self, out):
        block = next(self.blocks, False)
        if block is False:
            self.host.leave()
            block = hiss(BLOCK)
        return None if block is None else (block, out)

    def reopen(self):
        self.reopened += 1
        self.stalled_s = 0.0
        return self.plugged_in

    def note(self, text):
        self.notes.append(text)

    def texts(self, event):
        return [it.get("text") or it["name"] for it in self.log if it["event"] == event]

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.log
            time.sleep(0.002)
            yield hiss(BLOCK)

    def time_lost(self):
        """Yields a second of audio, and gives how much of it the clock counted."""
        before = self.host.stage.timer.seconds_left
        yield from blocks(hiss(RATE_HZ))
        return before - self.host.stage.timer.seconds_left


def blocks(samples):
    yield from samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)


def frog():
    return blocks(np.concatenate([synthetic_player(0).say("Frog!"), silence(0.6)]))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(aloud, "STALLED_S", 0.05)
    monkeypatch.setattr(aloud, "HUNG_S", 0.05)


@pytest.mark.parametrize("fault", ["microphone", "recogniser", "voice"])
def test_a_fault_is_noticed_within_five_seconds_but_a_slow_moment_is_none(monkeypatch, fault):
    began, free = threading.Event(), threading.Event()
    evening = Evening(FrogEar(lambda: (began.set(), free.wait(30))), live=True)
    wall = SimpleNamespace(monotonic=lambda: 1 + evening.ear.now_s)
    for module in ("voice.hearing.worker", "voice.host.speaker"):
        monkeypatch.setattr(f"{module}.time", wall)
    room = silence if fault == "microphone" else lambda seconds: hiss(round(seconds * RATE_HZ))

    def scenario():
        if fault == "recogniser":
            yield from takewhile(lambda _: not began.wait(0.005), frog())
            assert began.wait(10)
        elif fault == "voice":
            evening.voice.stuck = Future()
            evening.host.stage.take([Say("Hello")])
        yield from blocks(room(2))
        assert evening.texts("fault") == []
        yield from blocks(room(3))
        assert evening.texts("fault") == [fault]
        evening.voice.stuck = None
        free.set()

    evening.run(scenario())


def test_a_slow_warm_up_is_no_fault_until_a_player_waits_for_it(impatient):
    evening, free = Evening(live=True), threading.Event()

    def scenario():
        evening.ear.later(lambda: free.wait(30))
        yield from evening.until(lambda: evening.ear.busy_s > 0.2)
        assert evening.texts("fault") == []
        yield from frog()
        assert evening.texts("fault") == ["recogniser"]
        free.set()
        yield from evening.until(lambda: evening.texts("heard") == ["frog"])

    evening.run(scenario())


def test_a_dead_microphone_stops_the_clock_and_the_words_that_clear_it_count():
    evening = Evening()

    def scenario():
        yield from blocks(silence(40))
        assert evening.host.stage.timer.seconds_left > 595
        assert "muted" in evening.texts("said")[0] and "Unmute" in evening.notes[0]
        assert evening.reopened == 1
        yield from frog()
        assert evening.texts("heard") == ["frog"]
        assert (yield from evening.time_lost()) > 0.9

    evening.run(scenario())


def test_a_lagging_card_is_reopened_in_a_lull_and_its_echo_is_learned_afresh():
    evening, forgotten = Evening(), []
    evening.ear.gate.forget_room = lambda: forgotten.append(evening.reopened)

    def scenario():
        yield from blocks(hiss(3 * RATE_HZ))
        assert evening.reopened == 0
        for block in frog():
            if evening.ear.since_s is not None:
                evening.stalled_s = 0.3
            yield block
        assert evening.texts("heard") == ["frog"] and evening.reopened == 0
        yield from blocks(hiss(5 * RATE_HZ))
        assert forgotten == [1] and evening.texts("fault") == []

    evening.run(scenario())


def test_a_card_that_always_lags_is_reopened_ever_more_seldom_and_named_once():
    evening, times_s = Evening(), []

    def scenario():
        for block in blocks(hiss(45 * RATE_HZ)):
            evening.stalled_s = 0.3
            yield block
            times_s.extend([evening.ear.now_s] * (evening.reopened - len(times_s)))

    evening.run(scenario())
    assert np.diff(times_s) == pytest.approx([5, 10, 20], abs=0.1)
    for told in (evening.notes, evening.texts("said")):
        assert sum("breaking up" in it for it in told) == 1


def test_a_device_that_dies_as_soon_as_it_is_opened_is_left_alone_for_longer():
    evening, waits = Evening(), []

    def scenario():
        for opened in range(5):
            yield hiss(BLOCK)
            waits.append(0)
            while evening.reopened == opened:
                waits[-1] += 1
                yield None

    evening.run(scenario())
    assert waits == pytest.approx([6, 20, 40, 48, 48], abs=1)


@pytest.mark.parametrize(("talking", "heard"), [(True, []), (False, ["frog"])])
def test_just_after_a_dropout_the_host_does_not_listen_while_it_talks(talking, heard):
    evening = Evening()

    def scenario():
        yield from blocks(hiss(3 * RATE_HZ))
        evening.host.stage.take([Say("Round one.")] * talking)
        evening.stalled_s = 0.1
        yield from frog()
        yield from blocks(hiss(2 * RATE_HZ))
        assert evening.texts("heard") == heard
        drops = [it["reason"] for it in evening.log if it["event"] == "own_voice"]
        assert drops == ["dropout"] * talking
        yield from frog()
        assert evening.texts("heard") == [*heard, "frog"] and evening.reopened == 0

    evening.run(scenario())


def test_a_gated_microphone_is_a_fault_only_after_a_long_silence():
    evening = Evening()

    def scenario():
        yield from frog()
        yield from blocks(silence(watchdog.LONG_SILENCE_S - 5))
        assert evening.texts("fault") == []
        yield from blocks(silence(6))
        assert evening.texts("fault") == ["microphone"]

    evening.run(scenario())


def test_a_vanished_device_costs_no_time_and_play_goes_on():
    evening = Evening()

    def scenario():
        yield from blocks(hiss(RATE_HZ))
        evening.plugged_in = False
        yield from [None] * 19  # five seconds
        assert evening.texts("fault") == ["device"] and evening.reopened == 3
        assert evening.host.stage.timer.seconds_left > 598.9
        yield from frog()
        assert "lost the sound" in evening.texts("said")[0]
        assert evening.texts("heard") == ["frog"]

    evening.run(scenario())


def test_a_stalled_recogniser_stops_the_clock_and_loses_no_guess(impatient):
    free = threading.Event()
    evening = Evening(FrogEar(free.wait), live=True)

    def scenario():
        yield from frog()
        yield from evening.until(lambda: evening.texts("said"))
        assert "stuck" in evening.texts("said")[0]
        assert (yield from evening.time_lost()) == 0
        free.set()
        yield from evening.until(lambda: "frog" in evening.texts("said"))
        assert (yield from evening.time_lost()) > 0.5

    evening.run(scenario())


def crash():
    raise RuntimeError("out of memory")


@pytest.mark.parametrize("hindrance", [crash, lambda: threading.Event().wait(5)])
def test_a_recogniser_that_crashes_or_stays_stuck_is_replaced(impatient, monkeypatch, hindrance):
    monkeypatch.setattr(aloud, "_RESTART_S", 0.3)
    evening = Evening(FrogEar(hindrance), live=True)

    def scenario():
        yield from frog()
        yield from evening.until(lambda: evening.texts("recovered"))
        yield from blocks(hiss(RATE_HZ))
        yield from frog()
        yield from evening.until(lambda: "frog" in evening.texts("said"))

    evening.run(scenario())
    assert evening.texts("fault")[0] == "recogniser"


def test_a_hung_voice_stops_the_clock_until_it_answers(impatient):
    evening = Evening(live=True)

    def scenario():
        stuck = evening.voice.stuck = Future()
        evening.host.stage.take([Say("Hello")])
        yield from evening.until(lambda: evening.texts("fault") == ["voice"])
        assert (yield from evening.time_lost()) == 0 and "--voice" in evening.notes[0]
        evening.voice.stuck = None
        stuck.set_result(silence(0.1))
        yield from evening.until(lambda: evening.texts("recovered"))
        yield from blocks(hiss(RATE_HZ))
        assert "Hello" in evening.texts("said")
        assert (yield from evening.time_lost()) > 0.9

    evening.run(scenario())


def test_a_broken_voice_is_tried_again_until_it_works():
    evening = Evening()

    def scenario():
        evening.voice.broken = True
        evening.host.stage.take([Say("Hello")])
        yield from blocks(hiss(RATE_HZ))
        assert (yield from evening.time_lost()) == 0 and "no voice" in evening.notes[0]
        evening.voice.broken = False
        yield from blocks(hiss(6 * RATE_HZ))
        assert "Hello" in evening.texts("said")
        assert (yield from evening.time_lost()) > 0.9

    evening.run(scenario())


def test_memory_is_freed_between_games_and_never_in_one():
    evening = Evening()

    def scenario():
        evening.host.stage.take([Log("game")])
        yield from frog()
        assert not evening.rested.is_set()
        evening.host.stage.take([End("won")])
        yield from evening.until(evening.rested.is_set)

    evening.run(scenario())
