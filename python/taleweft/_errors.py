"""The package's exceptions and warnings."""

import re
import sys
import warnings
from pathlib import Path
from types import FrameType

_FLAG = re.compile(
    r"(?<=\s)--(across|any-language|date-order|encoding|from|(?:text|id|title|author|date|source)-field)\b"
)


def in_python_terms(message: str) -> str:
    """The API's advice names options as the command line spells them."""
    special = {"across": "relate_across()", "from": "format=", "any-language": "any_language=True"}
    return _FLAG.sub(lambda flag: special.get(flag[1], flag[1].replace("-", "_") + "="), message)


class TaleweftError(Exception):
    """Any error of this package."""

    def __str__(self) -> str:
        return in_python_terms(super().__str__())


class UsageError(TaleweftError, ValueError):
    """Arguments that are out of range, or make no sense together."""


class InputError(TaleweftError):
    """A text or a file that cannot be read."""


class OutputError(TaleweftError, OSError):
    """A file that cannot be written."""


class ModelError(TaleweftError):
    """A model that cannot be learned or used."""


class LibraryError(TaleweftError):
    """A library that cannot be used, or lacks what was asked for."""


class StoryError(TaleweftError):
    """A story that cannot be made, opened or exported."""


class TaleweftWarning(UserWarning):
    """A document that was left out, or a note on a result."""


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in the package this is."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and Path(frame.f_code.co_filename).is_relative_to(Path(__file__).parent):
        frame, level = frame.f_back, level + 1
    warnings.warn(in_python_terms(message), TaleweftWarning, stacklevel=level)
