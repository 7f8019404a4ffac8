import os
import re
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase

import pytest

from voice.errors import UserError
from voice.storage.lists import text_file
from voice.storage.lists.notes import MOST_WORDS, Skipped
from voice.storage.lists.word_list import read_word_list

WORDS = ("apple", "ice cream", "café", "frog")
ENCODINGS = [
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "mac_roman",
    "cp850",
]
LAYOUTS = {
    "lines": "apple\nice cream\ncafé\nfrog",
    "windows": "Apple\r\nICE CREAM\r\n\r\n  Café \r\nfrog\r\napple\r\n\x1a",
    "old mac": "apple\rice cream\rcafé\rfrog\r",
    "commas": "apple, ice cream, café, and frog.",
    "ragged commas": "apple, ice cream,\ncafé\nfrog",
    "semicolons": "apple;ice cream;café;frog;",
    "tabs": "apple\tice cream\ncafé\tfrog",
    "json": '["apple", "ice cream", "café", "frog"]',
    "header": "Word\napple\nice cream\ncafé\nfrog",
    "title": "Our Christmas words\napple\nice cream\ncafé\nfrog",
    "title and gap": "Sunday at the lake\n\napple\nice cream\ncafé\nfrog",
    "noun and gap": "Kitchen\n\nApple\nIce cream\nCafé\nFrog",
    "noun in capitals": "KITCHEN\nApple\nIce cream\nCafé\nFrog",
    "two headers": "Details,,Values\nword,kind,n\napple,a,1\nice cream,b,2\ncafé,c,3\nfrog,d,4",
    "title over commas": "Party words\napple, ice cream, café, frog",
    "sections": "# Party\nFood:\n- apple\n- ice cream\n\nOther:\n* café\n• frog",
    "labelled lines": "Food: apple, ice cream\nOther: café, frog",
    "underlined": "Party\n=====\napple\nice cream\ncafé\nfrog",
    "numbered": "1. apple\n2) ice cream\n3 - café\n(4) frog",
    "counted": "1 apple\n2 ice cream\n3 café\n4 frog",
    "glossed": "apple - red, round\nice cream (cold, sweet)\ncafé: a place\nthe frog 🐸",
    "quoted": '"apple"\n“ice cream”\n\'café\'\n"frog',
    "table": "id,category,word\n1,food,apple\n2,food,ice cream\n,,\n3,place,café\n4,pet,frog",
    "excel": 'sep=;\nMy list;;\n;;\nNoun;Note;n\napple;"a;\nb";1\nice cream;;2\ncafé;;3\nfrog;x;4',
    "no header": "1,apple,food\n2,ice cream,food\n3,café,food\n4,frog,animal",
    "markdown": "| Word | Kind |\n|---|---|\n| apple | a |\n|ice cream|b|\n|café|c|\n|frog|d|",
    "lines in a cell": 'Word,n\n"apple\nice cream",1\ncafé,2\nfrog,3',
    "total": "word,n\napple,1\nice cream,2\ncafé,3\nfrog,4\nTotal,10",
    "fenced": "```csv\nword\napple\nice cream\ncafé\nfrog\n```",
    "ticks": "✅ apple\n☐ ice cream\n- [ ] café\n[x] frog",
    "slashes": "apple / ice cream / café / frog",
    "framed": "--- Food ---\napple\nice cream\n--- Out ---\ncafé\nfrog",
    "capitals": "FOOD\napple\nice cream\nPLACES\ncafé\n**Animals**\nfrog",
    "paragraphs": "Kitchen\napple\nice cream\n\nGarden\ncafé\nfrog",
    "homework": "Name: Rosa\nMonday 3rd March\napple\nice cream\nWeek 2\ncafé\nfrog",
    "amounts": "3 apple\n500 ml ice cream\ncafé\nfrog x2",
    "owners": "Mum: apple\nRosa: ice cream\nLeo: a café\nDad: frog",
    "owners after": "apple - Rosa\nice cream - Leo\ncafé - Ana\nfrog - Ben",
    "owners' column": "Rosa,apple\nLeo,ice cream\nIvy,café\nMax,frog",
    "children": "Child,Pick\nRose,apple\nDaisy,ice cream\nJack,café\nIvy,frog",
    "details": "Class,4B\nTeacher,Mrs Smith\n\nid,word\n1,apple\n2,ice cream\n3,café\n4,frog",
    "side by side": "FRIDGE,STREET\nAPPLE,ICE CREAM\nCAFÉ,\nFROG,",
    "coloured": "\x1b[1;32mapple\x1b[0m\nice cream\ncafé\nfrog",
    "invisible": "\u200bapple\nice\xa0cream\ncafe\u0301\n\ufefffrog",
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "our words.csv"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_words(file, layout):
    file.write_bytes(LAYOUTS[layout].encode())
    assert read_word_list(file).words == WORDS


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_words(file, encoding):
    file.write_bytes(LAYOUTS["lines"].encode(encoding))
    assert read_word_list(file).words == WORDS


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_only_an_encoding_that_can_be_mistaken_is_doubted(file, encoding):
    for word in ("café", "crème", "fiancé", "jalapeño", "matinée", "kite"):
        file.write_bytes(f"apple\n{word}\nfrog".encode(encoding))
        found = read_word_list(file)
        unsure = not (word.isascii() or encoding.startswith("utf"))
        assert any("save it as UTF-8" in doubt for doubt in found.doubts) == unsure
        assert unsure or word in found.words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("card\nfrog", ("card", "frog")),
        ("word, frog, kite", ("word", "frog", "kite")),
        ("ice cream\n\nfrog\n\napple", ("ice cream", "frog", "apple")),
        ("cat dog frog pig hen", ("cat", "dog", "frog", "pig", "hen")),
        ("cat,dog\npig,hen\nfox,owl", ("cat", "dog", "pig", "hen", "fox", "owl")),
        ("apple\n\npear\nplum", ("apple", "pear", "plum")),
        ("UFO\npear\nplum", ("ufo", "pear", "plum")),
        ("Apple\npear\nplum", ("apple", "pear", "plum")),
        ("cat,dog,pig\nhen,fox,owl\nbee,,", ("cat", "dog", "pig", "hen", "fox", "owl", "bee")),
        ("apple pear plum\nfig melon lime", ("apple", "pear", "plum", "fig", "melon", "lime")),
        ("Name,Pet\nRose,cat\nLeo,dog\nIvy,hen", ("cat", "dog", "hen")),
        ("kite, fish and chips", ("kite", "fish and chips")),
        ("kite\nshopping list\nword\nfood\nhen", ("kite", "shopping list", "word", "food", "hen")),
        ("T-shirt\nx-ray\n7 up", ("t-shirt", "x-ray", "7 up")),
    ],
)
def test_words_are_not_mistaken_for_layout(file, text, words):
    file.write_text(text)
    assert read_word_list(file).words == words


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("ice cream hot dog fire engine", "put commas between"),
        ("bread - pain\ncat - chat", "line 1.*keep only the words"),
        ("Name,Mood\nRosa,happy\nLeo,sleepy", '"Name" or "Mood".*put "word" above'),
    ],
)
def test_a_file_that_can_be_read_in_two_ways_is_refused_with_the_remedy(file, text, remedy):
    file.write_text(text)
    with pytest.raises(UserError, match=f"two ways.*{remedy}"):
        read_word_list(file)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Kitchen\n\nSpoon\nFork", "Line 1 .* put # before"),
        ("Kitchen\n\nSpoon\nFork\nCup", "Line 1 .* a title. .* move it down"),
        ("Kitchen\nspoon\nfork", "Line 1 .* put # before"),
        ("kitchen\nspoon, fork, cup", "Line 1 .* put # before"),
        ("# Ours\nkite,drum\nspoon,fork\nlamp,tent", "Line 2 .* put # before"),
        ("Kitchen: spoon\nGarden: fork", "line 1, the word after the colon"),
    ],
)
def test_a_likely_reading_is_taken_and_its_doubt_told_without_the_words(file, text, doubt):
    file.write_text(text)
    found = read_word_list(file)
    (told,) = found.doubts
    assert {"spoon", "fork"} <= set(found.words)
    assert re.search(doubt, told)
    assert not any(word in told.lower() for word in found.words)


def test_what_is_passed_over_is_told_with_its_reason(file):
    file.write_text("Words\nfrog\n42\nthis is far too long to be guessed\na@b")
    assert read_word_list(file).skipped == (
        Skipped("Words", "a heading"),
        Skipped("42", "it has no letters"),
        Skipped("this is far too long to be guessed", "it is too long to guess"),
        Skipped("a@b", "it has signs that cannot be spoken"),
    )


def test_any_jumble_is_read_or_refused(file):
    pieces = [*'\n\n\n\n,;\t:—" ()#🐶/.|*&3', " - ", "1. ", "___", "word", "Name", "kite", "Rosa"]
    rng = Random(1)
    for _ in range(300):
        file.write_text("".join(rng.choices(pieces, k=rng.randint(1, 18))), "utf-8")
        try:
            assert all(word == word.strip() != "" for word in read_word_list(file).words)
        except UserError as error:
            assert str(file) in str(error)


def test_repeated_lines_do_not_count_towards_the_limits(file):
    file.write_text("frog\n\nkite\n" * 50_000)
    assert read_word_list(file).words == ("frog", "kite")


def too_many():
    return "\n".join(map("".join, product(ascii_lowercase, repeat=3))).encode()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "does not exist"),
        (b"", "no words"),
        (b"\xef\xbb\xbf \r\n,,\n1\n", "no words"),
        (b"word,category\n", "no words"),
        (b"word,category,points\n", "no words"),
        (b"Chosen by,Date\nRosa,1/3\nLeo,2/3", 'put "word" above'),
        (b"word,category\n,food\n,pet", "no words"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"PK\x03\x04frog", "damaged document"),
        (b"%PDF-1.4 frog", "is a PDF"),
        (b"frog\n" * 200_001, "1 MB"),
        (too_many(), f"{MOST_WORDS:,} words"),
    ],
    ids=[
        "missing",
        "empty",
        "blank",
        "header",
        "longer header",
        "only owners",
        "no column",
        "picture",
        "workbook",
        "pdf",
        "big",
        "long",
    ],
)
def test_a_bad_file_is_named(file, content, why):
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(UserError, match=why) as error:
        read_word_list(file)
    assert str(file) in str(error.value)


def test_a_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="is a folder"):
        read_word_list(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/zero and named pipes")
def test_endless_files_and_silent_pipes_are_refused(file, monkeypatch):
    with pytest.raises(UserError, match="1 MB"):
        read_word_list(Path("/dev/zero"))
    os.mkfifo(file)
    monkeypatch.setattr(text_file, "PATIENCE_S", 0.05)
    with pytest.raises(UserError, match="does not end"):
        read_word_list(file)
    file.write_bytes(b"")
