"""Finds the browser that the tests drive. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PLACES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def installed_chromium():
    """Its path, or None for Playwright's own."""
    return next(filter(None, map(shutil.which, PLACES)), None)


def is_root_on_debian():
    release = Path("/etc/os-release")
    on_debian = release.exists() and "ID=debian" in release.read_text(encoding="utf-8").split()
    return on_debian and os.geteuid() == 0


def install_from_debian(package):
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", package], check=True, env=quiet)


if __name__ == "__main__" and not installed_chromium():
    if is_root_on_debian():
        install_from_debian("chromium")
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
