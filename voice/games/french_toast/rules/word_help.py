"""Spells a word that the host has said, puts it in a sentence, or says what it means."""

from collections.abc import Callable, Sequence

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.cards import Box
from voice.games.french_toast.rules.state import State
from voice.protocol.actions import Action
from voice.protocol.moves import Move
from voice.words.everyday import kind_of
from voice.words.spelling import singular

_LONGEST_SPELLED = 30  # letters


def meaning_of(box: Box, noun: str) -> str | None:
    """In the project's own words, such as "a farm animal"."""
    if card := box.find_card(singular(noun)) or box.find_card(noun):
        return card.gloss
    found = kind_of(noun)
    return found[1] if found else None


class WordHelp:
    def __init__(self, state: State, latest: Callable[[], str]) -> None:
        """`latest` gives the noun that "it" stands for."""
        self._state, self._latest = state, latest

    def moves(self) -> Sequence[Move]:
        return (
            Move(said.Spell, self._spell),
            Move(said.UseInSentence, self._sentence),
            Move(said.Explain, self._explain),
            Move(said.WhatIs, self._explain, self._state.phase == "over"),  # else it is a guess
        )

    def _spell(self, asked: said.AboutNoun) -> list[Action]:
        word = self._word(asked)
        parts = (", ".join(filter(str.isalnum, part.upper())) for part in word.split())
        if len(word) > _LONGEST_SPELLED:
            return [self._state.say("word_unknown", "aside", word=word)]
        return [self._state.say("spelled", "aside", word=word, letters=". ".join(parts))]

    def _sentence(self, asked: said.AboutNoun) -> list[Action]:
        word = self._word(asked)
        meaning = self._meaning(word)
        key = "sentence" if meaning else "sentence_plain"
        return [self._state.say(key, "aside", word=word, meaning=meaning)]

    def _explain(self, asked: said.Explain) -> list[Action]:
        state = self._state
        newest = [*state.progress.track][-1:] if state.phase != "over" else []
        word = asked.hint or (newest[0] if newest and not asked.noun else "")
        word = word or self._word(asked)
        if meaning := state.box.hints.get(word):
            means = state.script.safe(meaning.lower())
            return [state.say("hint_means", "aside", hint=word, means=means)]
        meaning = self._meaning(word)
        key = "word_means" if meaning else "word_unknown"
        return [state.say(key, "aside", word=word, meaning=meaning)]

    def _word(self, asked: said.AboutNoun) -> str:
        """In play, a word that nobody has guessed is left alone: it may be the secret."""
        state, noun = self._state, asked.noun
        spoken = (*state.progress.guessed, *state.progress.trail, *state.progress.track)
        known = state.phase == "over" or singular(noun) in map(singular, spoken)
        return noun if noun and known and not state.will_not_say(noun) else self._latest()

    def _meaning(self, word: str) -> str | None:
        """A card's own sentence may name another card, so in play only the kind is told."""
        if self._state.phase == "over":
            return meaning_of(self._state.box, word)
        found = kind_of(word)
        return self._state.script.safe(found[1]) if found else None
