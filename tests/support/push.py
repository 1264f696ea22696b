"""A push service on loopback, and the keys of a browser that has subscribed to it."""

import json
import secrets
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class PushService(ThreadingHTTPServer):
    """It answers with `status`. `requests` has each one's path and headers, and `messages` what they held."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_address[1]}"
        self.status, self.requests, self.messages = 201, [], []
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def subscription(self, name="browser"):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {"endpoint": f"{self.origin}/{name}", "p256dh": _text(point), "auth": _text(self.secret)}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append((self.path, self.headers))
        service.messages.append(
            json.loads(http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret))
        )
        self.send_response(service.status)
        self.send_header("Location", f"{service.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass
