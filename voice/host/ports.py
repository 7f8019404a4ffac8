"""What the host needs from the outside, and the silent versions that typed play uses."""

from collections.abc import Mapping, Sequence

from voice.protocol.actions import Adjust, Cue, Say, Show


class Mouth:
    """Makes the host's sounds. This one makes none, so they take no time."""

    def play(self, sound: Say | Cue) -> bool:
        """Starts a sound, or returns False if it is not ready and must be offered again."""
        return True

    def busy(self) -> bool:
        return False

    def stop(self) -> None:
        """Cuts off the sound that is playing."""

    def tick(self, urgent: bool) -> None:
        """One tick of the timer."""

    def expect(self, say: Say) -> None:
        """This line is next."""

    def prepare(self, says: Sequence[Say]) -> None:
        """These lines are likely soon."""

    def adjust(self, change: Adjust) -> bool:
        """Returns False at the end of the range."""
        return True


class View:
    """What players who look at the screen see. This one shows nothing."""

    def heard(self, text: str) -> None:
        """A caption of a player's words."""

    def said(self, say: Say) -> None:
        """A caption of the host's words."""

    def cued(self, cue: Cue) -> None:
        """A caption of a sound."""

    def note(self, text: str) -> None:
        """Advice that is printed, not spoken."""

    def show(self, panel: Show) -> None:
        """Replaces a panel."""

    def peek(self, card: int | None, record: Mapping[str, object] | None = None) -> None:
        """Shows or hides a construction's picture."""

    def status(self, seconds_left: float | None, stopped: bool, level: float | None) -> None:
        """The clock, and the microphone's level from 0 to 1. Called many times a second."""
