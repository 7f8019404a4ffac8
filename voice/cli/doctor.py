"""`toastmaster doctor`. Its checks are imported late, so that other commands start quickly."""

from typing import Annotated

import typer


def doctor(
    input_device: Annotated[
        str | None, typer.Option(metavar="NAME", help="The microphone, by any part of its name.")
    ] = None,
    output_device: Annotated[
        str | None, typer.Option(metavar="NAME", help="The speaker, by any part of its name.")
    ] = None,
) -> None:
    """Check the microphone, speaker, voices and models, and say what to change."""
    from voice.doctor.checkup import Checkup

    if not Checkup(input_device, output_device).run():
        raise typer.Exit(1)
