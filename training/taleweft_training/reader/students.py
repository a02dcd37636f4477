"""The readers that are distilled from one teacher."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Student:
    source: str  # its first weights, on Hugging Face
    layers: tuple[int, ...]
    window: int
    dropout: float
    batch_pieces: int  # on a GPU


STUDENTS = {
    "quick": Student("sentence-transformers/all-MiniLM-L6-v2", (0, 2, 3, 5), 128, 0.03, 224 * 128),
    "careful": Student("sentence-transformers/all-MiniLM-L12-v2", tuple(range(12)), 384, 0.05, 88 * 384),
}
# Every student learns the sentence vectors of this one's source, so that their libraries can be mixed.
VECTORS = "quick"
