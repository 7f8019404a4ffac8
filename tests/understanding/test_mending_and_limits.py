"""How people mend and join what they say, and what the host says of things that it cannot do."""

import pytest

from scripts.bench.phrasings.cases import Case, as_recognised, play, typed
from scripts.bench.phrasings.states import Evening
from voice.protocol.actions import Adjust
from voice.words.names import player_named

pytestmark = [pytest.mark.engines, pytest.mark.parametrize("hear", [typed, as_recognised])]


def rows(text):
    return [tuple(map(str.strip, line.split("|", 2))) for line in text.strip().splitlines()]


def tell(evening, hear, *lines):
    """All that the host says to the last line."""
    for line in lines:
        added = evening.hear([*hear(line, evening.host.listen)])
    return " ".join(it["text"] for it in added if it["event"] == "said")


MEANT = """
game | make the rounds ten seconds longer | means:round-seconds 40
game | shorten the rounds by ten seconds | means:round-seconds 20
game | extend the rounds by half a minute | means:round-seconds 60
round | add thirty seconds | means:round-seconds 60
again | make the rounds twice as long | means:round-seconds 60
game | forty second rounds, no, fifty | means:round-seconds 50
game | make the rounds forty seconds, no, fifty seconds | means:round-seconds 50
game | Ben has to go, no, Dan | means:leaves Dan
game | Sam is joining, I mean Pam | means:joins Pam
mode | let's play in teams, sorry, turns | means:turns
round | newt, no, toad | guess:toad
game | the last one | means:block-game
game | the latter | means:block-game
game | number two | means:block-game
mode | the last one | means:teams
mode | the middle one | means:turns
cave_level | we'll take the third | means:expert
closer | the former | means:closer
closer | the last one | means:farther
who_called | the second one | means:just Tigers
round | speak up and slow down | means:louder + slower
round | quieter please and pause | means:quieter + pause
round | message in a bottle | guess:message in a bottle
round | corn on the cob | guess:corn on the cob
round | man in the moon | guess:man in the moon
names | my name is Sarah Jane | players:Sarah Jane
more_names | yes, Martha | players:Ana,Ben,Chloe,Dan,Martha
more_names | no, Anna, Ben, Zoe and Dan | players:Ana,Ben,Zoe,Dan
give_up | aye | means:yes
give_up | go ahead | means:yes
give_up | certainly | means:yes
give_up | negative | means:no
give_up | no, we're nearly there | means:no
right | no, she put it on the wrong way | means:no
closer | no it's not a {guess} | means:farther
again | yes, I nearly had it | means:yes
again | no, you can't have another biscuit | nothing
over | Chloe shouted it out first | means:just Chloe
over | I reckon Dan beat us to it | means:just Dan
over | Ben, take your feet off the table | nothing
how_many | with the neighbours we come to seven | means:count 7
reveal | you were miles off, I had a walrus in mind | means:secret-was walrus
check | here goes, French toast, is that right | means:word-game
same_players | still the four of us | means:yes
same_players | Yes, it's us again. | means:yes
closer | Show me some dog videos. | cannot
hinting | Here's your clue: it's got long ears. | means:just it's got long ears
closer | I'm going to say {guess} is closer | means:closer
names | there are three of us, Mia, Leo and Ruth | players:Mia,Leo,Ruth
names | Mia and Leo, Grandad's just watching | players:Mia,Leo
names | I'm Robert but everyone calls me Bob | players:Bob
names | Mia, Leo and Ruth, sorry, not Ruth, Rose | players:Mia,Leo,Rose
own_sounds | skip | says:round block
game | Dave lives here | says:Dave
game | let's play dinosaurs | says:French Toast, with words about dinosaurs
game | can we play Uno next | says:^I can't(?!.*again)
ready | can we play Uno next | says:can't(?!.*again)
closer | it's a rabbit | says:beat us both
closer | it's a bird | unsaid:beat us both|which is closer
round | switch the heating off please | cannot
round | Ben, switch the heating off please | nothing
ready | put the hints up on the telly | cannot
again | Let's play Monopoly | cannot
again | Set a timer for ten minutes | cannot
again | Can you talk like a pirate? | cannot
again | Play the caveman game with animals | says:don't have that
ready | French Toast with sound effects | cannot
ready | Parlez-vous français? | cannot
round | Toastmaster, how deep is the sea? | cannot
round | Can you sing the clue? | cannot
round | dim the lamp | cannot
more_names | can you ring Uncle Pete so that he can join us | cannot
again | play again with photographs | cannot
round | repeat it in German | cannot
cave_level | advanced, no, don't be daft, easy | means:easy
how_many | five, no, four, Mum's cooking | means:count 4
how_many | two adults and three children | means:count 5
round | hmm, sparkly, a necklace | guess:necklace
shout | deep breath, ooga booga | means:just ooga booga
shout | ooooga booooga | means:just ooga booga
shout | Chloe, you have to shout ooga booga | nothing
game | Rosa has just arrived and she'd like to join in | means:joins Rosa
blocks | buy us some bricks online | cannot
again | yesss | means:yes
names | Sunita, Tom and Mia, and that's everyone | players:Sunita,Tom,Mia
over | me, Ben, I got it | means:just Ben
over | Dan, against all expectations | means:just Dan
cave_role | you can be the builder | means:builder
game | the second one, whatever it's called | means:block-game
names | hang on a moment, Grandma's not sat down | means:pause
paused | carry on, but a little slower | means:slower + resume
closer | {guess}'s closer, I'd say | means:closer
closer | {guess}, but not by a lot | means:closer
closer | that's it, it was {guess} | means:host-has-won
final_check | no, our final guess is violin | means:final-guess violin
hinting | it's quite heavy, I reckon | means:just it's quite heavy
hinting | you think of one this time, Dan | nothing
turn | don't help him, Chloe | nothing
new_sounds | oh well go on | means:yes
round | let's start again | says:leave this game
"""


@pytest.mark.parametrize(("state", "said", "expect"), rows(MEANT))
def test_it_is_taken_as_meant_with_no_question(hear, state, said, expect):
    verdict = play(Case(state, said, "", expect), hear)
    assert verdict.right and not verdict.asked, verdict


def test_two_requests_are_met_in_order(hear):
    evening = Evening("round")
    assert "guitar" in tell(evening, hear, "guitar", "what's closest")
    told = tell(evening, hear, "scratch that and what's closest")
    assert told.count("French Toast") == 2 and "guitar" not in told


@pytest.mark.parametrize(
    ("said", "share"),
    [("full volume", 1), ("set the volume to 80 percent", 0.8), ("volume 50%", 0.5)],
)
def test_a_level_of_loudness(hear, said, share):
    evening = Evening("round")
    tell(evening, hear, said)
    assert evening.knobs.turned == [Adjust("volume", share=share)]


def test_two_people_with_one_name(hear):
    evening = Evening("names")
    assert "Two of you are called Tom" in tell(evening, hear, "Tom, Lucy, Tom and Mia")
    tell(evening, hear, "Tommy")
    assert evening.lobby.players == ("Tom", "Lucy", "Mia", "Tommy")


def test_players_join_where_none_were_named(hear):
    evening = Evening("names")
    tell(evening, hear, "skip", "let's play French toast", "ready", "piano")
    told = tell(evening, hear, "Ana, Ben and Chloe are joining", "who's playing")
    assert "Ana, Ben and Chloe" in told


def test_two_grandparents_in_a_row_are_no_part_of_the_next_name(hear):
    evening = Evening("names")
    tell(evening, hear, "Granny, Grandad, Imogen and Uncle Hugo")
    assert evening.lobby.players == ("Granny", "Grandad", "Imogen", "Uncle Hugo")


def test_a_part_of_a_name_finds_its_player(hear):
    evening = Evening("names")
    tell(evening, hear, "Grandpa Joe, Catherine and Ben", "that's everyone", "Grandpa has to go")
    assert evening.lobby.players == ("Catherine", "Ben")
    assert player_named("Katharine", evening.lobby.players) == "Catherine"
    assert player_named("Grandpa", ("Grandpa Joe", "Grandpa Al")) is None


def test_the_nearest_thing_is_offered_and_done_only_after_a_yes(hear):
    evening = Evening("again")
    before = evening.standing
    assert tell(evening, hear, "can we play uno next").startswith("I can't")
    assert evening.standing == before
    assert "ready" in tell(evening, hear, "yes")


def test_french_is_told_once_and_is_never_a_guess(hear):
    evening = Evening("round")
    before = evening.standing
    assert "only speak English" in tell(evening, hear, "je ne sais pas")
    assert tell(evening, hear, "c'est un requin") == ""
    assert "only speak English" in tell(evening, hear, "can you speak French?")
    assert evening.standing == before


def test_an_offer_is_one_plain_sentence(hear):
    told = tell(Evening("game"), hear, "the caveman game together with animals")
    assert told.endswith(" Shall we play the caveman game all together?")
