import subprocess
import sys

import pytest
from django.conf import settings

from tests.running import Site, eventually


@pytest.mark.slow
def test_the_wheel_serves_the_whole_site_outside_the_checkout(tmp_path):
    pytest.importorskip("hatchling", reason="Building a wheel needs scripts/setup --dev")
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "installed"]
    subprocess.run([*install, settings.BASE_DIR], check=True, capture_output=True)
    program = [tmp_path / "installed/bin/pencilsite"]
    with Site(tmp_path, program, PYTHONPATH=str(tmp_path / "installed")) as site:
        [ann] = site.start().players("ann")
        assert "admin: pencilsite createsuperuser" in site.output()
        for path in ("/", "/rules/", "/static/js/site.js"):
            assert site.request("GET", path).status == 200
        game = ann.create("hard", ann, map="first-lap")
        assert eventually(lambda: ann.game(game)["ply"]) == 1
