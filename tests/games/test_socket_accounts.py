from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Result
from tests.support.cast import PASSWORD

SIGN_UP = {"username": "player", "password1": PASSWORD, "password2": PASSWORD}
SIGN_IN = {"login": "player", "password": PASSWORD}


async def test_signing_up_keeps_the_guests_games(person):
    guest = person()
    finished, going = [await guest.open(await guest.create()) for _ in range(2)]
    await finished.ask("resign")
    await guest.http.post("/accounts/signup/", SIGN_UP)
    result = await Result.objects.aget()
    assert (result.verdict, result.rating_change) == ("loss", None)
    assert (await going.until(you=[]))["players"]["red"]["name"] == "player"

    other_device = person()
    await other_device.http.post("/accounts/login/", SIGN_IN)
    match_id = going.scope["path"].split("/")[3]
    assert (await (await other_device.open(match_id)).move("11-15"))["moves"] == ["11-15"]


async def test_after_signing_out_no_open_socket_moves_for_the_account(person):
    player = person()
    match_id = await player.create(black="human")
    as_guest = await player.open(match_id)
    await player.http.post("/accounts/signup/", SIGN_UP)
    signed_in = await player.open(match_id)
    await player.http.post("/accounts/logout/")
    assert (await signed_in.move("11-15"))["code"] == "signed_out"
    await as_guest.until(you=[])
    for socket in (as_guest, signed_in, await player.open(match_id)):
        assert (await socket.move("11-15"))["code"] == "not_a_player"


async def test_a_changed_password_ends_other_devices_sockets(person):
    owner, thief = person(), person()
    await owner.http.post("/accounts/signup/", SIGN_UP)
    await thief.http.post("/accounts/login/", SIGN_IN)
    socket = await thief.open(await owner.create())
    new = {"oldpassword": PASSWORD, "password1": "double-corner-9", "password2": "double-corner-9"}
    await owner.http.post("/accounts/password/change/", new)
    assert (await socket.ask("resign"))["code"] == "signed_out"


@pytest.mark.parametrize(
    "ending", [{"expire_date": datetime(2020, 1, 1, tzinfo=UTC)}, {"session_key": "gone"}]
)
async def test_a_sync_finds_that_the_session_has_ended_and_is_still_answered(person, ending):
    player = person()
    await player.http.post("/accounts/signup/", SIGN_UP)
    socket = await player.open(await player.create())
    assert (await socket.ask("sync"))["you"] == ["red"]
    await Session.objects.aupdate(**ending)
    assert (await socket.ask("sync"))["code"] == "signed_out"
    assert (await socket.next())["you"] == []
