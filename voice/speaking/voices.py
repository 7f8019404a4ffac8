"""What a voice can do, and the choice between the installed ones."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Literal, Protocol

from voice.assets import store
from voice.audio.samples import Samples
from voice.errors import UserError
from voice.speaking.espeak_data import find_espeak_data
from voice.words.sounds import Sound

VoiceKind = Literal["system", "piper"]
PIPER_MODELS = ("piper-kristin", "piper-john", "piper-ljspeech")  # the clearest first


class Voice(Protocol):
    """May be called from several threads at once. Its audio is not yet trimmed or levelled."""

    @property
    def kind(self) -> VoiceKind: ...

    def speak(self, words: str | Sound, speaker: int, pace: float) -> Samples:
        """Says text that `script.pieces` has cleaned, or one lexicon sound."""

    def identity(self, speaker: int) -> str:
        """Changes whenever the same words would sound different."""

    def rest(self) -> None:
        """Frees what only some games need. It comes back when it is next used."""

    def close(self) -> None: ...


def has_piper() -> bool:
    return find_spec("onnx") is not None and find_espeak_data() is not None


def has_piper_model() -> bool:
    return any(map(store.is_installed, PIPER_MODELS))


def open_voice(
    kind: VoiceKind | None = None, models: Sequence[str] = PIPER_MODELS, *, fetch: bool = True
) -> Voice:
    """With no `kind`, the installed voice that is understood best (docs/voice.md)."""
    if kind == "system" or (kind is None and not has_piper()):
        from voice.speaking.system_voice import SystemVoice

        return SystemVoice()
    if find_spec("piper") and find_espeak_data() is None:
        raise UserError(
            "Piper cannot read its own data. Install Toastmaster again, in a folder whose path is "
            "short and has no accents, or use --voice system."
        )
    if not has_piper():
        raise UserError(
            "The Piper voice is not installed. Start with scripts/play, or install Toastmaster "
            'again with its extra: pip install ".[piper]". Or use --voice system.'
        )
    from voice.speaking.piper_voice import PiperVoice

    return PiperVoice(models, fetch=fetch)


def open_fallback(voice: Voice) -> Voice:
    """The other kind of voice, for when `voice` fails in mid-game. It downloads nothing."""
    if voice.kind == "piper":
        return open_voice("system")
    if not has_piper_model():
        raise UserError("The Piper voice is not installed.")
    return open_voice("piper", fetch=False)
