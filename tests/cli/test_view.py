import io
import os
import subprocess
import sys
import time

import pyte
import pytest
from rich.console import Console
from rich.live import Live

from voice.cli.board import Board
from voice.cli.view import open_view
from voice.games.toi_aider_moi.rules.lexicon import actions_of
from voice.protocol.actions import Cue, Say, Show
from voice.words.sounds import sound_cards

AWKWARD = "[bold]Zoë[/] :smile: \x1b[2J\x07"


class Terminal(io.TextIOWrapper):
    def __init__(self, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding=encoding)

    def isatty(self):
        return True

    @property
    def text(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


def perform(view):
    view.show(Show("Hint track", (("6 very", "heavy"),)))
    view.show(Show("Hint track", (("6 very", "heavy"),)))
    view.heard("frog")
    view.said(Say(AWKWARD))
    view.cued(Cue("buzzer"))
    view.note("Mind the [red]step")
    view.status(61.2, False, 0.5)


@pytest.mark.parametrize(("typed", "caption"), [(True, ""), (False, "> frog\n")])
def test_a_pipe_gets_plain_lines(capsys, typed, caption):
    with open_view(typed) as view:
        perform(view)
        view.said(Say("long " * 100))
    out, err = capsys.readouterr()
    assert out == f"{caption}[bold]Zoë[/] :smile: [2J\n[buzzer]\n{'long ' * 100}\n"
    assert err == "Mind the [red]step\n"


def test_a_dumb_terminal_gets_a_panel_when_it_changes(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setattr(sys, "stdout", terminal := Terminal("ascii"))
    with open_view(typed=True) as view:
        perform(view)
    assert terminal.text.count("6 very: heavy") == 1
    assert "Zo?" in terminal.text


@pytest.mark.parametrize("typed", [True, False])
def test_the_lexicon_and_the_clock_stay_and_a_hidden_card_leaves_no_trace(monkeypatch, typed):
    for name, value in {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setattr("voice.cli.board.REDRAW_S", 0.01)
    rows = tuple(zip([it.name.upper() for it in sound_cards()], actions_of("expert"), strict=False))

    def emulated():
        """The screen, and all that can be scrolled back to."""
        screen = pyte.HistoryScreen(80, 24, history=1000)
        pyte.Stream(screen).feed(terminal.text.replace("\n", "\r\n"))
        past = ["".join(line[x].data for x in range(80)) for line in screen.history.top]
        return "\n".join(screen.display), "\n".join(past)

    def talk(view, last):
        for line in (*range(40), last):
            view.said(Say(str(line)))
        deadline = time.monotonic() + 30
        while last not in terminal.text and time.monotonic() < deadline:
            time.sleep(0.02)
        return emulated()

    with open_view(typed) as view:
        view.show(Show("Lexicon", rows))
        view.status(61.2, False, None)
        view.peek(21)
        screen, _ = talk(view, "Peeking")
        assert all(it in screen for it in ("Card 21", "1:02", "Peeking", *dict(rows))), screen
        view.peek(None)
        screen, past = talk(view, "Hidden")
        assert all(it in screen for it in ("1:02", "Hidden", *dict(rows)))
        assert not any(it in screen + past for it in ("Card 21", "lying flat", "\u2584"))
        view.peek(21)
        talk(view, "Leaving")
    assert "Card 21" not in "".join(emulated())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_the_board_shows_the_game_and_keeps_text_as_text(monkeypatch, encoding):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", terminal := Terminal(encoding))
    with open_view(typed=False) as view:
        perform(view)
    for expected in ("1:02", "Microphone", "heavy", "> frog", "[bold]Zo", ":smile:", "[red]step"):
        assert expected in terminal.text
    assert "\x1b[2J" not in terminal.text
    assert "\x07" not in terminal.text


def test_the_board_is_redrawn_only_when_it_would_differ():
    console = Console(file=(terminal := Terminal()), force_terminal=True)
    board = Board(console)
    with Live(console=console, auto_refresh=False) as live:
        for left_s in (29.9, 29.5, 29.1, 28.9):
            board.status(left_s, False, 0.0)
            board.draw(live)
        assert terminal.text.count("Toastmaster") == 2


def test_a_card_is_drawn_only_while_peeking():
    console = Console(file=io.StringIO(), width=80, height=50)
    board, live = Board(console), Live(console=console, auto_refresh=False)
    for card in (None, 3, None):
        board.peek(card)
        board.draw(live)
        with console.capture() as screen:
            console.print(live.get_renderable())
        assert ("Card 3" in screen.get()) == (card == 3)


def test_a_closed_pipe_gives_no_traceback():
    script = "from voice.cli.view import *\nfrom voice.protocol.actions import Say\n"
    script += "with open_view(True) as view: view.said(Say('Hello'))"
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-c", script], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_pipe_is_told_when_the_voice_changes(capsys):
    with open_view(typed=True) as view:
        for voice in (0, 1, 1, 0):
            view.said(Say("frog", voice=voice))
    assert capsys.readouterr() == ("frog\n" * 4, "(second voice)\n(first voice)\n")
