"""Run as a program, installs Firefox where it can, and otherwise says that it is missing."""

import shutil
import sys

from tests.chromium import install_from_debian, is_root_on_debian


def installed_firefox():
    places = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
    return next(filter(None, map(shutil.which, places)), None)


if __name__ == "__main__" and not installed_firefox():
    if not is_root_on_debian():
        sys.exit("These tests need Firefox. Install it, and run them again.")
    install_from_debian("firefox-esr")
