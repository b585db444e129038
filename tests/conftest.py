import os
from pathlib import Path

import pytest

from papereval.cli.main import main
from tests.support.needs import missing

SERVICE_SETTINGS = ("GOOGLE_", "GEMINI_", "OPENAI_", "PAPEREVAL_")


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("CORPUS", Path(__file__).parents[2] / "shared/corpus"))
    if not folder.is_dir():
        missing("the corpus of real papers; set CORPUS to its folder")
    return folder


@pytest.fixture(autouse=True)
def no_real_services(request, monkeypatch):
    """A developer's keys and addresses never reach a test, unless it is marked live."""
    if not request.node.get_closest_marker("live"):
        for name in [name for name in os.environ if name.startswith(SERVICE_SETTINGS)]:
            monkeypatch.delenv(name)


@pytest.fixture
def cli(capsys):
    """Run the papereval command in this process: `code, out, err = cli("hype", path)`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return (stop.value.code, *capsys.readouterr())

    return run
