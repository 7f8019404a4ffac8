"""Picks and loads the recogniser."""

from collections.abc import Callable
from typing import Any

from voice.app.choices import Hearing
from voice.assets import adapters, store
from voice.data import language
from voice.errors import UserError
from voice.hearing.transcript import Recogniser


def fetch_models(hearing: Hearing) -> None:
    """Fetches all that an evening can need, so that nothing is downloaded in mid-game."""
    store.ensure("minilm")  # for understanding, in every game
    if _uses_vosk(hearing):
        if hearing.vosk_model is None:
            store.ensure(f"vosk-{language().code}")
    else:
        store.ensure(f"whisper-{hearing.whisper_model or 'small'}")
        store.ensure("whisper-base")  # for the lexicon's sounds
        if hearing.whisper_model is None:  # a slow laptop has no time to adapt it in mid-game
            adapters.load("whisper-base", lambda folder: None)


def open_recogniser(
    hearing: Hearing, on_step_down: Callable[[str], None] | None = None
) -> Recogniser:
    """The recogniser of words. Without `on_step_down` it keeps its model however slow it is."""
    if _uses_vosk(hearing):
        from voice.hearing.vosk.engine import VoskRecogniser

        if hearing.vosk_model:
            return VoskRecogniser(hearing.vosk_model)
        return store.load(f"vosk-{language().code}", VoskRecogniser)
    from voice.hearing.step_down import StepDown
    from voice.hearing.whisper.engine import WhisperRecogniser

    whisper = adapters.load(f"whisper-{hearing.whisper_model or 'small'}", WhisperRecogniser)
    if hearing.whisper_model or on_step_down is None:
        return whisper

    def lighter() -> Recogniser:
        on_step_down("This laptop is slow to hear, so a lighter speech model takes over.")
        return adapters.load("whisper-base", WhisperRecogniser)

    return StepDown(whisper, lighter)


def _uses_vosk(hearing: Hearing) -> bool:
    vosk = hearing.engine == "vosk" or (hearing.engine is None and hearing.vosk_model is not None)
    if hearing.vosk_model is not None and not vosk:
        raise UserError("--vosk-model goes with --engine vosk.")
    if hearing.whisper_model is not None and vosk:
        raise UserError("--whisper-model goes with --engine whisper.")
    return vosk


def with_sounds(words: Recogniser, hearing: Hearing, learned: dict[str, Any] | None) -> Recogniser:
    """Adds an ear for the lexicon's sounds. Vosk hears them by its own word lists."""
    if _uses_vosk(hearing):
        return words
    from voice.hearing.sounds.engine import SoundRecogniser

    return SoundRecogniser(words, learned)
