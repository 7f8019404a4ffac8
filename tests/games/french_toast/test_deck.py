import csv
from pathlib import Path
from random import Random

import pytest

from tests.games.french_toast.fakes import deal
from voice.errors import UserError
from voice.games.french_toast import deck as decks
from voice.games.french_toast.box import deck
from voice.games.french_toast.deck import read_deck
from voice.games.french_toast.rules.roles import ThemeDeck
from voice.words.dictionary import common_nouns
from voice.words.fillers import fillers

SAMPLES = Path(__file__).parents[2] / "storage" / "lists"
with (SAMPLES / "expected.tsv").open() as file:
    MEANT = list(csv.reader(file, delimiter="\t"))[1:]
with (SAMPLES / "everyday" / "expected.tsv").open(encoding="utf-8") as file:
    EVERYDAY = dict(list(csv.reader(file, delimiter="\t"))[1:])


def load_deck(*arguments):
    themes = {"Christmas": ("elf", "sleigh")}
    return decks.load_deck(*arguments, lambda name: ThemeDeck(themes.get(name, ()), "jobs"))


def test_a_name_that_is_no_file_is_a_theme_and_a_file_of_that_name_comes_first(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert load_deck("Christmas", pytest.fail, False, pytest.fail) == ("elf", "sleigh")
    Path("Christmas").write_text("cracker")
    assert load_deck("Christmas", bool, False, print) == ("cracker",)


def test_a_built_in_deck_needs_no_mind():
    words = load_deck("Advanced", pytest.fail, False, pytest.fail)
    assert words == tuple(card.word for card in deck("advanced"))


def test_an_unknown_name_says_which_decks_exist():
    with pytest.raises(UserError, match=r"'hard'.*basic, advanced.*'jobs'"):
        load_deck("hard", bool, False, pytest.fail)


def test_each_word_that_cannot_be_played_is_named(tmp_path):
    path = tmp_path / "ours"
    path.write_text("Frogs\nsandcastle\nice cream\nblorptang\nlampfrog\nshit\nFrench toast\n42\n")
    notes = []
    words = load_deck(path, lambda word: word != "lampfrog", False, notes.append)
    assert words == ("frogs", "sandcastle", "ice cream")
    reasons = {
        "blorptang": "hear",
        "lampfrog": "judge",
        "shit": "rude",
        "french": "starts",
        "42": "letters",
    }
    for word, reason in reasons.items():
        assert any(word in note and reason in note for note in notes), word
    assert "shit" in load_deck(path, bool, True, notes.append)


def test_a_list_with_nothing_to_play_gets_one_message(tmp_path):
    path = tmp_path / "ours.txt"
    path.write_text("blorptang")
    with pytest.raises(UserError, match=r"ours\.txt.*blorptang"):
        load_deck(path, bool, False, pytest.fail)


RESAVED = {
    "as it is": str,
    "capitals": str.upper,
    "small letters": str.lower,
    "title case": str.title,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "a gap": lambda text: text.replace("\n", "\n\n", 1),
    "no gaps": lambda text: text.replace("\n\n", "\n"),
    "a title": lambda text: f"Our party list\n{text}",
    "a title and a gap": lambda text: f"Saturday at Grandma's\n\n{text}",
}


@pytest.mark.parametrize(("name", "meant", "may_refuse"), MEANT, ids=[row[0] for row in MEANT])
def test_each_sample_gives_the_words_meant_however_it_is_saved(tmp_path, name, meant, may_refuse):
    def read(change):
        (tmp_path / name).write_text(change((SAMPLES / name).read_text()), "utf-16", newline="")
        try:
            return sorted(load_deck(tmp_path / name, bool, False, print))
        except UserError as error:
            return "two ways" in str(error) and may_refuse

    words = "yes" if name == "one-line.txt" else sorted(meant.partition(" (")[0].split(", "))
    assert {how: read(change) for how, change in RESAVED.items()} == dict.fromkeys(RESAVED, words)


@pytest.mark.parametrize("name", EVERYDAY)
def test_an_everyday_list_gives_its_things_and_no_junk(name):
    words = load_deck(SAMPLES / "everyday" / name, bool, False, print)
    assert ", ".join(words) == EVERYDAY[name]


def play(tmp_path, text):
    (tmp_path / "ours.txt").write_text(text, "utf-8")
    return read_deck(tmp_path / "ours.txt", bool, False, print)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("8 ball\n3D printer\n4 lemons\nmp3 player\n4B", "8 ball, 3d printer, lemons, mp3 player"),
        ("1. hat\n2. 2 x sandals\n3) 8 ball\n4. kite", "hat, sandals, 8 ball, kite"),
        ("Movie night\nToy Story\nHarry Potter\n\nStar Wars", "toy story, harry potter, star wars"),
        (
            "rubber duck\ncup of tea\nStatue of Liberty",
            "rubber duck, cup of tea, statue of liberty",
        ),
        ("dog - perro\ncat - gato\nbread - pan", "dog, cat, bread"),
        ("le chien = dog\nle chat = cat\nle pain = bread", "dog, cat, bread"),
        ("glacier\nA slow river of ice.\nvolcano\nA hill that erupts.", "glacier, volcano"),
        (
            "Room 12\nrain, train, snail\nChildren, please learn these.\nThank you,\nMrs. Garcia",
            "rain, train, snail",
        ),
        ("Wish list\nbike £120\n2 tins of beans\ncall dentist\nbook 5.99", "bike, beans, book"),
        ("Tom\nRocket\nDrum\n\nLucy\nKite\nSofa\nLove,\nJack", "rocket, drum, kite, sofa"),
        ("Country,Animal\nKenya,lion\nChina,panda\nPeru,llama", "lion, panda, llama"),
        ("Here are our words: apple, castle and kite. Have fun!", "apple, castle, kite"),
        ("Spelling list 4: Farms\nbarn - it has hay\nNew words: hen, cow", "barn, hen, cow"),
        ("2 eggs\n1 onion, finely chopped\na pinch of salt", "eggs, onion, salt"),
        ("kite\nPeppa\nBluey\ndrum", "kite, bluey, drum"),
        ("apple - castle - dragon - kite", "apple, castle, dragon, kite"),
        ("sushi\ncroissant\npaella\nfocaccia", "sushi, croissant, paella, focaccia"),
    ],
)
def test_the_things_are_found_among_the_rest(tmp_path, text, words):
    assert ", ".join(play(tmp_path, text).words) == words


def test_what_is_no_thing_is_left_out_and_named(tmp_path):
    read = play(tmp_path, "kite\nhappy\nmountain that erupts\ndrum")
    assert read.words == ("kite", "drum")
    assert [(it.text, it.reason) for it in read.skipped] == [
        ("happy", "not the name of a thing"),
        ("mountain that erupts", "not the name of a thing"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "everyday" / "french-only.txt").read_text("utf-8"),
        "perro\ngato\nmesa\npan\ncasa\nsilla\nventana",
        "дым\nпляж\nмяч",
        "猫\n狗\n苹果",
    ],
    ids=["French", "Spanish", "Russian", "Chinese"],
)
def test_a_list_in_another_language_is_told_so(tmp_path, text):
    with pytest.raises(UserError, match=r"ours\.txt seems to be in another language"):
        play(tmp_path, text)


def test_the_report_is_short_and_gives_no_secret_away(tmp_path):
    path = tmp_path / "ours.txt"
    misspelt = [f"blorp{first}{second}" for first in "bcdfg" for second in "qwxz"]
    faulty = ["42", "shit", "French toast", "because", "a@b", "the kites that we flew at home"]
    path.write_text("\n".join(["# Kite day", "kite", "drum - you beat it", *misspelt, *faulty]))
    notes = []
    assert load_deck(path, bool, False, notes.append) == ("kite", "drum")
    assert notes[0] == "Read 2 words from ours.txt."
    assert len(notes) == 7
    assert "and 15 more" in notes[1]
    assert '"# *** day"' in notes[5]
    assert not any(word in note.lower() for word in ("kite", "drum", "beat") for note in notes)


def test_every_accepted_word_wins_when_it_is_said(tmp_path):
    awkward = """because, Up, Inside Out, yes, no, stop, pause, help, repeat, skip, ready, quit,
        give up, louder, time, score, hint, rules, well, red, orange, happy, Frozen, Toy Story,
        Harry Potter, T-shirt, 7 up, R2-D2, Dr. Who, jack-in-the-box, trick or treat, thank you,
        good night, what, it, something, one, toast, toastmaster, game over, play again, right,
        Guess Who, I spy, Go Fish, Sorry, hide and seek, my mum, cat dog frog, café, kite,
        8 ball, 3D printer"""
    talk = sorted({*fillers().guess.talk, *fillers().guess.nouns, *fillers().guess.homophones})
    path = tmp_path / "ours.txt"
    others = [*talk, *Random(0).sample(common_nouns(8000), 60)]
    path.write_text("\n".join(["kite", *map(str.strip, awkward.split(",")), *others]), "utf-8")
    words = load_deck(path, bool, False, print)
    assert {"stop", "well", "toy story", "t-shirt", "café", "8 ball", "3d printer"} <= set(words)
    assert {"because", "up", "inside out"}.isdisjoint(words)

    def wins(word):
        table = deal(words=(word,))
        table.say(word)
        return table.result == "won"

    assert [word for word in words if not wins(word)] == []
