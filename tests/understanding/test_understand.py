from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice.games.french_toast.box import deck
from voice.hearing.rescoring import rescore
from voice.hearing.transcript import Transcript
from voice.lobby import intents as lobby
from voice.protocol.common import (
    COMMON_INTENTS,
    PLACES,
    Guess,
    Introduce,
    Unclear,
)
from voice.protocol.events import Alternative
from voice.protocol.listen import Listen
from voice.understanding.policy import Footing
from voice.understanding.sentence import read
from voice.understanding.understand import match, match_typed
from voice.words.dictionary import common_nouns, pronunciations
from voice.words.guesses import forbidden
from voice.words.phrases import phrase_table, sentences

GUESSING = Listen(("give_up", "toast_hints", "toast_closest", "toast_i_said"), "guess")
ANSWERING = Listen(("yes", "no", "ready"))
NAMING = Listen(("yes", "no"), "name")
BUILDING = Listen(
    ("cave_what_is", "cave_sound_for", "cave_card", "cave_again", "ooga_booga", "bati"),
    "sounds",
    keywords=("cave_detail",),
    sounds=("kong", "ooga", "bing", "argh"),
    names=("Ana", "Ben", "The Mammoths"),
)


def spoken(text, listen):
    return match(Transcript((Alternative(text, 0.9),)), listen)


def readings(**confidences):
    pairs = ((text.replace("_", " "), p) for text, p in confidences.items())
    return Transcript(tuple(Alternative(*pair) for pair in pairs))


def gist(events):
    return [(heard.key, heard.text) for heard in events]


def intents(events):
    return [heard.key for heard in events]


def lines(text):
    return [line.strip() for line in text.split("|")]


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("Um, is it a frog?", "frog"),
        ("Cat! Dog! Horse!", "cat|dog|horse"),
        ("A land mammal?", "land mammal"),
        ("The FBI", "fbi"),
        ("The Great Library of Alexandria?", "great library of alexandria"),
        ("Harry Potter", "harry potter"),
        ("Lord of the Rings", "lord of the rings"),
        ("Jack-in-the-box", "jack in the box"),
        ("a type of food", "type of food"),
        ("an animal with stripes", "animal with stripes"),
        ("No, that's wrong. Frog!", "frog"),
        ("[laughter] Frog!", "frog"),
        ("stop sign", "stop sign"),
        ("Pause button", "pause button"),
        ("Is it help?", "help"),
        ("Well.", "well"),
        ("Time?", "time"),
        ("Which?", "witch"),
    ],
)
def test_a_spoken_guess_arrives_as_its_bare_idea(text, guesses):
    assert gist(spoken(text, GUESSING)) == [("guess", guess) for guess in guesses.split("|")]


@pytest.mark.parametrize(
    "text",
    lines("""Fast? | Slowly | Is it really big? | Roses or daisies? | Anybody in the room?
        | Something green and smelly | Does it fly? | Is it bigger than a car? | Can you eat it?
        | Is it in the kitchen?"""),
)
def test_a_guess_against_the_rules_arrives_for_a_reminder(text):
    for events in (spoken(text, GUESSING), match_typed(text, GUESSING)):
        [heard] = events
        assert heard.key == "guess" and forbidden(heard.text)


@pytest.mark.parametrize(
    "text",
    lines("""I think we should try something bigger | no that's not it | Thank you. | yeah | Oh.
        | Ha ha ha! | Hahaha | Ohhh | Mm-hmm. | you | Bye. | [music] | (dog barking) | ♪ baby ♪
        | Thanks for watching! | Good idea. | Your turn. | Is it my turn? | Pass the salt.
        | It's so hard. | Come on, guys. | Oh, man. | We already said frog. | It's not a frog.
        | What about you? | Hang on, I think it's smaller. | Stop kicking me. | Well...
        | I quit my job last year. | How long have you lived here? | He said that already.
        | We went to the store, the bank, and so on. | Frog was closer. | and the battery
        | We don't give up | Sounds good. | five years | and a group | and it's great joy
        | Two. | |..."""),
)
def test_talk_and_noise_are_nothing(text):
    assert spoken(text, GUESSING) == []


def test_every_card_can_be_guessed():
    cards = [card.word for name in ("basic", "advanced") for card in deck(name)]
    assert [card for card in cards if gist(spoken(card, GUESSING)) != [("guess", card)]] == []
    assert [card for card in cards if forbidden(card)] == []


def test_a_noun_becomes_a_command_only_by_sounding_the_same():
    said = [words for name in (*COMMON_INTENTS, *GUESSING.intents) for words in sentences(name)]
    commands = {pronunciations(words)[0] for words in said if len(words.split()) <= 2}
    near = ["quilt", "quiz", "paw", "powder", "kelp", "hemp", "resin", "ladder", "time lift"]
    for noun in (*common_nouns(2000), *near):
        if pronunciations(noun)[0] not in commands:
            assert set(intents(spoken(noun, GUESSING))) <= {"guess"}, noun


def test_a_homophone_of_a_command_is_a_guess_if_the_game_claims_it():
    [heard] = match(readings(Paws=0.6, a_paw=0.3), GUESSING)
    assert (heard.key, heard.text) == ("pause", "paws")
    [heard] = match(readings(Paws=0.6, a_paw=0.3), replace(GUESSING, claimed=("paw",)))
    assert heard.intent == Guess("paws")
    assert gist(match_typed("paws", GUESSING)) == [("guess", "paws")]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Um, could you just repeat that, please?", "repeat"),
        ("Hey Toastmaster, how long is left now?", "how_long"),
        ("ok I think we give up", "give_up"),
        ("whats closest", "toast_closest"),
        ("Remind me what the hints are.", "toast_hints"),
        ("What are the hence?", "toast_hints"),
        ("repete", "repeat"),
        ("how mcuh time", "how_long"),
        ("Pause! Pause!", "pause"),
        ("help help help", "help"),
        ("Toastmaster, we have to pause for dinner", "pause"),
    ],
)
def test_a_command_may_be_padded_or_misheard(text, intent):
    assert intents(spoken(text, GUESSING)) == intents(match_typed(text, GUESSING)) == [intent]


def test_a_guess_and_a_command_in_one_breath():
    assert intents(spoken("Frog. What's closest?", GUESSING)) == ["guess", "toast_closest"]


@pytest.mark.parametrize("intent", [it for it in phrase_table().intents if it not in PLACES])
def test_listed_sentences_mean_their_intent(intent):
    plain = [sentence for sentence in sentences(intent) if "{" not in sentence]
    for sentence in islice(plain, 0, None, len(plain) // 12 + 1):
        assert intents(spoken(sentence, Listen((intent,)))) == [intent], sentence


def test_other_intents_are_heard_only_when_listened_for():
    assert spoken("We give up", Listen()) == spoken("yes", Listen()) == []


def test_a_listened_intent_beats_a_common_one():
    assert intents(spoken("Could you say that again?", Listen())) == ["repeat"]
    assert intents(spoken("What now?", Listen())) == ["help"]
    assert intents(spoken("Now what?", Listen())) == ["repeat"]
    assert intents(spoken("Now what?", Listen(("cave_next",)))) == ["cave_next"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Okay.", ["yes"]),
        ("Yes I would love that", ["yes"]),
        ("No, wait!", ["no"]),
        ("OK, again", ["repeat"]),
        ("go go go", ["ready"]),
        ("No idea.", []),
        ("We're not ready", ["pause"]),
        ("Frog", []),
    ],
)
def test_answers(text, expected):
    assert intents(spoken(text, ANSWERING)) == expected


def test_readings_of_one_idea_add_up():
    [heard] = match(readings(fog=0.3, a_frog=0.28, Frog=0.27, the_fog=0.05, frock=0.1), GUESSING)
    assert (heard.text, heard.belief) == ("frog", pytest.approx(0.55))
    assert [(it.text, round(it.belief, 2)) for it in heard.rivals] == [
        ("fog", 0.35),
        ("frock", 0.1),
    ]


def test_each_of_several_guesses_has_its_own_alternatives():
    cat, dog = match(
        Transcript((Alternative("Cat! Dog!", 0.6), Alternative("Cat! Duck!", 0.3))), GUESSING
    )
    assert (cat.belief, cat.rivals) == (pytest.approx(0.9), ())
    assert (dog.belief, [(it.text, it.belief) for it in dog.rivals]) == (0.6, [("duck", 0.3)])


def test_only_typing_is_certain():
    assert match(readings(frog=1.0), GUESSING)[0].footing == Footing.EXACT
    assert match(Transcript(sounds=("kong",)), BUILDING)[0].footing == Footing.EXACT
    [typed] = match_typed("frog", GUESSING)
    assert (typed.intent, typed.belief, typed.footing) == (Guess("frog"), 1, Footing.ADDRESSED)


def test_typing_is_meant_for_the_host_unless_it_is_plainly_talk():
    assert gist(match_typed("gone with the wind", GUESSING)) == [("guess", "gone with the wind")]
    assert match_typed("feet off the table", GUESSING) == []
    for line in ("?!", "frog " * 10_000):
        assert [it.intent for it in match_typed(line, GUESSING)] == [Unclear()]
    assert match_typed("  ", GUESSING) == []


def test_an_unclear_or_empty_transcript():
    assert [it.intent for it in match(Transcript(unclear=True), GUESSING)] == [Unclear()]
    assert match(Transcript(), GUESSING) == []


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        ("kong ooga", [("sounds", ("kong", "ooga"))]),
        ("ooga", [("sounds", ("ooga",))]),
        ("ooga booga", [("ooga_booga", ())]),
        ("ooga booga kong", [("ooga_booga", ()), ("sounds", ("kong",))]),
        ("bati", [("bati", ())]),
        ("booga bati", [("bati", ())]),
        ("bing ooga ooga booga bati", [("sounds", ("bing", "ooga")), ("bati", ())]),
    ],
)
def test_sounds_and_calls(run, expected):
    heard = match(Transcript(sounds=tuple(run.split())), BUILDING)
    for events in (heard, match_typed(run.upper() + "!", BUILDING)):
        assert [(event.key, getattr(event.intent, "sounds", ())) for event in events] == expected


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("What is calm?", "cave_what_is", {"sound": "kong"}),
        ("What does Luca mean?", "cave_what_is", {"sound": "ooga"}),
        ("What's the sound for on top?", "cave_sound_for", {"action": "above"}),
        ("Mammoth, again", "cave_again", {"name": "The Mammoths"}),
        ("Anna again", "cave_again", {"name": "Ana"}),
        ("What is dinner?", "text", {}),
    ],
)
def test_slots(text, intent, slots):
    [heard] = spoken(text, BUILDING)
    found = {**dict(heard.intent.keywords), **vars(heard.intent)}
    assert heard.key == intent and slots.items() <= found.items()


@pytest.mark.parametrize(
    ("text", "number"), [("card twenty-one", 21), ("Card 21.", 21), ("card for", 4)]
)
def test_a_number_arrives_as_one(text, number):
    assert [heard.intent.number for heard in spoken(text, BUILDING)] == [number]


def test_a_text_slot_takes_any_words():
    [heard] = spoken("No, I said tree frog, please", GUESSING)
    assert (heard.key, heard.intent.noun) == ("toast_i_said", "tree frog")
    [heard] = spoken("Okay, so Ben is joining", Listen(("lobby_join",)))
    assert heard.intent.names == ("Ben",)


def test_keywords_are_spotted_in_order_and_the_longest_counts():
    [heard] = spoken("Ben has been putting the rectangler one on the table, red", BUILDING)
    assert heard.key == "text"
    assert heard.intent.keywords == (
        ("name", "Ben"),
        ("cave_detail", "rectangular block"),
        ("cave_detail", "on the table"),
        ("cave_detail", "red"),
    )


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("advnaced", ("lobby_level", "hard")),
        ("French toes", ("lobby_game", "french-toast")),
        ("Toy aid a moi", ("lobby_game", "toi-aider-moi")),
    ],
)
def test_a_misheard_keyword_fills_its_slot(text, keyword):
    [heard] = spoken(text, Listen(("lobby_pick",)))
    assert heard.intent == lobby.Pick(**{keyword[0].removeprefix("lobby_"): keyword[1]})


def test_noise_is_not_free_text():
    assert spoken("Thanks for watching!", BUILDING) == spoken("Hahaha", BUILDING) == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I'm Ana", ["Ana"]),
        ("my name is ben", ["Ben"]),
        ("Ana, Ben and Chloe", ["Ana", "Ben", "Chloe"]),
        ("ana ben chloe", ["Ana", "Ben", "Chloe"]),
        ("Hi, I'm Chloé and this is Mary-Jane", ["Chloé", "Mary-Jane"]),
        ("Mum, Will and Uncle Bob", ["Mum", "Will", "Uncle Bob"]),
        ("My name's Sam and I'm six", ["Sam"]),
        ("Ben. B-E-N.", ["Ben"]),
        ("I'm hungry", []),
        ("Pass the chips", []),
        ("Thank you.", []),
    ],
)
def test_names(text, names):
    assert [it.intent for it in spoken(text, NAMING)] == [Introduce(tuple(names))] * bool(names)


WORDS = lines("is it|a|the|or|and|frog|kong|bati|no|what|I said|um|,|.|-|'|[|Ana|7|something|well")


@given(
    st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join),
    st.sampled_from([GUESSING, ANSWERING, NAMING, BUILDING]),
)
def test_no_text_breaks_the_matcher(text, listen):
    typed = match_typed(text, listen)
    talk = [it.key for it in read(text, listen, spoken=False, thorough=True)] == ["talk"]
    assert bool(typed) == bool(text.strip()) or (talk and not typed)
    assert all(event.text for event in (*typed, *spoken(text, listen)) if event.key)


@pytest.mark.parametrize(("fit", "heard"), [(0.01, [Unclear()]), (0.9, [])])
def test_a_garbled_answer_to_who_is_playing_is_asked_for_again(fit, heard):
    transcript = rescore([("mothered here with a twin spoon", fit)], Listen(free="name"))
    assert [it.intent for it in match(transcript, Listen(free="name"))] == heard
