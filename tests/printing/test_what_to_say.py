import re
from pathlib import Path

import pytest

from tests.lobby.evenings import TOAST, Evening
from voice.printing.what_to_say import sections
from voice.protocol.setup import Setup


def blocks(host):
    return Setup("toi-aider-moi", "clock", host)


# Where a section's phrases are said: a game, and the lines that lead to the moment.
MOMENTS = {
    "At any time": [(TOAST, ["ready"])],
    "Between games": [(TOAST, ["ready", "we give up"])],
    "French Toast": [(TOAST, ["ready", "frog"]), (TOAST, [])],
    "The caveman game": [
        (blocks("architect"), ["ooga booga"]),
        (blocks("builder"), ["skip"]),
        (blocks("builder"), ["ooga booga"]),
    ],
}
ROWS = [(title, phrase) for title, rows in sections().items() for phrase in rows]


def is_obeyed(phrase, setup, lines):
    evening = Evening(first=setup)
    for line in lines:
        evening.say(line)
    before = len(evening.log)
    evening.speak(phrase)
    intents = [entry["intent"] for entry in evening.log[before:] if entry["event"] == "heard"]
    return bool(intents) and {"guess", "text", "name", "sounds"}.isdisjoint(intents)


@pytest.mark.parametrize(("title", "phrase"), ROWS)
def test_the_host_obeys_each_phrase_on_the_card(title, phrase):
    assert any(is_obeyed(phrase, *moment) for moment in MOMENTS[title])


def test_the_manual_has_the_same_card():
    page = (Path(__file__).parents[2] / "docs" / "card.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \*\*(.*)\*\* \| (.*) \|$", page, re.MULTILINE)
    assert rows == [row for section in sections().values() for row in section.items()]
