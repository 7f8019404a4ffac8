"""Installs Toastmaster outside the checkout, from a wheel and from a git URL, and runs the demo.

    .venv/bin/python -m scripts.check.install

The git URL installs the last commit. It needs uv, and the network for the dependencies.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]


def check(requirement: str, game: str, folder: Path) -> None:
    folder.mkdir()
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    subprocess.run(
        ["uv", "tool", "install", "-q", requirement], env=os.environ | places, check=True
    )
    demo = [str(folder / "bin" / "toastmaster"), "demo", game, "--seed", "1"]
    shown = subprocess.run(demo, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout
    if not (folder / "toastmaster-demo.wav").is_file() or "(heard:" not in shown:
        raise SystemExit(f"The demo did not play from {requirement}:\n{shown}")
    print(f"{requirement}\n{shown}")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["uv", "build", "-q", "--wheel", "--out-dir", name, str(ROOT)], check=True)
        check(str(next(folder.glob("*.whl"))), "french-toast", folder / "wheel")
        check(f"toastmaster[piper] @ git+{ROOT.as_uri()}", "toi-aider-moi", folder / "git")


if __name__ == "__main__":
    main()
