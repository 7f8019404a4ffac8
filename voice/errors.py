import sys


class UserError(Exception):
    """Something the user can mend. The command line prints its message and exits with 2."""


def warn_on_stderr(text: str) -> None:
    print(text, file=sys.stderr)
