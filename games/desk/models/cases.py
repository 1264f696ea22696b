"""What staff are asked to look at, and what they have done about it."""

from typing import Any, Self

from django.apps import apps
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class About(models.TextChoices):
    """The kinds of thing that a case can be about."""

    PLAYER = "player", _("Player")
    GAME = "game", _("Game")
    TOURNAMENT = "tournament", _("Tournament")
    COLLECTION = "collection", _("Collection")
    MESSAGE = "message", _("Message")

    @classmethod
    def of(cls, subject: models.Model) -> "About":
        return next(about for about, label in _MODELS.items() if label == subject._meta.label)

    @property
    def model(self) -> Any:
        return apps.get_model(_MODELS[self])


_MODELS = {
    About.PLAYER: "accounts.User",
    About.GAME: "games.Match",
    About.TOURNAMENT: "tournaments.Tournament",
    About.COLLECTION: "study.Collection",
    About.MESSAGE: "pages.Message",
}

# A stored title has no word of any one language, so a game's has this sign for a guest.
GUEST_SIGN = "?"


def _with_guests_named(about: str, title: str) -> str:
    if about != About.GAME:
        return title
    return " – ".join(str(_("Guest")) if name == GUEST_SIGN else name for name in title.split(" – "))


class CaseQuerySet(models.QuerySet["Case"]):
    def waiting(self) -> Self:
        """The queue."""
        return self.filter(waiting_since__isnull=False).order_by("waiting_since")

    def on(self, subject: models.Model) -> Self:
        return self.filter(about=About.of(subject), subject_id=subject.pk)


class Case(models.Model):
    """All that the desk has on one subject. It joins the queue again with each new report."""

    about = models.CharField(max_length=12, choices=About)
    subject_id = models.CharField(max_length=20)
    title = models.CharField(max_length=100, help_text="The subject's latest known name.")
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Empty once it is dealt with.")

    objects = CaseQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["about", "subject_id"], name="one_case_a_subject")]
        indexes = [
            models.Index(
                fields=["waiting_since"], name="case_waiting", condition=models.Q(waiting_since__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("desk-case", args=[self.about, self.subject_id])

    @property
    def shown_title(self) -> str:
        return _with_guests_named(self.about, self.title)

    def find_subject(self) -> Any:
        """None if it has been deleted."""
        return About(self.about).model.objects.filter(pk=self.subject_id).first()


class Complaint(models.TextChoices):
    OFFENSIVE = "offensive", _("An offensive name or words")
    SPAM = "spam", _("Spam or advertising")
    CHEATING = "cheating", _("Cheating")
    CONDUCT = "conduct", _("Stalling or harassing")
    OTHER = "other", _("Something else")
    # Only the site itself makes this one.
    ENGINE = "engine", _("Signs of engine help")


class ReportQuerySet(models.QuerySet["Report"]):
    def waiting(self) -> Self:
        """Those that staff have yet to deal with."""
        return self.filter(created_at__gte=models.F("case__waiting_since"))


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    complaint = models.CharField(max_length=12, choices=Complaint)
    text = models.TextField(blank=True)
    title = models.CharField(max_length=100, help_text="The subject's name at the time.")
    path = models.TextField(blank=True, help_text="The page that was reported.")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ReportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.complaint}: {self.title}"

    @property
    def shown_title(self) -> str:
        return _with_guests_named(self.case.about, self.title)


class Measure(models.TextChoices):
    """What staff can do, each named as the log says it."""

    RENAME = "rename", _("Renamed")
    RENAME_ENTRY = "rename_entry", _("Changed a nickname")
    UNLIST = "unlist", _("Unlisted")
    TAKE_OFF_LADDER = "take_off_ladder", _("Taken off the leaderboard")
    BAN = "ban", _("Banned")
    DISMISS = "dismiss", _("Closed")


class Action(models.Model):
    """A line of the log. Staff are named in text, so that it outlasts their accounts."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="actions")
    measure = models.CharField(max_length=16, choices=Measure)
    details = models.JSONField(default=dict, help_text="What it changed, for the log and for undoing it.")
    waited_since = models.DateTimeField(null=True, blank=True, help_text="If it took the case off the queue.")
    staff = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    undone_by = models.CharField(max_length=150, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.measure} by {self.staff}"
