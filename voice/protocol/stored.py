"""What a game tells storage about the JSON that it keeps."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel

# How a number is joined when two hosts have both changed it. For "least", 0 is none yet.
Joining = Literal["sum", "most", "least"]


class Stored(NamedTuple):
    """Each model forbids unknown fields, and has a `version` that counts up from 1."""

    record: type[BaseModel]  # every field has a default
    snapshot: type[BaseModel]
    # By field of the record: a number, or a table of them. For any other, the later change wins.
    joining: Mapping[str, Joining]
