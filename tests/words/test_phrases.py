import pytest

from voice.host.commands import COMMANDS
from voice.protocol.common import COMMON_INTENTS
from voice.words.phrases import phrase_table, read_phrases, sentences
from voice.words.templates import expand, parse


def test_a_template_expands_to_every_sentence():
    found = {" ".join(words) for words in expand(parse("(Repeat|say [it]) {text} [again]"))}
    starts = ("repeat {text}", "say {text}", "say it {text}")
    assert found == {start + end for start in starts for end in ("", " again")}


def test_sentences_of_an_intent():
    assert {"pause", "hang on a minute"} <= set(sentences("pause"))


def test_the_common_intents_are_those_that_the_host_handles():
    assert set(COMMON_INTENTS) == {*COMMANDS, "help"} <= set(phrase_table().intents)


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
