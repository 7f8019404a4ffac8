"""What players may ask at any time. The answers are asides, so they cost no time."""

from functools import partial

from voice.games.toi_aider_moi.rules import intents as said
from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.dictation import action_in
from voice.games.toi_aider_moi.rules.lesson import definition, recap
from voice.games.toi_aider_moi.rules.lexicon import GREEN, LEFT, colours_in
from voice.games.toi_aider_moi.rules.state import State
from voice.protocol.actions import (
    Action,
    Peek,
    Say,
    SayKind,
)
from voice.protocol.intents import Intent
from voice.protocol.moves import Move
from voice.words.lines import listing


def moves(state: State, *, offered: bool) -> list[Move]:
    """With `offered`, "help" names those that matter before a card."""
    say, host = state.say, state.setup.host
    scored = offered and state.in_teams
    held = offered and host != "architect" and not state.from_a_model
    about_the_card = said.ShowCard | said.DescribeCard | said.WhichCard | said.NoCards
    return [
        Move(said.WhatIs, partial(_what_is, state)),
        Move(said.SoundFor | said.Define, partial(_sound_for, state)),
        Move(said.AskRules, lambda _: all_the_rules(state), offer="offer_rules" * offered),
        Move(said.AskSounds, lambda _: recap(state, state.actions), offer="offer_sounds" * offered),
        Move(said.AskBlocks, lambda _: about_blocks(state)),
        Move(said.AskSize, lambda _: [say("sizes", "aside")]),
        Move(said.Wobbly, lambda _: [say("wobbly", "aside")]),
        Move(said.AskBest, partial(_bests, state)),
        Move(said.AskScore, lambda _: [score(state, "aside")], offer="offer_score" * scored),
        Move(said.MakeArchitect, partial(_make_architect, state), host != "architect"),
        Move(said.HideCard, lambda _: [Peek(None), say("hidden", "aside")]),
        # Reading the card out would give it away to the builders.
        Move(said.NoCards, lambda _: [say(f"no_cards_{host}", "aside")], host != "builder"),
        Move(about_the_card, partial(_about_the_card, state), offer=f"offer_card_{host}" * held),
    ]


def about_blocks(state: State) -> list[Action]:
    colours = listing([state.call(it) for it in colours_in(state.lexicon.keys())])
    key = "blocks_coloured" if GREEN in state.lexicon else "blocks"
    needed = state.say(
        key, "aside", colours=colours, who=state.lines("each_team" if state.in_teams else "you")
    )
    return [needed, state.say("kitchen", "aside"), state.say("kitchen_more", "aside")]


def _what_is(state: State, asked: said.WhatIs) -> list[Action]:
    meanings = state.meanings([asked.sound])
    return [state.meaning(meanings[0]) if meanings else state.say("no_meaning", "aside")]


def _sound_for(state: State, asked: said.SoundFor) -> list[Action]:
    action = action_in(state, asked)
    if action not in state.actions:
        return [state.say("no_sound", "aside", action=action)]
    defined = definition(state, action) if isinstance(asked, said.Define) else []
    return [*defined, state.meaning(action, "sound_for")]


def _bests(state: State, asked: said.AskBest) -> list[Action]:
    told = state.record.bests(state.lines) or [state.lines("no_best")]
    return [Say(it, "aside") for it in told]


def _make_architect(state: State, asked: said.MakeArchitect) -> list[Action]:
    name = state.make_architect(asked.names)
    if not name:
        return [state.say("architect_who", "aside")] if asked.names else []
    return [Peek(None), state.say("architect_is", "aside", name=name)]


def _about_the_card(state: State, intent: Intent) -> list[Action]:
    if state.setup.host == "architect":
        return [state.say("my_secret", "aside")]
    if not state.cards and isinstance(intent, said.WhichCard) and (name := state.next_architect):
        return [state.say("architect_is", "aside", name=name)]
    if not state.cards:
        return [state.say("no_card_yet", "aside")]
    if isinstance(intent, said.WhichCard):
        return [*hand_out(state, "aside")]
    if state.from_a_model:
        return [state.say("no_card_to_see", "aside")]
    team = state.team_in(intent)
    if team is None:
        return [state.say("peek_which", "aside", team=state.teams[0].name)]
    if isinstance(intent, said.ShowCard):
        peek = Peek(state.cards[team].number, state.record.model_dump(mode="json"))
        return [peek, state.say(f"peek_{state.setup.host}", "aside")]
    warning = [state.say("cover_ears", "aside")] if state.setup.host == "referee" else []
    return [*warning, *describe(state, state.cards[team], "aside")]


def describe(state: State, card: Card, kind: SayKind, voice: int = 0) -> list[Say]:
    return [Say(text, kind, voice=voice) for text in state.words.whole(card.construction)]


def hand_out(state: State, kind: SayKind = "line") -> list[Say]:
    """Tells each human architect which card is theirs."""
    says = []
    for index, (team, card) in enumerate(zip(state.teams, state.cards, strict=True)):
        name = state.architect(index)
        key = "take" + "_team" * state.in_teams + "_named" * bool(name)
        if not (card.name or state.from_a_model):
            key = key.replace("take", "take_unprinted")
        says.append(state.say(key, kind, team=team.name, name=name, number=card.number))
    return says


def score(state: State, kind: SayKind = "line") -> Say:
    one, other = state.score
    if not state.in_teams:
        return state.say("tally", kind, won=one, played=one + other)
    names = [team.name for team in state.teams]
    return state.say("score", kind, first=names[0], one=one, second=names[1], other=other)


def all_the_rules(state: State) -> list[Action]:
    return [state.say("rules", "lesson"), *role(state)]


def rules(state: State) -> list[Say]:
    setup = state.setup
    goal = "teams" if state.in_teams else "clock" if state.timed else "practice"
    return [
        state.say(f"rules_{setup.host}{'_teams' * state.in_teams}", "lesson"),
        state.say(f"goal_{goal}" + "_one" * (state.goal == 1), "lesson", cards=state.goal),
    ]


def role(state: State) -> list[Action]:
    """The rules, and how the host strings sounds together. People settle that among themselves."""
    keys = ["order", *(["order_flat"] if LEFT in state.actions else [])]
    order = [] if state.setup.host == "referee" else keys
    return [*rules(state), *(state.say(key, "lesson") for key in order)]
