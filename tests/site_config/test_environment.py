import json
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, environment


def settings_with(tmp_path, variables, *names):
    script = f"import json, site_config.settings as s; print(json.dumps([getattr(s, n) for n in {names}]))"
    env = environment(tmp_path, **variables)
    done = subprocess.run([sys.executable, "-c", script], env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("key", ["$HOME", "a$b", r"\$odd\\$"])
def test_a_dollar_in_a_secret_is_kept(tmp_path, key):
    assert settings_with(tmp_path, {"CROWNHEAD_SECRET_KEY": key}, "SECRET_KEY") == [key]


def test_values_as_people_type_them(tmp_path):
    typed = {
        "CROWNHEAD_SITE_NAME": "  ",
        "CROWNHEAD_DEBUG": " On\r",
        "CROWNHEAD_RATE_LIMITS": "",
        "CROWNHEAD_ALLOWED_HOSTS": "a.example, b.example c.example,",
    }
    name, debug, limits, hosts = settings_with(
        tmp_path, typed, "SITE_NAME", "DEBUG", "RATE_LIMITS", "ALLOWED_HOSTS"
    )
    assert (name, debug, limits) == ("Crownhead", True, True)
    assert hosts[-3:] == ["a.example", "b.example", "c.example"]


@pytest.mark.parametrize(
    ("variables", "url"),
    [
        ({"CROWNHEAD_SITE_URL": "http://club.example:8000/"}, "http://club.example:8000"),
        (
            {
                "CROWNHEAD_HTTPS": "on",
                "CROWNHEAD_TRUSTED_PROXIES": "127.0.0.1",
                "CROWNHEAD_ALLOWED_HOSTS": "* club.example",
            },
            "https://club.example",
        ),
    ],
)
def test_the_address_for_links_in_mail(tmp_path, variables, url):
    assert settings_with(tmp_path, variables, "SITE_URL") == [url]
