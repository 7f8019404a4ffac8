"""The buffers, with the card's callback called by hand."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice.audio.acoustics import level_db
from voice.audio.duplex import Duplex
from voice.audio.live_resampler import LiveResampler
from voice.audio.samples import BLOCK, RATE_HZ


class Rig:
    """A card whose microphone hears its speaker at once, and a loop that plays `script`."""

    def __init__(self, rate_hz=RATE_HZ, channels=1, wireless=False):
        self.duplex = Duplex(rate_hz, channels, channels, wireless=wireless)
        self.channels = channels
        self.script, self.taken, self.ticks = [], [], 0
        self.duplex.play(np.zeros(BLOCK, np.float32))

    def card(self, ticks=1):
        for _ in range(ticks):
            wire = bytearray(self.duplex.frames * self.channels * 4)
            self.duplex.callback(wire, wire, self.duplex.frames, None, False)
            self.ticks += 1

    def loop(self):
        while self.duplex.wait(0):
            self.taken.append(self.duplex.take())
            self.duplex.play(np.full(BLOCK, self.script.pop(0) if self.script else 0, np.float32))

    def run(self, turns, burst=1):
        for _ in range(turns):
            self.card(burst)
            self.loop()

    def played(self):
        return [round(float(played[BLOCK // 2]), 3) for _, played in self.taken]

    def delay(self):
        """The blocks between handing over a sound and its being played."""
        self.script, start = [0.987], len(self.taken)
        self.run(200)
        return self.played()[start:].index(0.987)


def test_a_gap_between_callbacks_is_a_stall_only_if_the_card_reports_a_glitch(monkeypatch):
    duplex, wire = Duplex(RATE_HZ, 1, 1), bytearray(BLOCK * 4)

    def call(at_s, glitch=False):
        monkeypatch.setattr("voice.audio.duplex.time", SimpleNamespace(perf_counter=lambda: at_s))
        duplex.callback(wire, wire, BLOCK, None, glitch)
        return duplex.stalled_s

    assert call(50, glitch=True) == 0
    assert [call(at_s) for at_s in (50.1, 50.2, 50.5)] == [0, 0, 0]
    assert call(50.51, glitch=True) == pytest.approx(0.3)
    assert call(50.71, glitch=True) == pytest.approx(0.5)


def test_a_sound_is_played_two_blocks_after_the_one_that_caused_it():
    rig = Rig()
    rig.run(10)
    assert rig.delay() == 2
    assert rig.duplex.underruns == 0


@settings(max_examples=40)
@given(st.lists(st.integers(1, 30), max_size=12))
def test_a_late_loop_loses_neither_microphone_nor_speech_nor_alignment(stalls):
    rig = Rig()
    speech = [round(0.01 * n, 3) for n in range(1, 60)]
    rig.script = list(speech)
    for stall in stalls:
        rig.run(1, burst=stall)
    rig.run(200)
    assert len(rig.taken) == rig.ticks
    assert [level for level in rig.played() if level] == speech
    assert all(np.array_equal(*pair) for pair in rig.taken)


def test_the_delay_returns_to_its_least_after_a_stall():
    rig = Rig()
    rig.run(1, burst=100)
    assert rig.delay() == 3
    rig.run(300)
    assert rig.delay() == 2


def test_a_backlog_of_unbroken_sound_is_bounded():
    rig = Rig()
    rig.script = [0.5] * 1000
    rig.run(1, burst=1000)
    assert rig.delay() <= 126


@pytest.mark.parametrize("burst", [2, 3, 5])
@pytest.mark.parametrize("rate_hz", [RATE_HZ, 22_050, 44_100, 48_000])
def test_a_card_that_calls_in_bursts_gets_a_cushion_that_lasts(rate_hz, burst):
    rig = Rig(rate_hz)
    rig.run(20, burst)
    before = rig.duplex.underruns
    rig.run(2000 // burst, burst)
    assert rig.duplex.underruns == before


def test_a_long_speech_after_a_stall_does_not_wear_the_cushion_away():
    rig = Rig()
    rig.run(20, burst=4)
    rig.script = [0.5] * 1000
    rig.run(1, burst=30)
    before = rig.duplex.underruns
    rig.run(400, burst=4)
    assert rig.duplex.underruns == before


@pytest.mark.parametrize("rate_hz", [8000, 22_050, 44_100, 48_000])
def test_other_rates_in_stereo_stay_aligned_quick_and_unbroken(rate_hz):
    rig = Rig(rate_hz, channels=2)
    rig.run(10)
    rig.script, asked = [0.5] * 1000, len(rig.taken)
    rig.run(1700)
    assert all(np.array_equal(*pair) for pair in rig.taken)
    start = rig.played().index(0.5)
    assert start - asked <= 3
    assert set(rig.played()[start : start + 990]) == {0.5}


@pytest.mark.parametrize("rubbish", [np.nan, np.inf, 1e30])
def test_impossible_samples_become_silence(rubbish):
    duplex = Duplex(RATE_HZ, 1, 1)
    heard = np.full(BLOCK, rubbish, np.float32).tobytes()
    duplex.callback(heard, bytearray(len(heard)), BLOCK, None, False)
    assert duplex.wait(0)
    assert not duplex.take()[0].any()


def test_an_error_in_the_callback_reaches_the_loop():
    duplex = Duplex(RATE_HZ, 1, 1)
    duplex.callback(b"", b"read-only", BLOCK, None, False)
    with pytest.raises(TypeError):
        duplex.wait(0)


@pytest.mark.parametrize("rate_hz", [44_100, 48_000])
@pytest.mark.parametrize(
    ("pitch_hz", "least_db", "most_db"), [(300, -0.1, 0.1), (6000, -0.5, 0.1), (9000, -120, -55)]
)
def test_resampling_keeps_speech_and_lets_nothing_fold_down(rate_hz, pitch_hz, least_db, most_db):
    tone = np.sin(2 * np.pi * pitch_hz * np.arange(rate_hz) / rate_hz).astype(np.float32)
    resample = LiveResampler(rate_hz, RATE_HZ)
    result = np.concatenate([resample(part) for part in np.array_split(tone, 77)])
    assert abs(len(result) - RATE_HZ) <= 2
    assert least_db <= level_db(result[100:]) - level_db(tone) <= most_db


@pytest.mark.parametrize(("burst", "learning"), [(6, 0), (15, 20)])
def test_bluetooths_long_bursts_do_not_break_up_speech(burst, learning):
    rig = Rig(wireless=True)
    rig.run(learning, burst)
    before, rig.script = rig.duplex.underruns, [0.5] * 300
    rig.run(60, burst)
    assert rig.duplex.underruns == before and rig.played().count(0.5) == 300
