"""A systematic review's methods, findings and cautions, in words."""

from math import isnan

from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.review import (
    FEWEST_FOR_A_CORRELATION,
    FEWEST_FOR_DEEKS,
    MOST_FOR_DEEKS,
    Funnel,
    GroupTest,
    Pooled,
    Review,
    Studies,
)
from rocfunctions.wording.numbers import counted, p_value, percent, sentences, two, whole, with_ci
from rocfunctions.wording.sources import Source, cite

CHU_COLE = Source(
    "Chu and Cole, 2006",
    "Chu H, Cole SR. Bivariate meta-analysis of sensitivity and specificity with sparse data: a generalized "
    "linear mixed model approach. J Clin Epidemiol 2006;59:1331–1332.",
)
DEEKS = Source(
    "Deeks et al., 2005",
    "Deeks JJ, Macaskill P, Irwig L. The performance of tests of publication bias and other sample size "
    "effects in systematic reviews of diagnostic test accuracy was assessed. J Clin Epidemiol "
    "2005;58:882–893.",
)
HARBORD = Source(
    "Harbord et al., 2007",
    "Harbord RM, Deeks JJ, Egger M, Whiting P, Sterne JAC. A unification of models for meta-analysis of "
    "diagnostic accuracy studies. Biostatistics 2007;8:239–251.",
)
HIGGINS_THOMPSON = Source(
    "Higgins and Thompson, 2004",
    "Higgins JPT, Thompson SG. Controlling the risk of spurious findings from meta-regression. Stat Med "
    "2004;23:1663–1682.",
)
TAKWOINGI = Source(
    "Takwoingi et al., 2017",
    "Takwoingi Y, Guo B, Riley RD, Deeks JJ. Performance of methods for meta-analysis of diagnostic test "
    "accuracy with few studies or sparse data. Stat Methods Med Res 2017;26:1896–1911.",
)

SIDES = ("sensitivity", "specificity")
CURVE_METHOD = (
    "The summary receiver operating characteristic (ROC) curve and the confidence and prediction regions "
    f"came from the same model {cite(HARBORD)}."
)
DEEKS_METHOD = f"We tested for funnel plot asymmetry by Deeks' method {cite(DEEKS)}."
PREDICTION_NOTE = "The prediction interval is for the true value in a new study."

_FEW_STUDIES = 10


def measures(review: Review) -> dict[str, Pooled]:
    return {
        "Sensitivity": review.sensitivity,
        "Specificity": review.specificity,
        "Positive likelihood ratio": review.positive_ratio,
        "Negative likelihood ratio": review.negative_ratio,
        "Diagnostic odds ratio": review.odds_ratio,
    }


def parameters(review: Review) -> dict[str, Estimate | float]:
    """Those that RevMan asks for."""
    variances = review.between.diagonal() * review.varies
    return {
        "Logit sensitivity": review.logit(0),
        "Logit specificity": review.logit(1),
        "Covariance of the two mean logits": float(review.error[0, 1]),
        "Variance of logit sensitivity": float(variances[0]),
        "Variance of logit specificity": float(variances[1]),
        "Correlation of the logits": review.correlation,
    }


def method(review: Review) -> str:
    if review.is_bivariate:
        model = f"a bivariate random-effects model with binomial likelihoods {cite(CHU_COLE)}"
    else:
        model = f"separate random-effects logistic models {cite(TAKWOINGI)}"
    t = f"Student's t on {counted(review.df, 'degree')} of freedom"
    intervals = (
        f"Confidence intervals (CIs) used the normal distribution, and prediction intervals {t}."
        if review.conventional
        else f"Confidence intervals (CIs) and prediction intervals used {t}."
    )
    summed = [side for side, unanimous in zip(SIDES, review.studies.unanimous, strict=True) if unanimous]
    return sentences(
        f"We pooled sensitivity and specificity with {model}, fitted by adaptive quadrature without a "
        "continuity correction.",
        f"For {' and '.join(summed)}, on which all studies agreed, we summed the counts." if summed else "",
        "Likelihood ratios were derived from the pooled values.",
        intervals,
    )


def size(studies: Studies) -> str:
    cases, controls = studies.sizes
    return (
        f"The {whole(len(studies))} studies included {counted(cases + controls, 'participant')}, of whom "
        f"{whole(cases)} had the condition."
    )


def accuracy(review: Review) -> str:
    ratios = [
        f"the {result} likelihood ratio was {with_ci(ratio.mean, two, named=False)}"
        for result, ratio in (("positive", review.positive_ratio), ("negative", review.negative_ratio))
        if ratio.mean.has_interval
    ]
    return sentences(
        f"The pooled sensitivity was {with_ci(review.sensitivity.mean, percent, review.confidence)} and the "
        f"pooled specificity {with_ci(review.specificity.mean, percent, named=False)}.",
        f"{' and '.join(ratios).capitalize()}." if ratios else "",
    )


def prediction(review: Review) -> str:
    ranges = [
        f"{' to '.join(map(percent, ends))} for {side}"
        for side, ends in zip(
            SIDES, (review.sensitivity.prediction, review.specificity.prediction), strict=True
        )
        if not isnan(ends[0])
    ]
    level = f"{100 * review.confidence:g}%"
    return f"The {level} prediction interval for a new study was {' and '.join(ranges)}." if ranges else ""


def asymmetry(funnel: Funnel) -> str:
    if isnan(funnel.p):
        return (
            f"Funnel plot asymmetry was not tested, as Deeks' test is reliable only for {FEWEST_FOR_DEEKS} "
            f"to {MOST_FOR_DEEKS} studies of unequal size, few of which have a count of 0."
        )
    return f"Deeks' test of funnel plot asymmetry gave {p_value(funnel.p)}."


def group_method(test: GroupTest) -> str:
    permuted = f", with p from {test.permutations} permutations {cite(HIGGINS_THOMPSON)}"
    return (
        "Groups of studies were pooled separately, and compared by a likelihood-ratio test of adding the "
        f"group to the model{permuted if test.permutations else ''}."
    )


def cautions(review: Review) -> list[str]:
    studies, count = review.studies, len(review.studies)
    said = [
        f"The {side} is {percent(share)} in every study, so its CI comes from the summed counts and does not "
        "allow for differences between studies."
        for side, share, unanimous in zip(SIDES, review.shares, studies.unanimous, strict=True)
        if unanimous
    ]
    if count < FEWEST_FOR_A_CORRELATION:
        said.append(
            f"With only {count} studies, sensitivity and specificity were pooled separately, and the "
            "intervals are very wide. Consider reporting each study on its own."
        )
    elif count < _FEW_STUDIES:
        said.append(f"With fewer than {_FEW_STUDIES} studies, the variation between them is poorly known.")
    if sum(review.shares) < 1:
        said.append(
            "The pooled sensitivity and specificity add up to less than 100%, which is worse than chance. "
            "Check which columns hold TP, FP, FN and TN."
        )
    return said


def boundary(review: Review) -> str:
    """A fit at the edge of what the model allows is a result, but the reader should know."""
    sides = zip(SIDES, review.varies, review.studies.unanimous, strict=True)
    if constant := [side for side, varies, unanimous in sides if not (varies or unanimous)]:
        return (
            f"The estimated variance between studies was 0 for {' and '.join(constant)}, so there is no "
            "summary curve."
        )
    if abs(review.correlation) > 0.9995:
        return f"The estimated correlation between the two logits was {whole(review.correlation)}."
    return ""
