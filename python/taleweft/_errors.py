"""The package's exceptions and warnings."""

import sys
import warnings
from pathlib import Path
from types import FrameType


class TaleweftError(Exception):
    """Any error of this package."""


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
    warnings.warn(message, TaleweftWarning, stacklevel=level)
