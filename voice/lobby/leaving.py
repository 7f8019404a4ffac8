"""A game is left at once if nothing would be lost or the request is plain. Else the host asks."""

from collections.abc import Sequence

from voice.games.registry import GAMES
from voice.lobby import intents as said
from voice.lobby import questions
from voice.lobby.orders import fulfils
from voice.lobby.running import Running
from voice.protocol.actions import Action, Confirm, Say
from voice.protocol.intents import Stakes
from voice.protocol.moves import Act, Kind, Move, Test, if_addressed
from voice.words.lines import Lines


def ways_out(
    running: Running, lines: Lines, leave: Act, *, goes_on: bool, prompt: bool
) -> Sequence[Move]:
    """Unless the evening `goes_on` after this game, the only way out is to end it."""
    setup, at_stake = running.setup, running.at_stake

    def ask(wish: said.Wish) -> Confirm:
        if at_stake or isinstance(wish, said.Again | said.Switch | said.EndGame):
            return questions.before_leaving(wish, lines)
        question = questions.wish(wish.order, lines)
        return Confirm(Say(question, "aside"), wish, Say(lines("stay"), "aside"))

    def met(wish: said.Wish) -> bool:
        return fulfils(setup, wish.order)

    def news(wish: said.Wish) -> bool:
        """A referee's players share out the parts among themselves."""
        return not (met(wish) or (wish.role and not wish.game and setup.host == "referee"))

    def confirm(wish: said.Wish) -> list[Action]:
        """Players who are not sure that they were heard say it again."""
        return [Say(lines("playing_that"), "aside")] if met(wish) else leave(wish)

    def row(kind: Kind, when: bool, stakes: Stakes, only: Test | None = None) -> Move:
        return Move(kind, leave, when, stakes if at_stake else Stakes.UNDOABLE, ask, only)

    recasts = said.SwitchTo | said.Recast
    orders = recasts | said.Play | said.Pick if prompt else recasts
    # Where the game awaits an answer of its own, "tricky!" is no wish for a level.
    chatty = running.game.listen().free in ("text", "sounds") and GAMES[setup.game].sets_up_aloud
    return (
        row(said.EndGame, True, Stakes.COSTLY),
        row(said.Switch, goes_on, Stakes.COSTLY),
        row(said.Restart, goes_on, Stakes.COSTLY),
        row(said.Replay, goes_on, Stakes.GRAVE),  # it may only ask for a repeat
        row(said.SwitchTo, goes_on, Stakes.COSTLY, news),
        # Players also say these to each other.
        row(said.Recast, goes_on, Stakes.SERIOUS, news),
        row(said.Play, prompt, Stakes.SERIOUS, news),
        row(said.Pick, prompt and not chatty, Stakes.SERIOUS, news),
        if_addressed(orders, confirm, goes_on, only=lambda it: it.order.given),
        Move(orders, confirm, goes_on, Stakes.UNDOABLE, False, lambda it: met(it) and it.level),
    )
