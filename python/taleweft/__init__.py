"""English text to stories: who did what to whom, each actor's chain, and what usually happens next.

>>> [event.verb for event in read("Ada made tea. She drank it.").events]
['make', 'drink']
"""

from ._document import Argument, Chain, Chapter, Document, Entity, Event, Mention, Quote, Sentence, Step, Time, Word
from ._errors import (
    InputError,
    LibraryError,
    ModelError,
    OutputError,
    StoryError,
    TaleweftError,
    TaleweftWarning,
    UsageError,
)
from ._inputs import files
from ._library import Library, Selection
from ._native import VERSION
from ._reading import read
from ._reports import chains, entities, events, network, quotes, relate, relate_across, words
from ._results import Results
from ._schemas import Schema, SchemaRole, Schemas, schemas
from ._scripts import Evidence, Model, Prediction, cloze, learn
from ._spacy import from_spacy
from ._stories import Story, StoryStep
from ._table import Table

__version__ = VERSION
__all__ = [
    "Argument",
    "Chain",
    "Chapter",
    "Document",
    "Entity",
    "Event",
    "Evidence",
    "InputError",
    "Library",
    "LibraryError",
    "Mention",
    "Model",
    "ModelError",
    "OutputError",
    "Prediction",
    "Quote",
    "Results",
    "Schema",
    "SchemaRole",
    "Schemas",
    "Selection",
    "Sentence",
    "Step",
    "Story",
    "StoryError",
    "StoryStep",
    "Table",
    "TaleweftError",
    "TaleweftWarning",
    "Time",
    "UsageError",
    "Word",
    "chains",
    "cloze",
    "entities",
    "events",
    "files",
    "from_spacy",
    "learn",
    "network",
    "quotes",
    "read",
    "relate",
    "relate_across",
    "schemas",
    "words",
]
