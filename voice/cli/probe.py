"""`toastmaster probe`: one stage at a time, exactly as a game runs it."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated
from zipfile import is_zipfile

import typer

from voice.app.choices import Hearing
from voice.cli import options as o
from voice.errors import UserError, warn_on_stderr
from voice.protocol.actions import Say
from voice.protocol.common import Guess, Sounds
from voice.protocol.intents import Intent
from voice.protocol.listen import Listen
from voice.protocol.setup import Setup

app = typer.Typer(help="Run one stage as a game does, and print a JSON line for each input.")
_Files = Annotated[list[str], typer.Argument(metavar="FILE...")]
_VERDICTS = {1: "closer", 0: "same", -1: "farther"}


def _print(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _listen_to(
    files: list[str], hearing: Hearing, listen: Listen, played: Path | None = None
) -> Iterator[tuple[str, list[Intent]]]:
    from voice.app.engines import open_recogniser, with_sounds
    from voice.app.recordings import hear_samples
    from voice.audio.samples import read_audio
    from voice.doctor.archive import read_tracks
    from voice.understanding.policy import decide

    recogniser = None
    reference = None if played is None else read_audio(played)
    for file in files:
        path = Path(file)
        samples, own = read_tracks(path) if is_zipfile(path) else (read_audio(path), None)
        recogniser = recogniser or with_sounds(open_recogniser(hearing), hearing, None)
        events = hear_samples(samples, recogniser, listen, own if played is None else reference)
        yield file, [it.intent for it in events if decide(it, it.intent.stakes) == "act"]


@app.command()
def hear(
    files: _Files,
    played: Annotated[
        Path | None,
        typer.Option(metavar="REF", help="What the speaker played while FILE was recorded."),
    ] = None,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
) -> None:
    """What French Toast would take as guesses."""
    from voice.app.rehearsal import in_play

    hearing = Hearing(engine, vosk_model, whisper_model)
    for file, heard in _listen_to(
        files, hearing, in_play(Setup("french-toast", "coop", "alien")), played
    ):
        _print(file=file, guesses=[it.text for it in heard if isinstance(it, Guess)])


@app.command()
def sounds(
    files: _Files,
    engine: o.Engine = None,
    vosk_model: o.VoskModel = None,
    whisper_model: o.WhisperModel = None,
) -> None:
    """Which of Toi Aider Moi's 23 sounds were said."""
    from voice.words.sounds import sound_cards

    listen = Listen(free="sounds", sounds=tuple(card.name for card in sound_cards()))
    for file, heard in _listen_to(files, Hearing(engine, vosk_model, whisper_model), listen):
        _print(
            file=file, sounds=[name for it in heard if isinstance(it, Sounds) for name in it.sounds]
        )


@app.command()
def judge() -> None:
    """The Alien's verdicts on lines of standard input: secret, closest and guess, with tabs."""
    from voice.games.french_toast.minds.load import Minds
    from voice.games.french_toast.rules.winning import wins
    from voice.words.guesses import bare

    alien_for = lru_cache(maxsize=64)(Minds().alien)
    for number, line in enumerate(sys.stdin.buffer, 1):
        fields = [field.strip() for field in line.decode("utf-8-sig", "replace").split("\t")]
        if not any(fields):
            continue
        if len(fields) != 3 or not all(fields):
            raise UserError(f"Line {number} needs a secret, a closest and a guess, between tabs.")
        secret, closest, guess = fields[0], *(bare(text) or text for text in fields[1:])
        if wins(guess, secret):
            _print(verdict="win")
        else:
            _print(verdict=_VERDICTS[alien_for(secret).compare(closest, guess)])


@app.command()
def hints(words: Annotated[list[str] | None, typer.Argument(metavar="[WORD...]")] = None) -> None:
    """How well each hint fits a word, from 1 to 6. With no word: both built-in decks."""
    from voice.games.french_toast.box import deck
    from voice.games.french_toast.minds.load import Minds
    from voice.games.french_toast.rules.cards import DECK_NAMES

    minds = Minds()
    for word in words or [card.word for name in DECK_NAMES for card in deck(name)]:
        ratings = minds.estimate(word)
        _print(word=word, hints={hint: min(max(round(r), 1), 6) for hint, r in ratings.items()})


@app.command()
def deck(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    allow_profanity: Annotated[
        bool, typer.Option("--allow-profanity", help="Keep rude words.")
    ] = False,
) -> None:
    """The words that French Toast would play from a list, and what it would leave out."""
    from voice.games.french_toast.deck import read_deck
    from voice.games.french_toast.minds.load import Minds

    minds = cache(Minds)  # most lists never need them, and they are slow to load
    read = read_deck(file, lambda word: minds().knows(word), allow_profanity, warn_on_stderr)
    _print(words=read.words, left_out=[*map(asdict, read.skipped)])


@app.command()
def say(
    folder: Path,
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    voice: o.Voice = None,
) -> None:
    """Write the host's reply of each word as FOLDER/WORD.wav."""
    from voice.app.outputs import AUDIO, check_outputs
    from voice.audio.samples import write_audio
    from voice.speaking.failover import VoiceError
    from voice.speaking.speech import Speech
    from voice.speaking.voices import open_voice

    for word in words:
        if not word.strip() or set(word) & set("/\\:\0"):
            raise UserError(f"{word!r} cannot be the name of a file.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    check_outputs({f"The word {word!r}": (folder / f"{word}.wav", AUDIO) for word in words})
    with closing(Speech(open_voice(voice), None)) as speech:
        for word in words:
            try:
                write_audio(folder / f"{word}.wav", speech.render(Say(word, "reply")).result())
            except VoiceError as error:
                raise UserError(f"Cannot say {word!r}: {error}") from error
            _print(file=str(folder / f"{word}.wav"))
