"""What a sentence means when no template fits it, going by the classifier."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from voice.protocol.intents import Rating, Scale, Stakes, kind_of
from voice.protocol.listen import Listen
from voice.understanding import ratings, slots
from voice.understanding.classifier import MEANING, TALK, Opinion
from voice.understanding.durations import durations_in
from voice.understanding.features import shape
from voice.understanding.guessing import is_a_noun_phrase, loose_guesses
from voice.understanding.limits import asks_for_something
from voice.understanding.parse import HEDGED, SURE, Parse, in_order, is_weighty
from voice.understanding.people import introduction, is_for_another, opinion_of, people_in
from voice.understanding.template_fit import Wording, in_full
from voice.understanding.template_search import Commands, active_intents
from voice.words.fillers import fillers, leading
from voice.words.noun_phrases import is_content
from voice.words.phrases import phrase_table
from voice.words.tokens import Token, text_of

_LIKELY, _WORTH_A_CHECK = 0.55, 0.5
# A meaning that nothing listens for counts as talk, but is less likely for being out of place.
_OUT_OF_PLACE = 0.15
_TALK_TO_THE_HOST = 0.05  # the weight of talk in a sentence that calls the host by name
# Given the same slots these do the same, so doubt between them is none.
_ALIKE = (("lobby_versus", "lobby_pair"), ("lobby_play", "lobby_again"), ("resume", "ready"))
_ASKED_FOR_NAMES = 6.0  # the weight of an introduction, just after "who's playing?"
# The examples hold far more talk than these, which weigh more unless they are said to a player.
_AN_ANSWER, _A_REFUSAL, _LIKELY_NOW = 30.0, 6.0, 10.0
# The weight of a refusal in speech that asks for nothing, and in what opens as a move does.
_A_STATEMENT, _LIKE_A_MOVE = 0.01, 0.05
_REFUSED, _LEAVING = ("cannot", "only_english"), ("goodnight", "quit")
_OTHERS = ("NAME", "GIVEN", "KIN", "he", "she", "they", "who", "someone", "nobody", "never")
_BARE_REPORT = 3  # words: "Dad said frog" asks for nothing, unlike "Dad said frog, not dog"
_STRETCHES = ("lobby_longer", "lobby_shorter", "lobby_more_time")
_LENGTH, _ORDERS = "lobby_seconds", ("lobby_play", "lobby_switch_to")


class Meaning:
    """`tokens` lack hesitations, and the host's name if it was `called`."""

    def __init__(
        self, tokens: Sequence[Token], listen: Listen, *, spoken: bool, called: bool
    ) -> None:
        self.tokens, self.listen, self._spoken, self._called = tokens, listen, spoken, called
        self.commands = Commands(Wording.of(tokens), listen)
        self.spotter = self.commands.spotter

    @cached_property
    def _opinion(self) -> Opinion:
        return opinion_of(self.tokens, self.listen.players)

    @cached_property
    def is_for_another(self) -> bool:
        return is_for_another(self.tokens, self.listen.players)

    @cached_property
    def chances(self) -> dict[str, float]:
        """Of each intent that is open, and of talk."""
        open_ = {*active_intents(self.listen), self.listen.free}
        totals = {TALK: 0.0}
        for meaning, chance in self._opinion.chances(MEANING).items():
            intent = next((it for it in meaning.split() if it in open_), TALK)
            weight = _OUT_OF_PLACE if intent == TALK != meaning else 1
            weight *= _TALK_TO_THE_HOST if meaning == TALK and self._called else 1
            weight *= _ASKED_FOR_NAMES if intent == self.listen.free == "name" else 1
            totals[intent] = totals.get(intent, 0) + weight * chance
        if not self.is_for_another:
            totals = self._lifted(totals)
        if self.listen.free == "name" and totals.get("lobby_join", 0) < SURE:
            totals["name"] += totals.pop("lobby_join", 0)  # to join now is to be introduced
        for pair in _ALIKE:
            if all(intent in totals for intent in pair):
                lesser, greater = sorted(pair, key=lambda intent: totals[intent])
                totals[greater] += totals.pop(lesser)
        whole = sum(totals.values())
        return {intent: total / whole for intent, total in totals.items()}

    @cached_property
    def backed(self) -> set[str]:
        """The slight intents whose templates fit the first words or the last."""
        ends = (it for it in self.commands.at_either_end if it.words[1:] and not it.cost)
        return {it.intent for it in ends if kind_of(it.intent).stakes <= Stakes.SLIGHT}

    def _lifted(self, totals: dict[str, float]) -> dict[str, float]:
        lifts = dict.fromkeys((*self.backed, *phrase_table().awaited), _LIKELY_NOW)
        lifts |= dict.fromkeys(("yes", "no") if self.listen.asks else (), _AN_ANSWER)
        # A refusal gains only from talk, and never from something that the host can do.
        asks = self.listen.choices or asks_for_something(self.spotter)
        lift = 1 if self._called else _A_REFUSAL if asks else _A_STATEMENT if self._spoken else 1
        cannot = totals.get("cannot", 0) * (_LIKE_A_MOVE if self._opens_as_a_move() else 1)
        talk, refused = totals[TALK], cannot * lift
        both = (talk + cannot) / (talk + refused)
        lifted = {it: total * lifts.get(it, 1) for it, total in totals.items()}
        return lifted | {TALK: talk * both, "cannot": refused * both}

    def _opens_as_a_move(self) -> bool:
        """As a guess does, "how about a board game", or a clue: "you blow out the candles"."""
        words = self.spotter.words
        guess = self.listen.free == "guess" and leading(words, fillers().guess.asking)
        return bool(guess or (self.listen.scale and words[:1] in (("you",), ("it",))))

    def requests(self) -> list[Parse]:
        """Empty if it asks for nothing."""
        return self._with_length(self._one())

    def parts_people(self, place: int) -> bool:
        """Whether a cut here would part "Jo and Peter", or take off "with Peter"."""
        before, _, after = (
            it > 0.5 for it in self._opinion.tagged("person")[place - 1 : place + 2]
        )
        return after and (before or self.tokens[place].word == "with")

    def guesses(self) -> list[Parse]:
        chance = self.chances.get("guess", 0)
        if self._is_bare:
            chance = 1 - self.chances[TALK] - self.chances.get("cannot", 0)
        texts = loose_guesses(self.tokens, self._opinion, chance, spoken=self._spoken)
        return [Parse("guess", text) for text in texts]

    @cached_property
    def _is_bare(self) -> bool:
        guessing = self.listen.free == "guess"
        return guessing and is_a_noun_phrase(self.tokens, spoken=self._spoken)

    @cached_property
    def best(self) -> str:
        return max(self.chances, key=lambda intent: self.chances[intent])

    def _one(self) -> list[Parse]:
        intent, chance = self.best, self.chances[self.best]
        if intent in (TALK, "guess") or chance < self._least_for(intent):
            return []
        rates = intent == rating_intent(self.listen)
        lone = len(self.tokens) == 1 and is_weighty(intent)
        order = intent in _REFUSED and self.spotter.words[1:2] == ("the",)  # "dim the lamp"
        if lone or self.is_disowned(intent) or (self._is_bare and not (rates or order)):
            return []
        if intent == "name":
            groups = people_in(self.tokens, self.listen.players, expected=True)
            # Only within one list is a name that comes again another person.
            return introduction(
                groups[0] if len(groups) == 1 else (*dict.fromkeys(sum(groups, ())),)
            )
        chance = min(chance, HEDGED) if self._is_hedged(intent) else chance
        parse = Parse(intent, text_of(self.tokens), chance=chance)
        if intent in _REFUSED:
            return [parse]
        if rates and (scale := self.listen.scale):
            return [parse.with_slots(rating=self._rating(intent, scale))]
        filled = slots.from_meaning(parse, self.tokens, self.spotter, self.listen)
        return [filled] if filled else []

    def _least_for(self, intent: str) -> float:
        """What does not suit the moment must be sure."""
        unasked = intent in ("yes", "no") and not self.listen.asks
        if unasked or (self.listen.choices and intent in _LEAVING):
            return SURE
        return _WORTH_A_CHECK if intent in phrase_table().checks else _LIKELY

    def _rating(self, intent: str, scale: Scale) -> Rating | None:
        """A denial after a whole rating is no part of it: "it's boiling, you can't touch it"."""
        words = [token.word for token in self.tokens]
        denial = next((n for n, it in enumerate(words) if "not" in in_full(it)), 0)
        if denial > 2 and words[denial] != "not":
            first = self._part(self.tokens[: denial - (not is_content(words[denial - 1]))])
            if first.chances[intent] >= SURE and (rating := first._rating(intent, scale)):
                return rating
        return ratings.described_rating(self.spotter, scale)

    def _is_hedged(self, intent: str) -> bool:
        words = [token.word for token in self.tokens]
        hedges = (leading(words[place:], fillers().hedges) for place in range(len(words)))
        return is_weighty(intent) and any(hedges)

    def is_disowned(self, intent: str) -> bool:
        """Whether it is only reported, or is forbidden, however sure the rest of it sounds."""
        words = self.spotter.words
        reported = any(
            word in fillers().reporting and shape(before) in _OTHERS
            for before, word in pairwise(words)
        )
        forbidden = any(
            pair in fillers().prohibitions and then not in fillers().harmless_to_forbid
            for pair, then in zip(pairwise(words[:4]), words[2:], strict=False)
        )
        if reported and len(words) <= _BARE_REPORT:
            return True
        return is_weighty(intent) and (reported or forbidden)

    def _part(self, tokens: Sequence[Token]) -> "Meaning":
        return Meaning(tokens, self.listen, spoken=self._spoken, called=self._called)

    def _with_length(self, found: list[Parse]) -> list[Parse]:
        """A length of time may sit in the middle of an order: "one minute rounds in teams"."""
        order = next((it for it in _ORDERS if it in self.listen.intents), None)
        if len(found) != 1 or not order or not durations_in(self.spotter.words):
            return found
        [parse] = found
        if parse.key in _STRETCHES and (seconds := slots.seconds_in(self.spotter.words)):
            too = "too" in self.spotter.words  # "thirty seconds is too short"
            return found if too else [replace(parse, key=_LENGTH).with_slots(seconds=seconds)]
        if parse.key == order and self.spotter.all_of("lobby_timer"):
            seconds = slots.seconds_in(self.spotter.words)
            return in_order([parse, replace(parse, key=_LENGTH, slots={"seconds": seconds})])
        if parse.key == _LENGTH:
            groups = sorted(slots.slots_of(order) - {"lobby_game", "lobby_wish", "people"})
            said = {
                it: one.value for it in groups for one in self.spotter.all_of(it) if not one.cost
            }
            if said and not self.spotter.all_of("lobby_timer")[1:]:
                return [parse, replace(parse, key=order, slots={**parse.slots, **said})]
        return found


def rating_intent(listen: Listen) -> str | None:
    """The one that has no templates, since a rating is found by its keywords in any frame."""
    bare = (it for it in listen.intents if not phrase_table().intents.get(it))
    return next(bare, None) if listen.scale else None
