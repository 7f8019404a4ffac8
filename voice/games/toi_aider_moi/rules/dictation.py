"""The players tell the host their own lexicon, or change a part of it."""

from collections.abc import Sequence

from voice.games.toi_aider_moi.rules.parts import Part
from voice.games.toi_aider_moi.rules.party import Party
from voice.games.toi_aider_moi.rules.record import is_sound
from voice.protocol.actions import Action, Confirm, Cue, Hush, Learn, Listen, Say
from voice.protocol.events import Event, Heard, Unclear
from voice.words.guesses import is_rude

_SOUND_FIRST, _SOUND_LAST = "cave_means", "cave_is_said"
PAIRINGS = (_SOUND_FIRST, _SOUND_LAST)
EDITS = (*PAIRINGS, "cave_swap")


def edit(party: Party, heard: Heard) -> list[Action]:
    """Players also say these things to each other, and wrongly, so aloud the host asks first."""
    if heard.intent == "cave_swap":
        slots = heard.slots
        pair = party.meanings([slots.get("sound", ""), slots.get("sound_2", "")])
        pair += [slots[it] for it in ("cave_action", "cave_action_2") if it in slots]
        if len(set(pair) & set(party.lexicon)) != 2:
            return [party.say("swap_which", "aside")]
        action, sound = pair[0], party.lexicon[pair[1]]
        question = party.say("ask_swap", "aside", one=party.call(action), other=party.call(pair[1]))
    else:
        action, sound = action_in(party, heard), _sound_in(heard)
        if not action:
            return [party.say("no_meaning", "aside")]
        if action not in party.lexicon:
            return [party.say("no_sound", "aside", action=action)]
        if not _will_do(sound):
            return []
        if party.lexicon[action] == sound:
            return [party.meaning(action)]
        question = party.say("ask_change", "aside", sound=sound.upper(), action=party.call(action))
    if not (heard.typed or heard.confirmed):
        return [Confirm(question, heard, party.meaning(action))]
    changed = party.pair(action, sound)
    return [*party.lay_out(), *(party.meaning(each, "meaning_now") for each in changed)]


def action_in(party: Party, heard: Heard) -> str:
    """In "change KONG to BING", it is the one that KONG means."""
    meanings = party.meanings([heard.slots.get("sound", "")])
    return heard.slots.get("cave_action") or "".join(meanings)


def _sound_in(heard: Heard) -> str:
    """A typed sound is spelled as it is meant, however like another it is."""
    sound = (
        heard.noun.replace(" ", "") or heard.slots.get("sound_2") or heard.slots.get("sound", "")
    )
    if heard.typed and sound not in heard.text.replace(" ", ""):
        return heard.text.split()[0 if heard.intent == _SOUND_FIRST else -1]
    return sound


def _will_do(sound: str) -> bool:
    return is_sound(sound) and not is_rude(sound)


class Dictation(Part):
    """Asks for each action's sound in turn, and says it back."""

    at_a_prompt = True
    help_key = "help_dictation"

    def __init__(self, party: Party, actions: Sequence[str]) -> None:
        super().__init__(party)
        self._actions, self._at = actions, 0
        self._told: list[str] = []

    def start(self) -> list[Action]:
        return [*([self.party.say("dictation")] if len(self._actions) > 1 else []), self._ask()]

    def listen(self) -> Listen:
        intents = ("no", "cave_back", "cave_next", "cave_keep", "cave_finished", *PAIRINGS)
        return Listen((*intents, "cave_thing"), "sounds")

    def step(self, event: Event) -> list[Action]:
        party, action = self.party, self._actions[self._at]
        if isinstance(event, Unclear):
            return [Cue("huh"), self._ask()]
        if not isinstance(event, Heard):
            return []
        match event.intent:
            case "no" | "cave_back":
                self._at = max(self._at - 1, 0)
                self._told = [it for it in self._told if it != self._actions[self._at]]
                return [Hush(), self._ask()]
            case "cave_next" | "cave_keep":
                return [Hush(), party.meaning(action), *self._go_on()]
            case "cave_finished":
                return [Hush(), *self.end()]
            case "sounds" if len(set(event.sounds)) == 1:
                learn = [Learn(event.sounds[0])] if len(event.sounds) == 1 else []
                return [*learn, *self._take(action, event.sounds[0])]
            case "cave_thing" if _will_do(sound := event.noun.replace(" ", "")):
                if event.typed or event.confirmed:
                    return self._take(action, sound)
                return [
                    Confirm(party.say("ask_own_sound", sound=sound.upper()), event, self._ask())
                ]
            case intent if intent in PAIRINGS and _will_do(sound := _sound_in(event)):
                named = event.slots.get("cave_action", "")
                return self._take(named, sound) if named in party.lexicon else []
        return [Cue("huh"), self._ask()] if event.intent == "sounds" else []

    def _take(self, action: str, sound: str) -> list[Action]:
        party = self.party
        _, *displaced = party.pair(action, sound)
        party.learn([action])
        # An action whose turn is still to come needs no sound in the meantime.
        waiting = set(self._actions[self._at :]) - set(self._told)
        says = [party.meaning(it, "meaning_now") for it in displaced if it not in waiting]
        self._told.append(action)
        onward = self._go_on() if action == self._actions[self._at] else [self._ask()]
        return [Hush(), *party.lay_out(), party.meaning(action), *says, *onward]

    def _go_on(self) -> list[Action]:
        self._at += 1
        while self._at < len(self._actions) and self._actions[self._at] in self._told:
            self._at += 1
        if self._at < len(self._actions):
            return [self._ask()]
        return [*self.end(), *([self.party.say("dictated")] if len(self._actions) > 1 else [])]

    def _ask(self) -> Say:
        return self.party.say("dictate", action=self.party.call(self._actions[self._at]))
