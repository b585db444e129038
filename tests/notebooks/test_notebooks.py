"""Every notebook runs from a fresh kernel through nbval, in a new project as a user would have it."""

import pytest

import papereval as pe
from papereval.notebooks import FOLDER
from papereval.project.notebooks import copy_notebooks
from tests.support.nbval import run_through_nbval


@pytest.mark.parametrize("part", [".", "reports"])
def test_notebooks_run(tmp_path, part):
    copy_notebooks(pe.Project(tmp_path))
    notebooks = sorted((tmp_path / part).glob("*.ipynb"))
    assert len(notebooks) == len(list((FOLDER / part).glob("*.ipynb"))) > 0
    run_through_nbval(notebooks)


@pytest.mark.parametrize(("options", "count"), [((), 4), (("--solutions",), 5)])
def test_lessons_run(cli, tmp_path, options, count):
    cli("lessons", tmp_path, *options)
    notebooks = sorted(tmp_path.glob("*.ipynb"))
    assert len(notebooks) == count
    run_through_nbval(notebooks)
