"""What a person tells of their secret: one hint a round, and any number of clues."""

from random import Random

from voice.games.french_toast.rules.progress import ROUNDS
from voice.games.french_toast.rules.roles import Earthling
from voice.games.french_toast.rules.state import BEFORE, RETOLD, State
from voice.games.french_toast.rules.track import recap, wording
from voice.protocol.actions import Say
from voice.protocol.intents import Rating
from voice.words.describing import clue_in, describes, only_denies
from voice.words.lines import listing

_SUGGESTED = 3


class PersonClues:
    """`progress.track` holds the person's own ratings, so two hints may share a space."""

    def __init__(self, state: State, earthling: Earthling) -> None:
        self._state, self._progress, self._earthling = state, state.progress, earthling
        self.fresh_hint: str | None = None  # given since the last answer
        self._fresh_clue = False  # likewise
        rounds = state.progress.round
        self._hinted_round = rounds if len(state.progress.track) >= rounds else 0

    @property
    def _due(self) -> int:
        """The round that a new hint would be for."""
        return self._progress.round + self._progress.round_over

    @property
    def hinted(self) -> bool:
        return self._hinted_round == self._due

    @property
    def _has_room(self) -> bool:
        return len(self._progress.track) < self._due <= ROUNDS

    def ideas(self) -> str:
        unused = [hint for hint in self._state.box.hints if hint not in self._progress.track]
        drawn = Random(self._progress.seed + self._progress.round).sample(unused, _SUGGESTED)
        return listing(drawn, "or")

    def retell(self) -> str:
        track, told, script = self._progress.track, self._progress.told, self._state.script
        placed = recap(dict(sorted(track.items(), key=lambda hint: hint[1])), script)
        clues = [script("earthling_told", clues=listing(told[-RETOLD:]))] if told else []
        return " ".join([*([placed] if track or not told else []), *clues])

    def is_a_clue(self, talk: str, asked: str | None) -> bool:
        """Unless a clue has just been asked for, most that opens with "it's" is table talk."""
        asked_for = self._state.during(BEFORE) and describes(talk)
        denied = asked is not None and only_denies(talk, asked)
        return asked_for or denied or (" " in talk and self._earthling.recognises(clue_in(talk)))

    def add_clue(self, text: str, rating: Rating | None) -> Say:
        """It is the round's hint too, if it has a `rating`."""
        state, progress = self._state, self._progress
        progress.told.append(text)
        self._fresh_clue, self.fresh_hint = True, None
        noted = state.say("earthling_clue", "aside", clue=text)
        if rating and rating.quality not in progress.track and self._has_room:
            progress.track[rating.quality], self.fresh_hint = rating.degree, rating.quality
            hint = wording(rating.quality, rating.degree, state.script)
            noted = state.say("earthling_hint_and_clue", "aside", hint=hint, clue=text)
        return noted

    def add_hint(self, told: Rating) -> Say | None:
        """None if the round has had its new hint. An earlier one may always be moved."""
        hint, measure = told.quality, self._state.box.find_card(told.like)
        rating = measure.ratings[hint] if measure else told.degree
        if hint not in self._progress.track:
            if self.hinted or not self._has_room:
                return None
            self._hinted_round, self.fresh_hint, self._fresh_clue = self._due, hint, False
        self._progress.track[hint] = rating
        return Say(wording(hint, rating, self._state.script), "aside")

    def settle(self) -> None:
        """What has been told so far can no longer be taken back."""
        self.fresh_hint, self._fresh_clue = None, False

    def take_back(self) -> bool:
        """Whether there was anything to take."""
        if not (self.fresh_hint or self._fresh_clue):
            return False
        self._progress.track.pop(self.fresh_hint or "", None)
        if self._fresh_clue:
            self._progress.told.pop()
        self._hinted_round = 0
        self.settle()
        return True
