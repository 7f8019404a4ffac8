import numpy as np
import pytest

from voice.audio.samples import silence
from voice.hearing.whisper.pauses import count_pauses, with_commas


@pytest.mark.parametrize(("gap_s", "pauses"), [(0.06, 0), (0.15, 1)])
def test_a_consonants_stop_is_no_pause(gap_s, pauses):
    word = np.ones(4000, np.float32)
    assert count_pauses(np.concatenate([silence(1), word, silence(gap_s), word])) == pauses


@pytest.mark.parametrize(
    ("text", "pauses", "written"),
    [
        ("monkey pizza", 1, "monkey, pizza"),
        ("pizza box", 0, "pizza box"),
        ("ice cream", 1, "ice cream"),
        ("how long", 1, "how long"),
        ("", 0, ""),
    ],
)
def test_only_things_said_apart_are_parted(text, pauses, written):
    assert with_commas(text, pauses) == written
