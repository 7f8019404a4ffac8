"""Amounts, worded for the ear."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def spell_time(seconds: int) -> str:
    counts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return " and ".join(counted(count, unit) for count, unit in counts if count)
