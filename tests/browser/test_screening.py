from playwright.sync_api import expect

import papereval as pe


def test_a_review_survives_a_restart(lab, corpus):
    page = lab.page
    title, slider = page.locator("article.card h2"), page.get_by_label("Inclusion Threshold")
    lab.open("screening.ipynb")
    lab.drop(corpus / "exports/embase.ris", corpus / "exports/rayyan.ris")
    expect(page.get_by_text("10 duplicates merged")).to_be_visible()
    page.get_by_label("Topic").fill("The skin and feathers of dinosaurs")
    page.get_by_role("button", name="Save the protocol").click()
    expect(page.get_by_text("Scored by offline")).to_be_visible()

    lab.tab("Screen")
    include = page.locator("button[data-action=include]")
    expect(title).to_contain_text("skin")
    place = include.bounding_box()
    page.get_by_label("Note").fill("Ask for the scans")
    include.click()
    for key, screened in (("", 1), ("e", 2), ("m", 3), ("u", 2), ("1", 3)):
        if key:
            page.keyboard.press(key)
        expect(page.get_by_text(f"{screened} of 10 screened")).to_be_visible()
    assert include.bounding_box() == place
    next_title = title.inner_text()

    lab.tab("Records")
    slider.fill("21.4")
    slider.press("ArrowRight")
    expect(page.get_by_text("Inclusion Threshold: 21.5")).to_be_visible()
    figures = page.locator(".figure:visible").all_inner_texts()

    lab.restart()
    expect(page.get_by_text("1 included · 0 maybe · 2 excluded")).to_be_visible()
    expect(title).to_have_text(next_title)
    lab.tab("Records")
    expect(slider).to_have_value("21.5")
    assert page.locator(".figure:visible").all_inner_texts() == figures
    decisions = pe.Project(lab.folder).screening().decisions()
    assert [(made.reason, made.note) for made in decisions] == [("", "Ask for the scans"), ("", ""), ("Off topic", "")]
