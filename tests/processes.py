"""Runs a program as a user would, away from the profile of the tests' own QGIS."""

import os
import signal
import subprocess

import pytest

MOST_SECONDS = 300


def output_of(command, folder, **environment):
    """Return what a command prints. It must succeed, and in time."""
    inherited = {key: value for key, value in os.environ.items() if "QGIS_CUSTOM" not in key}
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**inherited, "QT_QPA_PLATFORM": "offscreen", "PROJ_NETWORK": "OFF", **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,  # so that a desktop which hangs ends with its X server
    ) as process:
        try:
            output, errors = process.communicate(timeout=MOST_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM)
            pytest.fail(f"No end after {MOST_SECONDS} s: {process.communicate()[1]}")
    assert process.returncode == 0, output + errors
    return output
