"""What French Toast can be asked. The phrases are in grammars/en/phrases/french_toast.toml."""

from dataclasses import field

from voice.games.french_toast.rules.progress import CLOSER, FARTHER, SAME
from voice.protocol.intents import Intent, Rating, Scale, Stakes, slot

HINTS = Scale("toast_hint", "toast_opposite", "toast_degree")


class AskClosest(Intent, phrases="toast_closest"): ...


class AskHints(Intent, phrases="toast_hints"): ...


class AskClue(Intent, phrases="toast_more_hints"): ...


class AskRound(Intent, phrases="toast_round"): ...


class AskGuesses(Intent, phrases="toast_guessed"): ...


class AskRules(Intent, phrases="toast_rules"): ...


class AskTurn(Intent, phrases="toast_whose_turn"): ...


class AskRecords(Intent, phrases="toast_records"): ...


class Despair(Intent, phrases="toast_despair"): ...


class NotReady(Intent, phrases="toast_not_ready"): ...


class Hold(Intent, phrases="toast_hold"): ...


class Stuck(Intent, phrases="toast_stuck"): ...


class AllStuck(Intent, phrases="toast_all_stuck"): ...


class Doubt(Intent, phrases="toast_doubt"): ...


class Protest(Intent, phrases="toast_protest"): ...


class DoubtHint(Intent, phrases="toast_doubt_hint"):
    hint: str = slot("toast_hint")


class AskExample(Intent, phrases="toast_example"): ...


class AskName(Intent, phrases="toast_why_called"): ...


class Pass(Intent, phrases="toast_pass toast_skip_player", stakes=Stakes.UNDOABLE):
    names: tuple[str, ...] = ()


class Scratch(Intent, phrases="toast_scratch", stakes=Stakes.UNDOABLE): ...


class Starts(Intent, phrases="toast_starts"):
    names: tuple[str, ...] = ()
    team: str = ""


class HeadCount(Intent, phrases="toast_head_count"):
    number: int = 1


class AboutNoun(Intent):
    noun: str = ""


class ISaid(AboutNoun, phrases="toast_i_said"):
    personal: bool = False  # not "we said" or "she said"
    rating: Rating | None = None


class FinalAnswer(AboutNoun, phrases="toast_final"): ...


class Spell(AboutNoun, phrases="toast_spell"): ...


class UseInSentence(AboutNoun, phrases="toast_sentence"): ...


class Explain(AboutNoun, phrases="toast_explain"):
    hint: str = slot("toast_hint")


# After the game


class WhatIs(Explain, phrases="toast_what_is"): ...


class Why(AboutNoun, phrases="toast_why"):
    than: str = ""


class WouldHave(AboutNoun, phrases="toast_would_have"): ...


class Appeal(AboutNoun, phrases="toast_appeal toast_give_point", stakes=Stakes.UNDOABLE):
    names: tuple[str, ...] = ()


class Upheld(Appeal):
    """The whole table says that it counts."""


class AskStory(Intent, phrases="toast_story"): ...


class WhoWon(Intent, phrases="toast_who_won"):
    name: str = ""
    everyone: str = slot("toast_everyone")


# A person as the Alien


class TellHint(Intent, phrases="toast_tell_hint"):
    rating: Rating | None = None  # None if it is on no quality that the host knows
    text: str = field(default="", compare=False)


class Verdict(
    Intent, phrases={"toast_closer": CLOSER, "toast_same": SAME, "toast_farther": FARTHER}
):
    verdict: int


class GotIt(AboutNoun, phrases="toast_got_it", stakes=Stakes.UNDOABLE): ...


class IsCloser(AboutNoun, phrases="toast_is_closer"): ...


class Correction(AboutNoun, phrases="toast_correction"): ...


class ItWas(AboutNoun, phrases="toast_it_was"): ...


class Reveal(ItWas, phrases="toast_reveal", stakes=Stakes.COSTLY): ...


class ItIs(ItWas, phrases="toast_it_is", stakes=Stakes.COSTLY):
    text: str = ""


class OtherOne(Intent, phrases="toast_other_one"): ...


class HaveWord(Intent, phrases="toast_have_word"): ...


class NoHint(Intent, phrases="toast_no_hint", stakes=Stakes.UNDOABLE): ...
