"""`toastmaster doctor`. Its checks are imported late, so that other commands start quickly."""

from pathlib import Path
from typing import Annotated

import typer


def doctor(
    input_device: Annotated[
        str | None, typer.Option(metavar="NAME", help="The microphone, by any part of its name.")
    ] = None,
    output_device: Annotated[
        str | None, typer.Option(metavar="NAME", help="The speaker, by any part of its name.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="In place of the checks, ask to record half a minute of play into this zip file.",
        ),
    ] = None,
) -> None:
    """Check the microphone, speaker, voices and models, and say what to change."""
    if report is None:
        from voice.doctor.checkup import Checkup

        succeeded = Checkup(input_device, output_device).run()
    else:
        from voice.app.choices import Choices, Hearing
        from voice.cli.scroll import Scroll
        from voice.doctor.report import make_report

        choices = Choices(Hearing(), input_device=input_device, output_device=output_device)
        succeeded = make_report(report, choices, Scroll(typed=False))
    if not succeeded:
        raise typer.Exit(1)
