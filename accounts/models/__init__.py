from accounts.models.notifications import MAILED_NEWS, Lease, News, Notification, PushKey, PushSubscription
from accounts.models.ratings import (
    ESTABLISHED,
    Band,
    Rating,
    Refund,
    Result,
    ResultQuerySet,
    Unrated,
    Verdict,
)
from accounts.models.relations import Block, Follow
from accounts.models.users import (
    AccountRequest,
    ChallengesFrom,
    FormerName,
    Handover,
    OwnersWord,
    Receipt,
    User,
)

__all__ = [
    "ESTABLISHED",
    "MAILED_NEWS",
    "AccountRequest",
    "Band",
    "Block",
    "ChallengesFrom",
    "Follow",
    "FormerName",
    "Handover",
    "Lease",
    "News",
    "Notification",
    "OwnersWord",
    "PushKey",
    "PushSubscription",
    "Rating",
    "Receipt",
    "Refund",
    "Result",
    "ResultQuerySet",
    "Unrated",
    "User",
    "Verdict",
]
