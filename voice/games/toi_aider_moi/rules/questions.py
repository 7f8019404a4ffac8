"""What players may ask at any time. The answers are asides, so they cost no time."""

from voice.games.toi_aider_moi.rules.deck import Card
from voice.games.toi_aider_moi.rules.lesson import definition, recap
from voice.games.toi_aider_moi.rules.lexicon import GREEN, LEFT, colours_in
from voice.games.toi_aider_moi.rules.party import CARDS_TO_WIN, Party
from voice.protocol.actions import Action, Peek, Say, SayKind
from voice.protocol.events import Heard
from voice.words.lines import listing

INTENTS = (
    *("cave_what_is", "cave_sound_for", "cave_define", "cave_sounds", "cave_rules"),
    *("cave_blocks", "cave_score", "cave_peek", "cave_hide", "cave_describe", "cave_which_card"),
    *("cave_no_cards", "cave_best", "cave_wobbly"),
)


def answer(party: Party, heard: Heard) -> list[Action]:
    sound, action = heard.slots.get("sound", "").lower(), heard.slots.get("cave_action", "")
    match heard.intent:
        case "cave_what_is" if meanings := party.meanings([sound]):
            party.looked_up += meanings
            return [party.meaning(meanings[0])]
        case "cave_what_is":
            return [party.say("no_meaning", "aside")]
        case "cave_sound_for" | "cave_define" if action in party.actions:
            party.looked_up.append(action)
            said = party.meaning(action, "sound_for")
            return [*(definition(party, action) if heard.intent == "cave_define" else []), said]
        case "cave_sound_for" | "cave_define":
            return [party.say("no_sound", "aside", action=action)]
        case "cave_sounds":
            return recap(party, party.actions)
        case "cave_rules":
            return [premise(party), *rules(party), *conventions(party)]
        case "cave_blocks":
            return [*_blocks(party, "aside"), party.say("kitchen_more", "aside")]
        case "cave_wobbly":
            return [party.say("wobbly", "aside")]
        case "cave_best":
            times = party.record.best_s.items()
            bests = [party.say("best", "aside", level=it, time=spell_time(s)) for it, s in times]
            return [*bests] or [party.say("no_best", "aside")]
        case "cave_score":
            return [score(party, "aside")]
        case "cave_architect" if name := party.make_architect(heard.names):
            return [Peek(None), party.say("architect_is", "aside", name=name)]
        case "cave_hide":
            return [Peek(None), party.say("hidden", "aside")]
        case "cave_no_cards" if party.setup.host != "builder":
            # Reading the card out would give it away to the builders.
            return [party.say(f"no_cards_{party.setup.host}", "aside")]
        case "cave_peek" | "cave_describe" | "cave_which_card" | "cave_no_cards":
            return _about_the_card(party, heard)
    return []


def _about_the_card(party: Party, heard: Heard) -> list[Action]:
    if party.setup.host == "architect":
        return [party.say("my_secret", "aside")]
    if not party.cards and heard.intent == "cave_which_card" and (name := party.next_architect):
        return [party.say("architect_is", "aside", name=name)]
    if not party.cards:
        return [party.say("no_card_yet", "aside")]
    if heard.intent == "cave_which_card":
        return [*hand_out(party, "aside")]
    team = party.team_in(heard)
    if team is None:
        return [party.say("peek_which", "aside", team=party.teams[0].name)]
    if heard.intent == "cave_peek":
        return [Peek(party.cards[team].number), party.say(f"peek_{party.setup.host}", "aside")]
    warning = [party.say("cover_ears", "aside")] if party.setup.host == "referee" else []
    return [*warning, *describe(party, party.cards[team], "aside")]


def describe(party: Party, card: Card, kind: SayKind, voice: int = 0) -> list[Say]:
    return [Say(text, kind, voice=voice) for text in party.words.whole(card.construction)]


def hand_out(party: Party, kind: SayKind = "line") -> list[Say]:
    """Tells each human architect which card is theirs."""
    says = []
    for index, (team, card) in enumerate(zip(party.teams, party.cards, strict=True)):
        name = party.architect(index)
        key = "take" + "_team" * party.in_teams + "_named" * bool(name)
        if not card.name:
            key = "take_unprinted" + "_named" * bool(name)
        says.append(party.say(key, kind, team=team.name, name=name, number=card.number))
    return says


def score(party: Party, kind: SayKind = "line") -> Say:
    one, other = party.score
    if not party.in_teams:
        return party.say("tally", kind, won=one, played=one + other)
    names = [team.name for team in party.teams]
    return party.say("score", kind, first=names[0], one=one, second=names[1], other=other)


def spell_time(seconds: int) -> str:
    counts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return " and ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in counts if count)


def premise(party: Party) -> Say:
    return party.say("rules", "lesson")


def rules(party: Party) -> list[Say]:
    setup = party.setup
    goal = "teams" if party.in_teams else "clock" if party.timed else "practice"
    return [
        party.say(f"rules_{setup.host}{'_teams' * party.in_teams}", "lesson"),
        party.say(f"goal_{goal}", "lesson", cards=CARDS_TO_WIN),
    ]


def _blocks(party: Party, kind: SayKind) -> list[Say]:
    colours = listing(colours_in(party.lexicon.keys()))
    key = "blocks_coloured" if GREEN in party.lexicon else "blocks"
    who = party.lines("each_team" if party.in_teams else "you")
    return [party.say(key, kind, colours=colours, who=who), party.say("kitchen", kind)]


def conventions(party: Party) -> list[Say]:
    """How the host strings sounds together. People settle that among themselves."""
    if party.setup.host == "referee":
        return []
    keys = ["order", *(["order_flat"] if LEFT in party.actions else [])]
    return [party.say(key, "lesson") for key in keys]
