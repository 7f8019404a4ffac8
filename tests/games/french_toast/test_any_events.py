"""Whatever happens, a game does not crash, hang or give the secret away."""

import json
import re
from collections import Counter
from random import Random

import pytest

from tests.games.french_toast.fakes import SlowMouth, deal, make
from tests.table import Table
from voice.games.french_toast.box import box, deck
from voice.games.french_toast.rules.script import Script
from voice.protocol.actions import End, Prepare, Say, Show, StartTimer
from voice.protocol.common import (
    Help,
    Unclear,
)
from voice.protocol.events import Signalled, Started, TimeUp
from voice.protocol.intents import Intent, Moment, Rating, build
from voice.protocol.moves import around, play
from voice.words.lines import wordings
from voice.words.phrases import phrase_table

# Each is also a hint, an example, a name or a word of the host's own lines.
SECRETS = ("pliers", "round", "metal", "bus", "hint", "word", "team", "rose", "time", "clock")
LINES = (
    *("frog", "spoon", "fork", "scissors", "pincers", "shit", "slowly", "cats or dogs"),
    *("scratch that", "I said fog", "I said wrench", "I said", "help", "the rules", "pass"),
    *("what's closest", "what are the hints", "what have we guessed", "whose turn is it"),
    *("yes", "no", "ready", "skip", "I give up", "two", "final answer", "final answer frog"),
    *("very heavy", "not loud", "it's tiny", "same", "closer", "correction", "correction frog"),
    *("French toast", "no hint", "SECRET", "I said SECRET"),
    *("give us a clue", "spell that", "use it in a sentence", "what does that mean"),
)
WAYS = [{"mode": "coop"}, {"mode": "teams"}, {"mode": "turns"}, {"host": "earthling"}]
GAMES = 3  # for each way and secret; raise it for a longer search


def deals(way, secret):
    for seed in range(GAMES):
        rng = Random(f"{way} {secret} {seed}")
        options = {
            "seed": seed,
            "secret": secret,
            "intro": rng.random() < 0.5,
            "players": rng.choice([(), ("Rose", "Bo")]),
            "echo": rng.choice(["always", "unsure"]),
            "round_seconds": rng.choice([None, None, 0.5, 5]),
        }
        yield rng, options


def every_deal(check):
    @pytest.mark.parametrize("secret", SECRETS)
    @pytest.mark.parametrize("way", WAYS, ids=str)
    def test(way, secret):
        for rng, options in deals(way, secret):
            check(way, options, rng)

    return test


class Watched:
    """Checks every step of a game."""

    def __init__(self, game, secret):
        self.game, self.ends = game, 0
        self.listen, self.snapshot = game.listen, game.snapshot
        self._secret = re.compile(rf"\b{secret}(s|es)?\b", re.IGNORECASE) if secret else None

    def step(self, event):
        return (
            play(self.moves(), event)
            if isinstance(event, Intent)
            else self._check(self.game.step(event))
        )

    def moves(self):
        return around(self.game.moves(), lambda act, intent: self._check(act(intent)))

    def _check(self, actions):
        self.ends += sum(isinstance(action, End) for action in actions)
        assert self.ends <= 1
        for text in texts(actions):
            assert not re.search(r"shit|None|[{}]", text)
            assert self.ends or not (self._secret and self._secret.search(text)), text
        return actions


def texts(actions):
    for action in actions:
        match action:
            case Say():
                assert action.text.strip()
                yield action.text
            case Prepare():
                yield from texts(action.lines)
            case StartTimer():
                yield from (text for _, text in action.warnings)
            case Show():
                yield from (value for _, value in action.rows)


def watched(way, options, **more):
    secret = None if "host" in way else options["secret"]
    return Watched(make(**way, **options | {"secret": secret}, **more), secret)


@every_deal
def test_no_evening_crashes_hangs_or_tells(way, options, rng):
    mouth = SlowMouth()
    table = Table(watched(way, options), mouth, gaps=True)
    for _ in range(60):
        match rng.choices(("say", "wait", "speak", "unclear", "resume"), (12, 4, 4, 1, 1))[0]:
            case "say":
                table.say(rng.choice(LINES).replace("SECRET", options["secret"]))
            case "wait":
                table.wait(rng.choice((1, 3, 12, 30)))
            case "speak":
                mouth.finish(table)
                mouth.slow = rng.random() < 0.5
            case "unclear":
                table.hear(Unclear())
            case "resume" if snapshot := json.loads(json.dumps(table.game.snapshot())):
                table = Table(watched(way, options, snapshot=snapshot), mouth, gaps=True)
    mouth.finish(table)
    assert table.say("help") or table.wait(3)
    table.say("ready")
    for _ in range(30):
        if table.result is None:
            table.wait(30)
            if way.get("mode") == "turns":
                table.say("pass")
    assert table.result in ("won", "lost")


INTENTS = ["guess"] * 6 + ["help", "yes", "no", "ready", "skip", "text", "pause"]
INTENTS += [key for key in phrase_table().intents if key.startswith("toast_")]


@every_deal
def test_nor_do_events_in_an_order_that_no_host_would_send(way, options, rng):
    game = watched(way, options)
    signals = ["unknown"]
    for _ in range(80):
        text = rng.choice(("frog", "spoon", "fork", "", "é 9", "shit", "0", "3"))
        slots = {"text": text or "cat", "noun": text, "number": rng.choice((0, 3))}
        slots |= {
            "rating": rng.choice((None, Rating("heavy", 5))),
            "rivals": ("",) * rng.randrange(2),
        }
        heard = build(rng.choice(INTENTS), slots | {"when": Moment(rng.random() < 0.7)})
        events = (heard, Signalled(rng.choice(signals[-2:])), TimeUp(), Unclear(), Started())
        actions = game.step(rng.choices(events, (8, 4, 2, 1, 1))[0])
        signals += [action.name for action in actions if hasattr(action, "after_s")]
    game.step(Started())
    assert any(isinstance(action, Say) for action in game.step(Help()))


def test_no_word_of_any_line_is_said_when_it_is_the_secret():
    for key, options in wordings("french_toast").items():
        slots = dict.fromkeys(re.findall(r"{(\w+)}", " ".join(options)), "")
        for word in set(re.findall(r"[a-z]{3,}", re.sub(r"{\w+}", "", options[0].lower()))):
            line = Script(box(), Random(0), word, Counter(), plain=True)(key, **slots)
            assert not re.search(rf"\b{word}\b", line.lower())


def test_a_card_that_the_host_would_say_has_a_stand_in():
    lines = " ".join(line for options in wordings("french_toast").values() for line in options)
    spoken = set(re.findall(r"[a-z]+", re.sub(r"{\w+}", "", lines.lower())))
    cards = {card.word for name in ("basic", "advanced") for card in deck(name)}
    at_risk = spoken & (cards | {f"{card}s" for card in cards})
    assert "clock" in at_risk
    assert at_risk <= set(wordings("french_toast_stand_ins"))


@pytest.mark.parametrize("mode", ["coop", "teams", "turns"])
def test_the_lesson_has_other_examples_when_one_is_the_secret(mode):
    lesson = " ".join(deal(mode=mode, secret="banana").say("the rules"))
    assert "banana" not in lesson
    assert "whale" in lesson
