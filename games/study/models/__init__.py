from games.study.models.learning import (
    GUEST_RECORD_LIFE,
    Attempt,
    Completion,
    Learner,
    Mistake,
    PuzzleRating,
    ReviewedGame,
)
from games.study.models.reviews import REVIEW_LIFE, Review
from games.study.models.uploads import UPLOAD_LIFE, CompactEncoder, ImportedGame, UnreadBatch, Upload

__all__ = [
    "GUEST_RECORD_LIFE",
    "REVIEW_LIFE",
    "UPLOAD_LIFE",
    "Attempt",
    "CompactEncoder",
    "Completion",
    "ImportedGame",
    "Learner",
    "Mistake",
    "PuzzleRating",
    "Review",
    "ReviewedGame",
    "UnreadBatch",
    "Upload",
]
