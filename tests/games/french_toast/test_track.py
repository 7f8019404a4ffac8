from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.french_toast.fakes import RATINGS, FakeAlien, deal, says
from voice.games.french_toast.box import hints
from voice.games.french_toast.rules.track import place


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.integers(1, 6) | st.floats(1, 6), min_size=6, max_size=6))
def test_the_track_has_one_hint_a_space_in_true_order(values):
    ratings, track = dict(zip("abcdef", values, strict=True)), {}
    for hint in ratings:
        track = place(track, hint, ratings)
        along = [ratings[name] for name in sorted(track, key=track.get)]
        assert along == sorted(along)
        assert len(set(track.values()) & set(range(1, 7))) == len(track)
    assert list(track) == list(ratings)


def test_a_hint_takes_its_own_space_and_moves_none_without_need():
    assert place({}, "a", {"a": 2}) == {"a": 2}
    assert place({"a": 2}, "b", {"a": 2, "b": 5}) == {"a": 2, "b": 5}
    assert place({"a": 6}, "b", {"a": 6, "b": 6}) == {"a": 6, "b": 5}


def test_six_hints_are_drawn_each_round_and_discards_stay_out():
    alien = FakeAlien(dict.fromkeys(hints(), 3))
    deal(alien=alien).wait(180)
    assert [len(hand) for hand in alien.hands] == [6] * 6
    assert {hint for hand in alien.hands for hint in hand} == set(hints())


def test_a_short_deck_still_gives_six_different_hints():
    alien = FakeAlien()
    table = deal(alien=alien)
    table.wait(150)
    assert [len(hand) for hand in alien.hands] == [6] * 6
    assert len(set(table.game.snapshot()["track"]) & set(RATINGS)) == 6


def test_a_hint_is_told_in_character_and_listed_plainly():
    others = dict.fromkeys(("big", "hot", "wet", "fun"), 4)
    ratings = {"smelly": 1.4, "fragile": 1.0, **others}
    table = deal(alien=FakeAlien(ratings, favourites=("smelly", "fragile")))
    assert "It's not smelly at all." in table.said
    assert table.wait(30)[3:5] == ["It's not fragile at all.", "Less fragile than smelly."]
    assert says(table.say("what are the hints?"), "Fragile? Not at all. Smelly? Not at all.")
