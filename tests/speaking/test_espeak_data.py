import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

SPEAK = """
from piper.phonemize_espeak import EspeakPhonemizer
from voice.speaking.espeak_data import find_espeak_data
folder = find_espeak_data()
print(folder, *EspeakPhonemizer(folder).phonemize("en-us", "pen")[0])
"""


def test_piper_speaks_from_a_folder_whose_path_is_too_long_for_it(tmp_path):
    deep = tmp_path / ("é" * 80)
    deep.mkdir()
    (deep / "piper").symlink_to(Path(find_spec("piper").origin).parent)
    environment = os.environ | {"PYTHONPATH": str(deep), "PYTHONUTF8": "1"}
    folder, *phonemes = subprocess.check_output(
        [sys.executable, "-c", SPEAK], env=environment
    ).split()
    assert len(folder) < 160 and b"toastmaster-" in folder and phonemes[0] == b"p"
    assert not Path(os.fsdecode(folder)).parent.exists()
