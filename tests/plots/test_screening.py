import pandas as pd
import pytest

from papereval.plots.screening import TIERS, Spread, prisma_diagram
from papereval.plots.style import to_svg
from papereval.records.record import Record
from papereval.relevance.formula import tier
from papereval.relevance.schema import Prisma


@pytest.mark.parametrize("threshold", [0, 13.4, 26.7, 40.1, 65])
def test_the_sliders_tiers_are_the_formulas(threshold):
    rows = [(ri, has, None) for ri in (0.0, 26.69, 26.7, 40.1 - 1e-12, 40.1, 65.0, None) for has in (True, False)]
    table = pd.DataFrame([*rows, (50.0, True, "exclude")], columns=["ri", "id", "decision"])
    records = {has: Record(id="a", abstract="Text" * has) for has in (True, False)}
    *ranks, decided = Spread(table, records).ranks(threshold)
    assert [TIERS[rank] for rank in ranks] == [tier(ri, threshold, has_abstract=has) for ri, has, _ in rows]
    assert decided == -1


def test_the_flow_diagram_adds_up_and_keeps_text_as_text():
    counts = Prisma(
        sources={"$a$ <b>.ris": 100},
        identified=100,
        duplicates=10,
        screened=30,
        excluded=20,
        reasons={f"Reason {number}": 2 for number in range(10)},
        included=6,
        maybe=3,
        conflicts=1,
        awaiting=60,
    )
    drawing = to_svg(prisma_diagram(counts), "").replace("\xa0", " ")
    for text in ("to screen (n = 90)", "decision (n = 61)", "screened (n = 29)", "3 others (n = 6)", "review (n = 9)"):
        assert text in drawing
    assert "$a$ &lt;b&gt;.ris" in drawing
