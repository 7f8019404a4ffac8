"""A game at a table of typists, under the real host, on virtual time."""

from voice.host.host import Host
from voice.host.ports import Mouth, View
from voice.host.stage import Style
from voice.protocol.actions import End, Exit, Say
from voice.protocol.intents import Intent, Moment
from voice.protocol.moves import around
from voice.understanding.policy import Footing, Weighed, settle
from voice.understanding.understand import match_typed


def spoken(intent, belief=1.0, footing=Footing.EXACT):
    """An intent as understanding would hand it over."""
    key, text = next(iter(intent.phrases), ""), getattr(intent, "text", "")
    return settle(Weighed(intent, belief, footing, key, text))


LATE = Moment(on_clock=False)


class Solo:
    """One game as a whole programme."""

    def __init__(self, game):
        self.game, self.over = game, False
        self.listen, self.snapshot = game.listen, game.snapshot

    def step(self, event):
        return self._watch(self.game.step(event))

    def moves(self):
        return around(self.game.moves(), lambda act, intent: self._watch(act(intent)))

    def _watch(self, actions):
        self.over |= any(isinstance(action, End) for action in actions)
        return actions

    def farewell(self):
        return [Exit()] if self.over else [Say("Bye."), End("quit"), Exit()]


class Table:
    """What is typed here becomes an intent by the phrase table alone, so that retraining cannot
    change a test of the rules. A test of understanding sets `by_meaning`.
    """

    by_meaning = False

    def __init__(self, game, mouth=None, gaps=False):
        self.game = game
        self.spoken, self.cues, self.log, self.panels, self.peeked = [], [], [], {}, None
        self.learned = []
        programme = game if hasattr(game, "farewell") else Solo(game)
        self.host = Host(
            programme, mouth or Mouth(), _Watcher(self), self.log.append, Style(gaps=gaps)
        )
        self.host.learn = self.learned.append
        self.host.start()

    @property
    def said(self):
        return [say.text for say in self.spoken]

    @property
    def result(self):
        results = [entry["result"] for entry in self.log if entry["event"] == "end"]
        return results[-1] if results else None

    @property
    def seconds_left(self):
        return self.host.stage.timer.seconds_left

    def say(self, text):
        return self.hear(*match_typed(text, self.host.listen, thorough=self.by_meaning))

    def hear(self, *said: Intent | Weighed):
        """A bare intent counts as clearly spoken."""
        events = [it if isinstance(it, Weighed) else spoken(it) for it in said]
        before, now_s = len(self.spoken), self.host.stage.now_s
        self.host.hear(events, now_s, now_s)
        self.host.advance(0)
        return self.said[before:]

    def wait(self, seconds):
        before = len(self.spoken)
        self.host.advance(seconds)
        return self.said[before:]


class _Watcher(View):
    def __init__(self, table):
        self.table = table

    def said(self, say):
        self.table.spoken.append(say)

    def cued(self, cue):
        self.table.cues.append(cue.name)

    def show(self, panel):
        self.table.panels[panel.title] = panel.rows
        if not panel.rows:
            del self.table.panels[panel.title]

    def peek(self, card, record=None):
        self.table.peeked = card
