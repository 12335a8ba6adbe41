"""The choice of a cutoff and the accuracy there, in words."""

from collections.abc import Sequence
from math import isnan

from rocfunctions.stats.accuracy import Accuracy, Counts
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.operating_points import OperatingPoints
from rocfunctions.stats.optimism import Rates
from rocfunctions.wording.cautions import SMALL_GROUP
from rocfunctions.wording.numbers import (
    counted,
    fraction,
    joined,
    percent,
    rate,
    sentences,
    two,
    with_ci,
)
from rocfunctions.wording.sources import Source, cite

CLOPPER_PEARSON = Source(
    "Clopper and Pearson, 1934",
    "Clopper CJ, Pearson ES. The use of confidence or fiducial limits illustrated in the case of the "
    "binomial. Biometrika 1934;26:404–413.",
)
CONOVER = Source(
    "Conover, 1999", "Conover WJ. Practical Nonparametric Statistics. 3rd ed. New York: Wiley; 1999."
)
CORNFIELD = Source(
    "Cornfield, 1956",
    "Cornfield J. A statistical problem arising from retrospective studies. Proc Third Berkeley Symp Math "
    "Stat Probab 1956;4:135–148.",
)
EFRON = Source(
    "Efron, 1983",
    "Efron B. Estimating the error rate of a prediction rule: improvement on cross-validation. J Am Stat "
    "Assoc 1983;78:316–331.",
)
FLEISS = Source(
    "Fleiss et al., 1969",
    "Fleiss JL, Cohen J, Everitt BS. Large sample standard errors of kappa and weighted kappa. Psychol Bull "
    "1969;72:323–327.",
)
KOOPMAN = Source(
    "Koopman, 1984",
    "Koopman PAR. Confidence intervals for the ratio of two binomial proportions. Biometrics "
    "1984;40:513–517.",
)
KRAEMER = Source(
    "Kraemer, 1992",
    "Kraemer HC. Evaluating Medical Tests: Objective and Quantitative Guidelines. Newbury Park: Sage; 1992.",
)
LAM = Source(
    "Lam et al., 2023",
    "Lam KFY, Gopal V, Qian J. Confidence intervals for the F1 score: a comparison of four methods. "
    "arXiv:2309.14621; 2023.",
)
MERCALDO = Source(
    "Mercaldo et al., 2007",
    "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with an emphasis to "
    "case-control studies. Stat Med 2007;26:2170–2183.",
)
NEWCOMBE_DIFFERENCE = Source(
    "Newcombe, 1998",
    "Newcombe RG. Interval estimation for the difference between independent proportions: comparison of "
    "eleven methods. Stat Med 1998;17:873–890.",
)
ROBIN = Source(
    "Robin et al., 2011",
    "Robin X, Turck N, Hainard A, et al. pROC: an open-source package for R and S+ to analyze and compare "
    "ROC curves. BMC Bioinformatics 2011;12:77.",
)
SCHUETZ = Source(
    "Schuetz et al., 2012",
    "Schuetz GM, Schlattmann P, Dewey M. Use of 3×2 tables with an intention to diagnose approach to assess "
    "clinical performance of diagnostic tests: meta-analytical evaluation of coronary CT angiography "
    "studies. BMJ 2012;345:e6717.",
)
SIMEL = Source(
    "Simel et al., 1991",
    "Simel DL, Samsa GP, Matchar DB. Likelihood ratios with confidence: sample size estimation for "
    "diagnostic test studies. J Clin Epidemiol 1991;44:763–770.",
)
WILSON = Source(
    "Wilson, 1927",
    "Wilson EB. Probable inference, the law of succession, and statistical inference. J Am Stat Assoc "
    "1927;22:209–212.",
)
YOUDEN = Source("Youden, 1950", "Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32–35.")

BAND_NOTE = (
    "The shading is the pointwise 95% CI of the sensitivity at each specificity, from 2,000 stratified "
    f"bootstrap resamples {cite(ROBIN)}."
)
INDETERMINATE_METHOD = (
    f"Indeterminate results were excluded, and in a second analysis were counted as errors {cite(SCHUETZ)}."
)
CLUSTERED_METHOD = "Both use the effective number of observations, to allow for several per patient."
KAPPA_METHOD = f"Kappa has a Wald interval {cite(FLEISS)}."
OPTIMISM = "A cutoff that was chosen from these data looks better here than it will in new patients."
NOBODY_HAS_IT = (
    "If nobody tests positive, or nobody tests negative, the measures of that result do not exist."
)
AIMS = {
    "youden": f"the highest sensitivity + specificity, which is Youden's index {cite(YOUDEN)}",
    "kappa": "the highest kappa",
    "closest": "the point closest to the curve's perfect corner",
    "efficiency": "the most people classified correctly",
    "cost": "the lowest cost, when a miss costs {target:g} false alarms",
    "sensitivity": "the best specificity at a sensitivity of at least {target:g}",
    "specificity": "the best sensitivity at a specificity of at least {target:g}",
    "near sensitivity": "the sensitivity nearest to {target:g}",
    "near specificity": "the specificity nearest to {target:g}",
}
_CRITERIA = {"youden": "Youden", "closest": "closest-to-corner", "cost": "lowest-cost"}


def interval_methods(conventional: bool = False, ratios: bool = True) -> str:
    also = f", and those for likelihood ratios {ratio_method(conventional)}" if ratios else ""
    return f"CIs for proportions {share_method(conventional)}{also}."


def share_method(conventional: bool = False) -> str:
    name, source = ("Clopper and Pearson's", CLOPPER_PEARSON) if conventional else ("Wilson's", WILSON)
    return f"are {name} {cite(source)}"


def ratio_method(conventional: bool = False) -> str:
    return f"are log-transformed {cite(SIMEL)}" if conventional else f"are Koopman's {cite(KOOPMAN)}"


def predictive_method(conventional: bool = False) -> str:
    source = f" {cite(MERCALDO)}" if conventional else ""
    return (
        "Predictive values at a given prevalence, and their CIs, follow from the likelihood ratios by Bayes' "
        f"theorem{source}."
    )


def youden_method(count: int, others: bool, is_corrected: bool) -> str:
    """For `count` cutoffs. There may be `others`, which were prespecified."""
    which, are, their = ("cutoffs", "are", "their") if count > 1 else ("cutoff", "is", "its")
    also = f"; {their} accuracy was also corrected for optimism by the bootstrap {cite(EFRON)}"
    return (
        f"The {'other ' * others}{which} maximised Youden's index {cite(YOUDEN)} and {are} exploratory"
        f"{also * is_corrected}."
    )


def positive_rule(sign: int) -> str:
    return f"A score at or {'above' if sign > 0 else 'below'} the cutoff is a positive result."


def at_prevalence(prevalence: float, of_sample: bool) -> str:
    return (
        f"the sample's prevalence of {percent(prevalence)}"
        if of_sample
        else f"a prevalence of {rate(prevalence)}"
    )


def thin_margin(tables: Sequence[Counts], where: str = "At this cutoff") -> str:
    """A caution, if any of these tables has few positive or few negative results."""
    if all(min(tp + fp, fn + tn) >= SMALL_GROUP for tp, fp, fn, tn in tables):
        return ""
    return (
        f"{where}, fewer than {SMALL_GROUP} people test positive, or fewer than {SMALL_GROUP} test negative, "
        "so the estimates are unstable (Kraemer's rule)."
    )


def criterion_name(criterion: str, target: float | None = None) -> str:
    """What a cutoff is called after the way in which it was chosen, such as "90% sensitivity"."""
    if target is None or criterion in _CRITERIA:
        return _CRITERIA.get(criterion, criterion)
    near, _, measure = criterion.rpartition(" ")
    return f"{near} {rate(target)} {measure}".strip()


def rates(sensitivity: float, specificity: float) -> str:
    return _both(percent(sensitivity), percent(specificity))


def rates_with_cis(se: Estimate, sp: Estimate, confidence: float = 0.95, counts: Counts | None = None) -> str:
    detected, cleared = fractions(counts) if counts else ("", "")
    return _both(
        with_ci(se, percent, confidence, before=detected), with_ci(sp, percent, before=cleared, named=False)
    )


def _both(sensitivity: str, specificity: str) -> str:
    return f"a sensitivity of {sensitivity} and a specificity of {specificity}"


def fractions(counts: Counts) -> tuple[str, str]:
    """The n/N of the sensitivity and of the specificity."""
    tp, fp, fn, tn = counts
    return fraction(tp, tp + fn), fraction(tn, fp + tn)


def at_cutoff(lead: str, counts: Counts, accuracy: Accuracy, confidence: float = 0.95) -> str:
    """`lead` is such as "At 50 or more, CRP"."""
    return f"{lead} had {rates_with_cis(accuracy.sensitivity, accuracy.specificity, confidence, counts)}."


def corrected(rates: Rates) -> str:
    return f"Corrected for optimism, these were {percent(rates[0])} and {percent(rates[1])}."


def indeterminate(name: str, count: int, accuracy: Accuracy) -> str:
    se, sp = (percent(share.estimate) for share in (accuracy.sensitivity, accuracy.specificity))
    were, them = ("was", "it as an error") if count == 1 else ("were", "them as errors")
    return f"For {name}, {counted(count, 'result')} {were} indeterminate; counting {them} gave {se} and {sp}."


def chosen_cutoff(
    criterion: str, target: float | None, name: str, rule: str, own: Rates, tied: Sequence[str]
) -> str:
    """`rule` is such as "18 or more"."""
    which = criterion_name(criterion, target)
    return sentences(f"The {which} cutoff for {name} was {rule}, with {rates(*own)}.", ties(tied))


def ties(others: Sequence[str]) -> str:
    return f"Equally good, but less sensitive: {joined(others)}." if others else ""


def no_cutoff(names: Sequence[str]) -> str:
    which = "which were" if len(names) > 1 else "which was"
    return f"No cutoff was derived for {joined(names)}, {which} not shown to do better than chance."


def predictive_values(where: str, ppv: Estimate, npv: Estimate, confidence: float = 0.95) -> str:
    """`where` names the prevalence. There is nothing to say unless both results occur."""
    if isnan(ppv.estimate + npv.estimate):
        return ""
    return (
        f"At {where}, the positive predictive value was {with_ci(ppv, percent, confidence)} and the negative "
        f"predictive value {with_ci(npv, percent, named=False)}."
    )


def stability(name: str, low: str, high: str, confidence: float = 0.95) -> str:
    """`low` and `high` are the percentiles of the resampled cutoff."""
    span = low if low == high else f"between {low} and {high}"
    return f"In at least {rate(confidence)} of resamples, {name} was {span}."


def highest_kappa(kappa: float, own: Rates, prevalence: float) -> str:
    return f"At {at_prevalence(prevalence, False)}, the highest kappa was {two(kappa)}, with {rates(*own)}."


def operating_points(given: str, other: str, points: OperatingPoints, confidence: float) -> str:
    each = [
        f"{with_ci(Estimate(value, None, *ends), percent, confidence)} at a {given} of {rate(at)}"
        for at, value, *ends in zip(points.given, points.estimates, points.lower, points.upper, strict=True)
    ]
    return f"The {other} was {joined(each)}."
