"""A panel's performance, corrected for optimism by the bootstrap (Harrell, Lee and Mark 1996)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import numpy as np

from rocfunctions.stats.auc import auc_estimate
from rocfunctions.stats.bootstrap import SEED, affordable_replicates, resampled_counts
from rocfunctions.stats.estimates import Estimate, Flags, Floats, Reals, normal_quantile
from rocfunctions.stats.logistic_refits import chance_against, refit
from rocfunctions.stats.panel import Panel, fit_panel
from rocfunctions.stats.resampled_rows import RankedCounts, Ranking, distinct_rows
from rocfunctions.stats.tally import tally
from rocfunctions.stats.terms import design
from rocfunctions.stats.variables import Variable

_USUAL_BUDGET, _LIMIT = 1e7, 4e8  # rows × replicates, for a panel of few terms
_AMPLE = 20  # people in the smaller group for each term
_FLAT = 1e-4  # a fit whose log odds vary less than this predicts the same for all, and has no slope
_ROUNDING = 1e-11  # log odds closer than this are tied


@dataclass(frozen=True)
class Corrected:
    apparent: float
    optimism: float

    @property
    def corrected(self) -> float:
        return self.apparent - self.optimism


@dataclass(frozen=True)
class PanelValidation:
    """`separated` resamples have no finite slope, but count for the rest. `one_group` ones are left out."""

    panel: Panel
    auc: Corrected
    brier: Corrected
    slope: Corrected
    apparent_auc: Estimate
    corrected_auc: Estimate
    replicates: int
    separated: int
    one_group: int
    youden_optimism: Floats  # of sensitivity and specificity at Youden's cutoff
    optimism_at_cutoffs: Floats  # the same two rows, with a column for each of the given cutoffs

    @property
    def cautions(self) -> tuple[str, ...]:
        cautions = list(self.panel.cautions)
        if self.panel.is_unstable:
            cautions.append("The corrected AUC has no CI, because none is reliable with so few people.")
        if self.separated:
            cautions.append(
                f"In {self.separated:,} of {self.replicates:,} resamples the predictors separated the groups "
                "(separation). They count for the AUC and the Brier score, but give no calibration slope, so "
                "the corrected slope may be too high."
            )
        if self.one_group:
            cautions.append(f"{self.one_group:,} resample(s) held one group only, and are left out.")
        return tuple(cautions)


def validate_panel(
    predictors: Sequence[Variable],
    condition: Flags,
    replicates: int | None = None,
    seed: int = SEED,
    confidence: float = 0.95,
    cutoffs: Floats | None = None,
) -> PanelValidation:
    """Refit in each resample of complete rows, and try that fit on the original rows.

    `replicates` is 2,000 by default, or for long data as few as 200. Sensitivity and specificity are
    corrected only if `cutoffs` is given: ascending log odds, of which there may be none.
    """
    terms = design(predictors, len(condition)).scaled
    rows, counts = distinct_rows(np.vstack([terms[1:], condition]))
    cost = len(rows) * (1 + len(terms) / 10 + (len(terms) / 30) ** 2)
    replicates = affordable_replicates(replicates, cost, _LIMIT, _USUAL_BUDGET)
    terms, is_case, people = terms.take(rows, axis=1), condition[rows], counts.astype(float)
    ordered = np.repeat(rows, counts)  # so that not even rounding error depends on the order of the rows
    predictors, condition = [predictor.on(ordered) for predictor in predictors], condition[ordered]
    panel = fit_panel(predictors, condition, confidence)
    scores = panel.score(predictors)

    start = np.zeros(len(terms))
    if panel.smaller_group >= _AMPLE * len(terms):  # otherwise this head start could favour a separated fit
        (start,), _ = refit(terms, is_case, people[None], start)
    batches = []
    for drawn, _ in resampled_counts(counts, np.ones(1, np.int64), replicates, seed):  # everyone as one group
        cases = drawn @ is_case
        if len(drawn := drawn[(cases > 0) & (cases < len(condition))]):
            batches.append(_optimism(terms, is_case, people, drawn.astype(float), start, cutoffs))
    trained, tested, of_brier, of_slope, separated, of_rates = map(np.hstack, zip(*batches, strict=True))
    of_rates = of_rates.mean(axis=1)
    of_slope = of_slope[~np.isnan(of_slope)]

    apparent = auc_estimate(tally(scores.log_odds, condition), confidence)
    auc = Corrected(apparent.estimate, float(np.mean(trained - tested)))
    interval = _interval(auc.corrected, trained, tested, confidence)
    return PanelValidation(
        panel,
        auc,
        Corrected(float(np.mean((scores.probabilities - condition) ** 2)), float(of_brier.mean())),
        Corrected(1.0, float(of_slope.mean()) if len(of_slope) else nan),
        apparent,
        Estimate(auc.corrected) if panel.is_unstable else interval,
        replicates,
        separated=int(separated.sum()),
        one_group=replicates - len(trained),
        youden_optimism=of_rates[:, :1].ravel(),
        optimism_at_cutoffs=of_rates[:, 1:],
    )


def _interval(corrected: float, trained: Floats, tested: Floats, confidence: float) -> Estimate:
    """Harrell's (2025) asymmetric interval, as in rms::validate: each side has the SD of one tail."""
    deviations = trained - 1.25 * tested
    deviations -= deviations.mean()
    down, up = (
        normal_quantile(confidence) * float(np.sqrt(tail @ tail / max(len(tail) - 1, 1)))
        for tail in (deviations[deviations >= 0], deviations[deviations <= 0])
    )
    return Estimate(corrected, None, max(corrected - down, 0), min(corrected + up, 1))


def _optimism(
    terms: Floats, condition: Flags, counts: Floats, drawn: Floats, start: Floats, cutoffs: Floats | None
) -> tuple[Reals, ...]:
    """For each resample: its AUC and that in the original rows, the optimism of the Brier score and of the
    slope, whether it is separated, and the optimism of the two rates (by rate, resample and cutoff).
    """
    coefficients, separated = refit(terms, condition, drawn, start)
    log_odds = coefficients @ terms
    ranking = Ranking(log_odds, condition, _ROUNDING)
    squared_errors = (chance_against(log_odds) - ~condition) ** 2
    slopes = np.full(len(drawn), nan)
    sloped = ~separated & (np.ptp(log_odds, axis=1) > _FLAT)
    if len(finite := log_odds[sloped]):
        lines = np.stack([np.ones_like(finite), finite], axis=1)
        fitted, _ = refit(lines, condition, np.broadcast_to(counts, finite.shape), np.array([0.0, 1.0]))
        slopes[sloped] = fitted[:, 1]
    brier = np.einsum("ij,ij->i", drawn - counts, squared_errors) / counts.sum()
    trained, tested = RankedCounts(ranking, drawn), RankedCounts(ranking, counts)
    rates = np.empty((2, len(drawn), 0))
    if cutoffs is not None:
        judged = np.column_stack([trained.youden_cutoffs(), np.tile(cutoffs, (len(drawn), 1))])
        places = ranking.places(judged)
        rates = trained.rates(places) - tested.rates(places)
    return trained.aucs(), tested.aucs(), brier, 1 - slopes, separated, rates
