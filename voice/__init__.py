"""Toastmaster. The command line is the public interface; every module here is internal."""

import os

# Here, since the libraries read these as they are imported. Child processes inherit them.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
