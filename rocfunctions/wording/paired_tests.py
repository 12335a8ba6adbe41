"""Two tests in the same people, compared at their cutoffs or along their curves, in words."""

from rocfunctions.stats.paired_accuracy import PairedAccuracy
from rocfunctions.wording.numbers import SIGNIFICANT, p_value, points, with_ci
from rocfunctions.wording.sources import Source, cite

KOSINSKI = Source(
    "Kosinski, 2013",
    "Kosinski AS. A weighted generalized score statistic for comparison of predictive values of diagnostic "
    "tests. Stat Med 2013;32:964–977.",
)
MCNEMAR = Source(
    "McNemar, 1947",
    "McNemar Q. Note on the sampling error of the difference between correlated proportions or percentages. "
    "Psychometrika 1947;12:153–157.",
)
TANGO = Source(
    "Tango, 1998",
    "Tango T. Equivalence test and confidence interval for the difference in proportions for the "
    "paired-sample design. Stat Med 1998;17:891–908.",
)
VENKATRAMAN = Source(
    "Venkatraman and Begg, 1996",
    "Venkatraman ES, Begg CB. A distribution-free procedure for comparing receiver operating characteristic "
    "curves from a paired experiment. Biometrika 1996;83:835–848.",
)

METHOD = (
    "Sensitivities and specificities were compared in the people who had both results, by McNemar's test "
    f"without continuity correction {cite(MCNEMAR)} and with Tango's CI {cite(TANGO)}."
)
PREDICTIVE_METHOD = (
    "Predictive values, at the sample's prevalence, were compared by the weighted generalised score test "
    f"{cite(KOSINSKI)}."
)


def two_results(first: str, second: str, paired: PairedAccuracy, confidence: float = 0.95) -> str:
    se, sp = paired.sensitivity, paired.specificity
    return (
        f"Compared with {second}, {first} had a sensitivity that differed by "
        f"{with_ci(se.difference, points, confidence, p_value(se.p), unit=' percentage points')} and a "
        "specificity that differed by "
        f"{with_ci(sp.difference, points, also=p_value(sp.p), named=False)}."
    )


def two_curves(e: float, p: float) -> str:
    verdict = "differed" if p < SIGNIFICANT else "were not shown to differ"
    return f"The two ROC curves {verdict} (Venkatraman's E = {e:,g}, {p_value(p)})."
