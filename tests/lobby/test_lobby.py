from dataclasses import replace

import pytest

from tests.host.fakes import SlowMouth
from tests.lobby.evenings import DECKS, TOAST, Evening, playing
from voice.errors import UserError
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.timing import CONFIRM_S
from voice.understanding.understand import match_typed
from voice.words.dictionary import common_nouns

BLOCKS = Setup("toi-aider-moi", "clock", "referee")


def interrupted(**options):
    evening = playing(**options)
    evening.tell("scissors")
    evening.wait(35)
    return evening


def build_a_card(evening):
    evening.tell("skip", "skip", "ooga booga", "ooga booga bati", "yes")


def test_the_first_game_starts_unasked_and_the_next_has_a_new_secret():
    evening = Evening(first=replace(TOAST, secret="frog"))
    assert evening.said[0].startswith("Guess my secret word")
    evening.win()
    evening.tell("yes")
    assert evening.secret in DECKS["basic"]


def test_a_first_game_that_cannot_be_played_is_an_error_at_once():
    with pytest.raises(UserError, match="no mode"):
        Evening(first=replace(TOAST, mode="chess"))


def test_with_no_intro_the_program_ends_with_the_game_and_leaves_a_saved_one_alone():
    memory = interrupted().memory
    evening = Evening(memory, first=replace(TOAST, intro=False))
    evening.tell("scissors", "switch game", evening.secret)
    assert evening.log[-1]["event"] == "end"
    assert evening.results == ["won"]
    assert evening.host.finished
    assert evening.memory.saved == memory.saved


def test_options_of_the_command_line_are_never_saved():
    evening = playing(players=("Ana", "Ben"), round_seconds=10, strict=True, echo="always")
    evening.tell("Chloe is joining", "longer rounds", evening.secret, "yes")
    assert evening.setups[-1].round_seconds == 15
    assert evening.setups[-1].players == ("Ana", "Ben", "Chloe")
    assert evening.memory.settings.model_copy(update={"taught": ()}) == Memory().settings


def test_settings_asked_for_by_voice_are_remembered():
    evening = Evening()
    evening.tell("longer rounds", "strict alien", "never say what you heard", "goodnight")
    setup = playing(evening.memory).setups[0]
    assert (setup.round_seconds, setup.strict, setup.echo) == (45, True, "never")
    assert playing(evening.memory, round_seconds=20).seconds_left == 20


def test_a_seed_deals_alike_whatever_is_remembered():
    fresh = Evening(first=TOAST, seeded=True)
    fresh.win()
    fresh.tell("longer rounds", "strict alien")
    again = Evening(fresh.memory, first=TOAST, seeded=True)
    assert again.secret == fresh.secret
    assert replace(again.setups[0], teach=True, familiar=False) == fresh.setups[0]


def test_no_secret_comes_back_until_the_deck_is_spent():
    memory, secrets = None, []
    for leave in ("we give up", "quit", "we give up", "we give up"):
        evening = playing(memory)
        evening.tell(leave)
        memory = evening.memory
        secrets.append(evening.secret)
    assert sorted(secrets[:3]) == sorted(DECKS["basic"])
    assert secrets[3] == secrets[0]


def test_the_score_tells_tonight_from_all_time():
    evening = playing()
    evening.tell(evening.secret, "yes", "ready", "we give up")
    assert "won 1 game, and lost 1" in evening.tell("what's the score?")
    assert "2 games played, and 1 won" in Evening(evening.memory).tell("the score")


@pytest.mark.parametrize("first", [None, TOAST])
def test_an_interrupted_game_is_offered_and_resumed(first):
    before = interrupted(players=("Ana", "Ben"))
    evening = Evening(before.memory, seed=9, first=first)
    assert "middle of French Toast" in evening.said[-1]
    assert "Round 2" in evening.tell("carry on")
    assert dict(evening.panels["French Toast"])["Closest guess"] == "scissors"
    evening.tell(before.secret)
    assert (evening.results, evening.memory.saved) == (["won"], None)


def test_a_declined_game_is_forgotten_but_an_unanswered_offer_is_not():
    before = interrupted()
    unanswered, declined = Evening(before.memory), Evening(before.memory, first=TOAST)
    unanswered.tell("goodnight")
    declined.tell("no")
    assert unanswered.memory.saved == before.memory.saved
    assert declined.memory.saved is None
    assert declined.secret != before.secret


@pytest.mark.parametrize(
    "options",
    [{"first": replace(TOAST, secret="frog")}, {"first": TOAST, "seeded": True}, {"first": BLOCKS}],
)
def test_a_particular_game_is_not_held_up_by_a_saved_one(options):
    assert len(Evening(interrupted().memory, **options).games) == 1


def test_the_secret_of_a_saved_game_is_spent_when_another_takes_its_place():
    before = interrupted()
    memory = playing(before.memory, secret="frog").memory
    assert (memory.used, memory.saved.setup.secret) == ((before.secret,), "frog")


def test_a_game_that_was_quit_is_not_offered():
    evening = interrupted()
    evening.tell("quit")
    assert (evening.results, evening.memory.saved) == (["quit"], None)


def test_a_saved_game_whose_deck_is_gone_is_explained(monkeypatch):
    memory = interrupted(deck="ours.txt").memory
    monkeypatch.delitem(DECKS, "ours.txt")
    evening = Evening(memory)
    answer = evening.tell("yes")
    assert "no deck ours.txt" in answer
    assert "Who's playing" in answer


def test_switching_in_mid_game_leaves_nothing_running():
    evening = playing()
    evening.tell("switch game")
    assert (evening.results, evening.seconds_left) == (["quit"], None)
    assert list(evening.panels) == ["Lobby"]
    evening.tell("let's play Toi Aider Moi, you be the referee")
    assert evening.games[-1] == ("toi-aider-moi", "clock", "referee")


def test_a_doubtful_switch_is_asked_about_and_lapses():
    evening = playing(round_seconds=100)
    assert "leave this game" in evening.speak("Switch game.", confidence=0.4)
    evening.wait(CONFIRM_S)
    evening.speak("Yes.")
    evening.speak("Switch game.", confidence=0.4)
    evening.speak("No.")
    assert evening.results == []
    evening.speak("Switch game.", confidence=0.4)
    evening.speak("Yes.")
    assert evening.results == ["quit"]


def test_longer_rounds_hold_at_once_before_play_and_from_the_next_round_after():
    evening = Evening(first=TOAST)
    assert "Guess my secret word" not in evening.tell("longer rounds")
    evening.tell("ready")
    assert evening.seconds_left == 45
    assert "1 minute" in evening.tell("longer rounds")
    evening.wait(45)
    assert evening.seconds_left == 60
    assert evening.memory.saved.setup.round_seconds == 60


def test_round_lengths_have_limits():
    evening = Evening()
    assert "20 seconds" in evening.tell("shorter rounds")
    assert "as far as I go" in evening.tell("shorter rounds")
    assert "from 5 seconds" in evening.tell("make the rounds 0 seconds")
    assert "2 minutes" in evening.tell("two minute rounds")
    assert "30 seconds" in evening.tell("normal rounds")


def test_players_who_come_or_go_against_the_clock_do_so_in_the_next_game():
    evening = playing(players=("Ana", "Ben"))
    assert "next game" in evening.tell("Chloe wants to play")
    evening.tell("Anna has to go", evening.secret, "play again")
    assert [setup.players for setup in evening.setups] == [("Ana", "Ben"), ("Ben", "Chloe")]


def test_players_who_come_or_go_in_turns_do_so_at_once():
    evening = playing(mode="turns", players=("Ana", "Ben"))
    evening.tell("Chloe wants to play")
    assert "Ben." in evening.tell("Anna has to go")
    assert "Chloe" in evening.tell("pass")


def test_practice_takes_the_clock_out_of_either_game():
    evening = playing()
    evening.tell("practice mode", "restart the game", "let's play Toi Aider Moi")
    assert [(it.mode, it.practice) for it in evening.setups[1:]] == [
        ("turns", True),
        ("clock", True),
    ]
    evening.tell("practice mode off")
    assert not evening.setups[-1].practice


def test_cards_built_before_goodnight_count():
    evening = Evening(first=replace(BLOCKS, card=3))
    build_a_card(evening)
    assert "won 1 game" in evening.tell("goodnight")
    assert "card 3" in evening.memory.used


def test_a_table_that_wants_no_more_cards_is_not_asked_again():
    evening = Evening(first=BLOCKS)
    build_a_card(evening)
    assert "What shall we play" in evening.tell("no")


def test_the_lobby_steals_no_guess():
    listen = playing().host.listen
    lookalikes = (
        *("score", "the score", "a new game", "card game", "practice", "teams", "play dough"),
        *("light switch", "game", "French toast", "caveman", "alien", "long round", "a menu"),
        *("playing cards", "the other one", "building", "player", "rematch", "minute hand"),
    )
    for guess in (*lookalikes, *common_nouns(500)):
        intents = [heard.key for heard in match_typed(guess, listen)]
        assert not any(intent.startswith("lobby") for intent in intents), guess


def test_a_new_role_is_taught_without_the_games_introduction():
    evening = Evening(first=BLOCKS)
    assert any("Welcome to the Stone Age" in line for line in evening.said)
    build_a_card(evening)
    lesson = evening.tell("let's play the caveman game and you be the builder")
    assert "pretend blocks" in lesson and "Welcome to the Stone Age" not in lesson


def ordered_aloud(order):
    mouth = SlowMouth()
    evening = Evening(mouth=mouth)
    mouth.now_s = lambda: evening.host.stage.now_s
    evening.speak(order)
    return evening


def listen_out(evening, seconds):
    for _ in range(seconds * 4):
        evening.wait(0.25)


@pytest.mark.parametrize(
    ("order", "afterthought", "expected"),
    [
        ("Let's play the caveman game", "and you be the referee", {"host": "referee"}),
        ("Let's play French Toast", "and you guess", {"host": "earthling"}),
        ("Let's play French Toast", "in teams", {"mode": "teams"}),
        ("French Toast in teams", "with the hard words", {"mode": "teams", "deck": "advanced"}),
    ],
)
def test_an_order_may_go_on_after_a_breath(order, afterthought, expected):
    evening = ordered_aloud(order)
    listen_out(evening, 1)
    evening.speak(afterthought)
    assert {part: getattr(evening.setups[-1], part) for part in expected} == expected
    assert not any("leave this game" in line for line in evening.said)


@pytest.mark.parametrize(("seconds", "words"), [(1, "French Toast"), (15, "all together")])
def test_an_echo_of_the_order_or_later_talk_changes_nothing(seconds, words):
    evening = ordered_aloud("Let's play French Toast")
    listen_out(evening, seconds)
    evening.speak(words)
    assert len(evening.setups) == 1


@pytest.mark.parametrize("seconds", [1, 6])
@pytest.mark.parametrize(
    ("order", "repeat"),
    [
        ("The caveman game with a referee", "Let's play the caveman game with a referee"),
        ("Let's play French Toast with the hard words",) * 2,
        ("French Toast together with the easy words",) * 2,
    ],
)
def test_an_order_said_twice_starts_one_game(order, repeat, seconds):
    evening = ordered_aloud(order)
    listen_out(evening, seconds)
    evening.speak(repeat)
    assert len(evening.setups) == 1
    assert not any("leave this game" in line for line in evening.said)


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        ("Let's play the caveman game and you be the builder", {"host": "builder"}),
        ("Let's play the caveman game on expert", {"level": "expert"}),
        ("Let's play French Toast", {"game": "french-toast"}),
    ],
)
def test_an_order_may_be_corrected_over_the_introduction(correction, expected):
    evening = ordered_aloud("Let's play the caveman game with a referee")
    listen_out(evening, 6)
    evening.speak(correction)
    assert {part: getattr(evening.setups[-1], part) for part in expected} == expected
