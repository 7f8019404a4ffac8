"""The commands that work in every state of every game."""

from collections.abc import Callable
from dataclasses import replace

from voice.games.amounts import spell_time
from voice.host.confirmation import Confirmation
from voice.host.ports import Mouth
from voice.host.stage import Stage
from voice.protocol import common as said
from voice.protocol.actions import Action, Adjust, Confirm, Pause, Say
from voice.protocol.intents import Intent, Stakes
from voice.protocol.moves import Move
from voice.words.lines import Lines


class HostCommands:
    def __init__(
        self,
        stage: Stage,
        mouth: Mouth,
        lines: Lines,
        confirmation: Confirmation,
        leave: Callable[[], None],
    ) -> None:
        self.last_heard: str | None = None
        self._told_english = False
        self._stage, self._mouth, self._leave = stage, mouth, leave
        self._lines, self._confirmation = lines, confirmation

    def moves(self) -> list[Move]:
        """These act on the stage at once, and so give no actions."""
        paused, playing = self._stage.paused, self._stage.unfinished
        return [
            # A loose way to ask for what already holds is probably talk.
            Move(said.Wait, self._pause, paused or not playing, Stakes.COSTLY, ask=False),
            Move(said.Wait, self._pause, playing and not paused),
            Move(said.Resume, self._pause, not paused, Stakes.COSTLY, ask=False),
            Move(said.Resume | said.Ready, self._pause, paused),
            Move(said.Repeat, self._repeat),
            Move(said.Help | said.Hello | said.Wake, self._repeat, paused),
            Move(said.HowLong, self._tell_time),
            Move(said.WhatHeard, self._tell_heard),
            Move(said.Volume | said.Pace, self._adjust),
            Move(said.SetVolume, self._set_volume),
            Move(said.Cannot, lambda it: self._say(it.line)),
            Move(said.Foreign, self._only_english),
            # In mid-game, a guess or a goodbye to a guest can sound just like leaving.
            Move(said.Goodnight, self._quit, playing, Stakes.SERIOUS, self._ask_quit),
            Move(said.Goodnight | said.Quit, self._quit, ask=self._ask_quit),
        ]

    def excuse(self, intent: Intent) -> None:
        """Answers what was put to the host, and has no move now."""
        self._say("paused" if self._stage.paused else "here" if intent == said.Wake() else "cannot")

    def _only_english(self, intent: Intent) -> list[Action]:
        told, self._told_english = self._told_english, True
        return [] if told else self._say("only_english")

    def _set_volume(self, wish: said.SetVolume) -> list[Action]:
        percent = min(wish.percent * (10 if wish.percent <= 10 else 1), 100)  # "volume to five"
        self._mouth.adjust(Adjust("volume", share=percent / 100))
        return self._say(
            {0: "no_quieter", 100: "loudest"}.get(percent, "volume_at"), percent=percent
        )

    def _pause(self, intent: Intent) -> list[Action]:
        self._confirmation.drop()
        self._stage.take([Pause(isinstance(intent, said.Wait))])
        return self._say("paused" if self._stage.paused else "playing")

    def _repeat(self, intent: Intent) -> list[Action]:
        if question := self._confirmation.question:
            self._confirmation.ask(question)
        elif self._stage.paused:
            self._say("paused")
        elif says := self._stage.recall():
            self._stage.interject(*(replace(say, kind="aside") for say in says))
        else:
            self._say("nothing_said")
        return []

    def _tell_heard(self, intent: Intent) -> list[Action]:
        return self._say("heard" if self.last_heard else "heard_nothing", text=self.last_heard)

    def _adjust(self, intent: said.Volume | said.Pace) -> list[Action]:
        change = Adjust("volume" if isinstance(intent, said.Volume) else "pace", intent.notches)
        key = next(key for key, it in intent.phrases.items() if it == intent.notches)
        return self._say(key if self._mouth.adjust(change) else f"no_{key}")

    def _quit(self, intent: Intent) -> list[Action]:
        self._leave()
        return []

    def _ask_quit(self, intent: Intent) -> Confirm:
        return Confirm(Say(self._lines("confirming"), "aside"), intent, pauses=True)

    def _tell_time(self, intent: Intent) -> list[Action]:
        left_s = self._stage.timer.seconds_left
        if left_s is None:
            return self._say("no_clock")
        return self._say("time_left", time=spell_time(max(1, round(left_s))))

    def _say(self, key: str, **slots: object) -> list[Action]:
        self._stage.interject(Say(self._lines(key, **slots), "aside"))
        return []
