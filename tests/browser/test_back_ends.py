import pytest
from playwright.sync_api import expect

from papereval.fixtures import FOLDER
from tests.support.readings import claim, reporting, statistic
from tests.support.servers import FakeGemini, FakePreprints

FIRST_EVER = "This is the first ever demonstration of a humming advantage in free recall."
INVENTED = "Humming will change education for ever."


@pytest.fixture
def gemini(tmp_path):
    """Asked for before `lab`, whose server inherits the stand-ins' addresses."""
    papers = {"2101.00001": [(FOLDER / "papers/humming-experiment.pdf").read_bytes()]}
    replies = reporting([claim(FIRST_EVER, intensity=3), claim(INVENTED)], [statistic("(d = 0.45)", 0.45)])
    with FakePreprints(papers, cache=tmp_path), FakeGemini(replies) as server:
        yield server


def test_a_link_is_read_by_gemini_only_after_the_user_agrees(gemini, lab):
    page = lab.page
    lab.open("hype-gap.ipynb")
    page.get_by_label("Read by").select_option("gemini")
    expect(page.get_by_text("Sends the paper's PDF to")).to_be_visible()
    page.get_by_label("Model", exact=True).press_sequentially("gemini-x")
    page.get_by_label("Links").fill("arxiv.org/abs/2101.00001")
    page.get_by_role("button", name="Fetch").click()
    expect(page.get_by_text("3 calls").first).to_be_visible()
    assert gemini.calls == []

    page.locator("[data-action=send]").click()
    expect(page.get_by_text("300 tokens in, 60 out")).to_be_visible()
    expect(page.locator("blockquote", has_text=FIRST_EVER).first).to_be_visible()
    expect(page.get_by_text(INVENTED)).to_be_attached()
    assert [call.model for call in gemini.calls] == ["gemini-x"] * 3
