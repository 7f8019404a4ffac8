"""Fixtures that point this process's own PortAudio at a virtual sound card, or at none."""

import pytest

from scripts.bench.virtual_card import VirtualCard
from voice.audio import portaudio


@pytest.fixture
def card():
    with VirtualCard(echo=0.5) as card, pytest.MonkeyPatch.context() as patch:
        for name, value in card.variables.items():
            patch.setenv(name, value)
        portaudio.rescan()
        yield card
    portaudio.rescan()


@pytest.fixture
def no_card(card):
    card.unplug()
    portaudio.rescan()
