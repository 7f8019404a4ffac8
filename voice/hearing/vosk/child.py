"""The only code that calls Vosk, run as a script in a process of its own.

Vosk ends the process on a damaged model and on several kinds of misuse. Its working folder is the
model's, since Vosk cannot open a path with accents on Windows. Requests and answers are JSON lines.
"""

import base64
import json
import os
import signal
import sys
from functools import lru_cache
from typing import Any

_RATE_HZ = 16_000
_ALTERNATIVES = 5


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's; this ends with its input
    answers = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)

    def answer(value: object) -> None:
        print(json.dumps(value), file=answers, flush=True)

    try:
        import vosk
    except (ImportError, OSError, TypeError) as error:
        answer(str(error))
        return

    vosk.SetLogLevel(-1)
    # Always by path: by language or name, Vosk goes online.
    model = vosk.Model(".")

    # One recogniser for each word list, because changing a list in mid-utterance is fatal.
    @lru_cache(maxsize=8)
    def recogniser(phrases: tuple[str, ...]) -> Any:
        # So is an empty list. Vosk does not read JSON's escapes.
        grammar = [json.dumps(phrases, ensure_ascii=False)] if phrases else []
        made = vosk.KaldiRecognizer(model, _RATE_HZ, *grammar)
        made.SetMaxAlternatives(_ALTERNATIVES)
        return made

    # Some damage shows only when there is something to decode.
    recogniser(()).AcceptWaveform(bytes(_RATE_HZ // 2))
    recogniser(()).FinalResult()
    answer("ready")

    active: list[Any] = []
    for line in sys.stdin.buffer:
        match json.loads(line):
            case ["known", words]:
                answer([word for word in words if model.vosk_model_find_word(word) >= 0])
            case ["begin", phrases]:
                for stale in active:
                    stale.FinalResult()  # Reset would leave its last audio for the next utterance
                active = [recogniser(()), *([recogniser(tuple(phrases))] if phrases else [])]
            case ["audio", encoded]:
                # Vosk's own end of speech comes half a second late, and is ignored.
                for one in active:
                    one.AcceptWaveform(base64.b64decode(encoded))
            case ["finish"]:
                answer([json.loads(one.FinalResult()).get("alternatives", []) for one in active])


if __name__ == "__main__":
    serve()
