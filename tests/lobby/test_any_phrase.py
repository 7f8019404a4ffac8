"""Every request that is listened for, at every question that the host asks."""

import re
from random import Random

import pytest

from scripts.bench.phrasings.states import STATES, Evening
from scripts.sentences import draw
from voice.protocol.common import COMMON_INTENTS
from voice.words.phrases import phrase_table

FILLINGS = {
    "name": ("Ana", "Dan"),
    "people": ("Ana", "Eve", "Ben and Chloe"),
    "team": ("Lions",),
    "text": ("pirates", "a mug", "tax law"),
    "number": ("zero", "two", "ninety"),
    "duration": ("one second", "forty seconds", "two hours"),
    "sound": ("kong",),
}


def sentence(template, rng):
    return draw(template, rng, lambda slot: rng.choice(FILLINGS.get(slot, ("today",))))


def chatter(state, rng, lines):
    evening, table = Evening(state), phrase_table().intents
    for _ in range(lines):
        if evening.host.finished:
            return
        listened = [it for it in evening.host.listen.intents if table.get(it)]
        key = rng.choice(listened if listened and rng.random() < 0.9 else COMMON_INTENTS)
        said = "yes" if evening.host.question and rng.random() < 0.5 else None
        said = said or sentence(rng.choice(table[key]), rng)
        yield said, [it["text"] for it in evening.type(said) if it["event"] == "said"]


@pytest.mark.parametrize("state", STATES)
def test_no_request_crashes_the_host_or_leaves_a_gap_in_a_line(state):
    answers = [line for _, lines in chatter(state, Random(state), 12) for line in lines]
    assert answers
    assert not [it for it in answers if re.search(r"[{}_]|\bNone\b(?! )|^$", it)]


def test_a_refused_level_leaves_the_question_open():
    evening = Evening("mode")
    evening.type("our own words")
    evening.type("no")
    evening.type("in teams")
    assert [it["mode"] for it in evening.log if it["event"] == "game"] == ["teams"]
