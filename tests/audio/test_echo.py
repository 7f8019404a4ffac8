import numpy as np
import pytest
from scipy.signal import lfilter

from scripts.bench.hearing_lab.room import EchoPath, hiss
from voice.audio.echo.canceller import EchoCanceller
from voice.audio.echo.leak import LeakGuard
from voice.audio.samples import BLOCK, RATE_HZ

COUNT = 500 * BLOCK  # 8 s
LAST = slice(-2 * RATE_HZ, None)


def babble(seed):
    """Coloured noise in syllables."""
    noise = lfilter([1], [1, -0.8], np.random.default_rng(seed).standard_normal(COUNT))
    syllables = np.maximum(np.sin(np.arange(COUNT) / RATE_HZ * (17 + seed)), 0)
    return (0.06 * noise * syllables).astype(np.float32)


def room():
    tail = np.random.default_rng(9).standard_normal(3000) * np.exp(-np.arange(3000) / 500)
    return np.r_[1, 0.05 * tail].astype(np.float32)


def cancel(microphone, played):
    canceller, guard, rest, masked = EchoCanceller(), LeakGuard(), [], []
    for heard, out in zip(microphone.reshape(-1, BLOCK), played.reshape(-1, BLOCK), strict=True):
        rest.append(canceller.cancel(heard, out))
        masked.append(guard.judge(rest[-1], canceller).masked)
    return np.concatenate(rest), np.repeat(masked, BLOCK)


def removed_db(echo, left):
    return 10 * np.log10(echo[LAST].var() / left[LAST].var())


@pytest.mark.parametrize(("delay_s", "ppm"), [(0.02, 100), (0.3, -100)])
def test_a_late_drifting_echo_goes_and_the_player_over_it_stays(delay_s, ppm):
    played, player = babble(1), babble(5)
    player[: 5 * RATE_HZ] = 0
    echo = EchoPath(delay_s, ppm, room()).echo(played)
    rest, masked = cancel(echo + player + hiss(COUNT), played)
    assert removed_db(echo, rest - player) > 24
    assert masked[np.abs(player) > 0.05].mean() < 0.05


def test_the_echo_is_found_again_when_its_delay_jumps():
    played = babble(1)
    echo, later = (EchoPath(delay_s, 0, room()).echo(played) for delay_s in (0.05, 0.12))
    echo[2 * RATE_HZ :] = later[2 * RATE_HZ :]
    assert removed_db(echo, cancel(echo + hiss(COUNT), played)[0]) > 20


def test_what_a_distorting_speaker_leaves_is_known_for_the_hosts():
    played = babble(1)
    echo = EchoPath(0.1, 100, room(), overdrive=8).echo(played)
    rest, masked = cancel(echo + hiss(COUNT), played)
    assert removed_db(echo, rest) < 20
    assert masked[RATE_HZ:][np.abs(rest[RATE_HZ:]) > 0.02].mean() > 0.98


def test_with_no_echo_the_microphone_is_left_alone():
    player = babble(5) + hiss(COUNT)
    rest, masked = cancel(player, babble(1))
    assert removed_db(player, rest - player + 1e-9 * player) > 40
    assert not masked[LAST].any()
