import os

import pypdfium2
from playwright.sync_api import expect

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.hype.labels import worst_first


def heavy_copy(source, path, megabytes):
    with pypdfium2.PdfDocument(source) as document:
        document.new_attachment("raw-data.bin").set_data(os.urandom(megabytes * 1_000_000))
        document.save(path)
    assert path.stat().st_size > megabytes * 1_000_000
    return path


def test_a_real_paper_and_a_20_mb_one_are_dropped_and_scored(lab, corpus, tmp_path):
    real = corpus / "papers/arxiv-sepsis-detection.pdf"
    heavy = heavy_copy(FOLDER / "papers/houseplant-survey.pdf", tmp_path / "heavy é.pdf", 20)
    (tmp_path / "empty.pdf").touch()
    expected, page = pe.score_hype(pe.read_paper(real)), lab.page

    lab.open("hype-gap.ipynb")
    lab.drop(real, heavy, tmp_path / "empty.pdf")

    expect(page.locator("tr[data-action]")).to_have_count(2)
    expect(page.locator(".note.red:visible")).to_contain_text("empty.pdf is empty")
    expect(page.locator(".verdict b")).to_have_text(expected.verdict)
    expect(page.locator(".finding blockquote").first).to_have_text(worst_first(expected)[0].quote.text)
    page.locator("tr[data-action]", has_text="Houseplants").click()
    expect(page.locator(".verdict b")).to_have_text("Overhyped")
    expect(page.locator(".finding blockquote").first).to_contain_text("houseplants cause higher grades")
    assert heavy.read_bytes() in [kept.read_bytes() for kept in (lab.folder / "papers").iterdir()]


def test_a_rejected_claim_moves_the_verdict_survives_a_restart_and_reaches_the_report(lab):
    page = lab.page
    lab.open("hype-gap.ipynb")
    page.get_by_role("button", name="Load the samples").click()
    expect(page.locator("tr[data-action]")).to_have_count(6)
    page.locator("tr[data-action]", has_text="ferry").click()
    expect(page.locator(".verdict b")).to_have_text("Reasonable")

    page.locator("[data-action=inspect]").first.click()
    expect(page.locator("img.page")).to_be_visible()
    page.locator("[data-id=correct] [name=reason]").press_sequentially("Hedged and dated")
    page.get_by_role("button", name="Reject").click()
    expect(page.locator(".verdict b")).to_have_text("Honest")

    lab.restart()
    expect(page.locator(".verdict")).to_contain_text("Honest machine: Reasonable")
    expect(page.get_by_text("Reason: Hedged and dated")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Make the report").click()
    assert "Hedged and dated" in download.value.path().read_text(encoding="utf-8")
