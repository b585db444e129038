import shutil

from playwright.sync_api import expect

from papereval.course.copies import SOURCES


def test_a_student_plays_and_marks_a_paper_and_the_tutor_sees_it(lab, tmp_path):
    page = lab.page
    lab.open("lessons/1-hype-gap.ipynb")
    lab.scroll_to("Playground(")
    expect(page.locator(".outcome")).to_have_text("Underhyped gap −6.65")
    page.locator("[name=value1]").fill("0.1")
    expect(page.locator(".outcome b")).to_have_text("Honest")
    page.locator("[name=intensity1]").press("End")
    expect(page.locator(".outcome")).to_have_text("Reasonable gap +2.85")

    lab.scroll_to("BlindScoring(")
    page.get_by_role("button", name="ferry prevents hypertension").click()
    claim = page.locator("[data-id=claim]")
    claim.get_by_label("Kind of claim").select_option("causal_overreach")
    claim.get_by_label("Intensity").select_option("4")
    claim.get_by_role("button", name="Mark").click()
    page.get_by_label("Your name").fill("Student é")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my file and compare").click()
    expect(page.locator(".figure.Overhyped")).to_contain_text("gap +6.35")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    (tmp_path / "cut.json").write_bytes(saved.read_bytes()[:50])

    lab.command("docmanager:save")
    shutil.copy(SOURCES / "class-results.ipynb", lab.folder)
    lab.open("class-results.ipynb")
    lab.drop(saved, tmp_path / "cut.json")
    expect(page.get_by_text("1 reading of ferry-commute-cohort")).to_be_visible()
    expect(page.locator(".note.red:visible")).to_contain_text("cut.json is damaged")
