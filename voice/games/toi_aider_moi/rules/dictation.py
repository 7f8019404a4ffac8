"""The players tell the host their own lexicon, or change a part of it."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.activities import Activity
from voice.games.toi_aider_moi.rules.record import is_sound
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import Action, Confirm, Cue, Hush, Learn, Say
from voice.protocol.common import No, Skip, Sounds, Unclear
from voice.protocol.intents import Intent, Stakes
from voice.protocol.listen import Listen
from voice.protocol.moves import Move
from voice.words.guesses import is_rude


def edits(state: State) -> list[Move]:
    """Players also say these things to each other, and wrongly, so aloud the host asks first."""

    def change(intent: said.Pair | said.Swap) -> tuple[str, str] | None:
        if isinstance(intent, said.Swap):
            one, other = ("".join(state.meanings([it])) or it for it in (intent.one, intent.other))
            fits = one != other and {one, other} <= state.lexicon.keys()
            return (one, state.lexicon[other]) if fits else None
        action, sound = action_in(state, intent), intent.new.replace(" ", "")
        fits = action in state.lexicon and _will_do(sound) and state.lexicon[action] != sound
        return (action, sound) if fits else None

    def ask(intent: said.Pair | said.Swap) -> Confirm:
        action, sound = change(intent) or ("", "")
        question = state.say("ask_change", "aside", sound=sound.upper(), action=state.call(action))
        if isinstance(intent, said.Swap):
            other = state.call(state.meanings([sound])[0])
            question = state.say("ask_swap", "aside", one=state.call(action), other=other)
        return Confirm(question, intent, state.meaning(action))

    def edit(intent: said.Pair | said.Swap) -> list[Action]:
        changed = state.pair(*change(intent) or ("", ""))
        return [*state.lay_out(), *(state.meaning(each, "meaning_now") for each in changed)]

    def refuse(pair: said.Pair) -> list[Action]:
        action = action_in(state, pair)
        if action not in state.lexicon:
            return [state.say("no_sound" if action else "no_meaning", "aside", action=action)]
        return [state.meaning(action)] if _will_do(pair.new.replace(" ", "")) else []

    return [
        Move(said.Pair | said.Swap, edit, True, Stakes.SERIOUS, ask, only=change),
        Move(said.Pair, refuse, only=lambda it: not change(it)),
        Move(
            said.Swap, lambda _: [state.say("swap_which", "aside")], only=lambda it: not change(it)
        ),
    ]


def action_in(state: State, intent: said.AboutAction) -> str:
    """In "change KONG to BING", it is the one that KONG means."""
    return state.action_called(intent.action) or "".join(state.meanings([intent.sound]))


def _will_do(sound: str) -> bool:
    return is_sound(sound) and not is_rude(sound)


class Dictation(Activity):
    """Asks for each action's sound in turn, and says it back."""

    at_a_prompt = True
    help_key = "help_dictation"
    hears = Listen(free="sounds")

    def __init__(self, state: State, actions: Sequence[str]) -> None:
        super().__init__(state)
        self._actions, self._at = actions, 0
        self._told: list[str] = []

    def start(self) -> list[Action]:
        return [*([self.state.say("dictation")] if len(self._actions) > 1 else []), self._ask()]

    def moves(self) -> Sequence[Move]:
        state, action = self.state, self._actions[self._at]

        def own(thing: said.Thing) -> str:
            return sound if _will_do(sound := thing.noun.replace(" ", "")) else ""

        def ask(thing: said.Thing) -> Confirm:
            return Confirm(state.say("ask_own_sound", sound=own(thing).upper()), thing, self._ask())

        return (
            Move(No | said.Back, self._back),
            Move(
                said.Next | said.KeepSounds | Skip,
                lambda _: [Hush(), state.meaning(action), *self._go_on()],
            ),
            Move(said.Finished, lambda _: [Hush(), *self.end()]),
            Move(said.Pair, self._pair),
            Move(
                said.Thing, lambda it: self._take(action, own(it)), True, Stakes.SERIOUS, ask, own
            ),
            Move(Sounds, self._hear, only=lambda it: len(set(it.sounds)) == 1, wants="sound"),
            Move(Sounds | Unclear, lambda _: [Cue("huh"), self._ask()]),
        )

    def _back(self, intent: Intent) -> list[Action]:
        self._at = max(self._at - 1, 0)
        self._told = [it for it in self._told if it != self._actions[self._at]]
        return [Hush(), self._ask()]

    def _hear(self, run: Sounds) -> list[Action]:
        learn = [Learn(run.sounds[0])] if len(run.sounds) == 1 else []
        return [*learn, *self._take(self._actions[self._at], run.sounds[0])]

    def _pair(self, pair: said.Pair) -> list[Action]:
        action, sound = self.state.action_called(pair.action), pair.new.replace(" ", "")
        return self._take(action, sound) if action in self.state.lexicon and _will_do(sound) else []

    def _take(self, action: str, sound: str) -> list[Action]:
        state = self.state
        _, *displaced = state.pair(action, sound)
        state.learn([action])
        # An action whose turn is still to come needs no sound in the meantime.
        waiting = set(self._actions[self._at :]) - set(self._told)
        says = [state.meaning(it, "meaning_now") for it in displaced if it not in waiting]
        self._told.append(action)
        onward = self._go_on() if action == self._actions[self._at] else [self._ask()]
        return [Hush(), *state.lay_out(), state.meaning(action), *says, *onward]

    def _go_on(self) -> list[Action]:
        self._at += 1
        while self._at < len(self._actions) and self._actions[self._at] in self._told:
            self._at += 1
        if self._at < len(self._actions):
            return [self._ask()]
        return [*self.end(), *([self.state.say("dictated")] if len(self._actions) > 1 else [])]

    def _ask(self) -> Say:
        return self.state.say("dictate", action=self.state.call(self._actions[self._at]))
