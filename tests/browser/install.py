"""Make sure of a Chromium: one on PATH, else Playwright's, else Debian's."""

import os
import subprocess
import sys

from hosts import chromium
from playwright.sync_api import Error, sync_playwright


def browser_starts():
    with sync_playwright() as playwright:
        try:
            chromium(playwright).close()
        except Error:
            return False
    return True


def apt_install(package):
    sudo = ["sudo"] if os.geteuid() else []
    script = f"apt-get update -qq && apt-get install -y -qq {package}"
    subprocess.call([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", script])


if __name__ == "__main__":
    if not browser_starts():
        subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
    if not browser_starts():
        apt_install("chromium-headless-shell")
    if not browser_starts():
        sys.exit("No browser would start. Install Chromium, put it on PATH, and try again.")
