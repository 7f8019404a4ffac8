"""What Toi Aider Moi can be asked. The phrases are in grammars/en/phrases/toi_aider_moi.toml."""

from voice.protocol.intents import Intent, Stakes, slot


class OogaBooga(Intent, phrases="ooga_booga"): ...


class Bati(Intent, phrases="bati"): ...


# At any time


class AboutAction(Intent):
    action: str = slot("cave_action", "name")  # or the family's name for a block
    sound: str = ""


class WhatIs(AboutAction, phrases="cave_what_is"): ...


class SoundFor(AboutAction, phrases="cave_sound_for"): ...


class Define(SoundFor, phrases="cave_define"): ...


class AskSounds(Intent, phrases="cave_sounds"): ...


class AskRules(Intent, phrases="cave_rules"): ...


class AskBlocks(Intent, phrases="cave_blocks"): ...


class AskBest(Intent, phrases="cave_best"): ...


class AskScore(Intent, phrases="cave_score"): ...


class Wobbly(Intent, phrases="cave_wobbly"): ...


class Rolls(Intent, phrases="cave_rolls"): ...


class AskSize(Intent, phrases="cave_size"): ...


class AskNth(
    Intent, phrases={"cave_first_sound": 0, "cave_second_sound": 1, "cave_last_sound": -1}
):
    place: int


class FirstTo(Intent, phrases="cave_first_to", stakes=Stakes.UNDOABLE):
    number: int = 0
    best_of: str = slot("cave_best_of")

    @property
    def cards(self) -> int:
        return self.number // 2 + 1 if self.best_of else self.number


class FirstToAfterAll(FirstTo, phrases="cave_first_to_after_all"):
    """With a reason before it, which between games could be an order."""


class Shorten(Intent, phrases={"cave_shorter": 2, "cave_last_card": 1}, stakes=Stakes.UNDOABLE):
    ahead: int  # of the leaders' score


class ShowCard(Intent, phrases="cave_peek"): ...


class HideCard(Intent, phrases="cave_hide"): ...


class DescribeCard(Intent, phrases="cave_describe"): ...


class NoCards(Intent, phrases="cave_no_cards"): ...


class UseCards(Intent, phrases="cave_use_cards"): ...


class UseModels(Intent, phrases="cave_use_models"): ...


class WhichCard(Intent, phrases="cave_which_card"): ...


class MakeArchitect(Intent, phrases="cave_architect"):
    names: tuple[str, ...] = ()


# What they build with. The things that they name are their `items`.


class NoBlocks(Intent, phrases="cave_no_blocks"): ...


class Kitchen(Intent, phrases="cave_kitchen"): ...


class RealBlocks(Intent, phrases="cave_real_blocks"): ...


class GotThem(Intent, phrases="cave_got_them"): ...


class TooFew(Intent, phrases="cave_too_few"): ...


class NoneSuch(Intent, phrases="cave_none_such"): ...


class KeepIt(Intent, phrases="cave_keep_it"): ...


class Thing(Intent, phrases="cave_thing"):
    noun: str = ""


# Their own lexicon


class OwnSounds(Intent, phrases="cave_own_sounds"): ...


class Change(AboutAction, phrases="cave_change"): ...


class Pair(AboutAction, phrases="cave_means cave_is_said"):
    new: str = slot("noun", "spelled", "sound_2", "sound")


class Swap(Intent, phrases="cave_swap"):
    one: str = slot("sound", "cave_action")
    other: str = slot("sound_2", "cave_action_2")


# Between cards


class Practise(Intent, phrases="cave_practise"): ...


class AskQuiz(Intent, phrases="cave_quiz"): ...


class Teach(Intent, phrases="cave_teach"): ...


class Answer(Intent, phrases="cave_answer"): ...


class Dunno(Intent, phrases="cave_dunno"): ...


class NoMixUp(Intent, phrases="cave_none"): ...


class Redeal(Intent, phrases="cave_redeal", stakes=Stakes.UNDOABLE): ...


class KeepSounds(Intent, phrases="cave_keep"): ...


class Another(Intent, phrases="cave_another"): ...


class Harder(Intent, phrases="cave_harder"): ...


class Easier(Intent, phrases="cave_easier"): ...


class Challenge(Intent, phrases="cave_challenge"): ...


class NoChallenge(Intent, phrases="cave_no_challenge"): ...


class OtherCard(Intent, phrases="cave_other_card"): ...


class InventCard(Intent, phrases="cave_invent"): ...


class ChooseCard(Intent, phrases="cave_card"):
    number: int = 0


class CardNumber(ChooseCard, phrases="cave_number"): ...


# To the host as architect. A team's name is among the keywords.


class Next(Intent, phrases="cave_next"): ...


class Again(Intent, phrases="cave_again"): ...


class Back(Intent, phrases="cave_back"): ...


class Restart(Intent, phrases="cave_restart", stakes=Stakes.UNDOABLE): ...


class Finished(Intent, phrases="cave_finished"): ...


class Translate(Intent, phrases="cave_translate"): ...


class IsItRight(Intent, phrases="cave_is_it_right"): ...


class IsIt(Intent, phrases="cave_is_it"): ...


class IsItLast(Intent, phrases="cave_is_it_last"): ...


class GruntPace(Intent, phrases={"cave_faster": 1, "cave_slower": -1}):
    notches: int


# To the host as builder or referee


class AskSoFar(Intent, phrases="cave_so_far"): ...


class Breath(Intent, phrases="cave_breath"): ...


class Claim(Intent, phrases="cave_claim"): ...


class Foul(Intent, phrases="cave_foul"): ...


# After a call


class Matches(Intent, phrases="cave_matches"): ...


class Differs(Intent, phrases="cave_differs"): ...


class Nearly(Intent, phrases="cave_nearly"): ...


class Tie(Intent, phrases="cave_tie"): ...


class FalseAlarm(Intent, phrases="cave_false_alarm"): ...


class Misawarded(Intent, phrases="cave_misawarded"):
    to_the_other: str = slot("cave_other_team")
