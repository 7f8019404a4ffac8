"""French Toast for a family: the first evening, a child at the table, and the evenings after."""

from collections import Counter
from random import Random

import pytest

from tests.lobby.evenings import Evening, playing
from tests.table import Table
from voice.games.french_toast.box import deck, selection
from voice.games.french_toast.rules.cards import SELECTIONS
from voice.games.french_toast.spec import SPEC
from voice.lobby.lobby import Lobby
from voice.protocol.common import No, Yes
from voice.protocol.setup import Setup
from voice.storage.home import Home
from voice.storage.memory import Memory, Settings
from voice.timing import ANSWER_S
from voice.understanding.understand import match_typed


def family(memory=None, order="let's play French Toast"):
    evening = Evening(memory)
    evening.tell("French toast", "Ana and Ben", order)
    return evening


def after_a_win():
    evening = family()
    evening.tell("ready", "spoon", "cat", "scissors", "wrench", evening.secret)
    return evening


def record(evening):
    return evening.memory.records["french-toast"]


@pytest.mark.parametrize("way", ["together", "turns", "you guess"])
def test_newcomers_play_within_seventy_words(way):
    evening = Evening()
    evening.tell("French toast", "Ana, Ben, Chloe and Dan", "no", "French toast", way)
    if way == "together":
        evening.tell("ready")
    assert evening.games
    assert len(" ".join(evening.said).split()) <= 70


def test_a_rule_is_taught_once_when_it_first_matters():
    evening = family()
    evening.tell("ready")
    assert evening.say("frog") == ["French Toast", "That's no closer, so I still say French Toast."]
    assert evening.say("cat") == ["French Toast"]
    assert evening.say("spoon") == ["spoon", "That's closer, so I say your word!"]
    assert "six rounds" in " ".join(evening.wait(40))
    evening.tell(evening.secret, "play again", "ready")
    assert evening.say("frog") == ["French Toast"]


def test_a_returning_family_plays_as_last_time(tmp_path):
    first = family(order="let's play French Toast in turns with the hard words")
    first.win()
    home = Home(pytest.fail, tmp_path)
    home.save_memory(first.memory)
    home.close()
    evening = Evening(Home(pytest.fail, tmp_path).load_memory())
    assert len(evening.said) == 2
    assert "Ben and Ana" in evening.said[0]  # who starts goes round
    assert evening.said[1] == "Same as last time?"
    evening.tell("yes")
    [setup] = evening.setups
    assert (setup.mode, setup.deck, setup.players) == ("turns", "advanced", ("Ben", "Ana"))
    assert Evening(first.memory).tell("no") == "Is it Ben and Ana again?"


@pytest.mark.parametrize(
    ("wish", "level"),
    [
        ("it's for a six-year-old", "young"),
        ("French Toast for little kids", "young"),
        ("let's do animals", "animals"),
    ],
)
def test_a_deck_is_asked_for_in_the_lobby_or_before_the_first_round(wish, level):
    for evening in (family(order=wish), family()):
        evening.tell(wish if evening.setups else "together")
        assert evening.setups[-1].deck == level


def test_every_chosen_word_is_a_basic_card():
    basic = {card.word for card in deck("basic")}
    assert all(set(selection(name)) <= basic for name in SELECTIONS)


def test_a_spent_theme_gives_way_to_other_words():
    evening = family(Memory(used=("owl", "zebra")), "let's play French Toast with animals")
    assert evening.secret not in ("owl", "zebra")
    assert any("anything" in line for line in evening.said)


def test_a_clue_shortens_the_next_round_and_is_saved():
    evening = playing(secret="pliers")
    assert "shorter" in (clue := evening.tell("give us a clue"))
    assert clue.endswith("the letter P.")
    assert "letter P" in evening.tell("what are the hints")
    assert evening.memory.saved.snapshot["clues"] == [1]
    evening.wait(34)
    assert 15 < evening.seconds_left <= 20


def test_a_doubtful_request_for_a_clue_costs_nothing_until_a_yes():
    evening = playing(secret="pear")
    assert evening.speak("give us a clue", 0.5).endswith("Do you want it?")
    assert evening.memory.saved.snapshot["clues"] == []
    assert evening.tell("yes").endswith("It's a fruit.")
    assert "one clue a round" in evening.tell("another clue")


def test_a_clue_costs_a_turn_and_the_winner_of_turns_is_known():
    evening = family(order="let's play French Toast in turns")
    assert "Ben" in evening.tell("ready", "can I have a clue")
    assert "Well done, Ben!" in evening.tell(evening.secret)


def test_it_spells_and_explains_but_never_the_secret():
    evening = playing(secret="banana")
    evening.tell("spoon")
    assert evening.tell("spell that") == "Spoon. S, P, O, O, N. Spoon."
    assert evening.tell("use it in a sentence").endswith("the spoon is a kitchen utensil.")
    assert "breaks, tears" in evening.tell("what does fragile mean")
    assert "banana" not in evening.tell("how do you spell banana").lower()
    assert "yellow fruit" in evening.tell("banana", "what is a banana")


def test_it_tells_the_story_and_says_why():
    evening = after_a_win()
    assert any("from spoon to scissors" in line for line in evening.said)
    reason = f"Spoon and {evening.secret} both cut things."
    assert evening.tell("why was spoon closer than cat") == reason
    assert "other way round" in evening.tell("why was a cat closer than the spoon")
    assert "We went from French Toast" in evening.tell("tell us the story")
    evening.tell("play again")
    assert "toast_why" not in evening.host.listen.intents


def test_it_asks_who_won_and_counts_across_evenings():
    evening = after_a_win()
    assert evening.said[-1] == "Who said it?"
    assert evening.tell("me") == "Tell me your name!"
    assert "Well done, Ana! That's your first win." in evening.tell("Ana")
    later = Evening(evening.memory)
    later.tell("yes")
    assert "new record" in later.win()
    assert "2 wins" in later.tell("it was Ana")
    assert "Ana has 2 wins." in later.tell("what's our record")


def test_a_question_about_a_misheard_guess_is_about_the_guess():
    evening = after_a_win()
    assert evening.speak("why was moon closer than cat").startswith("Spoon and")
    assert "oon" not in evening.speak("why was hammer closer than cat")
    assert "Spoon" not in evening.tell("why was moon closer than cat")


def test_records_are_told_before_a_game_has_been_played():
    evening = after_a_win()
    evening.tell("Ana")
    told = Evening(evening.memory).tell("what's our record")
    assert told.startswith("In French Toast: Your quickest win took 5 tries. Ana has one win.")
    times = {"toi-aider-moi": {"version": 1, "best_s": {"easy": 75}}}
    told = Evening(Memory(records=times)).tell("French toast", "nobody", "what's our best time")
    assert "In Toi Aider Moi: Your best time on easy is 1 minute and 15 seconds." in told
    assert "No records yet" in Evening().tell("what's our record")


def test_the_question_of_who_won_lapses():
    evening = after_a_win()
    [offer] = evening.wait(ANSWER_S)
    assert "again" in offer or "Another" in offer


def test_difficulty_follows_results_unless_it_was_chosen():
    def decks(order, play, games):
        evening = family(order=order)
        for _ in range(games):
            play(evening)
            evening.tell("play again")
        return [setup.deck for setup in evening.setups]

    def lose(evening):
        evening.tell("ready", "we give up")

    assert decks("let's play French Toast", Evening.win, 3) == ["basic"] * 3 + ["advanced"]
    assert decks("let's play French Toast", lose, 2) == ["basic", "basic", "young"]
    assert decks("let's play French Toast with easy words", Evening.win, 3) == ["basic"] * 4


def test_forget_us_erases_everything_after_a_yes():
    evening = after_a_win()
    evening.tell("Ana", "play again", "ready", "forget us", "no")
    assert record(evening)["wins"] == {"Ana": 1}
    assert "Who's playing?" in evening.tell("forget us", "yes")
    taught = evening.memory.settings.taught
    assert (
        evening.memory.model_dump() == Memory(settings={"taught": taught}, forgotten=1).model_dump()
    )


@pytest.mark.engines
def test_ten_evenings_repeat_no_secret_and_wear_out_no_line():
    memory, secrets, rng = Memory(), [], Random(0)
    nouns = [card.word for card in deck("basic")]
    maker = SPEC.maker(pytest.fail)
    for night in range(10):
        vars(maker).pop("_said", None)  # as in a new run, but without loading the minds again
        lobby = Lobby(lambda setup, saved: maker.new_game(setup, rng, saved), memory, rng)
        table = Table(lobby)
        for line in (
            ["yes"] if night else ["French toast", "Ana and Ben", "let's play French Toast"]
        ):
            table.say(line)
        for game in range(5):
            table.say("ready")
            secrets.append(lobby.snapshot()["secret"])
            rounds = rng.randint(1, 7)
            while (now := lobby.snapshot()) and now["round"] < rounds:
                table.say(rng.choice(nouns))
                table.wait(17)
            for line in [secrets[-1], rng.choice(["Ana", "Ben"])] if now else []:
                table.say(line)
            table.say("play again" if game < 4 else "goodnight")
        counts = Counter(say.text for say in table.spoken if say.kind != "reply")
        del counts["French Toast!"]  # the first reply of every game, by the rules
        assert {line: count for line, count in counts.items() if count > 3} == {}
        memory = lobby.memory
    assert len(set(secrets)) == 50


@pytest.mark.parametrize(("wish", "deck"), [("easier", "young"), ("harder", "advanced")])
def test_a_step_of_level_is_kept_at_the_question_about_the_mode(wish, deck):
    evening = Evening()
    evening.tell("French toast", "Ana and Ben", "that's everyone", "French toast")
    said = evening.tell(f"make it {wish}")
    assert said.startswith("All right:") and "in turns" in said
    evening.tell("in turns")
    assert (evening.setups[-1].mode, evening.setups[-1].deck) == ("turns", deck)


def test_that_step_is_from_the_game_being_chosen_and_not_from_the_last():
    evening = Evening(first=Setup("toi-aider-moi", "clock", "referee"))
    evening.tell("switch game", "French toast", "make it easier", "together")
    assert evening.setups[-1].deck == "young"


HOUSEHOLD = ("Ana", "Ben", "Chloe", "Dan")


def asked_about_the_household():
    evening = Evening(Memory(settings=Settings(players=HOUSEHOLD)))
    assert "Dan again?" in evening.tell("French toast")
    return evening


@pytest.mark.parametrize(
    ("line", "players"),
    [("Dan's leaving", HOUSEHOLD[:3]), ("Lily is joining", (*HOUSEHOLD, "Lily"))],
)
@pytest.mark.parametrize("answer", [(), (Yes(),), (No(),)])
def test_who_comes_or_goes_in_the_answer_is_applied_to_the_household(answer, line, players):
    evening = asked_about_the_household()
    evening.hear(*answer, *match_typed(line, evening.host.listen))
    assert evening.lobby.players == players
    assert evening.memory.settings.players == HOUSEHOLD


@pytest.mark.parametrize(
    ("name", "players"), [("Lily", (*HOUSEHOLD, "Lily")), (HOUSEHOLD[0], HOUSEHOLD[:1])]
)
def test_one_name_in_the_answer_does_not_replace_the_household(name, players):
    evening = asked_about_the_household()
    evening.tell(name)
    assert evening.lobby.players == players
    assert evening.memory.settings.players == HOUSEHOLD
