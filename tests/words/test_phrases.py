import pytest

from tests.host.fakes import Parrot
from tests.table import Table
from voice.protocol.common import COMMON_INTENTS, FREE
from voice.protocol.intents import Intent
from voice.words.phrases import phrase_table, read_phrases, sentences
from voice.words.templates import expand, parse


def test_a_template_expands_to_every_sentence():
    found = {" ".join(words) for words in expand(parse("(Repeat|say [it]) {text} [again]"))}
    starts = ("repeat {text}", "say {text}", "say it {text}")
    assert found == {start + end for start in starts for end in ("", " again")}


def test_sentences_of_an_intent():
    assert {"pause", "hang on a minute"} <= set(sentences("pause"))


def test_the_common_intents_are_those_that_the_host_handles():
    moves = Table(Parrot()).host._commands.moves()
    handled = {key for move in moves if move.when for key in move.phrases}
    assert set(COMMON_INTENTS) == {*handled, "help"} <= set(phrase_table().intents)


def test_every_phrase_means_an_intent_and_every_intent_has_its_phrases():
    def keys(kind):
        return {*kind.phrases}.union(*map(keys, kind.__subclasses__()))

    assert keys(Intent) - {*FREE, "name"} == set(phrase_table().intents)


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ('[intents]\ngo = ["again"]', "go is already defined"),
        ('[keywords.size]\nbig = ["huge"]', "big is already defined"),
        ('[keywords.name]\nx = ["x"]', "name is already defined"),
        ('[intents]\nx = ["(a|b"]', "do not pair up"),
        ('[intents]\nx = ["[a) b"]', "do not pair up"),
        ('[intents]\nx = ["pick {colour}"]', "cannot have the slot"),
        ('[intent]\nx = ["x"]', "Extra inputs"),
        ('[intents]\nx = "x"', "valid list"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, second, complaint):
    (tmp_path / "a.toml").write_text('[intents]\ngo = ["go"]\n[keywords.size]\nbig = ["big"]')
    (tmp_path / "b.toml").write_text(second)
    with pytest.raises(ValueError, match=complaint):
        read_phrases(tmp_path)
