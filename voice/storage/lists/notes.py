"""What the reader has to tell, and the limits at which it refuses a list."""

from dataclasses import dataclass, field

MOST_BYTES = 1_000_000  # of a file, and of its text once unpacked
MOST_LINES, MOST_WORDS = 25_000, 10_000
TOO_LONG = f"is too long. The limit is {MOST_WORDS:,} words, on {MOST_LINES:,} lines."
HEADING = "a heading"
EXPLANATION = "an explanation"  # which would give its word away


class Refused(Exception):
    """Why a list cannot be read. The message follows the file's name."""


@dataclass(frozen=True)
class Skipped:
    text: str
    reason: str


@dataclass
class Notes:
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # none quotes a word: it may be the secret
    why_empty: str = "has no words in it. Put one on each line."

    def skip(self, text: str, reason: str) -> None:
        self.skipped.append(Skipped(text, reason))

    def skip_all(self, texts: list[str], reason: str) -> None:
        self.skipped += [Skipped(text, reason) for text in texts]
