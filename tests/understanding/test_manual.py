"""Each phrase that the manual offers is understood at the moment for which it is offered."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from scripts.bench.phrasings.cases import as_recognised
from tests.lobby.evenings import RETURNING, TOAST, Evening
from voice.protocol.setup import Setup
from voice.words.tokens import normalise

pytestmark = pytest.mark.engines
ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/lobby.md"]
PAGES += [
    f"docs/{at}{game}.md" for at in ("", "rules/") for game in ("french-toast", "toi-aider-moi")
]
FOUR = ("Ana", "Ben", "Chloe", "Dan")
COOP = replace(TOAST, players=FOUR)
PERSON = replace(COOP, host="earthling")
SEATED = ("French toast", "Ana, Ben, Chloe and Dan", "that's everyone")


def blocks(host, mode="clock"):
    return Setup("toi-aider-moi", mode, host, players=FOUR, card=1)


# The game, the lines that lead to the moment, and what may be said then.
MOMENTS = [
    (None, SEATED[:1], "Ana, Ben and Chloe|there are four of us|skip"),
    (None, (SEATED[0], "Peter and Jo"), "that's everyone|it's Pete, not Peter|I said Pete"),
    (
        None,
        SEATED,
        """French Toast|Toi Aider Moi|the caveman game|what games are there|you choose|new players
        |let's play French Toast|let's play the caveman game|the caveman game in practice mode
        |let's play French Toast in teams with the hard words|French Toast in teams|practice mode
        |French Toast, and you guess|the caveman game, and you be the referee|what are the rules
        |Ana and Ben against Chloe and Dan|Chloe goes first|Ben then Ana then Dan|goodnight""",
    ),
    (
        None,
        (*SEATED, "French toast"),
        """together|in turns|in teams|you guess|and you guess|with the hard words|easy|hard
        |advanced|for a six-year-old|it's for a six-year-old|with animals|food|around the house
        |clothes|toys|vehicles|nature|fairy tales|you choose the level
        |our own words|what's the difference|which is easier""",
    ),
    (
        None,
        (*SEATED, "the caveman game", "together"),
        "you be the architect|I'm the architect|referee|you be the builder|you be the referee",
    ),
    (None, (*SEATED, "the caveman game", "together", "referee"), "expert"),
    (
        COOP,
        ("ready", "we give up"),
        """play again|play again with the hard words|something else|wake up|are you there
        |Toastmaster, play again|Rosa is joining and let's play again|forget us|spell it
        |why was spoon closer than cat|what is a walrus|what's our record|tell us the story""",
    ),
    (COOP, (), "ready|not yet|we're not ready|the caveman game, and you be the referee"),
    (
        COOP,
        ("ready", "frog"),
        """I said pliers|scratch that|what's closest|what are the hints|what have we guessed
        |what round is it|how long|repeat|what did you hear|help|rules|pause|we give up|I give up
        |shall we give up|quit|stop the game|switch game|let's play Toi Aider Moi|restart the game
        |can we take turns instead|what's the score|who's playing|what are the teams
        |Sam is joining|Ben has to go|longer rounds|shorter rounds|one minute rounds|normal rounds
        |make the rounds two and a half minutes|practice mode|practice mode off|strict alien
        |strict alien off|always say what you heard|never say what you heard
        |give us a clue|spell that|use it in a sentence|what does fragile mean|what does that mean
        |say what you heard when unsure|louder|quieter|slower|faster|goodnight""",
    ),
    (COOP, ("ready", "pause"), "carry on"),
    (replace(COOP, mode="turns"), ("ready",), "pass|whose turn is it"),
    (
        None,
        (*SEATED, "French toast in teams"),
        """shuffle the teams|swap Ana and Ben|Ana wants to be with Ben|Team Blue goes first
        |call Ben's team the Badgers""",
    ),
    (
        replace(COOP, mode="teams", intro=False),
        (200, "frog"),
        "yes|no|our final answer is pliers|pass",
    ),
    (
        PERSON,
        (),
        """it's very heavy|not at all loud|it's a bit smelly|it's tiny|heavy, four out of six
        |you could never lift it|no hint""",
    ),
    (
        PERSON,
        ("no hint", "closer"),
        """frog is closer|closer|colder|no|same|that's it|you got it|scratch that|I said frog
        |I meant the other one|correction, frog|go back to frog""",
    ),
    (
        blocks("architect"),
        ("skip",),
        """teach us|quiz us|new sounds|OOGA BOOGA|let's practise|we have our own sounds
        |we have different things|we have real blocks|change the sound for above|KONG means above
        |swap KONG and BING|swap above and below|what's our best time""",
    ),
    (blocks("referee"), ("skip", "ooga booga", "ooga booga bati", "yes"), "next level|easier"),
    (
        blocks("architect"),
        ("ooga booga",),
        """next|done|got it|again|slower|faster|what does that mean|back|start over|what is KONG
        |what's the sound for above|what are the sounds|what does turn mean|what are the rules
        |what blocks do we need|what's the score|help|we give up|it fell over|like this
        |is that the round one|is that the last one|what was the first word""",
    ),
    (blocks("builder"), ("skip",), "card seven|make one up|peek|hide|read my card"),
    (
        blocks("builder"),
        ("skip", "ooga booga"),
        "no wait|what have you built|start over|OOGA BOOGA BATI",
    ),
    (blocks("referee"), ("skip",), "Dan is the architect|we have cards|no cards|challenge us"),
    (blocks("referee"), ("skip", "challenge us", "no"), "the usual cards"),
    (
        blocks("referee", "teams"),
        ("skip",),
        "first to two|best of three|a shorter match|next card wins",
    ),
    (blocks("referee"), ("skip", "ooga booga", "ooga booga bati"), "false alarm|yes|no|nearly"),
    (blocks("architect", "teams"), ("ooga booga",), "Tigers, next"),
    (
        blocks("referee", "teams"),
        ("skip", "ooga booga", "Tigers, ooga booga bati", "yes"),
        "wrong team|undo",
    ),
]
OFFERED = [
    pytest.param(setup, lines, phrase.strip(), id=phrase.strip())
    for setup, lines, phrases in MOMENTS
    for phrase in phrases.split("|")
]
# Guesses, the host's own lines, and words that are only talked about. Names for things
# arrive as free text, and tests/games/toi_aider_moi/test_toy_boxes.py has them.
NOT_REQUESTS = """a land mammal|the FBI|my dog|a scissor|paw|fast|roses or daisies|something green
    |huh|which|would|I|I said|frog|so close|Scissors. Not frog.|Heavy? Quite a lot.|Player 1
    |Player 2|Fragile? Hardly at all. Less fragile than smelly.|Is that your final guess|clock
    |timer|hot dog|dog|above|round block|Round block on top, lying flat|Toastmaster
    |longer|shorter|ours are red and yellow|we have Duplo and wood|the round one is a mug
    |swap the square one for a book|a tub, a tin and a box of spaghetti"""


def is_obeyed(setup, lines, phrase):
    evening = Evening(None if setup else RETURNING, first=setup)
    for line in lines:
        evening.wait(line) if isinstance(line, int) else evening.say(line)
    before = len(evening.log)
    phrase = phrase.replace("KONG", (*evening.host.listen.sounds, "")[0])
    evening.hear(*as_recognised(phrase, evening.host.listen))
    intents = {entry["intent"] for entry in evening.log[before:] if entry["event"] == "heard"}
    return bool(intents) and intents.isdisjoint(("guess", "text", "talk"))


@pytest.mark.parametrize(("setup", "lines", "phrase"), OFFERED)
def test_it_is_obeyed_where_it_is_offered(setup, lines, phrase):
    assert is_obeyed(setup, lines, phrase)


@pytest.mark.parametrize("page", PAGES)
def test_any_other_quoted_phrase_is_obeyed_at_some_moment(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    text = re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.S)
    listed = {*(it.values[2] for it in OFFERED), *NOT_REQUESTS.split("|")}
    others = set(map(normalise, re.findall(r'"([^"]+)"', text))) - set(map(normalise, listed))
    deaf = [it for it in others if not any(is_obeyed(*moment[:2], it) for moment in MOMENTS)]
    assert deaf == []
