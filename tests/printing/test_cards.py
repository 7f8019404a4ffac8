import base64
import re
import zlib
from collections import Counter

import pytest
from rich.console import Console

from voice.errors import UserError
from voice.games.toi_aider_moi.box import designed_cards
from voice.games.toi_aider_moi.drawing.picture import picture
from voice.games.toi_aider_moi.drawing.polygons import draw, paints_of, rasterise
from voice.games.toi_aider_moi.minds.toys import paint
from voice.games.toi_aider_moi.rules.blocks import Piece, blocks_in
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.games.toi_aider_moi.rules.record import read_record
from voice.printing.cards import write_cards
from voice.words.sounds import sound_cards


def printed(path):
    streams = re.findall(rb"\nstream\n(.*?~>)", path.read_bytes(), re.DOTALL)
    pages = b"".join(zlib.decompress(base64.a85decode(each, adobe=True)) for each in streams)
    return [text.decode() for text in re.findall(rb"\((.*?)\) Tj", pages)]


def test_the_sheets_hold_every_card(tmp_path):
    constructions, sounds, actions, say = map(printed, write_cards(tmp_path / "new folder"))
    assert {f"{card.number}   {card.name}" for card in designed_cards()} <= set(constructions)
    assert sounds == [sound.name.upper() for sound in sound_cards()]
    assert actions == [action.capitalize() for action in actions_of("expert")]
    assert {"What to say to Toastmaster", "Scratch that", "OOGA BOOGA BATI"} <= set(say)


def test_a_file_in_place_of_the_folder_is_refused_and_left_alone(tmp_path):
    (tmp_path / "cards").write_text("mine")
    with pytest.raises(UserError, match="is a file"):
        write_cards(tmp_path / "cards")
    assert (tmp_path / "cards").read_text() == "mine"


def seen(built):
    return Counter(face.block for row in rasterise(draw(built), 100, 100) for face in row if face)


def test_every_block_of_every_card_can_be_seen():
    for card in designed_cards():
        pixels = seen(card.construction)
        assert min(pixels[block] for block in card.construction) >= 60, card.name


def test_the_nearer_block_hides_the_farther():
    green, blue = (blocks_in([colour])[2] for colour in ("green", "blue"))
    pixels = seen({green: Piece(standing=True), blue: Piece(standing=True, row=1)})
    assert pixels[green] > pixels[blue] > 0


@pytest.mark.parametrize("number", [2, 27, 901, 3001])
@pytest.mark.parametrize("colours", ["truecolor", None])
def test_a_peek_fits_the_terminal_and_needs_no_colour(number, colours):
    console = Console(width=80, height=40, color_system=colours, no_color=False)
    lines = ["".join(s.text for s in line) for line in console.render_lines(picture(number))]
    assert max(map(len, lines)) <= 80
    assert f"Card {number}" in lines[0]
    assert any("▄" in line for line in lines) == bool(colours)
    assert any("block" in line for line in lines)


def test_sheets_and_peeks_are_in_the_familys_own_words_and_colours(tmp_path):
    record = {"sets": {"green": "yellow", "blue": "Duplo"}, "things": {"round block": "mug"}}
    constructions, _, actions, _ = map(printed, write_cards(tmp_path, {"toi-aider-moi": record}))
    words = " ".join(constructions)
    assert "Yellow mug" in words and "Duplo square block" in words and "Green" not in words
    assert {"Yellow", "Duplo", "Red", "Mug"} <= set(actions)
    paints = paints_of(read_record(record).toys)
    assert paints["green"] == paint("yellow") and len(set(paints.values())) == 3
    console = Console(width=200, color_system=None)
    lines = console.render_lines(picture(11, record))
    assert "Duplo mug" in "".join(part.text for line in lines for part in line)
