import json
import re
import subprocess
import sys

import pandas as pd
import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.notebooks import FOLDER as NOTEBOOKS
from papereval.project.jupyter import own_kernel

FERRY = FOLDER / "papers/ferry-commute-cohort.pdf"
SLY = "# =1+1 <script>alert(1)</script> $a_{$ **bold**\n\nWe present a novel <img src=x> method (d = 0.3)."


def test_one_self_contained_file_in_which_text_stays_text(cli, tmp_path, monkeypatch):
    kernel = tmp_path / "jupyter/kernels/python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "Other", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    sly, out = tmp_path / '{a} "b" <i>é😀.md', tmp_path / "new folder/{report}.html"
    sly.write_text(SLY, encoding="utf-8")

    code, _, err = cli("report", "hype", FERRY, sly, "absent.pdf", "--out", out, "--csv", "--notebook")

    page = out.read_text(encoding="utf-8")
    assert code == 1
    assert "absent.pdf does not exist" in err
    assert "absent.pdf does not exist" in page
    assert re.findall(r'<section id="(\w+)"', page) == ["summary", "changes", "details", "method"]
    assert "&lt;script&gt;alert(1)&lt;/script&gt; $a_{$" in page
    assert "&lt;i&gt;é😀.md" in page
    assert not re.search(r"<script|<img src=x|<link|(?:src|href)=\"http|pe\.Report|jupyter.widget", page)
    assert page.count('<img class="page"') == 2
    assert sorted(pd.read_csv(out.with_suffix(".csv")).verdict) == ["Reasonable", "Underhyped", "not scored"]
    assert '"=1+1' not in out.with_suffix(".csv").read_text(encoding="utf-8")
    assert json.loads(out.with_suffix(".ipynb").read_text(encoding="utf-8"))["metadata"]["papermill"]


def test_the_next_report_says_what_changed_and_lists_corrections(tmp_path):
    draft, project = tmp_path / "draft.txt", pe.Project(tmp_path / "project")
    draft.write_text("We folded towels (d = 0.9).")
    pe.Report("hype", [draft, FERRY], project=project.folder).finish()
    draft.write_text("We folded towels (d = 0.1).")
    paper = pe.read_paper(FERRY)
    pe.Corrections(paper, store=project.store).reject(pe.score_hype(paper).claims[0], reason="Retracted in proof")

    report = pe.Report("hype", [draft, FERRY], project=project.folder)

    assert "because of the paper" in report.changes.markup
    assert "because of a person" in report.changes.markup
    assert "Retracted in proof" in report.details.markup


def test_plain_papermill_runs_the_same_notebook(tmp_path):
    (tmp_path / "week.yaml").write_text(json.dumps({"inputs": [str(FERRY)], "csv": "week.csv"}))
    command = [sys.executable, "-m", "papermill", NOTEBOOKS / "reports/hype.ipynb", "week.ipynb", "-f", "week.yaml"]
    with own_kernel() as environment:
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert list(pd.read_csv(tmp_path / "week.csv").verdict) == ["Reasonable"]


def test_an_error_in_the_notebook_is_the_commands_error(cli, tmp_path):
    code, _, err = cli("report", "hype", FERRY, "--backend", "oracle", "--out", tmp_path / "report.html")
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert "Unknown back end 'oracle'" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["poetry", FERRY, "--out", "report.html"], "hype, review, screening"),
        (["hype", "--out", "report.html"], "nothing to report on"),
        (["hype", FERRY, "--out", "paper.pdf"], "does not end in .html"),
        (["review", FERRY, "--scope", "abstract", "--out", "report.html"], "--scope does not apply"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_runs(cli, arguments, message):
    code, _, err = cli("report", *arguments)
    assert code == 2
    assert message in err


def test_a_report_never_overwrites_its_input(cli, tmp_path):
    (scores := tmp_path / "scores.csv").write_text("raw\n4\n")
    code, _, err = cli("report", "review", scores, "--out", tmp_path / "scores.html", "--csv")
    assert (code, scores.read_text()) == (2, "raw\n4\n")
    assert "would be overwritten" in err


def test_a_mistyped_project_is_not_made_and_reported_as_empty(cli, tmp_path):
    code, _, err = cli("report", "hype", "--project", tmp_path / "labb", "--out", tmp_path / "a.html")
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert "no project in" in err
