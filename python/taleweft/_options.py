"""Keywords on their way to Rust, which has each one's default and check."""

import json
import os
from typing import Any, Literal, TypeAlias

Notation: TypeAlias = Literal["pairs", "arguments", "details", "supersenses", "roles"]
Select: TypeAlias = Literal["all", "longest", "long"]
Order: TypeAlias = Literal["text", "time"]


def given(**options: object) -> str:
    """As JSON. `None` stands for an option's default."""
    return json.dumps({name: value for name, value in options.items() if value is not None}, default=_plain)


def _plain(value: Any) -> Any:
    """A NumPy number, or a path."""
    return value.item() if hasattr(value, "item") else os.fspath(value)
