"""Checks the options of play against each other."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from voice.app.choices import Choices, Hearing
from voice.errors import UserError
from voice.games.spec import Option, Spec
from voice.protocol.setup import Setup

_LONGEST_NAME = 40
_SHORTEST_ROUND_S, _LONGEST_ROUND_S = 0.1, 86_400


def read_arguments(
    given: dict[str, Any], options: Iterable[Option], spec: Spec | None
) -> tuple[Setup, Choices]:
    """`given` holds a command's arguments by name. With no `spec`, the set-up is defaults."""
    if given["typed"] and (given["mic_file"] or given["speaker_file"]):
        raise UserError("--typed has no audio, so it cannot go with --mic-file or --speaker-file.")
    if given["speaker_file"] and not given["mic_file"]:
        raise UserError("--speaker-file needs --mic-file.")
    seconds = given.get("round_seconds")
    if seconds is not None and not _SHORTEST_ROUND_S <= seconds <= _LONGEST_ROUND_S:
        raise UserError(
            f"--round-seconds must be from {_SHORTEST_ROUND_S} to {_LONGEST_ROUND_S}, "
            f"not {seconds:g}."
        )
    own: dict[str, Any] = {"mode": "", "host": ""} | {
        it.field or it.name: given[it.name] for it in options
    }
    intro = not given.get("no_intro")
    setup = Setup(
        spec.game if spec else "", players=_names(given["players"]), intro=intro, teach=intro, **own
    )
    hearing = Hearing(given["engine"], given["vosk_model"], given["whisper_model"])
    chosen = {it.name: given[it.name] for it in fields(Choices) if it.name in given}
    choices = Choices(hearing, ticks=not given["no_ticks"], **chosen)
    return spec.settle(setup) if spec else setup, choices


def _names(listed: str | None) -> tuple[str, ...]:
    if listed is None:
        return ()
    names = tuple(filter(None, (" ".join(name.split()) for name in listed.split(","))))
    if not names:
        raise UserError("--players has no names. Write them with commas: --players Ana,Ben.")
    for place, name in enumerate(names):
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise UserError(f"--players: {name[:_LONGEST_NAME]!r} is not a name that can be said.")
        if name.casefold() in map(str.casefold, names[:place]):
            raise UserError(f"--players names {name} twice. Give one of them a nickname.")
    return names
