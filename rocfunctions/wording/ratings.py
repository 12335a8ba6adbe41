"""A rating table and its fitted curves in words: methods, findings and cautions."""

from math import isnan, nan

from rocfunctions.stats.binormal import BinormalFit
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.proper import ProperFit
from rocfunctions.stats.rating_table import MAX_SCALE_POINTS, RatingTable
from rocfunctions.wording.aucs import in_full, interval_method
from rocfunctions.wording.cautions import SMALL_EXPECTED, below_chance, small_expected, small_group
from rocfunctions.wording.numbers import SIGNIFICANT, p_value, percent, sentences, three, two, whole, with_ci
from rocfunctions.wording.sources import Source, cite

DORFMAN_ALF = Source(
    "Dorfman and Alf, 1969",
    "Dorfman DD, Alf E. Maximum-likelihood estimation of parameters of signal-detection theory and "
    "determination of confidence intervals: rating-method data. J Math Psychol 1969;6:487–496.",
)
METZ_PAN = Source(
    "Metz and Pan, 1999",
    "Metz CE, Pan X. “Proper” binormal ROC curves: theory and maximum-likelihood estimation. J Math Psychol "
    "1999;43:1–33.",
)
METZ_HERMAN_SHEN = Source(
    "Metz et al., 1998",
    "Metz CE, Herman BA, Shen JH. Maximum likelihood estimation of receiver operating characteristic (ROC) "
    "curves from continuously-distributed data. Stat Med 1998;17:1033–1053.",
)

PROPER_METHOD = (
    "A proper binormal curve, which cannot fall below chance, was fitted by maximum likelihood "
    f"{cite(METZ_PAN)}."
)

FAR_ABOVE = 0.05  # a fitted AUC above the observed one
NO_TEST_OF_FIT = "With only three categories, the fit cannot be tested."
POINTS_NOTE = (
    "The confidence intervals (CIs) show how far each cutoff could move along the fitted curve, as in "
    "ROCFIT, so they are asymmetric. The curve's confidence band shows the uncertainty in the curve itself."
)
COVARIANCE_NOTE = "Each SE is the square root of a variance on the matrix's diagonal."
PROPER_NOTE = (
    "The proper curve cannot fall below the chance line. Prefer it if the binormal curve does so (a hook) or "
    "cannot be fitted."
)


def empirical_method(
    auc: Estimate, variance: str, conventional: bool = False, confidence: float = 0.95
) -> str:
    interval = interval_method([auc], variance, conventional, confidence)
    return f"We estimated the {in_full(with_roc=True)} by the Mann–Whitney method, with {interval}."


def binormal_method(information: str = "expected") -> str:
    return (
        f"A binormal curve was fitted by maximum likelihood {cite(DORFMAN_ALF)}, with standard errors from "
        f"the {information} information."
    )


def empirical_auc(auc: Estimate, confidence: float = 0.95) -> str:
    return f"The Mann–Whitney AUC was {with_ci(auc, three, confidence)}."


def fitted_curve(model: str, auc: Estimate, fit: BinormalFit | ProperFit, confidence: float = 0.95) -> str:
    test = fit.goodness
    verdict = NO_TEST_OF_FIT
    if test.df and not isnan(test.p):
        agreement = "departed from" if test.p < SIGNIFICANT else "was consistent with"
        statistic = f"chi-square = {two(test.chi_square)} on {whole(test.df)} df, {p_value(test.p)}"
        verdict = f"It {agreement} the counts ({statistic})."
    return sentences(f"The {model} curve had an AUC of {with_ci(auc, three, confidence)}.", verdict)


def goodness(fit: BinormalFit | ProperFit) -> dict[str, float]:
    """The measures of fit, under their labels."""
    return {
        "Log likelihood": fit.optimum.value,
        "Chi-square": fit.goodness.chi_square if fit.goodness.df else nan,
        "df": fit.goodness.df,
        "p": fit.goodness.p,
        "Smallest expected count": fit.goodness.smallest_expected,
    }


def binormal_parameters(a: Estimate, b: Estimate, confidence: float = 0.95) -> str:
    intercept, slope = with_ci(a, three, confidence), with_ci(b, three, named=False)
    return f"The binormal intercept a was {intercept}, and the slope b was {slope}."


def sensitivity_on_curve(
    model: str, false_alarm_rate: float, sensitivity: Estimate, confidence: float = 0.95
) -> str:
    return (
        f"At a specificity of {percent(1 - false_alarm_rate)}, the {model} curve has a sensitivity of "
        f"{with_ci(sensitivity, percent, confidence)}."
    )


def lowest_cutoff(false_alarm_rate: Estimate, sensitivity: Estimate, confidence: float = 0.95) -> str:
    return (
        "If all but the lowest category are called positive, the binormal curve expects a sensitivity of "
        f"{with_ci(sensitivity, percent, confidence)} where 1 − specificity is "
        f"{with_ci(false_alarm_rate, percent, confidence)}."
    )


def count_cautions(table: RatingTable) -> list[str]:
    counts, mistaken = table.counts, ""
    if table.categories > 2 and (2 * counts[:, -1] == table.totals).all():
        mistaken = (
            "In both groups the last count equals the sum of the others. If it is a total, leave it out."
        )
    elif table.categories > MAX_SCALE_POINTS and counts[0].all() and counts[1].max() == 1:
        mistaken = (
            "These look like ratings and a status, a row for each person. Tally them with RATING_COUNTS."
        )
    advice = (
        "Nothing was reversed. Check that the categories run from surely negative to surely positive, and "
        "that the two groups are not swapped."
    )
    return [mistaken, below_chance({"": table.auc}, advice), small_group(*table.totals)]


def binormal_cautions(table: RatingTable, fit: BinormalFit) -> list[str]:
    cautions, slope, variance = [], fit.optimum.b, fit.information.curve_covariance[1, 1]
    if (crossing := fit.hook()) is not None and fit.auc >= 0.5:
        cautions.append(
            "The fitted curve has a hook: it falls below the chance line at false-alarm rates "
            f"{'above' if slope < 1 else 'below'} {percent(crossing)}, which is seldom believable. The "
            "proper curve has none."
        )
    if isnan(variance):
        cautions.append('The likelihood is too flat to give SEs. The "observed" information may give them.')
    elif variance >= slope**2:
        cautions.append("The SE of the slope b exceeds b itself, so the curve's shape is very uncertain.")
    return [*cautions, *_fit_cautions(table, fit)]


def proper_cautions(table: RatingTable, fit: ProperFit) -> list[str]:
    chance = "The best proper curve for these counts is the chance line itself." if fit.is_chance else ""
    return [chance, *_fit_cautions(table, fit)]


def far_above(excess: str) -> str:
    return f"The fitted AUC is {excess} above the Mann–Whitney AUC, so much of it rests on the model."


def _fit_cautions(table: RatingTable, fit: BinormalFit | ProperFit) -> list[str]:
    cautions, test = [], fit.goodness
    if fit.auc > 0.5 and (excess := fit.auc - table.auc) > FAR_ABOVE:
        cautions.append(far_above(two(excess)))
    if not test.df:
        return [*cautions, NO_TEST_OF_FIT]
    if test.smallest_expected < SMALL_EXPECTED and table.looks_like_runs():
        return [
            *cautions,
            "Most categories hold one group alone, as truth-state runs do, and expected counts are below "
            f"{SMALL_EXPECTED}. The chi-square is then no test of fit: judge by plotting the points.",
        ]
    if test.p < SIGNIFICANT:
        cautions.append(
            "Poor fit: the observed points lie further from the curve than chance explains. Report the "
            "Mann–Whitney AUC too."
        )
    return [*cautions, small_expected(test.smallest_expected)]
