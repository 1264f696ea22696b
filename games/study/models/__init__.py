from games.study.models.collections import GUEST_COLLECTION_LIFE, Collection, ImportedGame
from games.study.models.fields import CompactEncoder
from games.study.models.imports import FilePiece, ImportedFile, Scan, UnreadBatch
from games.study.models.indexes import GameIndex, IndexedMatch, IndexPage
from games.study.models.learning import (
    GUEST_RECORD_LIFE,
    Attempt,
    Completion,
    Learner,
    Mistake,
    PuzzleRating,
    ReviewedGame,
    SolvedProblem,
)
from games.study.models.reviews import REVIEW_LIFE, Review

__all__ = [
    "GUEST_COLLECTION_LIFE",
    "GUEST_RECORD_LIFE",
    "REVIEW_LIFE",
    "Attempt",
    "Collection",
    "CompactEncoder",
    "Completion",
    "FilePiece",
    "GameIndex",
    "ImportedFile",
    "ImportedGame",
    "IndexPage",
    "IndexedMatch",
    "Learner",
    "Mistake",
    "PuzzleRating",
    "Review",
    "ReviewedGame",
    "Scan",
    "SolvedProblem",
    "UnreadBatch",
]
