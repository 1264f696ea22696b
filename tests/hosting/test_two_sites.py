import pytest

from tests.support.clients import signed_up
from tests.support.servers import Server


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{}, {"CROWNHEAD_SECRET_KEY": "the same"}], ids=["own keys", "one key"])
async def test_two_sites_on_one_host_do_not_sign_each_other_out(tmp_path, settings):
    with Server(tmp_path / "one", **settings) as one, Server(tmp_path / "two", **settings) as two:
        browser = await signed_up(one, "ada")
        browser.url = two.url
        guests_game = await browser.create()
        browser.url = one.url
        assert (await browser.open(await browser.create())).state["players"]["red"]["name"] == "ada"
        browser.post("/accounts/logout/")
        browser.url = two.url
        assert (await browser.open(guests_game)).state["you"] == ["red"]
