"""Accuracy when only some people had the reference standard (Begg and Greenes 1983)."""

from dataclasses import dataclass

import numpy as np

from rocfunctions.stats.accuracy import Counts, posterior_interval
from rocfunctions.stats.auc import mann_whitney_p
from rocfunctions.stats.cutoffs import counts_at
from rocfunctions.stats.estimates import Estimate, Floats, delta_method_se, log_interval, logit_interval
from rocfunctions.stats.tally import Tally, tally


@dataclass(frozen=True)
class Verified:
    """The corrected measures. They are NaN if a result that some people have was never verified."""

    counts: Counts  # of the verified
    unverified: tuple[int, int]  # with a positive and with a negative result
    sensitivity: Estimate
    specificity: Estimate
    prevalence: Estimate
    dlr_positive: Estimate
    dlr_negative: Estimate

    @property
    def verified(self) -> tuple[int, int]:
        """With a positive and with a negative result."""
        tp, fp, fn, tn = self.counts
        return tp + fp, fn + tn

    @property
    def tested(self) -> tuple[int, int]:
        return self.verified[0] + self.unverified[0], self.verified[1] + self.unverified[1]

    def predictive_values(self, prevalence: float) -> tuple[Estimate, Estimate]:
        missed = posterior_interval(prevalence, self.dlr_negative)
        npv = Estimate(1 - missed.estimate, None, *(1 - end for end in missed.limits[::-1]))
        return posterior_interval(prevalence, self.dlr_positive), npv


@np.errstate(all="ignore")  # an empty cell leaves some measures undefined
def begg_greenes(counts: Counts, unverified: tuple[int, int], confidence: float) -> Verified:
    """With delta-method intervals: on the logit scale for shares (Pepe 2003), and the log scale for ratios.

    Each measure follows from three independent shares: that of positive results among everyone, and that of
    cases among the verified people with each result.
    """
    tp, fp, fn, tn = counts
    positive, negative = tp + fp + unverified[0], fn + tn + unverified[1]
    hits, totals = np.array([[positive, tp, fn], [positive + negative, tp + fp, fn + tn]], dtype=np.float64)
    shares = np.where([True, positive > 0, negative > 0], hits / totals, 0)
    ses = delta_method_se(_measures, shares, np.sqrt(shares * (1 - shares) / np.maximum(totals, 1)))
    measures = list(zip(_measures(*shares).tolist(), ses.tolist(), strict=True))
    rates = (Estimate(x, se, *logit_interval(x, se, confidence)) for x, se in measures[:3])
    ratios = (Estimate(x, None, *log_interval(x, np.divide(se, x), confidence)) for x, se in measures[3:])
    return Verified(counts, unverified, *rates, *ratios)


def _measures(positive: Floats, risk_if_positive: Floats, risk_if_negative: Floats) -> Floats:
    """Three shares (sensitivity, specificity and prevalence), and then both likelihood ratios."""
    tp, fp = positive * risk_if_positive, positive * (1 - risk_if_positive)
    fn, tn = (1 - positive) * risk_if_negative, (1 - positive) * (1 - risk_if_negative)
    odds = (tp + fn) / (fp + tn)
    return np.array([tp / (tp + fn), tn / (fp + tn), tp + fn, tp / fp / odds, fn / tn / odds])


class Selection:
    """Who was verified, by score. Its tally counts the verified as positives and the others as negatives."""

    def __init__(self, verified: Tally, unverified: Floats) -> None:
        self._verified = verified
        scores = np.repeat(verified.scores, (verified.positives + verified.negatives).astype(np.intp))
        everyone = np.append(scores, unverified[~np.isnan(unverified)])
        self.tally = tally(everyone, np.arange(len(everyone)) < len(scores), verified.sign)

    def corrected(self, cutoff: float, confidence: float) -> Verified:
        _, positive, _, negative = counts_at(self.tally, cutoff)
        return begg_greenes(counts_at(self._verified, cutoff), (positive, negative), confidence)

    def p(self, levels: slice = slice(None)) -> float:
        """The Mann–Whitney test of whether verification went with the score."""
        groups = self.tally.positives[levels], self.tally.negatives[levels]
        return mann_whitney_p(*groups) if all(group.any() for group in groups) else 1.0

    def p_beyond(self, cutoff: float) -> float:
        """Whether it still did so among the positive, or the negative, results (with Bonferroni's factor)."""
        level = self.tally.level_of(cutoff)
        return min(2 * self.p(slice(level)), 2 * self.p(slice(level, None)), 1)
