from games.models import Match, Seat


async def test_a_sync_can_say_which_version_the_player_has_seen(under_way):
    red, black = await under_way(clock="3d")
    await black.say("resign")
    version = (await red.until(status="over"))["version"]
    assert (await red.ask("sync", seen="yes"))["code"] == "malformed_message"
    for fields, is_unseen in [({}, True), ({"seen": version - 1}, True), ({"seen": version}, False)]:
        assert (await red.ask("sync", **fields))["version"] == version
        assert (await Seat.objects.aget(side="red")).result_unseen == is_unseen


async def test_a_socket_that_outlives_a_restore_is_closed(person):
    player = person()
    socket = await player.open(await player.create(black="human"))
    await socket.move("11-15")
    await Match.objects.aupdate(version=1)
    await socket.say("sync")
    assert (await socket.receive_output(20))["code"] == 4503
