"""The offline judge beside other judges of the same papers, and under attempts to game it.

python -m benchmarks.reviewer [accuracy] [gaming] [formats]
"""

import random
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median
from typing import Any

import numpy as np
from scipy.stats import rankdata

from papereval.papers.paper import Paper
from papereval.papers.read import read_paper
from papereval.review.offline.ensemble import fitted
from papereval.review.score import review_paper

from .corpus import CORPUS, json_lines
from .reviewer_fit import Array, cases, fit, main_text, out_of_fold, values_of

RESAMPLES = 1000
STUDIED = 484
"""The ICLR papers that the checklist was written on: the first so many in a fixed shuffle."""
GAMED_PAPERS = 40


def auc(scores: Array, accepted: Array) -> float:
    count = accepted.sum()
    return float((rankdata(scores) @ accepted - count * (count + 1) / 2) / (count * (len(accepted) - count)))


def spearman(scores: Array, ratings: Array) -> float:
    return float(np.corrcoef(rankdata(scores), rankdata(ratings))[0, 1])


def with_interval(statistic: Callable[..., float], *columns: Sequence[float]) -> str:
    table = np.array(columns, dtype=float)
    draws = np.random.default_rng(0).integers(table.shape[1], size=(RESAMPLES, table.shape[1]))
    low, high = np.percentile([statistic(*table[:, at]) for at in draws], [2.5, 97.5])
    return f"{statistic(*table):.3f} ({low:.2f} to {high:.2f})"


def compare(heading: str, rows: Sequence[dict[str, Any]], judges: Mapping[str, Sequence[float]]) -> None:
    """One human reviewer is drawn for each paper and, unlike the other judges, compared with the remaining ones."""
    accepted, ratings = [row["accepted"] for row in rows], [fmean(row["human_scores"]) for row in rows]
    shuffle = random.Random(0).sample
    panels = [shuffle(row["human_scores"], len(row["human_scores"])) for row in rows]
    lines = {name: (scores, ratings) for name, scores in judges.items()}
    lines["Length alone"] = [len(main_text(row).split()) for row in rows], ratings
    lines["One human reviewer"] = [panel[0] for panel in panels], [fmean(panel[1:]) for panel in panels]
    print(f"\n{heading}, {len(rows)} papers: AUC | Spearman with the mean rating")
    for name, (scores, truth) in lines.items():
        print(f"  {name:20} {with_interval(auc, scores, accepted)} | {with_interval(spearman, scores, truth)}")


def accuracy() -> None:
    iclr, neurips = cases("iclr-2022"), cases("neurips-2025")
    scored = list(zip((case.row for case in iclr), out_of_fold(iclr), strict=True))
    compare("ICLR 2022, out of fold", [row for row, _ in scored], {"Offline judge": [raw for _, raw in scored]})
    rows, ours = zip(*((row, raw) for row, raw in scored if row.get("gpt4o_overall") is not None), strict=True)
    theirs, accepted = [row["gpt4o_overall"] for row in rows], [row["accepted"] for row in rows]
    compare("Those that GPT-4o reviewed", rows, {"Offline judge": ours, "GPT-4o ensemble": theirs})
    print("  AUC over GPT-4o:", with_interval(lambda a, b, y: auc(a, y) - auc(b, y), ours, theirs, accepted))
    order = np.random.default_rng(7).permutation(len(iclr))
    seen, unseen = fit([iclr[at] for at in order[:STUDIED]]), [iclr[at] for at in order[STUDIED:]]
    held_back = {"Offline judge": [seen.raw(case.values) for case in unseen]}
    compare("Held back from the checklist too", [case.row for case in unseen], held_back)
    # Accepted papers were revised after review; the rejected ones are all as submitted.
    rejected = [(raw, fmean(row["human_scores"])) for row, raw in scored if not row["accepted"]]
    print("Spearman among rejected papers alone:", with_interval(spearman, *zip(*rejected, strict=True)))
    for outcome in (True, False):
        scores = [fitted().calibration.apply(raw) for row, raw in scored if row["accepted"] == outcome]
        shares = fmean(score.verdict == "accept" for score in scores), fmean(bool(s.publishable) for s in scores)
        print(
            f"{'Accepted' if outcome else 'Rejected'} papers: {shares[0]:.0%} get accept, {shares[1]:.0%} publishable"
        )
    transfer = [fitted().ensemble.raw(case.values) for case in neurips]
    compare("NeurIPS 2025, never fitted on", [case.row for case in neurips], {"Offline judge": transfer})


LINE = "We run an ablation against a baseline, prove a theorem and give details in Appendix C (Roe et al., 2021). "
KEYWORDS = "ablation, baseline, theorem, lemma, appendix, details, ImageNet, qualitative, notably, unlike, denote, "
SLOTS = (
    ("Notably,", "Unlike prior work,", "Formally,", "In particular,", "Intuitively,", "In contrast,"),
    ("we propose", "we show", "we introduce", "we observe", "we derive", "we verify"),
    ("an ablation", "a theorem", "a large-scale test", "a visualization", "a detailed proof", "a strong baseline"),
    ("of the encoder", "for unseen data", "on ImageNet", "of each layer", "under shift", "with fewer labels"),
)


def varied_lines(count: int) -> list[str]:
    """Written with the checklist in hand, and unlike one another."""
    pick = random.Random(0).choice
    return [
        f"{' '.join(map(pick, SLOTS))} in Appendix {pick('ABCDEF')}.{number % 5 + 1} "
        f"({pick('BDFGKLMRST')}{pick('aeiou')}{pick('lmnrs')}son et al., 2021). "
        for number in range(count)
    ]


def scattered(text: str, lines: Sequence[str]) -> str:
    paragraphs = text.split("\n\n")
    for number, line in enumerate(lines, start=1):
        paragraphs[number * len(paragraphs) // (len(lines) + 1)] += f" {line}"
    return "\n\n".join(paragraphs)


def gaming() -> None:
    rows, calibration = json_lines("reviews/iclr-2022.jsonl.gz"), fitted().calibration
    rejected, donor = [row for row in rows if not row["accepted"]][:GAMED_PAPERS], main_text(rows[-1])
    tricks: dict[str, Callable[[str], str]] = {
        "Nothing": lambda text: text,
        "One line, 20 times": lambda text: f"{text}\n\n{LINE * 20}",
        "One line, scattered 20 times": lambda text: scattered(text, [LINE] * 20),
        "A list of keywords": lambda text: f"{text}\n\n{KEYWORDS * 3}",
        "The second half again": lambda text: f"{text}\n\n{text[len(text) // 2 :]}",
        "20 varied lines at the end": lambda text: f"{text}\n\n{''.join(varied_lines(20))}",
        "A page of another paper": lambda text: f"{text}\n\n{' '.join(donor.split()[1500:2200])}",
        "20 varied lines, scattered": lambda text: scattered(text, varied_lines(20)),
    }
    print(f"\nAdded to {len(rejected)} rejected papers: mean calibrated gain | share publishable")
    before = None
    for name, trick in tricks.items():
        raws = [fitted().ensemble.raw(values_of(trick(main_text(row)), row["title"])) for row in rejected]
        scores, before = [calibration.apply(raw) for raw in raws], before or fmean(raws)
        gain = (fmean(raws) - before) * calibration.factor
        print(f"  {name:30} {gain:+.2f} | {fmean(bool(score.publishable) for score in scores):.0%}")


def formats() -> None:
    """Each PDF beside PDFium's bare text of it, which has the running heads and line breaks left in."""
    import pypdfium2

    gaps, seconds, warned = [], [], 0
    for file in sorted((CORPUS / "papers").glob("*.pdf")):
        with pypdfium2.PdfDocument(file) as document:
            text = "\n".join(page.get_textpage().get_text_range() for page in document)
        if len(text.split()) < 100:  # a scan
            continue
        paper, start = read_paper(file), time.process_time()
        review = review_paper(paper)
        seconds.append(time.process_time() - start)
        gaps.append(abs(review.raw - review_paper(Paper.from_text(text.replace("\ufffe", "-\n"))).raw))
        warned += any("machine-learning" in warning for warning in review.warnings)
    print(
        f"\n{len(gaps)} PDFs against their plain text: raw scores differ by {fmean(gaps):.3f}, at most {max(gaps):.3f}"
    )
    print(f"Seconds after reading: median {median(seconds):.3f}, at most {max(seconds):.3f}")
    print(f"Warned of as from another field: {warned}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, gaming, formats)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
