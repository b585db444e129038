import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.plots.hype import hype_against_evidence, overview, verdict_bands
from papereval.widgets import HypeWorkbench
from tests.support.findings import made
from tests.support.servers import FakeGemini

FERRY = FOLDER / "papers/ferry-commute-cohort.pdf"


def settled(workbench):
    workbench._runner.activity.wait()
    return workbench


@pytest.fixture
def workbench(tmp_path):
    project = pe.Project(tmp_path)
    project.add_paper(FERRY)
    return settled(HypeWorkbench(project))


def test_pasted_text_is_scored_and_opened_and_is_back_in_a_new_workbench(workbench, tmp_path):
    workbench._intake.form.act("paste", title="Towels", text="We present a novel method for folding (d = 0.9).")
    assert settled(workbench).chosen.title == "Towels"
    again = HypeWorkbench(pe.Project(tmp_path))
    assert again.table().equals(workbench.table())
    assert "folding" in again._receipts.html


def test_a_quote_is_seen_on_its_page_changed_and_restored(workbench):
    receipts = workbench._receipts
    receipts.act("inspect", "0")
    assert 'class="page"' in receipts.html
    receipts.act("change", kind="causal_overreach", intensity="2", reason="")
    assert "needs a reason" in receipts.error
    receipts.act("change", kind="causal_overreach", intensity="2", reason="Softened below")
    assert (workbench.chosen.verdict, workbench.chosen.machine.verdict) == ("Honest", "Reasonable")
    assert "Softened below" in receipts.html
    receipts.act("undo", str(workbench.chosen.corrections[0].number))
    assert workbench.chosen.verdict == "Reasonable"


def test_a_missed_statistic_is_added(workbench):
    fields = {"text": "95% CI 0.69 to 0.88", "kind": "other", "intensity": "2", "reason": "For the record"}
    workbench._receipts.act("add", value="0·88", **fields)
    assert workbench._receipts.error == ""
    assert ("other", 0.88) in [(s.kind, s.value) for s in workbench.chosen.statistics]


def test_nothing_is_sent_before_the_user_agrees_and_the_two_readings_compare(workbench):
    with FakeGemini(lambda call: {name: [] for name in call.schema["properties"]}) as server:
        workbench._chooser.act("backend", "gemini")
        assert list(workbench.table().verdict) == ["not scored"]
        workbench._toolbar.act("read")
        assert "3 calls" in settled(workbench)._runner.consent.html
        assert server.calls == []
        workbench._runner.consent.act("send")
        assert "tokens" in settled(workbench)._runner.activity.html
    workbench._open_tab("Compare")
    assert "read in different ways" in workbench._compare.html
    assert "prevents" in workbench._compare.html


def test_a_link_to_another_site_is_refused(workbench):
    workbench._intake.form.act("links", links="not-a-link")
    assert "not an arXiv" in workbench._intake.form.error


@pytest.mark.parametrize("count", [1, 200])
def test_plots_hold_every_paper_and_titles_stay_text(count):
    results = [made((f"Claim {n}.", "novelty", 1 + n % 5), title=f"$x_{{$ <b>{n}")[1] for n in range(count)]
    assert len(verdict_bands(results).axes[0].collections[-1].get_offsets()) == count
    assert len(hype_against_evidence(results).axes[0].collections[-1].get_offsets()) == min(count, 5)
    assert "$x_{$ &lt;b&gt;0" in overview(results)
