import numpy as np
import pytest
from scipy.signal import lfilter

from scripts.bench.hearing_lab.room import EchoPath, hiss
from voice.audio.echo.clues import ClueFinder
from voice.audio.echo.gate import EchoGate, _is_shadowed, _Moment, _only_fades
from voice.audio.echo.spectra import OVERLAP
from voice.audio.samples import BLOCK, BLOCK_S, RATE_HZ

COUNT = 500 * BLOCK  # 8 s
LAST = slice(-2 * RATE_HZ, None)


def babble(seed):
    """Coloured noise in syllables of uneven length."""
    rng = np.random.default_rng(seed)
    noise = lfilter([1], [1, -0.8], rng.standard_normal(COUNT))
    knots = np.arange(0, COUNT + 1, RATE_HZ // 10)
    syllables = np.interp(np.arange(COUNT), knots, np.maximum(rng.uniform(-1, 1.5, len(knots)), 0))
    return (0.06 * noise * syllables).astype(np.float32)


def room():
    tail = np.random.default_rng(9).standard_normal(3000) * np.exp(-np.arange(3000) / 500)
    return np.r_[1, 0.05 * tail].astype(np.float32)


def pairs(microphone, played):
    return zip(microphone.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True)


def filtered(microphone, played):
    finder, rest = ClueFinder(), []
    for pair in pairs(microphone, played):
        finder.push(*pair)
        rest.append(finder.frame[BLOCK:].copy())
    return np.concatenate(rest), finder.delay.blocks * BLOCK_S


def cleaned(microphone, played, gate=None):
    """In step with the microphone."""
    gate = gate or EchoGate()
    blocks = [gate.push(*pair) for pair in pairs(microphone, played)]
    samples = np.concatenate([it.samples for it in blocks])
    return np.pad(samples[OVERLAP:], (0, OVERLAP)), np.repeat([it.masked for it in blocks], BLOCK)


def removed_db(echo, left):
    return 10 * np.log10(echo[LAST].var() / left[LAST][:-OVERLAP].var())


@pytest.mark.parametrize(("delay_s", "ppm"), [(0.02, 100), (0.3, -100), (0.9, 100)])
def test_a_late_drifting_echo_is_filtered_out_from_under_a_player(delay_s, ppm):
    played, player = babble(1), babble(5)
    player[: 5 * RATE_HZ] = 0
    echo = EchoPath(delay_s, ppm, room()).echo(played)
    rest, found_s = filtered(echo + player + hiss(COUNT), played)
    assert found_s == pytest.approx(delay_s, abs=2 * BLOCK_S)
    assert removed_db(echo, rest - player) > 24


@pytest.mark.parametrize(("delay_s", "gain"), [(0.12, 1), (0.55, 1), (0.05, 4), (0.05, 0.25)])
def test_the_filter_follows_a_jump_in_delay_or_volume(delay_s, gain):
    played = babble(1)
    echo, later = (EchoPath(it, 0, room()).echo(played) / 4 for it in (0.05, delay_s))
    echo[2 * RATE_HZ :] = gain * later[2 * RATE_HZ :]
    assert removed_db(echo, filtered(echo + hiss(COUNT), played)[0]) > 20


def carried(played):
    echo = EchoPath(0.1, 0, room()).echo(played)
    times = np.arange(COUNT)
    return np.interp(times - 40 * np.sin(times / 3000), times, echo).astype(np.float32)


@pytest.mark.parametrize(
    "device",
    [
        EchoPath(0.1, 100, room(), overdrive=8).echo,
        lambda played: np.clip(15 * EchoPath(0.05, 0, room()).echo(played), -1, 1),
        carried,
    ],
    ids=["distorting speaker", "overloaded microphone", "carried about"],
)
def test_what_no_filter_can_remove_is_suppressed_and_is_no_player(device):
    played, gate = babble(1), EchoGate()
    echo = device(played)
    rest, masked = cleaned(echo + hiss(COUNT), played, gate)
    assert removed_db(echo, rest) > 20
    assert masked[LAST][np.abs(echo[LAST]) > 0.1].mean() > 0.9
    assert gate.judge(7, 7.5, ["frog"]) == "no_player"
    assert gate.judge(7, 7.5, []) == "unclear"


def test_with_nothing_played_the_microphone_is_left_exactly_as_it_is():
    player, gate = babble(5) + hiss(COUNT), EchoGate()
    rest, masked = cleaned(player, np.zeros(COUNT, np.float32), gate)
    np.testing.assert_allclose(rest[:-OVERLAP], player[:-OVERLAP], atol=1e-6)
    assert not masked.any() and gate.judge(7, 7.5, [], strict=True) is None


@pytest.mark.parametrize(("heard", "played"), [(0, 1), (1, 1e-6), (50, 5)])
def test_dead_and_overloaded_tracks_give_numbers(heard, played):
    tracks = (np.float32(gain) * babble(1)[: 100 * BLOCK] for gain in (heard, played))
    assert np.isfinite(cleaned(*tracks)[0]).all()


def test_what_is_heard_while_the_delay_jumps_is_not_believed():
    played, player, gate = babble(1), babble(5), EchoGate()
    echo, later = (EchoPath(it, 0, room()).echo(played) for it in (0.05, 0.55))
    echo[3 * RATE_HZ :] = later[3 * RATE_HZ :]
    player[: LAST.start] = 0
    cleaned(echo + player + hiss(COUNT), played, gate)
    assert gate.judge(3, 5, ["frog"]) == "dropout"
    assert gate.judge(6, 8, ["frog"]) != "dropout"


def moments(levels_db, player, echo):
    energies = 10 ** (np.array(levels_db) / 10)
    return [_Moment(p, e, it, 0, it, it) for it, p, e in zip(energies, player, echo, strict=True)]


@pytest.mark.parametrize(
    ("levels_db", "rings"),
    [
        (-0.5 * np.arange(30), True),
        ([0] * 20 + [-10] * 10, False),  # a vowel, as loud as the echo before it
        ([-12] * 4 + [-5, *-0.5 * np.arange(25)], False),  # a word that is noticed a block late
    ],
)
def test_a_word_that_starts_as_the_host_stops_is_no_ringing(levels_db, rings):
    player = np.arange(30) > 4
    assert _only_fades(moments(levels_db, player, ~player)) == rings


def test_an_echos_tail_is_suspect_however_long_it_lingers():
    echo = np.arange(40) < 6
    assert _is_shadowed(moments(-np.arange(40), np.zeros(40), echo))
    assert not _is_shadowed(moments(np.zeros(40), np.zeros(40), echo))
