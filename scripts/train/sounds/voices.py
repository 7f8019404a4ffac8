"""Synthetic voices that read plain text. Those of HELD_OUT never take part in training."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from voice.assets.store import ensure
from voice.audio.samples import Samples, read_audio, resample

HELD_OUT = (
    "piper:cori",
    "flite:rms",
    "festival:ked_diphone",
    "espeak:en-us+f4",
    "espeak:en-gb-x-rp+m3",
    "espeak:en-us-nyc+klatt4",
    "espeak:en-gb-x-gbcwmd+Annie",
    "espeak:en-us+grandpa",
)
ACCENTS = ("en-us", "en-us", "en-us", "en", "en", "en-gb-scotland", "en-029")
VARIANTS = (  # noqa: SIM905
    "m1 m2 m4 m5 m6 m7 m8 f1 f2 f3 f5 klatt klatt2 klatt3 klatt5 adam Alex Alicia Andrea Andy "
    "aunty belinda benjamin boris caleb david ed edward Gene iven Jacky john Lee linda max Michael "
    "Mike paul quincy rob robert steph steph2 zac anika grandma croak norbert shelby travis victor"
).split()  # fmt: skip


def say(voice: str, text: str, pace: float = 1.0, pitch: float = 1.0) -> Samples:
    """`pace` and `pitch` are relative to the voice's own. Only espeak and flite change pitch."""
    engine, name = voice.split(":")
    if engine == "piper":
        return _say_piper(name, text, pace)
    with tempfile.TemporaryDirectory() as folder:
        out = str(Path(folder) / "speech.wav")
        stretch = f"{1 / pace:.2f}"
        commands = {
            "espeak": [
                *("espeak-ng", "-v", name, "-w", out, "-s", str(round(165 * pace))),
                *("-p", str(min(99, round(50 * pitch))), text),
            ],
            "flite": [
                *("flite", "-voice", name, "-o", out, "--setf", f"duration_stretch={stretch}"),
                *("--setf", f"f0_shift={pitch:.2f}", "-t", text),
            ],
            "festival": [
                *("festival", "--heap", "1000000", "-b", f"(voice_{name})"),
                f"(Parameter.set 'Duration_Stretch {stretch})",
                f'(utt.save.wave (SynthText "{text}") "{out}" \'riff)',
            ],
        }
        subprocess.run(commands[engine], check=True, capture_output=True)
        return trimmed(read_audio(Path(out)))


def trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)
    return samples[max(0, loud[0] - 320) : loud[-1] + 320]


@cache
def _piper(name: str) -> Any:
    import json

    import onnxruntime
    from piper import PiperConfig, PiperVoice

    folder = ensure(f"piper-{name}")
    config = json.loads((folder / "voice.onnx.json").read_text(encoding="utf-8"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "voice.onnx"), options)
    return PiperVoice(session=session, config=PiperConfig.from_dict(config))


def _say_piper(name: str, text: str, pace: float) -> Samples:
    from piper import SynthesisConfig

    from voice.speaking.vits import phonemise

    voice, config = _piper(name), SynthesisConfig(length_scale=1 / pace)
    sentences = map(voice.phonemes_to_ids, phonemise(voice.config.espeak_voice, text))
    parts = [voice.phoneme_ids_to_audio(ids, config) for ids in sentences]
    samples = np.concatenate([part / np.abs(part).max() for part in parts])
    return trimmed(resample(samples.astype(np.float32), voice.config.sample_rate))
