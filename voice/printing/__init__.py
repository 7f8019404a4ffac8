"""`toastmaster cards`: what can be printed."""
