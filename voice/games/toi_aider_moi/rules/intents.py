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


class ShowCard(Intent, phrases="cave_peek"): ...


class HideCard(Intent, phrases="cave_hide"): ...


class DescribeCard(Intent, phrases="cave_describe"): ...


class NoCards(Intent, phrases="cave_no_cards"): ...


class WhichCard(Intent, phrases="cave_which_card"): ...


class MakeArchitect(Intent, phrases="cave_architect"):
    names: tuple[str, ...] = ()


# What they build with. The things that they name are among the keywords.


class NoBlocks(Intent, phrases="cave_no_blocks"): ...


class Kitchen(Intent, phrases="cave_kitchen"): ...


class RealBlocks(Intent, phrases="cave_real_blocks"): ...


class GotThem(Intent, phrases="cave_got_them"): ...


class TooFew(Intent, phrases="cave_too_few"): ...


class Things(Intent, phrases="cave_things"): ...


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


class GruntPace(Intent, phrases={"cave_faster": 1, "cave_slower": -1}):
    notches: int


# To the host as builder or referee


class AskSoFar(Intent, phrases="cave_so_far"): ...


class Claim(Intent, phrases="cave_claim"): ...


class Foul(Intent, phrases="cave_foul"): ...


# After a call


class Matches(Intent, phrases="cave_matches"): ...


class Differs(Intent, phrases="cave_differs"): ...


class Tie(Intent, phrases="cave_tie"): ...


class FalseAlarm(Intent, phrases="cave_false_alarm"): ...


class Misawarded(Intent, phrases="cave_misawarded"):
    to_the_other: str = slot("cave_other_team")
