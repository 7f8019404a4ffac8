"""`toastmaster doctor`. Its checks are imported late, so that other commands start quickly."""

from pathlib import Path
from typing import Annotated

import typer

from voice.app.choices import Choices, Hearing
from voice.cli import options as o


def doctor(
    input_device: o.InputDevice = None,
    output_device: o.OutputDevice = None,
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
        from voice.cli.scroll import Scroll
        from voice.doctor.report import make_report

        choices = Choices(Hearing(), input_device=input_device, output_device=output_device)
        succeeded = make_report(report, choices, Scroll(typed=False))
    if not succeeded:
        raise typer.Exit(1)
