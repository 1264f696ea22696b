import pytest
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains

from pages import source, terms
from tests.support.markup import Page

pytestmark = pytest.mark.django_db

OURS = "Play your own moves"


@pytest.fixture
def file(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    return tmp_path / "terms.md"


def test_the_terms_are_linked_from_the_footer_the_sign_up_form_and_the_sitemap(client):
    assertContains(client.get("/terms/"), OURS)
    assertContains(client.get("/accounts/signup/"), 'href="/terms/"', count=2)
    assertContains(client.get("/sitemap.xml"), "/terms/")


def test_the_owners_file_replaces_them_at_once(client, file, settings):
    settings.SITE_NAME = "<i>Club"
    file.write_text("# Rules of *{site}*\n\n<script>x</script> at {site}\n\n# More\n\n```diagram\n=\n```")
    response = client.get("/terms/")
    assertContains(response, "<h1>Rules of &lt;i&gt;Club</h1>")
    assertContains(response, "&lt;script&gt;x&lt;/script&gt; at &lt;i&gt;Club")
    assertNotContains(response, OURS)
    assert Page(response).count("h1") == 1
    file.write_text((source.CONTENT / "terms.md").read_text("utf-8") + "\nNo hats.", "utf-8")
    assertContains(response := client.get("/terms/"), "No hats.")
    assertNotContains(response, "+++")
    file.unlink()
    assertNotContains(client.get("/terms/"), "No hats.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_notepad_is_read(client, file, encoding):
    file.write_bytes("# Règles du café\r\n\r\nSoyez aimable, s’il vous plaît.\r\n".encode(encoding))
    assertContains(response := client.get("/terms/"), "<h1>Règles du café</h1>")
    assertContains(response, "<p>Soyez aimable, s’il vous plaît.</p>")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: file.write_text(" \n"), "It is empty"),
        (lambda file: file.write_text("x" * (terms.MAX_BYTES + 1)), "larger than 100 kB"),
        (lambda file: file.write_bytes(b"PK\x03\x04 from Word"), "not plain text"),
        (lambda file: file.mkdir(), "not a file"),
        (lambda file: file.symlink_to("nowhere"), "not a file"),
    ],
)
def test_an_unusable_file_shows_no_other_terms(client, admin_client, file, make, cause, caplog):
    make(file)
    assertContains(response := client.get("/terms/"), "cannot be shown")
    assertNotContains(response, OURS)
    assertNotContains(response, str(file))
    assertContains(admin_client.get("/terms/"), cause)
    assert caplog.text.count(cause) == 1


def test_the_privacy_page_says_how_long_this_databases_backups_last(client):
    says = {"sqlite": "for up to 30 days", "postgresql": "makes no backups by itself"}
    assertContains(client.get("/privacy/"), says[connection.vendor])
