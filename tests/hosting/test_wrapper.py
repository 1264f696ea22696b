"""The manual's shell wrapper must give a command what systemd gives the service."""

import os
import subprocess

import pytest

from tests.support import manual

FILE = """
# A comment, and an old setting:
; CROWNHEAD_DEBUG=on
DATABASE_URL=postgresql://me:a%40b@127.0.0.1/site?sslmode=disable&application_name=x
CROWNHEAD_SITE_NAME=René's  #1 "club" `id` *
  CROWNHEAD_AI_NAME="Deep Red"\x20
CROWNHEAD_OWNER_EMAIL='me@mail.example'
CROWNHEAD_SECRET_KEY=$HOME$(id)="""
VALUES = {
    "DATABASE_URL": "postgresql://me:a%40b@127.0.0.1/site?sslmode=disable&application_name=x",
    "CROWNHEAD_SITE_NAME": """René's  #1 "club" `id` *""",
    "CROWNHEAD_AI_NAME": "Deep Red",
    "CROWNHEAD_OWNER_EMAIL": "me@mail.example",
    "CROWNHEAD_SECRET_KEY": "$HOME$(id)=",
}


def run_wrapper(folder):
    """The command is `env`. Tests cannot count on being root, so this runuser changes no user."""
    (folder / "runuser").write_text('#!/bin/sh\nshift 3\nexec "$@"\n')
    (folder / "runuser").chmod(0o755)
    paths = {"/etc/crownhead.env": f"{folder}/file", "/opt/crownhead/bin/crownhead": "env"}
    env = {"PATH": f"{folder}:{os.environ['PATH']}", "REDIS_URL": "the caller's own"}
    command = ["sh", "-c", manual.block("#!/bin/sh", paths)]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_a_command_gets_the_files_values_and_no_others(tmp_path):
    (tmp_path / "file").write_text(FILE)
    found = dict(line.split("=", 1) for line in run_wrapper(tmp_path).stdout.splitlines())
    assert {name: found[name] for name in found if name.startswith("CROWNHEAD") or "URL" in name} == VALUES


@pytest.mark.parametrize(
    "line", [r"REDIS_URL=a\b", "REDIS_URL=a\r", "REDIS_URL= a", "REDIS_URL =a", "export REDIS_URL=a"]
)
def test_a_line_that_systemd_reads_otherwise_is_refused(tmp_path, line):
    (tmp_path / "file").write_text(f"{line}\nCROWNHEAD_HTTPS=on\n")
    done = run_wrapper(tmp_path)
    assert (done.returncode > 0, done.stdout, "REDIS_URL" in done.stderr) == (True, "", True)


def test_no_command_runs_without_the_file(tmp_path):
    done = run_wrapper(tmp_path)
    assert (done.returncode > 0, done.stdout) == (True, "")
