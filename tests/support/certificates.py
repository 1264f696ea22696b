"""A self-signed certificate for 127.0.0.1. A client trusts it if SSL_CERT_FILE names it."""

import subprocess
from pathlib import Path

from tests.support.services import find_program


def make(folder: Path) -> tuple[Path, Path]:
    """The certificate and its key, under certbot's names."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [find_program("openssl", "openssl"), *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
