"""`toastmaster models`: lists, fetches, verifies and removes the downloaded models."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from voice.assets import store
from voice.assets.manifest import find_model, megabytes, models
from voice.errors import UserError

app = typer.Typer(help="List, fetch, verify or remove the downloaded models.")

Names = Annotated[list[str] | None, typer.Argument(help="Models, by name.", show_default=False)]


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show every model, and whether it is installed."""
    rows = [("Model", "State", "Download", "On disk", "Licence", "Purpose")]
    for name, model in models().items():
        state = "installed" if store.is_installed(name) else "absent"
        state = "damaged" if store.damage(name) else state
        sizes = megabytes(model.size_bytes), _size_on_disk(store.root() / name)
        rows.append((name, state, *sizes, model.licence, model.purpose))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print(f"\nThey are kept in {store.root()}")


@app.command()
def fetch(names: Names = None) -> None:
    """Download models now, and replace damaged ones. With no name: all that games usually need."""
    from voice.assets import adapters

    chosen = _known(names) or [name for name, model in models().items() if model.usual]
    for name in store.ensure_all(chosen, thorough=True):
        adapters.prepare(name)
        print(f"{name} is ready.")


@app.command()
def verify(names: Names = None) -> None:
    """Check every byte of the installed models. Exits with 1 if one is damaged or absent."""
    from voice.assets import adapters

    chosen = _known(names) or [name for name in models() if (store.root() / name).is_dir()]
    if not chosen:
        print("No model is installed.")
    faulty = []
    for name in chosen:
        if damage := store.damage(name, thorough=True):
            print(f"{name} is damaged: {damage}.")
        elif not store.is_installed(name):
            print(f"{name} is not installed.")
        else:
            adapters.verify(name)
            print(f"{name} is sound.")
            continue
        faulty.append(name)
    if faulty:
        print(f"To mend this, run: toastmaster models fetch {' '.join(faulty)}")
        raise typer.Exit(1)


@app.command()
def remove(
    names: Names = None,
    every: Annotated[bool, typer.Option("--all", help="Remove every model.")] = False,
) -> None:
    """Delete models. One that a game needs is downloaded again when it starts."""
    if not names and not every:
        raise UserError(
            f"Name the models to remove, or give --all. They are: {', '.join(models())}."
        )
    for name in _known(names) or models():
        print(f"Removed {name}." if store.remove(name) else f"{name} was not installed.")


def _known(names: list[str] | None) -> list[str]:
    """Refuses a misspelled name before anything is done about the others."""
    for name in names or []:
        find_model(name)
    return names or []


def _size_on_disk(folder: Path) -> str:
    size_bytes = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return megabytes(size_bytes) if size_bytes else "-"


if __name__ == "__main__":  # set-up fetches the tests' models this way
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
