"""`toastmaster doctor`: checks of the microphone, speaker, voices and models."""
