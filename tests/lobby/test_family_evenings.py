"""What went wrong in two family evenings, said again to the real host with its real minds."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.lobby.evenings import TOAST, Evening
from voice.app.game_factory import GameFactory
from voice.games.french_toast.minds.facts import themes, things
from voice.storage.memory import Habits, LastGame, Memory, Settings

pytestmark = pytest.mark.engines

PLAYERS = ("Lily", "Max", "Grandma", "Grandpa Joe", "Mamie Odette")


@cache
def factory():
    return GameFactory(Random(0), print)


class Family(Evening):
    def _new_game(self, setup, snapshot):
        game = factory().makers[setup.game].new_game(setup, self._rng, snapshot)
        self.setups.append(setup)
        self.secret = game.progress.secret if setup.game == TOAST.game else ""
        return game

    @property
    def players(self):
        return self.lobby.listen().players


def waiting(players=PLAYERS, **options):
    memory = Memory(settings=Settings(players=players))
    return Family(memory, first=replace(TOAST, players=players, **options))


def in_a_round(**options):
    family = waiting(**{"secret": "rabbit", "teach": False} | options)
    family.tell("ready")
    return family


def after(*guesses, **options):
    family = in_a_round(**options)
    for guess in guesses:
        family.tell(guess)
    if not family.results:
        family.tell("we give up")
    family.wait(7)
    return family


def as_alien(*lines):
    family = waiting(host="earthling", teach=False)
    for line in lines:
        family.tell(line)
    return family


def second_evening(*players):
    last = LastGame(game="french-toast", mode="turns", role="alien")
    return Family(Memory(settings=Settings(players=players), habits=Habits(last=last)))


def nouns_of(name):
    return next(theme.nouns for theme in themes() if name in theme.names)


@pytest.mark.parametrize(
    ("start", "line", "theme"),
    [
        (after, "can we do a Christmas one?", "Christmas"),
        (waiting, "French Toast with Christmas words", "Christmas"),
        (waiting, "French Toast with dinosaur words", "dinosaurs"),
        (after, "let's do a Halloween one", "Halloween"),
        (after, "let's play French Toast together, with Christmas words", "Christmas"),
        (waiting, "can we play French Toast with pirate words", "pirates"),
        (after, "I want a dinosaur one", "dinosaurs"),
        (after, "how about a pirate one?", "pirates"),
        (after, "can you make it funnier", "silly things"),
        (after, "can we have one about the seaside", "the seaside"),
    ],
)
def test_a_theme_that_is_asked_for_is_dealt_and_announced(start, line, theme):
    family = start()
    assert " theme!" in family.tell(line)
    assert family.secret in nouns_of(theme)


def test_a_theme_with_too_few_words_is_refused_and_the_nearest_offered():
    family = waiting()
    assert "The nearest I have is sports" in family.tell("let's do a tennis one")
    assert len(family.games) == 1
    family.tell("yes")
    assert family.secret in nouns_of("sports")


def test_a_theme_in_mid_game_asks_before_it_leaves_the_game():
    family = in_a_round()
    assert "leave this game" in family.tell("let's do a pirate one")
    family.tell("yes")
    assert family.secret in nouns_of("pirates")


@pytest.mark.parametrize(
    ("start", "line", "answer"),
    [
        (waiting, "what themes have you got?", "let's do a"),
        (lambda: second_evening("Max"), "what themes have you got?", "let's do a"),
        (waiting, "what kinds of words are there?", "let's do a"),
        (waiting, "make it easier for the little one", "words for little ones"),
        (waiting, "make it easier", "words for little ones"),
        (waiting, "tell us a joke", "crumby|snail|spaceship|jam"),
        (waiting, "parlez-vous français?", "English"),
        (lambda: in_a_round(mode="turns"), "can you speak French for Mamie", "English"),
        (
            lambda: in_a_round(mode="turns"),
            "pardon, comment on dit hérisson en anglais?",
            "English",
        ),
        (waiting, "hang on, Grandpa doesn't get it, can you give us an example?", "Pretend"),
        (waiting, "why is it called French toast?", "first guess"),
        (
            lambda: after("hat", secret="foot"),
            "that's not fair, a shoe would have been closer",
            "right",
        ),
        (in_a_round, "no way is that closer", "sure|see it"),
        (in_a_round, "are you sure?", "sure|see it"),
        (in_a_round, "that's not fair", "afterwards|when it's over"),
        (in_a_round, "how is a rabbit flat?", "when you find it"),
        (lambda: in_a_round(mode="turns"), "skipper", "Max"),
        (lambda: as_alien("it's pink"), "we give up", "I'll stop guessing"),
        (in_a_round, "we're stuck", "give you a clue"),
        (in_a_round, "is it alive?", "can't tell you"),
        (after, "oh hang on, Uncle Dave's just arrived", "Uncle Dave"),
        (after, "how many has Grandma won?", "Grandma hasn't won"),
        (lambda: after("rabbit", "Grandma"), "how many has Grandma won?", "Grandma has won one"),
        (lambda: after("rabbit", "Lily"), "who's the champion?", "champion is Lily"),
        (lambda: after("rabbit"), "that was Mamie", "Well done, Mamie Odette"),
    ],
)
def test_it_answers_as_a_person_would(start, line, answer):
    said = start().tell(line)
    assert any(part in said for part in answer.split("|"))


def test_it_defends_a_hint_once_the_secret_is_out():
    family = after(secret="foot")
    hint = next(entry["hint"] for entry in family.log if entry["event"] == "hint")
    assert "to an Alien, foot is" in family.tell(f"how is a foot {hint}?")


def test_harder_words_can_come_with_help_for_the_youngest():
    family = waiting()
    said = family.tell("Max says it's too babyish, give us harder ones but keep it easy for Lily")
    assert "help Lily" in said
    assert (family.setups[-1].deck, family.setups[-1].helped) == ("advanced", ("Lily",))


@pytest.mark.parametrize("guess", ["bunny", "bunny rabbit"])
def test_another_name_wins(guess):
    family = in_a_round(deck="young")
    assert "My word for it was rabbit" in family.tell(guess)
    assert family.results == ["won"]


@pytest.mark.parametrize("line", ["but Lily said hare!", "that should count", "give her the point"])
def test_the_table_overrules_a_loss(line):
    family = after("hare")
    assert "I heard hare, but my word was rabbit" in family.tell(line)
    assert "it counts" in family.tell("yes")
    assert (family.memory.score.won, family.memory.score.lost) == (1, 0)


def test_a_guess_that_it_never_heard_counts_if_everyone_agrees():
    family = after("frog")
    assert "never heard bunny" in family.tell("but Lily said bunny!")
    assert family.memory.score.lost == 1
    family.tell("yes")
    record = family.memory.records["french-toast"]
    assert (family.memory.score.won, record["wins"], record["streak"]) == (1, {"Lily": 1}, 1)


def test_a_word_that_it_does_not_know_costs_no_turn():
    family = in_a_round(mode="turns")
    family.tell("un requin")
    assert "Lily" in family.tell("whose turn is it?")


def test_a_trip_to_the_toilet_is_a_pause():
    family = in_a_round()
    family.tell("Lily needs the toilet")
    assert family.host.stage.paused


def test_someone_who_is_out_of_the_room_is_skipped():
    family = in_a_round(mode="turns")
    assert "Max" in family.tell("Lily's in the loo, skip her")
    assert "Grandma" in family.tell("skip him")


def test_a_player_whose_turn_is_still_to_come_is_skipped_then_and_only_once():
    family = in_a_round(mode="turns", players=PLAYERS[:3])
    assert family.tell("Max is in the loo, skip him").endswith("Lily.")
    called = [family.tell("pass").split()[-1] for _ in range(3)]
    assert called == ["Grandma.", "Lily.", "Max."]


def test_help_is_a_second_go_and_is_remembered_until_it_is_ended():
    family = after("hat", mode="turns", players=PLAYERS[:2])
    family.tell("make it easier for Max")
    family = Family(family.memory)
    family.tell("yes", "ready")
    called = [family.tell("French toast").split()[-1] for _ in range(3)]
    assert called == ["Max!", "Lily.", "Max."]
    family.tell("stop helping Max")
    assert family.tell("French toast").endswith("Lily.")
    assert family.memory.settings.helped == ()


def test_against_the_clock_help_is_the_first_guess_and_more_time():
    family = waiting(teach=False)
    said = family.tell("make it easier for Lily", "ready")
    assert "Lily" in said
    assert family.seconds_left > 30


def test_easier_and_harder_step_through_the_words():
    family = waiting()
    family.tell("make it harder", "make it easier", "make it easier")
    assert "as easy as I go" in family.tell("make it easier")
    assert [it.deck for it in family.setups] == ["basic", "advanced", "basic", "young"]


def test_a_guest_is_expected_only_after_a_second_visit():
    family = after(players=PLAYERS[:2])
    family.tell("Uncle Dave's just arrived")
    family = Family(family.memory)
    assert "Dave" not in family.said[0]
    family.tell("Uncle Dave is here too")
    family = Family(family.memory)
    assert "Uncle Dave" in family.said[0]
    assert "won't expect Uncle Dave" in family.tell("Uncle Dave is just visiting")
    assert "Dave" not in Family(family.memory).said[0]


@pytest.mark.parametrize(
    ("line", "deck", "mode"),
    [
        ("can we do a hard one", "advanced", "coop"),
        ("give us some trickier words", "advanced", "coop"),
        ("can we do a team game", "basic", "teams"),
    ],
)
def test_a_way_to_play_is_no_theme(line, deck, mode):
    family = after()
    family.tell(line)
    assert [(it.deck, it.mode) for it in family.setups[1:]] == [(deck, mode)]


@pytest.mark.parametrize("line", ["how about a board game", "let's try violin"])
def test_a_guess_is_no_theme(line):
    family = in_a_round()
    family.speak(line)
    assert len(family.lobby.snapshot()["guesses"]) == 1


@pytest.mark.parametrize("start", [waiting, after])
def test_a_bare_name_answers_the_list_of_themes(start):
    family = start()
    assert "words about halloween" in family.tell("what themes are there?", "Halloween")
    family.tell("yes")
    assert family.secret in nouns_of("Halloween")


def test_who_starts_goes_round():
    family = after("rabbit", mode="turns")
    assert "Max" in family.tell("nobody else got a go!")
    assert "Max" in family.tell("play again", "ready")


def test_kids_against_grown_ups_asks_who_the_kids_are():
    family = after()
    assert "Who are the kids?" in family.tell("let's do teams, kids against grown-ups")
    family.tell("Lily and Max")
    assert [team.players for team in family.setups[-1].teams] == [PLAYERS[:2], PLAYERS[2:]]


def test_going_to_bed_is_for_tonight():
    family = after()
    family.tell("Grandpa's going to bed")
    assert "Grandpa Joe" not in family.players
    assert "Grandpa Joe" in Family(family.memory).said[0]


def test_someone_can_be_away_or_added_at_the_greeting():
    family = second_evening("Max", "Grandma", "Dave")
    assert "no Dave tonight" in family.tell("Dave's not here tonight")
    family.tell("Lily's here too", "and Grandpa Joe", "yes")
    assert family.setups[-1].players == ("Max", "Grandma", "Lily", "Grandpa Joe")


@pytest.mark.parametrize(
    "line", ["no it's not a {}", "no it isn't the {}", "it's not {}", "no silly!", "try again"]
)
def test_a_childs_no_is_a_no(line):
    family = as_alien("it's very soft")
    asked = family.said[-1].rstrip("?").lower()
    family.tell(line.format(asked))
    game = family.lobby.snapshot()
    assert ([it["text"] for it in game["guesses"]], game["told"]) == ([asked], [])
    assert game["guesses"][0]["verdict"] == -1


@pytest.mark.parametrize(
    ("clue", "secret"),
    [
        ("it's got long ears", "rabbit"),
        ("it lives in a hutch", "rabbit"),
        ("it's a very soft animal", "cat"),
        ("it's pink", "pig"),
        ("it's got a horn", "unicorn"),
        ("it goes moo", "cow"),
        ("you sit on it", "chair"),
        ("you slam it", "door"),
        ("you blow out the candles", "cake"),
        ("it's slow", "turtle"),
    ],
)
def test_a_clue_in_a_childs_words_leads_to_the_thing(clue, secret):
    family = as_alien(clue, *["no"] * 5)
    guesses = [say.text[:-1].lower() for say in family.spoken if say.text.endswith("?")][-6:]
    assert secret in guesses
    assert set(guesses) <= set(things())


@pytest.mark.parametrize("clue", ["it's pink", "no, it's got a curly tail", "it goes oink"])
def test_a_clue_is_taken_in_mid_round_too(clue):
    family = as_alien("it lives on a farm")
    assert family.tell(clue).endswith("Pig?")


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("it was a rabbit", "rabbit"),
        ("no it's a rabbit silly", "rabbit"),
        ("you'll never get it, it's a unicorn", "unicorn"),
    ],
)
def test_a_child_who_tells_the_secret_ends_the_game_kindly(line, secret):
    family = as_alien("it's very heavy")
    said = family.tell(line).lower()
    assert secret in said
    assert "beat us both" in said
    assert family.results == ["lost"]


@pytest.mark.parametrize("line", ["it's a bit stuffy in here", "has anybody fed the cat?"])
def test_table_talk_in_mid_round_is_neither_a_clue_nor_an_answer(line):
    family = as_alien("it's pink")
    assert family.speak(line) == ""


def test_names_given_for_a_head_count_are_kept_for_the_evening():
    family = waiting((), mode="turns", secret="rabbit", teach=False)
    family.tell("Lily, Grandma and Max")
    family.wait(3)
    family.tell("rabbit")
    assert family.lobby.players == ("Grandma", "Max", "Lily")  # who starts goes round
    assert not family.tell("how many has Grandma won?").startswith("Lily")


@pytest.mark.parametrize("guess", ["my dog", "my bike", "my teddy"])
def test_a_childs_own_thing_is_a_guess(guess):
    family = after(guess)
    assert [it["text"] for it in family.log if it.get("intent") == "guess"] == [guess]


@pytest.mark.parametrize("line", ["I forgot my word", "new word", "she's changed her word"])
def test_a_child_alien_may_start_afresh(line):
    assert "?" in as_alien("it's pink", "no").tell(line)
