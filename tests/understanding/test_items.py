import pytest

from voice.protocol.intents import MANY, Item
from voice.understanding.items import stock_in
from voice.words.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("a sponge a can of beans a TV remote", [("sponge",), ("can of beans",), ("tv remote",)]),
        ("loads of Lego but nothing round", [("lego", MANY), ("round", 0)]),
        ("we don't have a round one or a long one", [("round", 0), ("long", 0)]),
        ("can we use two tins from the cupboard", [("tins", 2)]),
        ("for the round one, Lily's got a lid", [("lid", 1, "round")]),
        ("a mug instead of the tin", [("mug", 1, "tin")]),
        ("pass the salt and the pepper", [("salt", 1, "", False), ("pepper", 1, "", False)]),
        ("a tub and a tin, no wait, a jar", [("tub",), ("jar",)]),
        ("what do you mean", []),
    ],
)
def test_things_are_found_in_any_frame(text, items):
    assert list(stock_in(tokenise(text), ("Lily",)).items) == [Item(*it) for it in items]
