import pytest
from django.test import Client

from accounts.models import User


@pytest.fixture
def staff(db):
    """A client who is staff, and has no permission in the admin."""
    client = Client()
    client.force_login(User.objects.create_user("sam", is_staff=True))
    return client
