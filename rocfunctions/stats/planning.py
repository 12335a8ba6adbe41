"""How many people a study needs. Sizes are not yet rounded."""

from math import exp, sqrt

import scipy

from rocfunctions.stats.estimates import normal_quantile


def positives_for_auc(auc: float, null_auc: float, ratio: float, power: float, alpha: float) -> float:
    """The cases needed for a two-sided test of one AUC (Obuchowski, Lieber and Wians 2004)."""

    def spread(auc: float) -> float:
        a = 1.414 * scipy.special.ndtri(auc)  # the constants are the published ones
        return sqrt(0.0099 * exp(-(a**2) / 2) * (5 * a**2 + 8 + (a**2 + 8) / ratio))

    needed = -scipy.special.ndtri(alpha / 2) * spread(null_auc) + scipy.special.ndtri(power) * spread(auc)
    return float((needed / (auc - null_auc)) ** 2)


def people_for_proportion(proportion: float, half_width: float, confidence: float) -> float:
    """The size of the one group in which a proportion is to be estimated (Buderer 1996)."""
    return normal_quantile(confidence) ** 2 * proportion * (1 - proportion) / half_width**2
