"""Plays the toy boxes of toy_boxes.tsv from a fresh home to a finished first card.

Each line reaches the host as a recogniser would give it, with no audio. A family has two answers
for each shape, and gives the next whenever the host asks about that shape or does not reply.
"""

import argparse
import re
from pathlib import Path
from random import Random

from voice.games.toi_aider_moi.minds import new_game
from voice.games.toi_aider_moi.rules.lexicon import SHAPES
from voice.games.toi_aider_moi.rules.record import Record, read_record
from voice.hearing.transcript import Transcript
from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.lobby.lobby import Lobby
from voice.protocol.events import Alternative
from voice.protocol.setup import Setup
from voice.storage.memory import Memory
from voice.understanding.understand import match

GAME, WORDS = "toi-aider-moi", ("square", "round", "long")
# Model-labelled: the first two sets that each family names.
SETS = {
    "duplo only": "red, yellow",
    "kitchen things": "big, small",
    "odd colours": "sage, mustard",
    "classic wooden blocks": "red, blue",
    "magnetic tiles and bits": "purple, orange",
    "recycling box": "silver, cardboard",
    "two siblings' lego": "white, dark gray",
    "baby's hand-me-downs": "stripy, spotty",
}
_ABOUT = re.compile(r"(?:Which is|that's|[Ff]or the|Any) (square|round|long)\b")


class Evening:
    def __init__(self, level: str, memory: Memory, verbose: bool) -> None:
        self.log: list[dict[str, object]] = []
        self._verbose, rng = verbose, Random(0)
        first = Setup(GAME, "clock", "architect", level=level)
        self.lobby = Lobby(lambda it, saved: new_game(it, rng, saved), memory, rng, first=first)
        self._host = Host(self.lobby, Mouth(), View(), self.log.append, Style(gaps=False))
        self._host.start()

    @property
    def record(self) -> Record:
        return read_record(self.lobby.memory.records.get(GAME))

    def say(self, text: str, shown: bool = True) -> str:
        host, before = self._host, len(self.log)
        heard = match(Transcript((Alternative(text, 0.9),)), host.listen)
        host.hear(heard, host.stage.now_s, host.stage.now_s)
        host.advance(0)
        reply = " ".join(str(it["text"]) for it in self.log[before:] if it["event"] == "said")
        if self._verbose and shown:
            print(f"    > {text}\n      {reply}")
        return reply

    def finish_a_card(self) -> bool:
        reply = ""
        for _ in range(80):
            ready, asked = reply.endswith("OOGA BOOGA!"), reply.endswith("what you built?")
            reply = self.say("ooga booga" if ready else "yes" if asked else "next", shown=False)
            if any(it["event"] == "card" for it in self.log):
                return True
        return False


def first_card(evening: Evening, said: str, answers: dict[str, list[str]]) -> str:
    evening.say("yes", shown=False)
    reply, shape = evening.say(said), None
    last = reply
    while "I grunt, you build" not in reply:
        shape = [shape, *_ABOUT.findall(reply)][-1]
        if shape is None or not answers[shape]:
            return "told what to fetch" if re.search("fetch|will do", last) and reply else "stuck"
        reply = evening.say(answers[shape].pop(0))
        last = reply or last
    return "finished" if evening.finish_a_card() else "stuck"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--verbose", action="store_true", help="print what is said")
    verbose = parser.parse_args().verbose
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    results, named = [], []
    for name, said, *parts, sets, colours in rows:
        answers = {word: it.split(" | ") for word, it in zip(WORDS, parts, strict=True)}
        evening = Evening("easy", Memory(), verbose)
        results.append(first_card(evening, said, answers))
        things = ", ".join(map(evening.record.toys.call, SHAPES))
        print(f"{name}: {results[-1]}" + f", with {things}" * (results[-1] == "finished"))
        if int(sets) > 1:
            record = Record(kit="blocks", lexicon=evening.record.lexicon)
            record.known = list(record.lexicon)
            later = Evening("advanced", Memory(records={GAME: record.model_dump()}), verbose)
            later.say(colours)
            named.append(", ".join([*later.record.sets.values()][:2]) == SETS[name])
            print(f"  sets: {', '.join(later.record.sets.values()) or 'not taken'}")
    for result in ("finished", "told what to fetch", "stuck"):
        print(f"{result.capitalize()}: {results.count(result)} of {len(results)}")
    print(f"Sets named rightly at the first try: {sum(named)} of {len(named)}")


if __name__ == "__main__":
    main()
