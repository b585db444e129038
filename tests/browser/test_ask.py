from playwright.sync_api import expect

from papereval.fixtures import FOLDER


def test_drop_ask_see_the_page_calibrate_and_come_back(lab):
    page = lab.page
    lab.open("ask.ipynb")
    question, check = page.get_by_label("Question", exact=True), page.locator(".ask-side")
    question.press_sequentially("Are you sure of your reasoning?")
    expect(check.locator(".badge")).to_have_text("reframe")

    lab.drop(FOLDER / "papers/morning-walk-trial.pdf")
    expect(page.get_by_label("Paper", exact=True)).to_contain_text("morning walk")
    question.fill("Was anyone blinded?")
    question.press("Enter")
    expect(page.locator(".ask-reply blockquote").first).to_contain_text("blind to group allocation")
    expect(question).to_have_value("")
    page.get_by_role("button", name="See it on page 1").first.click()
    expect(page.locator("img.ask-page")).to_be_visible()

    lab.tab("Calibrate")
    page.locator("textarea[name=below]").fill("")
    page.locator("textarea[name=below]").press_sequentially("How many took part?\nWho paid?")
    expect(page.locator("textarea[name=below]")).to_have_value("How many took part?\nWho paid?")
    page.locator("textarea[name=above]").fill("Can one prove that it is well-defined?")
    page.get_by_role("button", name="Calibrate and save").click()
    expect(page.get_by_text("The examples separate cleanly.")).to_be_visible()

    lab.restart()
    expect(page.locator(".ask-reply summary")).to_contain_text("Was anyone blinded?")
    expect(check).to_contain_text("Your calibrated thresholds")
