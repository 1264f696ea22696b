from django.db import models


class Message(models.Model):
    """From the contact form. It is stored, and put in the desk's queue, before any mail is tried."""

    name = models.CharField(max_length=100)
    email = models.EmailField()
    message = models.TextField(max_length=5000)
    received_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Message from {self.name}"
