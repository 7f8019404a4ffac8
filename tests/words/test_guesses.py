import pytest

from voice.words.guesses import bare, forbidden, is_rude, split_guesses


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("adjective", "Fast?|slowly|green|pink|bigger|very heavy|big and smelly|alive"),
        ("choice", "roses or daisies|a cat or a dog"),
        ("description", "something green and smelly|anybody in the room|a big thing"),
        ("description", "does it fly|bigger than a car|in the kitchen|made of wood"),
        (None, "orange|light|a land mammal|the FBI|my dog|fish and chips|forest|hot dog|swimming"),
        (None, "the great library of Alexandria|trick or treat|big red ball|Pikachu|safe|"),
        (None, "a present|remote|comic|husky"),
    ],
)
def test_forbidden(reason, texts):
    assert {text: forbidden(text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), reason
    )


@pytest.mark.parametrize(
    "text",
    ["shit", "SHITS", "a big Fuck-up", "bull shit", "f***", "sh1t", "fuuuck", "shitwaffle", "wop"],
)
def test_rude_words(text):
    assert is_rude(text)


def test_innocent_words():
    words = """
        cockpit grape peacock cocktail class bass assassin Scunthorpe shiitake therapist title pot
        organ screw seaman cowgirl sperm-whale blue-tits pussy-cat Moby-Dick snigger Niger hello
        titanic cucumber analysis raccoon Dickens gay poop 455 button sextant Swank
        it-can-prick-you prick-your-finger
    """
    assert [word for word in words.split() if is_rude(word)] == []


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("Cat! Dog! Horse!", "cat|dog|horse"),
        ("cat, dog, horse", "cat|dog|horse"),
        ("cat dog horse", "cat|dog|horse"),
        ("cat, dog and horse", "cat|dog|horse"),
        ("a cat a dog", "cat|dog"),
        ("apple banana", "apple|banana"),
        ("pizza ice cream hot dog", "pizza|ice cream|hot dog"),
        ("Frog? Or toad?", "frog|toad"),
        ("frog, frog, frog", "frog"),
        ("hot dog hot dog", "hot dog"),
        ("roses, or daisies", "roses or daisies"),
        ("a big, red ball", "big red ball"),
    ],
)
def test_lists_are_split(text, guesses):
    assert split_guesses(text) == guesses.split("|")


@pytest.mark.parametrize(
    "text",
    "ice cream|hot dog|fire truck|land mammal|dog bowl|puppy dog|tiger shark|fish and chips|"  # noqa: SIM905
    "ice cream truck|great white shark|yo yo|right hand|can opener|my dog".split("|"),
)
def test_a_phrase_stays_whole(text):
    assert split_guesses(text) == [text]


@pytest.mark.parametrize(
    "text",
    "um, is it a frog?|how about... a frog|maybe frog|I think it's a frog|what about the frog|"  # noqa: SIM905
    "could it be a frog|Oh I know, a frog!|a frog, maybe?|frog please|Is it... uh... frog".split(
        "|"
    ),
)
def test_carriers_come_off(text):
    assert split_guesses(text) == ["frog"]
    assert bare(text) == "frog"
