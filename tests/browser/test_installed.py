"""The built wheel, installed far from the checkout. INSTALL_FROM (say a git URL) and INSTALL_PYTHON try others."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.lab import Lab, running_lab

pytestmark = pytest.mark.installed
ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")
INSTALLED_AS = {"papereval": "", "widgets": "papereval/", "notebooks": "papereval/", "fixtures": "papereval/"}


def run(*command, cwd):
    finished = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, since setuptools would ship whatever an old build/ folder holds."""
    copy = tmp_path_factory.mktemp("build") / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "papereval-project"))
    run(UV, "build", "--wheel", cwd=copy)
    return next((copy / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    place = tmp_path_factory.mktemp("installed")
    run(UV, "venv", "--python", os.environ.get("INSTALL_PYTHON", sys.executable), "env", cwd=place)
    source = os.environ.get("INSTALL_FROM", wheel)
    run(UV, "pip", "install", "--python", "env", source, cwd=place)
    return place / "env/bin/python"


def test_the_wheel_holds_exactly_the_tracked_files(wheel):
    tracked = run("git", "ls-files", *INSTALLED_AS, cwd=ROOT).splitlines()
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == {INSTALLED_AS[name.partition("/")[0]] + name for name in tracked}


def test_all_three_reports_and_the_lessons(python, tmp_path):
    samples = Path(run(python, "-c", "from papereval.fixtures import FOLDER; print(FOLDER)", cwd=tmp_path).strip())
    assert not samples.is_relative_to(ROOT)
    paper, search = samples / "papers/sockmatch-network.pdf", samples / "screening"
    reports = {
        "hype": ([paper], "SockMatch"),
        "review": ([paper], "SockMatch"),
        "screening": ([*search.glob("*.ris"), "--protocol", *search.glob("*.toml")], "PRISMA"),
    }
    for kind, (inputs, expected) in reports.items():
        run(python.with_name("papereval"), "report", kind, *inputs, "--out", f"{kind}.html", cwd=tmp_path)
        assert expected in (tmp_path / f"{kind}.html").read_text(encoding="utf-8")
    run(python.with_name("papereval"), "lessons", "class", cwd=tmp_path)
    assert len(list((tmp_path / "class").glob("*.ipynb"))) >= 4


def test_the_workbench(python, page, tmp_path):
    with running_lab(tmp_path / "project", tmp_path, python) as (address, token):
        Lab(page, tmp_path / "project", address, token).open("hype-gap.ipynb")
        page.get_by_role("button", name="Load the samples").click()
        expect(page.locator("tr[data-action]")).to_have_count(6)
