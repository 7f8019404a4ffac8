"""What the lobby can be asked. The phrases are in grammars/en/phrases/lobby.toml."""

from typing import ClassVar

from voice.games.spec import Order
from voice.protocol.common import Introduce
from voice.protocol.intents import Intent, Stakes, slot

ORDER_GROUPS = ("lobby_game", "lobby_mode", "lobby_role", "lobby_level")

# What to play


class Wish(Intent, stakes=Stakes.UNDOABLE):
    game: str | None = slot("lobby_game", "lobby_nickname", default=None)
    mode: str | None = slot("lobby_mode", default=None)
    role: str | None = slot("lobby_role", "lobby_part", default=None)
    level: str | None = slot("lobby_level", default=None)
    names: tuple[str, ...] = ()

    @property
    def order(self) -> Order:
        return Order(self.game, self.mode, self.role, self.level)

    def as_a(self, kind: type["Wish"]) -> "Wish":
        return kind(self.game, self.mode, self.role, self.level, self.names)


class Pick(Wish, phrases="lobby_pick", stakes=Stakes.COSTLY):
    """A choice with no verb. Alone, "easy!" may as well be a remark."""


class Nickname(Pick, phrases="lobby_nickname"): ...


class Play(Wish, phrases="lobby_play"): ...


class Again(Wish, phrases="lobby_again"): ...


class SwitchTo(Wish, phrases="lobby_switch_to"): ...


class Recast(Wish, phrases="lobby_recast"): ...


class Restart(Again, phrases="lobby_restart"): ...


class Replay(Again, phrases="lobby_replay"): ...


class Switch(Wish, phrases="lobby_switch"): ...


class SomethingElse(Switch, phrases="lobby_other"): ...


class EndGame(Wish, phrases="lobby_end_game"): ...


class Theme(Wish, phrases="lobby_theme", stakes=Stakes.SLIGHT):
    noun: str = ""


class Subject(Intent, phrases="lobby_subject", stakes=Stakes.SLIGHT):
    noun: str = ""


class Sillier(Intent, phrases="lobby_sillier", stakes=Stakes.SLIGHT): ...


class AskThemes(Intent, phrases="lobby_themes"): ...


class AskJoke(Intent, phrases="lobby_joke"): ...


class AsBefore(Intent, phrases="lobby_as_before"): ...


class OnceMore(Intent, phrases="lobby_once_more"): ...


class AskGames(Intent, phrases="lobby_games"): ...


class Back(Intent, phrases="lobby_back"): ...


class YouChoose(Intent, phrases="lobby_any"): ...


class Enough(Intent, phrases="lobby_enough"): ...


class Compare(Intent, phrases="lobby_compare"): ...


class Thanks(Intent, phrases="lobby_thanks"): ...


class Forget(Intent, phrases="lobby_forget", stakes=Stakes.GRAVE): ...


class AskRules(Intent, phrases="lobby_rules"):
    game: str | None = slot("lobby_game", default=None)


class LevelRemark(Intent, phrases={"lobby_too_easy": 1, "lobby_too_hard": -1}):
    step: int


class Step(
    Intent,
    phrases={"lobby_harder": 1, "lobby_easier": -1, "lobby_easiest": -9},
    stakes=Stakes.UNDOABLE,
):
    step: int  # up or down the ladder of levels, as far as it goes


# Who plays


class Names(Introduce, phrases="lobby_names"): ...


class NewPlayers(Intent, phrases="lobby_rename", stakes=Stakes.UNDOABLE): ...


class MeToo(Intent, phrases="lobby_me_too"): ...


class Nobody(Intent, phrases="lobby_nobody"): ...


class AskPlayers(Intent, phrases="lobby_who"): ...


class AskTeams(Intent, phrases="lobby_teams"): ...


class Heads(Intent, phrases="lobby_heads"):
    number: int = 1
    counted: str = slot("lobby_of_us", "lobby_alone")  # empty for a bare number


class AboutPeople(Intent, stakes=Stakes.UNDOABLE):
    names: tuple[str, ...] = ()
    people: tuple[tuple[str, ...], ...] = ()  # in groups, as said; one that is denied comes last
    team: str = ""


class Join(AboutPeople, phrases="lobby_join lobby_arrived"): ...


class Add(Join, phrases="lobby_add lobby_also"): ...


class Leave(AboutPeople, phrases="lobby_leave"): ...


class Remove(Leave, phrases="lobby_remove"): ...


class Absent(Leave, phrases="lobby_absent"): ...


class Belongs(AboutPeople, phrases="lobby_regular"):
    always: ClassVar[bool] = True


class Visits(Belongs, phrases="lobby_guest"):
    always: ClassVar[bool] = False


class Handicap(AboutPeople, phrases="lobby_help_player"):
    on: ClassVar[bool] = True


class NoHandicap(Handicap, phrases="lobby_no_help"):
    on: ClassVar[bool] = False


class FairLevel(AboutPeople, phrases="lobby_harder_but"): ...


class ByAge(Intent, phrases="lobby_by_age"): ...


class Kids(AboutPeople, phrases="lobby_kids"): ...


class NoGo(Intent, phrases="lobby_no_go"): ...


class AskWins(AboutPeople, phrases="lobby_wins", stakes=Stakes.HARMLESS): ...


class AskChampion(Intent, phrases="lobby_champion"): ...


class Misnamed(AboutPeople, phrases="lobby_misnamed", stakes=Stakes.HARMLESS): ...


class GoesFirst(AboutPeople, phrases="lobby_goes_first"): ...


class Versus(AboutPeople, phrases="lobby_versus"): ...


class Shuffle(AboutPeople, phrases="lobby_shuffle"): ...


class Swap(AboutPeople, phrases="lobby_swap"): ...


class Pair(AboutPeople, phrases="lobby_pair"): ...


class MoveOver(AboutPeople, phrases="lobby_move"): ...


class Separate(AboutPeople, phrases="lobby_part_players"): ...


class NameTeam(AboutPeople, phrases="lobby_team_name"):
    team_names: tuple[str, ...] = ()


TEAM_PICKS = Versus | Shuffle | Swap | Pair | MoveOver | Separate | NameTeam

# The score and the settings


class AskScore(Intent, phrases="lobby_score"): ...


class Score(AskScore, phrases="lobby_score_word"): ...


class Stretch(
    Intent, phrases={"lobby_longer": True, "lobby_shorter": False}, stakes=Stakes.UNDOABLE
):
    longer: bool
    game: str | None = slot("lobby_game", default=None)


class MoreTime(Stretch, phrases={"lobby_more_time": True}): ...


class RoundLength(Intent, phrases="lobby_seconds lobby_usual", stakes=Stakes.UNDOABLE):
    seconds: int | None = None  # None is the rulebook's time
    game: str | None = slot("lobby_game", default=None)
    direction: int = 0  # 1 or -1 if the seconds are to be added or taken off


class ScaleRounds(Intent, phrases={"lobby_double": 2, "lobby_halve": 0.5}, stakes=Stakes.UNDOABLE):
    times: float


class Practice(
    Intent, phrases={"lobby_practice_on": True, "lobby_practice_off": False}, stakes=Stakes.UNDOABLE
):
    on: bool


class Strict(Intent, phrases={"lobby_strict_on": True, "lobby_strict_off": False}):
    on: bool


class SayHeard(Intent, phrases={f"lobby_echo_{it}": it for it in ("always", "never", "unsure")}):
    echo: str
