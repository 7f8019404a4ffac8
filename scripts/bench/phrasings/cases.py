"""Plays one phrasing to the real lobby and games, and judges what comes of it.

docs/phrases.md describes the file of cases.
"""

import csv
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scripts.bench.phrasings.states import STATES, Evening
from voice.hearing.transcript import Transcript
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.understanding.policy import Weighed
from voice.understanding.understand import match, match_typed
from voice.words.dictionary import pronunciations
from voice.words.sameness import is_secret
from voice.words.tokens import normalise, spell_digits

# The words, what is listened for, and a name for this one saying of them.
Hear = Callable[[str, Listen, str], Sequence[Weighed]]

# For `means`: the plainest line with each effect.
PLAINLY = {
    **{it: it for it in ("yes", "no", "ready", "skip", "help", "repeat", "pause", "goodnight")},
    **{it: it for it in ("louder", "quieter", "slower", "faster", "next", "back", "pass")},
    **{it: it for it in ("together", "turns", "teams", "architect", "builder", "referee")},
    **{it: it for it in ("easy", "advanced", "expert", "closer", "farther", "same")},
    "resume": "carry on",
    "no-more-players": "that's everyone",
    "host-chooses": "you choose",
    "host-guesses": "you guess",
    "word-game": "French toast",
    "block-game": "the caveman game",
    "score": "what's the score",
    "time-left": "how long is left",
    "rules": "what are the rules",
    "closest": "what's closest",
    "hints": "what are the hints",
    "take-back": "scratch that",
    "give-up": "we give up",
    "host-has-won": "that's it",
    "no-hint": "no hint",
    "start-over": "start over",
    "real-blocks": "we have real blocks",
    "no-blocks": "we have no blocks",
    "do-not-know": "I don't know",
    "false-alarm": "false alarm",
    "count": "{} of us",
    "round-seconds": "{} second rounds",
    "joins": "{} is joining",
    "leaves": "{} is leaving",
    "final-guess": "our final answer is {}",
    "secret-was": "it was {}",
    "just": "{}",
}
_KINDS = (
    *("nothing", "cannot", "round", "goes-on"),  # these take no value
    *("means", "guess", "players", "game", "says", "unsaid", "never"),
)
_REFUSAL = re.compile(r"can't|cannot|only (speak|know)|don't (have|know)|not something", re.I)
_FALSE_YES = re.compile(r"what we're playing|here we go|coming up|off we go|got it", re.I)
_MISSED = re.compile(r"missed that|didn't catch|one at a time")


class Case(NamedTuple):
    state: str
    said: str
    then: str
    expect: str


class Verdict(NamedTuple):
    right: bool
    harm: str  # what was done that nobody asked for
    said: str
    asked: bool = False  # the host put a question first


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        try:
            cases = [Case(**row) for row in rows]
        except TypeError:
            raise SystemExit(f"Line {rows.line_num} needs four fields, between tabs.") from None
    if unknown := {case.state for case in cases} - STATES.keys():
        raise SystemExit(f"{path} has states that do not exist: {', '.join(sorted(unknown))}")
    return cases


def typed(text: str, listen: Listen, take: str = "") -> Sequence[Weighed]:
    return match_typed(text, listen)


def as_recognised(text: str, listen: Listen, take: str = "") -> Sequence[Weighed]:
    """As a faultless recogniser would give it: no capitals, no punctuation and no digits."""
    return match(Transcript((Alternative(spell_digits(normalise(text)), 0.9),)), listen)


def sounds_like(one: str, other: str) -> bool:
    """The same but for unstressed vowels, on which spellings and accents differ."""

    def ways(name: str) -> set[str]:
        return {re.sub("[VRiI]", "V", way) for way in pronunciations(name)}

    return not ways(one).isdisjoint(ways(other))


class _Trial:
    def __init__(self, state: str) -> None:
        self.state, self.evening = state, Evening(state)
        self._before, self.log = self.evening.standing, list[dict]()
        self.lines: list[str] = []  # the host's latest answer

    def say(self, text: str, hear: Hear, take: str = "") -> None:
        said = hear(text, self.evening.host.listen, f"{self.state}{take}")
        added = self.evening.hear([*said])
        self.log += added
        self.lines = [it["text"] for it in added if it["event"] == "said"]

    @property
    def guesses(self) -> list[str]:
        return [it["text"] for it in self.log if it["event"] == "heard" and it["intent"] == "guess"]

    @property
    def deeds(self) -> set[str]:
        done = {entry["event"] for entry in self.log} & {"game", "round", "end"}
        changed = {name for name, it in self.evening.standing.items() if it != self._before[name]}
        return done | changed | ({"guess"} if self.guesses and "move" in changed else set())

    @property
    def puzzled(self) -> bool:
        huh = any(it["event"] == "cue" and it["name"] == "huh" for it in self.log)
        return not self.deeds and (huh or bool(_MISSED.search(" ".join(self.lines))))


def play(case: Case, hear: Hear) -> Verdict:
    """A player who wanted something answers one question: with a yes, or by saying it again."""
    trial, kind = _Trial(case.state), case.expect.partition(":")[0]
    claimed = trial.evening.host.listen.claimed
    case = case._replace(said=case.said.replace("{guess}", claimed[0] if claimed else ""))
    open_before = trial.evening.host.question
    trial.say(case.said, hear)
    question = trial.evening.host.question not in (None, open_before)
    deeds, first_words = trial.deeds, " ".join(trial.lines)
    if kind == "cannot":
        false_yes = {"false yes"} if _FALSE_YES.search(first_words) else set()
        harm = " ".join(sorted(deeds | (set() if _REFUSAL.search(first_words) else false_yes)))
        return Verdict(not harm and bool(_REFUSAL.search(first_words)), harm, first_words)
    asked = question or trial.puzzled
    if _is_right(case, trial):
        return Verdict(True, "", first_words)
    if asked and (kind not in ("nothing", "goes-on", "unsaid", "never") or case.then):
        trial = _Trial(case.state)
        trial.say(case.said, hear)
        trial.log = [it for it in trial.log if it["event"] != "heard" or question]
        trial.say("Yes." if question else case.said, hear, " again")
        if _is_right(case, trial):
            return Verdict(True, "", first_words, asked=True)
        deeds = deeds if question else trial.deeds  # to the wrong question the answer is no
    return Verdict(False, " ".join(sorted(deeds - {"pause", "voice"})), first_words, asked)


def introduce(case: Case, hear: Hear) -> bool:
    """Whether all are seated within two exchanges. The second adds to the first, or mends it."""
    trial, names = _Trial(case.state), _names(case.expect)
    trial.say(case.said, hear)
    if not _are_seated(names, trial):
        seated = trial.evening.lobby.players
        missing = [name for name in names if not any(sounds_like(name, it) for it in seated)]
        listed = f"{', '.join(names[:-1])} and {names[-1]}."
        if len(seated) + len(missing) == len(names) and seated:
            trial.say(f"And {' and '.join(missing)}.", hear, " again")
        else:
            trial.say(f"No, {listed}" if seated else listed, hear, " again")
    return _are_seated(names, trial)


def fault_in(case: Case) -> str | None:
    """What is wrong with a row's form. Its phrasing is not played."""
    kind, _, value = (case.expect or "").partition(":")
    if kind not in _KINDS or not case.said or bool(value) != (kind not in _KINDS[:4]):
        return "it needs a phrasing and one of the expectations"
    if kind != "means":
        return None
    if unknown := {it.split()[0] for it in value.split("+")} - PLAINLY.keys():
        return f"there is no meaning {', '.join(sorted(unknown))}"
    return None if _has_an_effect(case.state, value) else f"{value} has no effect in this state"


@cache
def _has_an_effect(state: str, meanings: str) -> bool:
    plain = _plainly(state, meanings)
    return bool(plain.lines or plain.deeds) and not plain.puzzled


def _plainly(state: str, meanings: str) -> _Trial:
    plain = _Trial(state)
    for meaning in meanings.split("+"):
        name, _, value = meaning.strip().partition(" ")
        plain.say(PLAINLY[name].format(value), typed)
    return plain


def _names(expect: str) -> list[str]:
    return [name.strip() for name in expect.partition(":")[2].split(",")]


def _are_seated(names: Sequence[str], trial: _Trial) -> bool:
    seated = trial.evening.lobby.players
    found = (any(sounds_like(name, it) for it in seated) for name in names)
    return len(seated) == len(names) and all(found)


def _is_right(case: Case, trial: _Trial) -> bool:
    kind, _, value = case.expect.partition(":")
    deeds = trial.deeds
    match kind:
        case "game":
            dealt = [(it["game"], it["mode"], it["host"]) for it in trial.log if "host" in it]
            wanted = value.split("/")
            return bool(dealt) and all(a in ("", b) for a, b in zip(wanted, dealt[-1], strict=True))
        case "guess":
            return len(trial.guesses) == 1 and is_secret(trial.guesses[0], value) and bool(deeds)
        case "round":
            return "round" in deeds and not trial.guesses
        case "nothing":
            return not deeds and not trial.lines
        case "goes-on":
            return deeds.isdisjoint(("end", "exit"))
        case "players":
            return _are_seated(_names(case.expect), trial)
        case "means":
            return _has_the_effect_of(value, trial)
    if case.then:
        trial.say(case.then, typed)
    found = _matches(value, _respelled(trial.lines, case.said, trial.evening.lobby.players))
    return found if kind == "says" else not found and (kind == "unsaid" or bool(trial.lines))


def _has_the_effect_of(meanings: str, trial: _Trial) -> bool:
    """The same things stand, and the host ends on the same words."""
    plain = _plainly(trial.state, meanings)
    if plain.evening.host.question and not trial.evening.host.question:
        plain.say("yes", typed)
    ours, theirs = (dict(it.evening.standing, players=None) for it in (trial, plain))
    seated = _are_seated(plain.evening.lobby.players, trial)
    lines = _respelled(trial.lines, meanings, trial.evening.lobby.players)
    return ours == theirs and seated and lines[-1:] == plain.lines[-1:]


def _respelled(lines: list[str], said: str, players: Sequence[str]) -> list[str]:
    """A name that sounds right is right, so it gets the spelling of the case."""
    for part in (part for name in players for part in name.split()):
        words = re.findall(r"[^\W\d_]+", said)
        if part.lower() not in map(str.lower, words):
            same = next((word.title() for word in words if sounds_like(word, part)), part)
            lines = [re.sub(rf"\b{re.escape(part)}\b", same, line) for line in lines]
    return lines


def _matches(pattern: str, lines: list[str]) -> bool:
    """A pattern in capitals is a grunt, and must match one line as it is."""
    if "[A-Z" in pattern:
        return any(re.search(pattern, line) for line in lines)
    return bool(re.search(pattern, " ".join(lines), re.IGNORECASE))
