"""How long a list of words takes to open, by its length, and to be refused.

    .venv/bin/python -m scripts.bench.word_lists

Prints processor seconds for `toastmaster probe deck`, each in a fresh process, start-up included.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import openpyxl

from voice.words.dictionary import common_nouns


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
    before = os.times()
    command = [sys.executable, "-m", "voice", "probe", "deck", str(path)]
    code = subprocess.run(command, capture_output=True).returncode
    spent_s = sum(os.times()[2:4]) - sum(before[2:4])
    return f"{spent_s:.2f} s, { {0: 'opened', 2: 'refused'}.get(code, 'FAILED') }"


def main() -> None:
    nouns = list(common_nouns(10_100))
    with TemporaryDirectory() as folder:
        for suffix in (".txt", ".xlsx", ".docx"):
            for count in (10, 1000, 10_000, 10_100):
                save(nouns[:count], path := Path(folder) / f"words{suffix}")
                print(f"{count:>7,} words, {suffix}: {measure(path)}", flush=True)
        save([f"frog{number}" for number in range(90_000)], path := Path(folder) / "long.txt")
        print(f" 90,000 words, .txt: {measure(path)}")


if __name__ == "__main__":
    main()
