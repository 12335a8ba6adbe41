"""An AUC, and the difference between two, in words."""

from collections.abc import Iterable
from math import isnan, nan

from rocfunctions.stats.delong import JointTest
from rocfunctions.stats.estimates import ROUNDING_ERROR, Estimate, Tested, two_sided_p
from rocfunctions.wording.numbers import (
    SIGNIFICANT,
    Spelling,
    counted,
    four_digits,
    p_value,
    three,
    two,
    with_ci,
)
from rocfunctions.wording.sources import Source, cite

BRUNNER_MUNZEL = Source(
    "Brunner and Munzel, 2000",
    "Brunner E, Munzel U. The nonparametric Behrens-Fisher problem: asymptotic theory and a small-sample "
    "approximation. Biom J 2000;42:17–25.",
)
DELONG = Source(
    "DeLong et al., 1988",
    "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver "
    "operating characteristic curves: a nonparametric approach. Biometrics 1988;44:837–845.",
)
HANLEY_MCNEIL = Source(
    "Hanley and McNeil, 1982",
    "Hanley JA, McNeil BJ. The meaning and use of the area under a receiver operating characteristic (ROC) "
    "curve. Radiology 1982;143:29–36.",
)
HOLM = Source(
    "Holm, 1979",
    "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70.",
)
HANLEY_MCNEIL_PAIRED = Source(
    "Hanley and McNeil, 1983",
    "Hanley JA, McNeil BJ. A method of comparing the areas under receiver operating characteristic curves "
    "derived from the same cases. Radiology 1983;148:839–843.",
)
NEWCOMBE = Source(
    "Newcombe, 2006",
    "Newcombe RG. Confidence intervals for an effect size measure based on the Mann–Whitney statistic. "
    "Part 2: asymptotic methods and evaluation. Stat Med 2006;25:559–573.",
)
OBUCHOWSKI = Source(
    "Obuchowski, 1997",
    "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. Biometrics 1997;53:567–578.",
)
PEPE = Source(
    "Pepe, 2003",
    "Pepe MS. The Statistical Evaluation of Medical Tests for Classification and Prediction. Oxford: Oxford "
    "University Press; 2003.",
)

DELONG_VARIANCE = f"DeLong's variance {cite(DELONG)}"
HANLEY_VARIANCE = f"Hanley and McNeil's variance {cite(HANLEY_MCNEIL)}"
CLUSTERED_VARIANCE = f"a variance that allows for several observations per patient {cite(OBUCHOWSKI)}"
NO_SE = "An SE needs at least 2 cases and 2 controls, and an SE of 0 gives no Wald interval or test."
OF_TWO_RESULTS = "For a test with two results, the AUC is the mean of its sensitivity and specificity."


def in_full(with_roc: bool = False) -> str:
    """`with_roc` if the text goes on to speak of ROC curves."""
    return f"area under the receiver operating characteristic {'(ROC) ' * with_roc}curve (AUC)"


def with_holm(comparisons: int) -> str:
    return f", with Holm's correction {cite(HOLM)}" if comparisons > 1 else ""


def holm_note(of: str) -> str:
    return f"Only the Holm-adjusted p allows for the number of {of}."


def interval_method(
    aucs: Iterable[Estimate],
    variance: str = DELONG_VARIANCE,
    conventional: bool = False,
    confidence: float = 0.95,
    welch: bool = True,
) -> str:
    """How these AUCs got their intervals: words to follow "with", without a full stop."""
    name = f"{100 * confidence:g}% confidence interval (CI)"
    method = f"a logit-transformed {name} {cite(PEPE, BRUNNER_MUNZEL) if welch else cite(PEPE)}"
    method = f"{f'a Wald {name}' if conventional else method} based on {variance}"
    if any(not (auc.se or 0) > ROUNDING_ERROR for auc in aucs if auc.has_interval):
        return f"{method}, or Newcombe's interval {cite(NEWCOMBE)} where that variance was zero"
    return method


def auc(name: str, estimate: Estimate, confidence: float = 0.95) -> str:
    return f"{name} had an AUC of {with_ci(estimate, three, confidence)}."


def comparison(
    first: str, second: str, difference: Tested, confidence: float = 0.95, holm_p: float = nan
) -> str:
    """The first's AUC minus the second's. Holm's p is given only where it overturns the interval's own."""
    size = with_test(difference, three, confidence)
    if difference.p < SIGNIFICANT <= holm_p:
        size += f", which was not significant after Holm's correction ({p_value(holm_p)})"
    return difference_in("AUC", first, second, size)


def with_test(difference: Tested, spell: Spelling, confidence: float, unit: str = "") -> str:
    test = "" if isnan(difference.p) else p_value(difference.p)
    also = test if difference.has_interval else "these data give no confidence interval"
    return with_ci(difference, spell, confidence, also, unit=unit)


def difference_in(measure: str, first: str, second: str, size: str) -> str:
    return f"The difference in {measure} ({first} − {second}) was {size}."


def z_test(z: float) -> str:
    return f"The test of equal AUCs gave z = {two(z)} ({p_value(two_sided_p(z))})."


def non_inferiority(first: str, second: str, estimate: Estimate, margin: float) -> str:
    """Of `first` to `second`, from the confidence interval of the first's AUC minus the second's."""
    verdict = "was" if estimate.limits[0] > -margin else "was not shown to be"
    return f"With a margin of {four_digits(margin)}, {first} {verdict} non-inferior to {second}."


def joint_test(test: JointTest) -> str:
    if test.too_small:
        return (
            "The joint test of equal AUCs is left out: the groups are too small for so many markers, and it "
            "would find false differences too often. The pairwise tests can still be used."
        )
    if isnan(test.p) or not test.df:
        return "The joint test is undefined, because the differences between the AUCs have no variance."
    return (
        f"The joint test of equal AUCs gave chi-square = {two(test.chi_square)} on "
        f"{counted(test.df, 'degree')} of freedom ({p_value(test.p)})."
    )
