"""Whatever is said and whenever, over the real games."""

import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lobby.evenings import TOAST, Evening
from voice.protocol.common import (
    Unclear,
)
from voice.protocol.setup import Setup
from voice.storage.memory import Memory

LINES = (
    *("French toast", "Toi Aider Moi", "teams", "turns", "together", "you guess", "referee"),
    *("builder", "hard", "expert", "our own words", "the second one", "you choose", "go back"),
    *("let's play French toast", "play French toast in teams", "play the caveman game in teams"),
    *("play Toi Aider Moi, you build", "play in turns", "play again", "switch game"),
    *("restart the game", "Ana", "Ana, Ben, Chloe and Dan", "just me", "five of us", "Toastmaster"),
    *("Eve is joining", "Ana is leaving", "Ana against Ben", "shuffle the teams", "new players"),
    *("longer rounds", "shorter rounds", "ten second rounds", "practice mode", "practice off"),
    *("strict alien", "what's the score", "rules", "help", "pause", "carry on", "repeat"),
    *("yes", "no", "ready", "ready", "skip", "skip", "scissors", "pliers", "we give up"),
    *("ooga booga", "ooga booga bati", "it's very heavy", "that's it", "pass the salt"),
)
MOVES = st.one_of(
    st.tuples(st.just("type"), st.sampled_from(LINES)),
    st.tuples(st.sampled_from(["type", "mumble"]), st.sampled_from(LINES)),
    st.tuples(
        st.sampled_from(["wait", "wait", "unclear", "kill"]), st.sampled_from([1, 9, 31, 200])
    ),
)
FIRSTS = (
    None,
    None,
    TOAST,
    replace(TOAST, mode="teams"),
    Setup("toi-aider-moi", "clock", "referee"),
)


@settings(max_examples=100)
@given(st.sampled_from(FIRSTS), st.integers(0, 99), st.lists(MOVES, min_size=15, max_size=50))
def test_no_evening_crashes_hangs_or_loses_count(first, seed, moves):
    evening, played = Evening(first=first, seed=seed), 0
    for kind, what in moves:
        if kind == "type":
            evening.say(what)
        elif kind == "mumble":
            evening.speak(what, confidence=0.5)
        elif kind == "wait":
            evening.wait(what)
        elif kind == "unclear":
            evening.hear(Unclear())
        else:
            check_talk(evening)
            stored = Memory.model_validate_json(evening.memory.model_dump_json())
            assert stored == evening.memory
            evening = Evening(stored, first=first, seed=seed + 1)
        assert evening.memory.score.played >= played
        played = evening.memory.score.played
    if not evening.host.finished:
        assert evening.say("Toastmaster, help")
        evening.say("goodnight")
    assert evening.host.finished
    check_talk(evening)


def check_talk(evening):
    assert not [
        line for line in evening.said if re.search(r"[{}]|None|can't (start|pick)|^$", line)
    ]
    # A game ends at most once, and no clock starts between games.
    marks = "".join(e["event"][0] for e in evening.log if e["event"] in ("game", "round", "end"))
    assert re.fullmatch(r"(g+r*e)*(g+r*)?", marks)
