"""Fit the weights that judge causal wording, and measure them out of fold: `python -m benchmarks.fit_causal`.

The sentences were labelled by people: Yu, Li and Wang (2019), Yu, Wang, Guo and Li (2020), and Sumner et al. (2014)
and Bratton et al. (2019) as published by Wright and Augenstein (2021).
"""

import json
from collections import Counter
from collections.abc import Sequence

import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.corpus import CORPUS
from papereval.hype.offline import causal
from papereval.hype.offline.voice import Statement, stance
from papereval.hype.offline.wording import words_of
from papereval.papers.paper import Section
from papereval.papers.sentences import Sentence

FEWEST_SENTENCES = 4
GRAMMAR_SCALE = 2.0
"""Features of grammar are penalised less than plain words, which mostly tell of the topic."""
SMALLEST_WEIGHT = 0.03
DENIALS = ("no", "not", "nor", "little")
FOLDS = KFold(10, shuffle=True, random_state=0)


def labelled() -> pd.DataFrame:
    """Sentences, whether each is directly causal, and a weight: PubMed's conclusions are nearest to our use."""
    pubmed = pd.read_csv(CORPUS / "claims/causal_pubmed.csv", keep_default_na=False).assign(weight=1.0)
    press = pd.read_csv(CORPUS / "claims/causal_press_releases.csv")
    pairs = pd.read_csv(CORPUS / "claims/exaggeration_pairs.csv")
    frames = [frame.assign(direct=frame.label_name == "direct_causal") for frame in (pubmed, press)]
    for side in ("abstract", "press_release"):
        frames.append(pd.DataFrame({"sentence": pairs[f"{side}_conclusion"], "direct": pairs[f"{side}_strength"] == 3}))
    rows = pd.concat(frames).dropna(subset="sentence").drop_duplicates("sentence")
    return rows.fillna({"weight": 0.5, "design": ""}).reset_index(drop=True)


def features(text: str) -> set[str]:
    section = Section(heading="Abstract", kind="abstract", start=0, end=len(text))
    statement = Statement(Sentence(text, 0, len(text), section), words_of(text), "conclusions")
    return causal.features(statement.words, {m: stance(statement, m) for m in causal.candidates(statement.words)})


def fit(rows: pd.DataFrame) -> dict[str, float]:
    counts = Counter(feature for present in rows.features for feature in present)
    scale = {
        f: GRAMMAR_SCALE if f[0] == "=" or f.isupper() else 1.0 for f, n in counts.items() if n >= FEWEST_SENTENCES
    }
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([{f: scale[f] for f in present if f in scale} for present in rows.features])
    model = LogisticRegression(C=0.07, max_iter=1000).fit(table, rows.direct, sample_weight=rows.weight)
    weights = {f: w * scale[f] for f, w in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
    weights["^"] += model.intercept_[0]
    return {f: round(float(w), 2) for f, w in weights.items() if abs(w) >= SMALLEST_WEIGHT}


def out_of_fold(rows: pd.DataFrame) -> list[bool]:
    flagged = [False] * len(rows)
    for train, test in FOLDS.split(rows):
        weights = fit(rows.iloc[train])
        for at in test:
            present = rows.features[at]
            flagged[at] = "=asserted" in present and causal.probability(present, weights) >= causal.LIKELY
    return flagged


def report(name: str, rows: pd.DataFrame, flagged: Sequence[bool] | pd.Series) -> None:
    observational = ~rows.design.isin(["", "RCT"])
    for label, chosen in (("observational studies", observational), ("all PubMed", rows.weight == 1)):
        scores = precision_recall_fscore_support(rows.direct[chosen], pd.Series(flagged)[chosen], average="binary")
        print("{:<28} {:<22} precision {:.2f}  recall {:.2f}  F1 {:.3f}".format(name, label, *scores))


def main() -> None:
    rows = labelled()
    rows["features"] = pd.Series([features(text) for text in rows.sentence])
    peer = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression(class_weight="balanced"))
    report("TF-IDF, logistic regression", rows, cross_val_predict(peer, rows.sentence, rows.direct, cv=FOLDS))
    report("rules alone", rows, ["=asserted" in present for present in rows.features])
    flagged = pd.Series(out_of_fold(rows))
    report("rules and weights", rows, flagged)
    # The labels count "X did not affect Y" as causal. The rubric does not, since it is negated.
    denied = rows.features.map(lambda present: "=withheld" in present and not present.isdisjoint(DENIALS)) & ~flagged
    report("the same, without denials", rows[~denied], flagged[~denied])
    fitted = {"built_by": "python -m benchmarks.fit_causal", "weights": fit(rows)}
    causal.WEIGHTS_FILE.write_text(json.dumps(fitted, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
