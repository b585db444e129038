from playwright.sync_api import expect

from papereval.fixtures import FOLDER
from tests.support.lab import PATIENCE_MS

TITLE = "SockMatch: pairing laundry with contrastive attention"
DOTS = "svg.plot [data-action=open]"


def test_a_scored_paper_is_on_the_chart_after_a_restart(lab):
    lab.open("reviewer.ipynb")
    dots = lab.page.locator(DOTS)
    expect(dots).to_have_count(54, timeout=PATIENCE_MS)
    lab.drop(FOLDER / "papers/sockmatch-network.pdf")
    expect(dots).to_have_count(1, timeout=PATIENCE_MS)

    lab.restart()
    heading = lab.page.get_by_role("heading", name=TITLE)
    expect(dots).to_have_count(1, timeout=PATIENCE_MS)
    expect(heading).to_have_count(0)
    dots.click()
    expect(heading).to_be_visible(timeout=PATIENCE_MS)
    expect(lab.page.get_by_text("Five ratings:")).to_be_visible()

    lab.page.get_by_role("button", name="Raw", exact=True).first.click()
    expect(lab.page.locator("svg.plot")).to_contain_text("Raw score", timeout=PATIENCE_MS)
