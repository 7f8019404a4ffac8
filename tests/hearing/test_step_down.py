import pytest

from voice.audio.samples import silence
from voice.hearing.step_down import StepDown
from voice.protocol.listen import Listen


class Engine:
    def __init__(self, costs_s):
        self.costs_s, self.now_s = list(costs_s), 0

    def feed(self, *_):
        pass

    def transcribe(self, *_):
        self.now_s += self.costs_s.pop(0)
        return self


@pytest.mark.parametrize(
    ("costs_s", "speech_s", "steps_down"),
    [([2, 2, 2, 2], 1, True), ([2, 2, 0.3, 2], 1, False), ([2, 2, 2, 2], 5, False)],
)
def test_only_a_run_of_slow_words_brings_in_the_lighter_model(costs_s, speech_s, steps_down):
    heavy, light = Engine([*costs_s, 0]), Engine([0])
    recogniser = StepDown(heavy, lambda: light, lambda: heavy.now_s)
    for number in range(5):
        recogniser.feed(number, silence(0.1), Listen())
        used = recogniser.transcribe(number, silence(speech_s), Listen())
    assert (used is light) == steps_down
