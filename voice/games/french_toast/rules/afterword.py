"""Once the secret is out: the story of the game, the Alien's reasons, and who it was that won."""

from collections.abc import Sequence
from itertools import pairwise

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.appeals import Appeals
from voice.games.french_toast.rules.cards import SELECTIONS
from voice.games.french_toast.rules.progress import CLOSER, FARTHER, SAME
from voice.games.french_toast.rules.record import Keeper
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.state import State
from voice.games.french_toast.rules.winning import wins
from voice.games.french_toast.rules.word_help import meaning_of
from voice.protocol.actions import Action
from voice.protocol.moves import Move, if_addressed
from voice.words.dictionary import pronunciations
from voice.words.phonemes import likeness
from voice.words.sameness import is_secret

_MISHEARD = 0.5  # the likeness in sound


class Afterword:
    def __init__(self, state: State, mind: Alien) -> None:
        self._state, self._progress, self._mind = state, state.progress, mind
        self.keeper = Keeper(state)
        self.asks_who = False
        self._won = False
        self._appeals = Appeals(state, mind, self._overrule)

    def moves(self) -> Sequence[Move]:
        return (
            Move(said.WhoWon, self._name_winner, self.asks_who, wants="name"),
            *self._appeals.moves(),
            if_addressed(said.Why, lambda it: self._why(it.noun, it.than)),
            Move(said.Why, lambda it: self._why(*map(self._as_guessed, (it.noun, it.than)))),
            Move(said.WouldHave, lambda it: self._would_have(it.noun), only=lambda it: it.noun),
            Move(said.AskStory, lambda _: self._story() or [self._state.say("no_story")]),
        )

    def won(self, finder: str | None, guess: str, number: int) -> list[Action]:
        """`finder` is the player who said `guess` in round `number`, if the rules know."""
        state, secret = self._state, self._progress.secret
        self._won, self._appeals.won_in = True, number
        told = self._reveal()
        if not is_secret(guess, secret):
            told = [state.say("reveal_other_name", guess=guess, secret=secret)]
        return self._credit([*told, *self._story(), *self.keeper.won()], finder)

    def _overrule(self, finder: str | None) -> list[Action]:
        kept = [] if self._won else self.keeper.overrule()
        self._won = True
        return kept if self._state.sides > 1 else self._credit(kept, finder, ask=True)

    def _credit(self, told: list[Action], finder: str | None, *, ask: bool = False) -> list[Action]:
        setup, self.asks_who = self._state.setup, False
        if finder := finder or (setup.players[0] if len(setup.players) == 1 else None):
            return [*told, *self.keeper.credit(finder)]
        # A team has had its cheer already.
        self.asks_who = bool(setup.players) and setup.intro and (ask or setup.mode == "coop")
        return [*told, self._state.say("who_won")] if self.asks_who else told

    def lost(self) -> list[Action]:
        return [*self._reveal(), *self._story(), *self.keeper.lost()]

    def _reveal(self) -> list[Action]:
        state, secret = self._state, self._progress.secret
        told: list[Action] = [state.say("reveal", secret=secret)]
        missed = not self._won and (state.setup.deck in SELECTIONS or state.theme)
        if missed and (meaning := meaning_of(state.box, secret)):
            told.append(state.say("reveal_meaning", meaning=meaning))
        return told

    def _story(self) -> list[Action]:
        state, trail = self._state, self._progress.trail
        told = state.retell("trail", last=self._progress.secret if self._won else None)
        if len(trail) < 3:
            return told
        closeness = self._mind.closeness
        start, end = max(pairwise(trail), key=lambda it: closeness(it[1]) - closeness(it[0]))
        return [*told, state.say("leap_won" if self._won else "leap_lost", start=start, end=end)]

    def _name_winner(self, winner: said.WhoWon) -> list[Action]:
        if not (winner.name or winner.everyone):
            return [self._state.say("who_name")]
        self.asks_who = False
        return self.keeper.credit(winner.name) if winner.name else [self._state.say("winner_all")]

    def _why(self, noun: str, than: str) -> list[Action]:
        state, secret = self._state, self._progress.secret
        one, other = noun or self._progress.closest, than
        if state.will_not_say(one) or state.will_not_say(other):
            return [state.say("no_rude_again")]
        other = other or self._rival(one)
        if is_secret(one, secret) or is_secret(other, secret):
            return [state.say("why_secret", secret=secret)]
        if is_secret(one, other):
            return [state.say("why_which")]
        verdict = self._verdict(other, one)
        if verdict == SAME:
            return [state.say("why_same", one=one, other=other)]
        near, far = (one, other) if verdict == CLOSER else (other, one)
        reason = self._mind.reason(near, far)
        text = _of_both(reason.text) if reason.basis == "trait" else reason.text
        why = state.say(f"why_{reason.basis}", near=near, far=far, secret=secret, it=text)
        wrong = than and near != one
        return [state.say("why_other_way", near=near), why] if wrong else [why]

    def _would_have(self, noun: str) -> list[Action]:
        """Answers "a shoe would have been closer"."""
        closest = self._progress.closest
        agreed = wins(noun, self._progress.secret) or self._verdict(closest, noun) == CLOSER
        return [self._state.say("agreed" if agreed else "disagreed"), *self._why(noun, "")]

    def _as_guessed(self, noun: str) -> str:
        """A question is about this game's guesses, so one that sounds much the same was meant."""
        guessed = [text for *texts, _ in self._progress.answers for text in texts]
        sound = pronunciations(noun)[0] if noun else ""
        alike = {it: likeness(sound, pronunciations(it)[0]) for it in guessed}
        nearest = max(alike, key=lambda it: alike[it], default=noun)
        known = is_secret(noun, self._progress.secret) or alike.get(nearest, 0) < _MISHEARD
        return noun if known else nearest

    def _rival(self, noun: str) -> str:
        """What it was last compared with."""
        for against, guess, _ in reversed(self._progress.answers):
            if is_secret(noun, guess):
                return against
        return self._progress.closest

    def _verdict(self, closest: str, guess: str) -> int:
        """The one that was given, since later hints may have changed the Alien's mind."""
        for against, text, verdict in reversed(self._progress.answers):
            if is_secret(guess, text) and is_secret(closest, against):
                return verdict
            if is_secret(closest, text) and is_secret(guess, against):
                return {CLOSER: FARTHER, FARTHER: CLOSER}.get(verdict, SAME)
        return self._mind.compare(closest, guess)


def _of_both(trait: str) -> str:
    verb, _, rest = trait.partition(" ")
    return f"{verb} both {rest}" if verb in ("are", "can") else f"both {trait}"
