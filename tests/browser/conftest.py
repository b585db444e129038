import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.lab import PATIENCE_MS, Lab, running_lab
from tests.support.needs import missing

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def page():
    found = map(shutil.which, (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"))
    program = next(filter(None, found), None)
    if not program:
        missing("Chromium; put it on PATH or set CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser.new_page(viewport={"width": 1400, "height": 1600})
        browser.close()


@pytest.fixture
def lab(page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "my projét"
    with running_lab(folder, tmp_path_factory.mktemp("jupyter")) as (address, token):
        yield Lab(page, folder, address, token)
