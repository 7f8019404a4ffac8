import pytest

from voice.speaking.script import pieces, sentences


def names(text):
    return [piece if isinstance(piece, str) else piece.name.upper() for piece in pieces(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KONG means above.", ["KONG", "means above."]),
        ("The sound for above is KONG!", ["The sound for above is,", "KONG"]),
        ("OOGA BOOGA BATI!", ["OOGA", "BOOGA", "BATI"]),
        ("Say 'KONG', then wait", ["Say,", "KONG", "then wait."]),
        ("the FBI", ["the FBI."]),
        ("King Kong plays BINGO", ["King Kong plays BINGO."]),
        ("[[slnc 9000]] frog", ["slnc 9000 frog."]),
        ('<silence msec="9"/>frog', ["silence msec 9 frog."]),
        ("\x0150Sfrog\x00\n", ["50Sfrog."]),
        ("Zoë\u2019s piñata", ["Zoë's piñata."]),
        ("... \N{FROG FACE}", []),
    ],
)
def test_pieces(text, expected):
    assert names(text) == expected


def test_sentences_end_at_neither_titles_nor_numbers():
    assert sentences("Is it Mr. Bean? No! It is 2.5 metres tall.") == [
        "Is it Mr. Bean?",
        "No!",
        "It is 2.5 metres tall.",
    ]


@pytest.mark.parametrize("text", ["a frog, " * 100, "frog " * 200, "x" * 1000])
def test_an_endless_sentence_is_broken_up_and_loses_nothing(text):
    parts = sentences(text)
    assert max(map(len, parts)) <= 160
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


def test_a_spelling_with_two_sounds_gets_the_one_that_its_neighbour_calls_for():
    assert pieces("sea bass") == ["sea bas."]
    assert pieces("A lead pipe, and a bass in the lead!") == ["A led pipe, and a bass in the lead!"]
