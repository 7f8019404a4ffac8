"""The real program on the virtual sound card, with a family of synthetic players."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

import pytest

from scripts.bench.virtual_card import VirtualCard
from voice.speaking.players import synthetic_player

# Any use of the network ends the program at once.
OFFLINE = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
def guard(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(99)
sys.addaudithook(guard)
from voice.cli.main import main
main()
"""


class Family:
    def __init__(self, card, program, log, repeats):
        self.repeated, self._repeats = [], repeats
        self.card, self.program, self._log = card, program, log
        self._lines_passed = 0

    @property
    def log(self):
        lines = self._log.read_text().split("\n")[:-1] if self._log.exists() else []
        return [json.loads(line) for line in lines]

    def all(self, event, field):
        return [entry[field] for entry in self.log if entry["event"] == event]

    def wait_for(self, condition, patience_s=90):
        deadline = time.monotonic() + patience_s
        while not condition():
            if time.monotonic() > deadline or self.program.poll() is not None:
                return condition()
            time.sleep(0.1)
        return True

    def has_heard(self, words):
        """Whether the host has said these words since those that were last waited for."""
        return any(words in line for line in self.all("said", "text")[self._lines_passed :])

    def hears(self, words):
        if not self.wait_for(lambda: self.has_heard(words)):
            self._give_up(f"The host never said {words!r}")
        fresh = self.all("said", "text")[self._lines_passed :]
        self._lines_passed += 1 + [words in line for line in fresh].index(True)

    def says(self, words, intent, over_the_host=False):
        """Says it until the host takes it as `intent`."""
        before = len(self.all("heard", "intent"))
        self.insists(words, lambda: intent in self.all("heard", "intent")[before:], over_the_host)

    def insists(self, words, until, over_the_host=False):
        """Says it until it has its effect, each time by another player, as a family would."""
        for player in count():
            samples = synthetic_player(player).say(words) * 0.5
            if not over_the_host:
                self.card.wait_for_quiet(0.7)
            if until():
                return
            self.repeated += [words] * bool(player)
            if len(self.repeated) > self._repeats:
                self._give_up(f"The players had to repeat too much: {self.repeated}")
            self.card.speak(samples)
            if self.wait_for(until, 9):
                return

    def _give_up(self, why):
        latest = (" ".join(map(str, entry.values()))[:100] for entry in self.log[-30:])
        pytest.fail("\n".join([f"{why}; exit code {self.program.poll()}", *latest]), pytrace=False)


@contextmanager
def playing(folder, *arguments, repeats=1):
    """The test fails at once if the family must say more than `repeats` lines again, in all."""
    log = folder / "log.jsonl"
    with VirtualCard(echo=0.5) as card:
        command = [sys.executable, "-c", OFFLINE, *arguments, "--log", str(log)]
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        environment = card.env | {"TOASTMASTER_HOME": str(folder / "home")}
        with subprocess.Popen(command, env=environment, **options) as program:
            try:
                yield Family(card, program, log, repeats)
            finally:
                program.kill()
