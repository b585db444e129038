import pytest

from papereval import Project
from papereval.fixtures import FOLDER
from papereval.widgets import AskWorkbench

TRIAL = FOLDER / "papers/morning-walk-trial.pdf"


def opened(project):
    workbench = AskWorkbench(project)
    workbench._activity.wait()
    return workbench


def put(workbench, question):
    workbench._form.act("ask", question=question)
    workbench._activity.wait()


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.add_paper(TRIAL)
    return project


def test_the_check_works_without_a_paper_but_asking_needs_one(tmp_path):
    workbench = opened(Project(tmp_path))
    workbench._form.act("typed", "Are you sure of your reasoning?")
    assert 'amber">reframe</span>' in workbench._check.html
    put(workbench, "Why?")
    assert "No paper is open" in workbench._form.error


def test_a_conversation_is_there_next_time_until_it_is_restarted(project):
    put(opened(project), "Was anyone <b>blinded</b>?")
    conversation = opened(project)._conversation
    assert "Was anyone &lt;b&gt;blinded" in conversation.html
    conversation.act("page", "0-0")
    assert "data:image/png" in conversation.html
    conversation.act("restart")
    assert "blinded" not in conversation.html


def test_a_bad_file_costs_only_itself(project, tmp_path):
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 and no more")
    workbench = opened(project)
    workbench._picker._add([tmp_path / "broken.pdf", FOLDER / "papers/houseplant-survey.md"])
    assert "broken.pdf" in workbench._activity.html
    assert workbench._picker.paper.name == "houseplant-survey.md"


def test_calibration_is_saved_and_can_be_taken_back(project):
    opened(project)._calibration.act("fit", above="Put it in terms of cost\n\n", below="what is it")
    workbench = opened(project)
    assert "separate cleanly" in workbench._calibration.html
    assert "Your calibrated thresholds" in workbench._check.html
    workbench._calibration.act("restore")
    assert "Published thresholds" in opened(project)._check.html
