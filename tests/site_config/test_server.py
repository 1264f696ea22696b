from unittest.mock import Mock

from autobahn.exception import Disconnected

from site_config.daphne_patches.server import SiteServer


async def test_a_message_for_a_closing_socket_does_not_fail_its_sender():
    closing = Mock(**{"handle_reply.side_effect": Disconnected("closed")})
    server = SiteServer(application=None, endpoints=["unused"])
    server.connections = {closing: {}}
    message = {"type": "websocket.send", "text": "{}"}
    await server.handle_reply(closing, message)
    closing.handle_reply.assert_called_once_with(message)
