"""Spells a word that the host has said, puts it in a sentence, or says what it means."""

from collections.abc import Callable, Sequence

from voice.games.french_toast.rules.cards import find_card, hint_definitions
from voice.games.french_toast.rules.state import ALWAYS, Move, State
from voice.protocol.actions import Action
from voice.protocol.events import Heard
from voice.words.everyday import kind_of
from voice.words.guesses import is_rude
from voice.words.spelling import singular

_LONGEST_SPELLED = 30  # letters


def meaning_of(noun: str) -> str | None:
    """In the project's own words, such as "a farm animal"."""
    if card := find_card(singular(noun)) or find_card(noun):
        return card.gloss
    found = kind_of(noun)
    return found[1] if found else None


class WordHelp:
    def __init__(self, state: State, latest: Callable[[], str]) -> None:
        """`latest` gives the noun that "it" stands for."""
        self._state, self._latest = state, latest

    def moves(self) -> Sequence[Move]:
        phases = f"{ALWAYS} over"
        return (
            Move(phases, "toast_spell", self._spell),
            Move(phases, "toast_sentence", self._sentence),
            Move(phases, "toast_explain", self._explain),
            Move("over", "toast_what_is", self._explain),  # in play, that would be a guess
        )

    def _spell(self, heard: Heard) -> list[Action]:
        word = self._word(heard)
        parts = (", ".join(filter(str.isalnum, part.upper())) for part in word.split())
        if len(word) > _LONGEST_SPELLED:
            return [self._state.say("word_unknown", "aside", word=word)]
        return [self._state.say("spelled", "aside", word=word, letters=". ".join(parts))]

    def _sentence(self, heard: Heard) -> list[Action]:
        word = self._word(heard)
        meaning = self._meaning(word)
        key = "sentence" if meaning else "sentence_plain"
        return [self._state.say(key, "aside", word=word, meaning=meaning)]

    def _explain(self, heard: Heard) -> list[Action]:
        state = self._state
        newest = [*state.progress.track][-1:] if state.phase != "over" else []
        word = heard.slots.get("toast_hint") or (newest[0] if newest and not heard.noun else "")
        word = word or self._word(heard)
        if hint := hint_definitions().get(word):
            means = state.script.safe(hint.means.lower())
            return [state.say("hint_means", "aside", hint=word, means=means)]
        meaning = self._meaning(word)
        key = "word_means" if meaning else "word_unknown"
        return [state.say(key, "aside", word=word, meaning=meaning)]

    def _word(self, heard: Heard) -> str:
        """In play, a word that nobody has guessed is left alone: it may be the secret."""
        state, noun = self._state, heard.noun
        said = (*state.progress.guessed, *state.progress.trail, *state.progress.track)
        known = state.phase == "over" or singular(noun) in map(singular, said)
        sayable = state.setup.profanity or not is_rude(noun)
        return noun if noun and known and sayable else self._latest()

    def _meaning(self, word: str) -> str | None:
        """A card's own sentence may name another card, so in play only the kind is told."""
        if self._state.phase == "over":
            return meaning_of(word)
        found = kind_of(word)
        return self._state.script.safe(found[1]) if found else None
