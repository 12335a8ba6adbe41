"""The measures of one 2 × 2 table, with their confidence intervals."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rocfunctions.stats import bayes, cutoffs
from rocfunctions.stats.estimates import Estimate, Reals, delta_method_se, wald
from rocfunctions.stats.proportions import Binomial, log_ratio_se, odds_ratio, proportion, ratio, weighted_sum

Counts = tuple[int, int, int, int]  # TP, FP, FN and TN


@dataclass(frozen=True)
class Accuracy:
    sensitivity: Estimate
    specificity: Estimate
    false_alarm_rate: Estimate
    prevalence: Estimate
    level: Estimate
    efficiency: Estimate
    ppv: Estimate
    npv: Estimate
    kappa: Estimate
    youden: Estimate
    dlr_positive: Estimate
    dlr_negative: Estimate
    odds_ratio: Estimate
    f1: Estimate  # always at the sample's prevalence

    @property
    def of_sample(self) -> bool:
        """Whether the prevalence is the sample's own."""
        return self.prevalence.se is not None


def _as_counted(count: float, total: float) -> Binomial:
    return float(count), float(total)


def accuracy(
    tp: Reals,
    fp: Reals,
    fn: Reals,
    tn: Reals,
    prevalence: float | None,
    confidence: float,
    share: Callable[[Reals, Reals], Binomial] = _as_counted,
    conventional: bool = False,
) -> Accuracy:
    """Both groups must have members. A given `prevalence` is taken as known without error.

    `share` turns a sum of cells, out of a larger sum, into the binomial that it is worth.
    """

    def interval(binomial: Binomial) -> Estimate:
        return proportion(*binomial, confidence, conventional)

    detected, cleared = share(tp, tp + fn), share(tn, fp + tn)
    missed, alarms = ((total - count, total) for count, total in (detected, cleared))
    se, sp = interval(detected), interval(cleared)
    if prevalence is None:
        everyone = tp + fp + fn + tn
        sums = (tp + fn, everyone), (tp + fp, everyone), (tp + tn, everyone), (tp, tp + fp), (tn, tn + fn)
        base_rate, level, efficiency, ppv, npv = (interval(share(*pair)) for pair in sums)
    else:
        base_rate = Estimate(prevalence)
        level = weighted_sum(1 - prevalence, (prevalence, se), (prevalence - 1, sp))
        efficiency = weighted_sum(0, (prevalence, se), (1 - prevalence, sp))
        ppv = _predictive_value(detected, alarms, prevalence, confidence, conventional)
        npv = _predictive_value(cleared, missed, 1 - prevalence, confidence, conventional)
    jaccard = interval(share(tp, tp + fp + fn))  # F1 is a function of this share (Lam et al. 2023)
    f1, *f1_limits = (2 * value / (1 + value) for value in (jaccard.estimate, *jaccard.limits))
    return Accuracy(
        sensitivity=se,
        specificity=sp,
        false_alarm_rate=interval(alarms),
        prevalence=base_rate,
        level=level,
        efficiency=efficiency,
        ppv=ppv,
        npv=npv,
        kappa=_kappa(se, sp, base_rate, confidence=confidence),
        youden=weighted_sum(-1, (1, se), (1, sp)),
        dlr_positive=ratio(detected, alarms, confidence, conventional),
        dlr_negative=ratio(missed, cleared, confidence, conventional),
        odds_ratio=odds_ratio(detected, alarms, confidence),
        f1=Estimate(f1, None, *f1_limits),
    )


def _predictive_value(
    right: Binomial, wrong: Binomial, prior: float, confidence: float, conventional: bool
) -> Estimate:
    """From the likelihood ratio's interval. The conventional one gives Mercaldo's (2007) logit interval."""
    value = posterior_interval(prior, ratio(right, wrong, confidence, conventional))
    se = value.estimate * (1 - value.estimate) * log_ratio_se(right, wrong)
    return replace(value, se=se if se > 0 else None)


def posterior_interval(prior: float, dlr: Estimate) -> Estimate:
    with np.errstate(divide="ignore", invalid="ignore"):  # an infinite ratio gives a probability of 1
        value, lower, upper = bayes.posterior(prior, np.array([dlr.estimate, *dlr.limits])).tolist()
    return Estimate(value, None, lower, upper)


def _kappa(*shares: Estimate, confidence: float) -> Estimate:
    """From sensitivity, specificity and prevalence, with a Wald interval.

    The SE is the delta method's, which at the sample's prevalence is Fleiss, Cohen and Everitt's (1969).
    """
    point = np.array([share.estimate for share in shares])
    se = float(delta_method_se(cutoffs.kappa, point, [share.se or 0 for share in shares]))
    return wald(float(cutoffs.kappa(*point)), se if se > 1e-14 else 0.0, confidence, -1, 1)
