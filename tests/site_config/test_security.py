import logging
from ipaddress import ip_network

import pytest

from accounts.models import User
from games.lobby import invitations
from site_config.logs import DiscreetFormatter
from site_config.proxies import as_the_visitor_sent_it
from tests.support import cast


@pytest.mark.parametrize(
    ("peer", "forwarded", "believed", "scheme"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9", "http"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1", "https"),
        ("::ffff:10.0.0.1", "192.0.2.66, 198.51.100.1", "198.51.100.1", "https"),
        ("10.0.0.1", "192.0.2.66, 198.51.100.1, 10.0.0.2", "198.51.100.1", "https"),
    ],
)
def test_an_address_is_believed_only_from_a_trusted_proxy(settings, peer, forwarded, believed, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    seen = as_the_visitor_sent_it({"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers})
    assert (seen["client"][0], seen["scheme"]) == (believed, scheme)


def test_the_log_hides_keys_codes_and_passwords():
    said = "Failed: /accounts/password/reset/key/1-abc/ /join/123456/ redis://:hush@cache/0"
    line = DiscreetFormatter().format(logging.makeLogRecord({"msg": said}))
    assert line == "Failed: /accounts/password/reset/key/[hidden]/ /join/[hidden]/ redis://:[hidden]@cache/0"


@pytest.mark.django_db
def test_the_admins_sign_in_is_rate_limited(client):
    User.objects.create_superuser("keeper", password=cast.PASSWORD)
    answers = [
        client.post("/admin/login/", {"username": "keeper", "password": "guess"}).status_code
        for _ in range(11)
    ]
    assert (answers[0], answers[-1]) == (200, 429)
    assert client.post("/admin/login/", {"username": "keeper", "password": cast.PASSWORD}).status_code == 429


@pytest.mark.django_db
def test_staff_can_find_a_game_and_remove_a_player(admin_client):
    ada = cast.account("Ada")
    match, other = invitations.invite(ada, cast.options(), cast.Side.RED), cast.ai_game()
    for term in (match.id, f"https://checkers.example/games/{match.id}/", "ada", match.invitation.code):
        found = admin_client.get("/admin/games/match/", {"q": term}).text
        assert (f"/{match.id}/change" in found, other in found) == (True, False)
    assert cast.HOST.guest + "<" not in admin_client.get(f"/admin/games/match/{other}/change/").text
    cast.play_then_resign(cast.ai_game(ada, rated=True), ada)
    assert "Ada" in admin_client.get("/admin/accounts/user/", {"q": "ada"}).text
    admin_client.post(f"/admin/accounts/user/{ada.user_id}/delete/", {"post": "yes"})
    assert not User.objects.filter(username="Ada").exists()
