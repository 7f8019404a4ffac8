import pytest

from voice.games.french_toast.box import deck
from voice.words.sameness import is_secret


def pairs(text):
    return [tuple(pair.strip().split("/")) for pair in text.split(",")]


@pytest.mark.parametrize(
    ("guess", "secret"),
    pairs("""
        Frogs!/frog, mice/mouse, geese/goose, knives/knife, cacti/cactus, people/person,
        buses/bus, glasses/glass, berries/berry, tomatoes/tomato, firemen/fireman, frog/frogs,
        a frog/frog, the apples/apple, some cheese/cheese, a pair of scissors/scissors,
        colour/color, colors/colour, doughnuts/donut, donut/doughnut, aeroplane/airplane,
        tyres/tire, dog house/doghouse, icecream/ice cream, yo yo/yo-yo, pinata/piñata,
        seven up/7up, T.V./tv, night/knight, flour/flower, pause/paw, bare/bear, pairs/pear,
        tease/tea, Dog's/dog, snorfs/snorf, a corn/acorn, plier/pliers, a scissor/scissors,
        goggle/goggles, sunglass/sunglasses, tong/tongs, gray/grey, grey/gray, cosy/cozy, cozy/cosy,
        barbeque/barbecue, barbecue/barbeque, liquorice/licorice, kebab/kebob
    """),
)
def test_the_secret_wins_in_any_form(guess, secret):
    assert is_secret(guess, secret)


@pytest.mark.parametrize(
    ("guess", "secret"),
    pairs("""
        cap/cup, hat/cat, doghouse/dog, hot dog/dog, dog/doghouse, dog bowl/dog, glas/glass,
        bu/bus, buzz/bus, for/fur, princess/prince, cares/car, peace/pea, ice/eye, glass/glasses,
        elefant/elephant, desert island/dessert, corn/acorn, omen/Oman, /frog, the/frog, ?/!,
        frog or toad/frog, not a frog/frog, new/news, len/lens, ply/pliers, doggy/dog,
        catfish/cat, teapot/tea
    """),
)
def test_a_near_miss_does_not_win(guess, secret):
    assert not is_secret(guess, secret)


def test_no_card_wins_for_another():
    cards = [card.word for name in ("basic", "advanced") for card in deck(name)]
    near = [(one, other) for one in cards for other in cards if one[0] == other[0]]
    assert [(one, other) for one, other in near if is_secret(one, other) != (one == other)] == []


@pytest.mark.parametrize(
    ("guess", "secret"), [("1st aid kit", "first aid kit"), ("100", "hundred")]
)
def test_numerals_win(guess, secret):
    assert is_secret(guess, secret)
