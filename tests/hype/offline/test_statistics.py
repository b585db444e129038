import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.hype import formula
from papereval.hype.offline.statistics import LONGEST_QUOTE, MOST_UNBANDED, find_statistics
from papereval.hype.printed import printed_numbers
from papereval.papers.sentences import sentences
from tests.support.sections import paper_of

SHORT = {"odds_ratio": "OR", "hazard_ratio": "HR", "cohens_d": "d", "correlation": "r", "percentage_point": "pp"}


def read(**sections):
    paper = paper_of(**sections)
    return find_statistics(paper, sentences(paper))


def counted(**sections):
    return " ".join(f"{SHORT[s.kind]}={s.value:g}" for s in read(**sections) if s.counted and s.kind in SHORT)


def evidence(**sections):
    return formula.evidence_raw(formula.band(s.kind, s.value) for s in read(**sections) if s.counted)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Falls were rarer (OR 0.62, 95% CI 0.41-0.93).", "OR=0.62"),
        ("Falls were rarer (adjusted odds ratio [aOR], 0.62; 95% confidence interval [CI], 0.41 to 0.93).", "OR=0.62"),
        ("Falls were rarer (OR (95% CI): 0.62 (0.41, 0.93)).", "OR=0.62"),
        ("Falls were rarer (OR, 95% CI: 0.62, 0.41–0.93).", "OR=0.62"),
        ("Falls were rarer (OR 0.62, 0.41, 0.93).", "OR=0.62"),
        ("Falls were rarer (OR0.62;95%CI0.41e0.93).", "OR=0.62"),
        ("Falls were rarer (OR = 0,62; IC 95% 0,41-0,93).", "OR=0.62"),
        ("Falls were rarer (AOR = 3, 95% CI 2-5).", "OR=3"),
        ("Falls were rarer (ORwomen = 1.50, 95% CI 1.12-2.01).", "OR=1.5"),
        ("Falls were rarer (OR = 1.4 for women and 1.9 for men).", "OR=1.4 OR=1.9"),
        ("Falls rose with age (OR per 10 years = 1.31, p = 0.02).", "OR=1.31"),
        ("The odds ratio for a body-mass index above 27.5 was 1.8.", "OR=1.8"),
        ("The odds ratios were 1.2, 1.5 and 2.9, respectively.", "OR=1.2 OR=1.5 OR=2.9"),
        ("Smokers had 2.3 times the odds of falling.", "OR=2.3"),
        ("Smokers had 2.3-fold higher odds of falling (OR 2.3).", "OR=2.3"),
        ("Gout was rarer (odds ratio 0.70, 0.50 to 0.98). So was asthma (0.55, 0.40 to 0.76).", "OR=0.7 OR=0.55"),
        ("Gout was rarer (OR 0.70, 0.50 to 0.98). Scores rose (5.0, 1.0 to 9.0).", "OR=0.7"),
        ("Survival improved (HR 0·71, 95% CI 0·58–0·87; p=0·001).", "HR=0.71"),
        ("Survival improved (HR ¼ 0.71; P , 0.01).", "HR=0.71"),
        ("Survival improved (HR 5 0.71; P 5 0.02).", "HR=0.71"),
        ("Survival improved (HR50.71, P50.02).", "HR=0.71"),
        ("Survival improved (HR = 0. 71).", "HR=0.71"),
        ("Risk rose with urate (HR per 1 SD, 1.25; 1.10 to 1.42).", "HR=1.25"),
        ("Risk rose with urate (HR per 1-SD increase 1.25 [1.10-1.42]).", "HR=1.25"),
        ("Across quartiles the HRs were 1.10 (0.90-1.34) and 1.52 (1.21-1.91) (P for trend = 0.01).", "HR=1.1 HR=1.52"),
        (
            "Median survival was 14.2 vs 11.0 months (HR, 0.8; 95% CI, 0.7 to 0.9), with 12.5 months' follow-up.",
            "HR=0.8",
        ),
        ("Death was rarer (HR 0.50, 95% CI 0.30-0.83), as was pain (RR 0.80, 95% CI 0.70-0.91).", "HR=0.5"),
        ("By tertile the HRs were 1.00 (reference), 0.92 and 0.85.", "HR=0.92 HR=0.85"),
        ("Smokers had higher odds of gout (1.52, 95% CI 1.10-2.10).", "OR=1.52"),
        ("Gout rose (OR 1.5, 1.2-1.9) and stays were longer (4.0 [2.0-8.0] vs 3.0 [2.0-5.0] days).", "OR=1.5"),
        ("Recall improved (d = 0.9).", "d=0.9"),
        ("Recall fell, t(30) = 2.5, p = .02, dz = −.45, 95% CI [−0.82, −0.08].", "d=-0.45"),
        ("Recall improved (Hedges’ g = 0.31; Cohen's d of 0.33).", "d=0.31 d=0.33"),
        ("Pain eased (SMD -0.52, 95% CI -0.80 to -0.24; I2 = 40%).", "d=-0.52"),
        ("Pain eased (effect size: d, 0.44).", "d=0.44"),
        ("The mean effect size for reading was 0.84.", "d=0.84"),
        ("Sleep tracked mood, r(48) = .31, p = .03.", "r=0.31"),
        ("Sleep tracked mood and appetite (rs = .21 and −.34, respectively).", "r=0.21 r=-0.34"),
        ("Sleep tracked mood (Spearman's ρ = 0.4).", "r=0.4"),
        ("The correlation between sleep and mood was .52.", "r=0.52"),
        ("Correlations ranged from .12 to .48.", "r=0.12 r=0.48"),
        ("Uptake rose by 4.5 percentage points (95% CI, 1.2 to 7.8 percentage points).", "pp=4.5"),
        ("Uptake rose by 4.5 (1.2 to 7.8) percentage points.", "pp=4.5"),
        ("Uptake rose by four percentage points.", "pp=4"),
        ("We saw a 12-percentage-point rise, and a fall of 3 pp.", "pp=12 pp=3"),
        ("Uptake rose by 3, 5 and 8 percentage points.", "pp=3 pp=5 pp=8"),
        ("Uptake was 41% vs 30% (absolute difference, 11%; 95% CI, 4% to 18%).", "pp=11"),
        ("Accuracy reached 91.2% (+2.4%).", "pp=2.4"),
    ],
)
def test_effect_sizes_are_read_as_printed(text, expected):
    assert counted(abstract=text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We searched for (sleep OR insomnia) AND (1 OR 2).",
        "Resting HR was 72.5 bpm, and HR = 64.1 ± 3.0 at night.",
        "Heart rate (HR) fell. The change in HR was 4.5.",
        "Time in the operating room (OR) fell. The delay before the OR was 1.5.",
        "The 95% CI for the odds ratio was 1.1 to 3.6.",
        "Each lens has a diameter d = 0.25 and a radius r = 0.125.",
        "The beads sat d = 0.5 mm apart.",
        "Take a = 1, c = 2, h = 3, x = 4, y = 5 and λ = 6. Then ρ = 0.5 and r = 0.25.",
        "The fit was good (R² = .45, r2 = .41), with a large effect size (η² = .30).",
        "The effect size was .06 (partial eta squared).",
        "Falls were rarer (risk ratio 0.62, 95% CI 0.41-0.93; log odds ratio −0.5).",
        "Costs fell by 35% (relative reduction), see vol. 3 pp. 12-15.",
        "The correlation was significant at the .05 level.",
    ],
)
def test_namesakes_and_bounds_are_not_effect_sizes(text):
    assert counted(abstract=text) == ""


@pytest.mark.parametrize(
    ("section", "text", "reason"),
    [
        ("introduction", "Lee and Okafor (2019) found a large effect (d = 0.91, p < .001).", "cited"),
        ("discussion", "An earlier trial reported a hazard ratio of 0.80.¹²", "cited"),
        ("discussion", "Statins also lowered the risk (HR 0.77, 95% CI 0.66-0.90).", "probably cited"),
        ("discussion", "Our result is in line with SPRUCE (HR 0.77, 95% CI 0.66-0.90).", "cited"),
        ("abstract", "Previous studies reported an odds ratio of 1.3.", "cited"),
        ("results", "Lee et al. reported a weaker link (OR 1.2, 95% CI 1.1-1.3).", "cited"),
        ("methods", "With 80% power at p < .05 we could detect d = 0.40.", "power analysis"),
        ("methods", "We assumed a correlation of .50 between visits.", "assumed"),
        ("methods", "The non-inferiority margin was 10 percentage points.", "non-inferiority"),
        ("results", "Following convention, d = 0.2 is considered small.", "rule of thumb"),
        ("results", "Test-retest reliability was high, r = .88, p < .001.", "reliability"),
        ("results", "The groups did not differ at baseline, t(40) = 0.2, p = .84, d = 0.06.", "baseline"),
        ("results", "Sleep tracked mood, r = 1.31, p = .03.", "impossible"),
        ("results", "No other link emerged (all rs < .10).", "a bound"),
        ("methods", "The two scales go together (r = .61).", "methods"),
    ],
)
def test_what_is_not_the_papers_own_is_set_aside_with_the_reason(section, text, reason):
    (found,) = read(**{"results": "It worked.", section: text})
    assert not found.counted
    assert reason in found.reason


@pytest.mark.parametrize(
    ("section", "text", "expected"),
    [
        ("results", "After adjustment for baseline differences, falls were rarer (OR 0.6, 0.4 to 0.9).", "OR=0.6"),
        ("results", "As in earlier work (Lee et al., 2019), recall improved, t(20) = 3, p = .007, d = 0.65.", "d=0.65"),
        ("results", "Women were likelier to have reported pain (OR 1.9, 95% CI 1.1-3.3).", "OR=1.9"),
        ("discussion", "Lee (2019) found d = 0.90, whereas we found d = 0.25.", "d=0.25"),
        ("abstract", "The drug was non-inferior (HR 0.95, 95% CI 0.80-1.13), within the margin of 1.3.", "HR=0.95"),
    ],
)
def test_own_results_count_beside_words_that_could_mislead(section, text, expected):
    assert counted(**{"results": "It worked.", section: text}) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Factor OR (95% CI) P\nSex\nMale 1 (reference)\nFemale 1.50 (1.12–2.01) 0.006", "OR=1.5"),
        ("Outcome Hazard ratio (95% CI)\nStroke 12 (3%) 0.60\n(0.40–0.90)\nWeight 5.0 (1.0–9.0)", "HR=0.6"),
        ("Outcome RR (95% CI)\nStroke 0.60 (0.40–0.90)", ""),
        ("Measure t df p d\nRecall 2.50 38 .017 0.79\nSpeed 1.10 38 .278", "d=0.79"),
        ("Predictor b SE OR p\nIntercept 0.10 0.20 1.11 .62\nAge 0.69 0.20 2.00 < .001", "OR=2"),
        ("Factor OR (95% CI)\nTable 3 Ages\nWomen 2.00 (1.00–4.00)", ""),
    ],
)
def test_tables_are_read_by_their_header_wherever_they_float(table, expected):
    assert counted(results="It worked.", discussion=table) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Our model reaches an accuracy of 94.2% and an F1 of 0.91.",
        "Method Easy Hard\nOurs 91.2 77.4\nBaseline 88.0 70.1",
        "Symptoms eased in 34 of 46 patients.",
        "The groups differed, F(1, 38) = 5.2, p = .03.",
        "Sorting ran 3 times faster.",
    ],
)
def test_statistics_without_a_band_are_neutral_evidence(text):
    assert evidence(results=text) == 5


def test_a_paper_without_statistics_has_no_evidence():
    text = "In 2019 we interviewed 12 teachers (Section 2.1, Table 3). One of 4 themes recurs [3, 14]."
    assert evidence(introduction="Some 40% of teachers leave (Lee, 2019).", results=text) == 0


def test_a_count_is_a_raw_count():
    assert [(s.kind, s.value) for s in read(results="It helped 34 of 46 patients.")] == [("raw_count", 34)]


def test_unbanded_statistics_are_sampled_and_the_abstract_comes_first():
    found = read(abstract="Accuracy was 99.5%.", results=" ".join(f"Accuracy was {n}.1%." for n in range(50)))
    assert len(found) == MOST_UNBANDED
    assert found[0].value == 99.5


def test_an_overlong_sentence_is_quoted_around_its_value():
    (found,) = read(results=f"Although {'very ' * 100}tired they recovered (d = 0.75) {'very ' * 100}fast.")
    assert len(found.quote.text) <= LONGEST_QUOTE
    assert found.quote.text.startswith("very ") and found.quote.text.endswith(" very")
    assert found.quote.text[slice(*found.cue)] == "0.75"


PIECES = (
    "OR|HR|odds ratio|d|r|p|SD|95% CI|CI|(|)|[|]|=|¼|5|,|;|.|-|−|to|and|was|%|pp|0.5|.31|1,200|0|12|1e-3|×|\n| | | "
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES.split("|")) | st.characters(codec="utf-8"), max_size=30), st.sampled_from(["", " "])
)
def test_every_value_stands_where_its_cue_says(pieces, space):
    paper = paper_of(results=space.join(pieces))
    for found in find_statistics(paper, sentences(paper)):
        assert found.quote.text == paper.text[found.quote.start : found.quote.end]
        printed = printed_numbers(found.quote.text) + printed_numbers(found.quote.text[slice(*found.cue)])
        assert abs(found.value) in [abs(n.value) for n in printed if n.start < found.cue[1]]
        assert found.counted != bool(found.reason)
