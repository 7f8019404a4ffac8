"""The process that says one line with pyttsx3, into a file. It is run as a script.

An engine cannot be trusted with a second line, nor with any thread but the main one. This starts
ahead of need, waits for one JSON request on standard input, and gives its answer on standard error
as the last line. It imports nothing of ours, so that it starts quickly.
"""

import json
import math
import os
import sys
import threading
from typing import Any

# Named one by one, since macOS also lists bells, bubbles and a goat among its English voices.
_MEN = ("Alex", "Daniel", "David", "Mark", "George", "James", "Richard", "Tom")
_WOMEN = ("Samantha", "Zira", "Hazel", "Karen", "Susan", "Moira", "Tessa", "Catherine", "Linda")
_ESPEAK_VOICES = ("gmw/en-US+m3", "gmw/en-US+f3")
_WORDS_A_MINUTE = {"espeak": 155, "nsss": 175}
_SAPI_USUAL, _SAPI_STEP = 156.63, 1.11  # by which pyttsx3 turns words a minute into SAPI's steps


def choose_voice(engine: Any, speaker: int) -> str | None:
    """The id of an English voice for this speaker, or None if there are too few."""
    if engine.driver_name == "espeak":
        return _ESPEAK_VOICES[speaker] if speaker < len(_ESPEAK_VOICES) else None
    try:
        voices = engine.getProperty("voices")
    except Exception:  # SAPI's driver cannot list a voice with two languages, or no age
        return None
    women, men = (
        [v.id for name in names for v in voices if name in str(v.name).split()]
        for names in (_WOMEN, _MEN)
    )
    ranked = women[:1] + men[:1] + women[1:] + men[1:]
    return str(ranked[speaker]) if speaker < len(ranked) else None


def words_a_minute(driver_name: str, pace: float) -> int:
    if driver_name != "sapi5":
        return round(_WORDS_A_MINUTE[driver_name] * pace)
    # pyttsx3 rounds towards the usual pace, which would swallow a step, so aim for its middle.
    step = round(math.log(pace, _SAPI_STEP))
    return round(_SAPI_USUAL * math.pow(_SAPI_STEP, step + math.copysign(0.5, step)))


def speak(engine: Any, text: str, path: str, speaker: int, pace: float) -> bool:
    """Returns whether the speaker had a voice of their own."""
    faults: list[Exception] = []
    finished = threading.Event()
    # The engine swallows every exception, and only tells those who have asked.
    engine.connect("error", lambda exception, **_: faults.append(exception))
    engine.connect("finished-utterance", lambda **_: finished.set())
    own = choose_voice(engine, speaker)
    if chosen := own or choose_voice(engine, 0):
        engine.setProperty("voice", chosen)
    engine.setProperty("rate", words_a_minute(engine.driver_name, pace))
    if engine.driver_name == "espeak":
        # Ending the loop cancels whatever espeak has yet to take in, at times the voice and rate.
        engine.proxy._driver.stop = lambda: None
    engine.save_to_file(text, path)
    engine.runAndWait()
    if faults:
        raise faults[0]
    # espeak's loop returns before the file is written. SAPI never reports the end of a file.
    if engine.driver_name == "espeak":
        finished.wait(60)
    return own is not None or speaker == 0


def main() -> None:
    answer: dict[str, object]
    try:
        import pyttsx3

        engine = pyttsx3.init()
        request = sys.stdin.readline()
        answer = {"own_voice": speak(engine, **json.loads(request))} if request else {}
    except Exception as fault:
        answer = {"error": str(fault) or type(fault).__name__}
    print(f"\n{json.dumps(answer)}", file=sys.stderr, flush=True)
    os._exit(0)  # engines crash or hang while they are torn down


if __name__ == "__main__":
    main()
