from accounts.models.handover import Handover
from accounts.models.notification import Mailbox, News, Notification
from accounts.models.rating import ESTABLISHED, Band, Rating
from accounts.models.receipt import Receipt
from accounts.models.result import Result, Unrated, Verdict
from accounts.models.user import AccountRequest, Block, ChallengesFrom, User

__all__ = [
    "ESTABLISHED",
    "AccountRequest",
    "Band",
    "Block",
    "ChallengesFrom",
    "Handover",
    "Mailbox",
    "News",
    "Notification",
    "Rating",
    "Receipt",
    "Result",
    "Unrated",
    "User",
    "Verdict",
]
