import sys

import pytest

from site_config import admission
from site_config.admission import Admission, Refusal


def test_windows_stays_under_what_select_can_watch(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        server = Admission(admission.capacity())
    answers = []
    while server.can_answer(address := f"127.0.{len(answers) % 9}.1"):
        answers.append(server.connect(len(answers), address))
    assert (answers.count(None), answers.count(Refusal.SERVER_FULL)) == (450, 30)


@pytest.mark.parametrize(("files", "connections"), [(256, 128), (1024, 896), (65_536, 57_344)])
def test_elsewhere_file_descriptors_are_left_for_the_database(monkeypatch, files, connections):
    monkeypatch.setattr(pytest.importorskip("resource"), "getrlimit", lambda kind: (files, files))
    assert admission.capacity() == connections


def test_an_ipv6_network_is_one_address():
    server = Admission(4)
    answers = [server.connect(number, f"2001:db8::{number}") for number in range(4)]
    assert answers == [None, None, None, Refusal.CONNECTIONS]
    assert server.connect("other", "2001:db8:1::1") is None
