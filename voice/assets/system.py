"""What the engines need of the operating system, which no installer checks."""

import importlib
import platform

from voice.errors import UserError

_OLDEST_DARWIN = 22, 5  # macOS 13.4. onnxruntime's wheels need it, though they are labelled 13.0


def check_system() -> None:
    """Raises UserError with the remedy, before anything is downloaded in vain."""
    if platform.system() == "Darwin":
        if tuple(map(int, platform.release().split(".")[:2])) < _OLDEST_DARWIN:
            raise UserError("Toastmaster needs macOS 13.4 or later. Update in System Settings.")
    elif platform.system() == "Windows":
        try:
            importlib.import_module("onnxruntime")
        except ImportError as error:
            if "DLL" not in str(error):
                raise
            raise UserError(
                "Microsoft's Visual C++ runtime is missing or too old. Install it with "
                "`winget install Microsoft.VCRedist.2015+.x64`, or from "
                "https://aka.ms/vs/17/release/vc_redist.x64.exe, and start Toastmaster again."
            ) from error
