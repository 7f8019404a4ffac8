"""Tells a player's words from the television's, by the detector and the recogniser together."""

import math
from dataclasses import replace

from voice.hearing.rescoring import SENTENCE_WORDS
from voice.hearing.transcript import Transcript
from voice.hearing.utterances import Utterance
from voice.protocol.listen import Listen

# A logistic regression on the tuning data, over the logarithms of the detector's doubt, the chance
# of noise, and the fit of the best reading.
_BIAS, _DOUBT, _NOISE, _FIT = -3.0, -1.4, -0.4, 0.55
_KEEN = 2.0  # where a request is likelier than a guess
_TO_TAKE, _TO_ASK = 0.6, 0.75  # chances of a player: a needless "huh?" is worse than a lost word
_DOUBTFUL, _TO_TAKE_IN_DOUBT = 0.5, 0.9  # most phantoms are readings less likely than that
_LONGEST_TRY_S, _LONGEST_ANSWER_S = 1.5, 5.0  # longer speech that is unclear is talk
_AN_ANSWER = 0.5  # a voice that is worth a "sorry?" while a question is open
_SURE_VOICE = 0.9


def sift(transcript: Transcript, utterance: Utterance, listen: Listen) -> Transcript:
    """Nothing, if it was probably not said by a player."""
    if transcript.sounds:
        return transcript
    chance = _chance_of_a_player(transcript, utterance.voice, listen.keen)
    best = transcript.alternatives[0] if transcript.alternatives else None
    brief = not best or len(best.text.split()) < SENTENCE_WORDS
    least = _TO_TAKE_IN_DOUBT if best and best.confidence < _DOUBTFUL else _TO_TAKE
    if transcript.unclear or (best and brief and chance < least):
        longest_s = _LONGEST_ANSWER_S if listen.awaits else _LONGEST_TRY_S
        short = utterance.end_s - utterance.start_s <= longest_s
        a_player = chance >= _TO_ASK or (listen.awaits and utterance.voice >= _AN_ANSWER)
        return replace(transcript, unclear=True) if short and a_player else Transcript()
    if chance >= _TO_TAKE or utterance.voice >= (_AN_ANSWER if listen.keen else _SURE_VOICE):
        return transcript
    # A sentence's meaning will show if it is only talk, so it goes on, though less sure.
    readings = (
        replace(it, confidence=it.confidence * utterance.voice) for it in transcript.alternatives
    )
    return replace(transcript, alternatives=tuple(readings), sought=None)


def _chance_of_a_player(transcript: Transcript, voice: float, keen: bool) -> float:
    odds = (
        _BIAS
        + _KEEN * keen
        + _DOUBT * math.log(1.01 - voice)
        + _NOISE * math.log(transcript.noise + 1e-5)
        + _FIT * math.log(transcript.fit + 1e-9)
    )
    return 1 / (1 + math.exp(-odds))
