"""Papers and results made to order, so that tests of scoring do not depend on what the readers find."""

from papereval.core.results import Method
from papereval.hype.formula import BAND_SCORES
from papereval.hype.result import HypeResult, scored_fields
from papereval.hype.schema import KINDS, Claim, Justification, Statistic
from papereval.papers.paper import Paper


def made(*specs, title="A made-up paper"):
    """Each spec is (sentence, kind, intensity or value). Returns the paper and its result."""
    paper = Paper.from_text(" ".join(dict.fromkeys(spec[0] for spec in specs)) or "Nothing here.", title)
    findings = []
    for sentence, kind, *number in specs:
        start = paper.text.index(sentence)
        quote = paper.quote(start, start + len(sentence))
        if kind in KINDS["claim"]:
            findings.append(Claim(kind=kind, intensity=number[0], quote=quote))
        elif kind in KINDS["statistic"]:
            findings.append(Statistic(kind=kind, value=number[0], quote=quote))
        else:
            findings.append(Justification(kind=kind, quote=quote))
    spans = ((0, len(paper.text)),)
    return paper, HypeResult(
        **scored_fields(findings, spans, BAND_SCORES),
        paper_id=paper.id,
        title=title,
        scope="paper",
        method=Method(backend="offline", version="test"),
        band_scores=BAND_SCORES,
        unverified=(),
        incomplete=False,
        design=None,
        warnings=(),
        abstract_spans=spans,
    )
