"""Short answers for players who argue or wonder. In play, none depends on the secret."""

from collections.abc import Sequence

from voice.games.french_toast.rules import intents as said
from voice.games.french_toast.rules.progress import FRENCH_TOAST
from voice.games.french_toast.rules.roles import Alien
from voice.games.french_toast.rules.script import Script
from voice.games.french_toast.rules.state import State
from voice.protocol.actions import Action, Say
from voice.protocol.moves import Move, if_addressed

# A secret, a guess that is closer to it than French toast, and one that is not.
_EXAMPLES = (("bus", "bicycle", "banana"), ("whale", "goldfish", "pencil"))


def basics(script: Script) -> list[str]:
    """The part of the lesson that holds in every mode. Its last line is an example."""
    secret, closer, farther = next(it for it in _EXAMPLES if not any(map(script.mentions, it)))
    return [
        script("lesson_alien"),
        script("lesson_reply", start=FRENCH_TOAST),
        script("lesson_example", secret=secret, closer=closer, farther=farther),
    ]


class Banter:
    def __init__(self, state: State, mind: Alien) -> None:
        self._state, self._mind = state, mind

    def moves(self) -> Sequence[Move]:
        state, over = self._state, self._state.during("over")
        begun = bool(state.progress.round)

        def retort(key: str) -> list[Action]:
            # The clock runs on, or arguing would buy thinking time.
            return [state.say(f"{key}_after" if over else key)]

        def defend(asked: said.DoubtHint) -> list[Action]:
            return self._defend(asked) if over else retort("hint_stands")

        return (
            # A grumble that leads up to a reason gets the answer to the reason.
            Move(said.Doubt, lambda _: retort("sure"), begun, only=lambda it: not it.when.leads),
            Move(said.Protest, lambda _: retort("fair"), begun, only=lambda it: not it.when.leads),
            Move(said.WouldHave, lambda _: retort("sure"), begun and not over),
            Move(said.DoubtHint, defend, only=lambda it: it.hint in state.progress.track),
            if_addressed(said.DoubtHint, defend),
            Move(said.AskExample, lambda _: self._explain(basics(state.script)[-1]), not over),
            Move(
                said.AskName,
                lambda _: self._explain(state.script("why_called", start=FRENCH_TOAST)),
            ),
        )

    def _explain(self, text: str) -> list[Action]:
        """Whoever asks before the game is not ready for it to start by itself."""
        state = self._state
        unbegun = state.during("waiting") and not state.progress.round
        wait = [state.say("no_hurry"), *state.enter("waiting")] if unbegun else []
        return [Say(text, "aside", voice=state.voice), *wait]

    def _defend(self, asked: said.DoubtHint) -> list[Action]:
        state, hint = self._state, asked.hint
        if hint not in state.progress.track:
            return [state.say("hint_never_given")]
        rating = self._mind.ratings().get(hint, state.progress.track[hint])
        degree = state.script(f"so_{int(rating + 0.5)}")
        means, secret = state.box.hints[hint].lower(), state.progress.secret
        return [state.say("hint_defended", hint=hint, means=means, secret=secret, degree=degree)]
