"""What training never sees. Part of it is for tuning, and the rest only for reporting."""

import zlib
from typing import Literal

Use = Literal["training", "tuning", "test"]

_ROOMS: dict[str, Use] = {
    "arroyo-house": "test",
    "paul-s-place": "test",
    "ranch-house-open-living-room": "test",
    "craft-coffee-shop": "test",
    "college-house-living-room": "tuning",
    "college-house-foyer": "tuning",
}
_TUNING_SOUNDS = ("film2.", "talk_trn05", "talk_trn06", "music_techno", "human_party", "room_typ")
# These have recordings in both folders, under several spellings.
_TEST_SPEAKERS = ("muldoon", "naomi")
_TEST_VOICES = ("robotutor-voice1", "jay benham", "cameron")
_TRAINING_VOICES = ("robotutor", "allison smith")
# The last two have a few words in the training folder.
_TUNING_SPEAKERS = ("art4apps", "Vealhurl", "Wodencafe")
_CORPORA = ("dvortygirl", "mrt-", "picovoice", "mycroft", "artikulate")


def _share(name: str, one_in: int) -> bool:
    return zlib.crc32(name.encode()) % one_in == 0


def is_unseen_word(word: str) -> bool:
    """One longer word in eight is in no training text. Its plural goes with it."""
    return len(word) > 4 and _share(word.removesuffix("s"), 8)


def person(speaker: str) -> str:
    return next((name for name in _TEST_SPEAKERS if name in speaker.lower()), speaker.lower())


def use_of_room(file: str) -> Use:
    return next((use for start, use in _ROOMS.items() if file.startswith(start)), "training")


def use_of_background(file: str) -> Use:
    """For the measuring folder's film and background sounds."""
    return "tuning" if file.startswith(_TUNING_SOUNDS) else "test"


def use_of_training_speaker(speaker: str) -> Use:
    """For the speakers of the training folder's single words."""
    name = person(speaker)
    if name in _TEST_SPEAKERS or name.startswith(_TEST_VOICES):
        return "test"
    if name.startswith(_TRAINING_VOICES):
        return "training"
    return "test" if _share(name[:4], 3) and not name.startswith(_CORPORA) else "training"


def use_of_speaker(speaker: str) -> Use:
    """For the speakers of the measuring folder."""
    if speaker == "Dvortygirl":
        return "training"
    child = speaker.startswith("so") and speaker[2:].isdigit()
    return "tuning" if speaker in _TUNING_SPEAKERS or (child and _share(speaker, 3)) else "test"
