import numpy as np
import pytest
import soundfile

from voice.audio.samples import read_audio, silence, write_audio


@pytest.mark.parametrize("riff_size", [None, 0, 36])
@pytest.mark.parametrize(("channels", "subtype"), [(1, "PCM_16"), (2, "PCM_24"), (1, "FLOAT")])
def test_a_wav_whose_header_gives_no_length_is_read_to_its_end(
    tmp_path, riff_size, channels, subtype
):
    path, tone = tmp_path / "in.wav", np.sin(np.arange(4410) / 9) / 2
    soundfile.write(path, np.tile(tone[:, None], channels), 44_100, subtype)
    whole, content = read_audio(path), bytearray(path.read_bytes())
    place = content.index(b"data") + 4
    content[place : place + 4] = bytes(4)
    if riff_size is not None:
        content[4:8] = riff_size.to_bytes(4, "little")
    path.write_bytes(content)
    assert len(whole) == 1600 and np.array_equal(read_audio(path), whole)


def test_a_wav_that_really_is_empty_has_no_samples(tmp_path):
    write_audio(tmp_path / "in.wav", silence(0))
    assert len(read_audio(tmp_path / "in.wav")) == 0
