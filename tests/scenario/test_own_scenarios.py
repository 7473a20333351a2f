"""Scenario files kept outside the project, in the folder that MISCHIA_SCENARIOS names."""

import os
import subprocess
import sys

import pytest

from support.service import Service


@pytest.mark.own_scenarios
def test_they_pass_in_process_and_over_the_wire():
    with Service() as service:
        for where in ([], ["--url", service.url, "--key", service.key]):
            command = [sys.executable, "-m", "mischia", "play", os.environ["MISCHIA_SCENARIOS"], *where]
            played = subprocess.run(command, capture_output=True, text=True, check=False)
            assert played.returncode == 0, played.stdout + played.stderr
