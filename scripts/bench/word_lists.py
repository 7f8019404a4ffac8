"""How long a list of words takes to open, by its length, and to be refused.

    .venv/bin/python -m scripts.bench.word_lists

Prints processor seconds for `toastmaster probe deck`, each in a fresh process, start-up included.
Then counts the short lists with accents that come out wrong in each of the older encodings.
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import docx
import openpyxl

from voice.storage.lists.word_list import read_word_list
from voice.words.dictionary import common_nouns

ACCENTED = "café piñata jalapeño crêpe éclair soufflé fiancé purée canapé façade château pâté"
RUNS = 3


def save(words: list[str], path: Path) -> None:
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for word in words:
            book.active.append([word])
        book.save(path)
    elif path.suffix == ".docx":
        document = docx.Document()
        last = document.add_paragraph()
        for word in words:
            last.insert_paragraph_before(word)
        document.save(str(path))
    else:
        path.write_text("\n".join(words), "utf-8")


def measure(path: Path) -> str:
    command = [sys.executable, "-m", "voice", "probe", "deck", str(path)]
    spent_s = []
    for _ in range(RUNS):
        before = os.times()
        code = subprocess.run(command, capture_output=True).returncode
        spent_s.append(sum(os.times()[2:4]) - sum(before[2:4]))
    return f"{median(spent_s):.2f} s, { {0: 'opened', 2: 'refused'}.get(code, 'FAILED') }"


def misread(path: Path, encoding: str) -> str:
    rng, wrong, silent = Random(1), 0, 0
    for _ in range(100):
        words = rng.sample(common_nouns(600), rng.randint(2, 15))
        for word in rng.sample(ACCENTED.split(), rng.randint(1, 2)):
            words.insert(rng.randint(0, len(words)), word)
        path.write_bytes("\n".join(["Word", *words]).encode(encoding))
        found = read_word_list(path)
        if not {word for word in words if not word.isascii()} <= set(found.words):
            wrong += 1
            silent += not any("UTF-8" in doubt for doubt in found.doubts)
    return f"{wrong} of 100 lists misread, {silent} in silence"


def main() -> None:
    nouns = list(common_nouns(10_100))
    with TemporaryDirectory() as folder:
        for suffix in (".txt", ".xlsx", ".docx"):
            for count in (10, 1000, 10_000, 10_100):
                save(nouns[:count], path := Path(folder) / f"words{suffix}")
                print(f"{count:>7,} words, {suffix}: {measure(path)}", flush=True)
        save([f"frog{number}" for number in range(90_000)], path := Path(folder) / "long.txt")
        print(f" 90,000 words, .txt: {measure(path)}")
        for encoding in ("cp1252", "mac_roman", "cp850"):
            print(f"{encoding}: {misread(path, encoding)}")


if __name__ == "__main__":
    main()
