"""Reads the nouns of WordNet 3.0, as Debian's wordnet-base installs it."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# WordNet's numbers for its topic files.
ANIMAL, ARTIFACT, BODY, FOOD, GROUP, LOCATION = 5, 6, 8, 13, 14, 15
OBJECT, PERSON, PHENOMENON, PLANT, SUBSTANCE = 17, 18, 19, 20, 27


@dataclass(frozen=True)
class Synset:
    topic: int
    lemmas: tuple[str, ...]
    definition: str
    parents: tuple[int, ...]
    related: tuple[int, ...]  # wholes, parts, materials and subject areas
    usages: tuple[int, ...]  # slang, slur, trade name and the like


class WordNet:
    """Synsets are known by their offsets."""

    def __init__(self, folder: Path) -> None:
        self.synsets = dict(map(_synset, _rows(folder / "data.noun")))
        self.senses: dict[str, list[int]] = {}
        for row in _rows(folder / "index.noun"):
            fields = row.split()
            self.senses[fields[0].replace("_", " ")] = list(map(int, fields[-int(fields[2]) :]))
        # How often each sense was met in the SemCor corpus.
        self.counts: Counter[tuple[str, int]] = Counter()
        self.other_counts: Counter[str] = Counter()
        for row in _rows(folder / "cntlist.rev"):
            key, number, count = row.split()
            word, _, code = key.replace("_", " ").partition("%")
            if code[0] != "1":
                self.other_counts[word] += int(count)
            elif int(number) <= len(self.senses.get(word, ())):
                self.counts[word, self.senses[word][int(number) - 1]] = int(count)

    def named(self, name: str) -> int:
        """The synset with a name such as "bat.n.01"."""
        word, _, number = name.rsplit(".", 2)
        return self.senses[word.replace("_", " ").lower()][int(number) - 1]

    def ancestors(self, synset: int) -> dict[int, int]:
        """The synset and all above it, nearest first, each with its distance."""
        found, level, distance = {}, [synset], 0
        while level:
            found.update({each: distance for each in level if each not in found})
            level = [parent for each in level for parent in self.synsets[each].parents]
            distance += 1
        return found

    def is_name(self, word: str, synset: int) -> bool:
        """Whether the word has this sense only when it is capitalised."""
        return word not in self.synsets[synset].lemmas


def _rows(path: Path) -> list[str]:
    return [row for row in path.read_text("utf-8").splitlines() if not row.startswith(" ")]


def _synset(row: str) -> tuple[int, Synset]:
    head, _, gloss = row.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [fields[i : i + 3] for i in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]

    def targets(*symbols: str) -> tuple[int, ...]:
        return tuple(int(to) for symbol, to, part in pointers if symbol in symbols and part == "n")

    definition = re.sub(r"\([^)]*\)", "", gloss.partition('"')[0])
    return int(fields[0]), Synset(
        topic=int(fields[1]),
        lemmas=tuple(lemma.replace("_", " ") for lemma in fields[4:end:2]),
        definition=" ".join(definition.split()[:24]).strip(";:, "),
        parents=targets("@", "@i"),
        related=targets("#p", "#s", "%p", "%s", ";c"),
        usages=targets(";u"),
    )
