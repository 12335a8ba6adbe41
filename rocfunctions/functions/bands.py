"""Dividing a marker into bands of scores, each with its own likelihood ratio."""

from itertools import pairwise
from math import inf
from typing import Annotated, Any

import numpy as np

from rocfunctions.functions.accuracy import TOPIC
from rocfunctions.functions.cutoffs import at_prevalence
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, column
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Confidence, Direction, Positive, SamplePrevalence, Scores, Status
from rocfunctions.inputs.cells import to_number
from rocfunctions.inputs.datasets import Dataset, read_sample
from rocfunctions.inputs.kinds import FINITE_NUMBER, PROBABILITY, RANGE
from rocfunctions.inputs.number_columns import read_list
from rocfunctions.inputs.ranges import filled_length, line
from rocfunctions.stats import cutoffs
from rocfunctions.stats.accuracy import posterior_interval
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.proportions import proportion, ratio
from rocfunctions.stats.tally import to_15_digits
from rocfunctions.wording import bands
from rocfunctions.wording.cutoffs import (
    KOOPMAN,
    WILSON,
    interval_methods,
    positive_rule,
    ratio_method,
    share_method,
)
from rocfunctions.wording.scores import ScoreWords
from rocfunctions.wording.sources import cite

MAX_CUTOFFS = 1000

_HEADER = (
    *("Band", "Cut", "With the condition", "Without the condition", "Share"),
    *("DLR", "DLR lower", "DLR upper", "Probability", "Probability lower", "Probability upper"),
    "Scores",
)
_EMPTY_BAND = "Nobody has a score in this band, so it has no likelihood ratio."


@declare(
    TOPIC,
    Example((TEST_A, STATUS, column(4, 7)), 1.0, "Arithmetic: 2 of 6 in each group", at=(3, 6)),
    returns="A row for each band: its counts, and its likelihood ratio (DLR) and post-test probability, each "
    "with its confidence interval. The last column names the band from its lowest score to its highest.",
    sources=(KOOPMAN, WILSON),
)
def dlr_table(
    scores: Scores,
    status: Status,
    cuts: Annotated[
        Any, RANGE, "The scores that open each band, as a range; by default those nearest to quintiles."
    ] = None,
    positive: Positive = None,
    direction: Direction = "higher",
    prevalence: SamplePrevalence = None,
    confidence: Confidence = 0.95,
) -> Table:
    """Multilevel likelihood ratios: each band's counts, DLR and post-test probability.

    The bands run from least to most suggestive. A band holds the cutoff that opens it; the first is opened
    by -∞ (∞ for "lower").
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    tally, given = data.tally, _read_cutoffs(cuts, data.signs[0])
    opening = given or tally.scores[cutoffs.quintile_levels(tally)].tolist()
    counts = cutoffs.band_counts(tally, [tally.level_of(score) for score in opening])
    edges, words = pairwise([-tally.sign * inf, *opening, tally.sign * inf]), ScoreWords.of(tally)
    rows, named = [], []
    for (start, stop), cases, controls in zip(edges, *counts, strict=True):
        dlr = _band_ratio(data, cases, controls, confidence)
        if prevalence is None:
            risk = proportion(float(cases), float(cases + controls), confidence)
        else:
            risk = posterior_interval(prevalence, dlr)
        sizes, name = (cases, controls, (cases + controls) / len(data.condition)), words.span(start, stop)
        measures = dlr.estimate, *dlr.limits, risk.estimate, *risk.limits
        rows.append((words.band(start, stop), start, *sizes, *measures, name))
        named.append((name, dlr))
    interval = share_method() if prevalence is None else "follow from those of the ratios"
    notes = data.notes(
        f"Each band's likelihood ratio, for {'your' if given else 'quintile'} cutoffs. Their CIs "
        f"{ratio_method()}. The probabilities are at {at_prevalence(data, prevalence)}, and their CIs "
        f"{interval}.",
        bands.thin_band(counts[0] + counts[1]),
        undefined=_EMPTY_BAND,
        sentence=lambda: bands.outer_bands(data.subject(0, "the test"), named, confidence),
    )
    return Table.from_rows(_HEADER, rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 4 / 12, "Arithmetic: 4, 5, 6 and 6.5 lie between", at=(6, 2)),
    returns="The two cutoffs, their sensitivity and specificity, the share in the grey zone, and each zone's "
    "counts and likelihood ratio.",
    sources=(bands.COSTE_POUCHOT, WILSON, KOOPMAN),
)
def grey_zone(
    scores: Scores,
    status: Status,
    sensitivity: Annotated[
        float, PROBABILITY, "The sensitivity that ruling out must keep; 0.9 by default."
    ] = 0.9,
    specificity: Annotated[
        float, PROBABILITY, "The specificity that ruling in must keep; 0.9 by default."
    ] = 0.9,
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """A cutoff with high sensitivity, one with high specificity, and who falls between them.

    Scores short of the rule-out cutoff count as ruled out, and those at or beyond the rule-in cutoff as ruled
    in; their likelihood ratios show how far that holds. When one cutoff meets both targets, the zone is
    empty. The confidence intervals treat the cutoffs as fixed, and the last four rows repeat them.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    tally, words = data.tally, ScoreWords(data.tally.sign)
    levels = cutoffs.grey_zone(tally, sensitivity, specificity)
    rule_out, rule_in = np.append(tally.scores, tally.sign * inf)[list(levels)].tolist()
    cases, controls = (group.tolist() for group in cutoffs.band_counts(tally, levels))
    low, _, high = ratios = [
        _band_ratio(data, *band, confidence) for band in zip(cases, controls, strict=True)
    ]
    rates = {
        "Sensitivity at the rule-out cut": proportion(sum(cases[1:]), data.n_positive, confidence),
        "Specificity at the rule-in cut": proportion(sum(controls[:2]), data.n_negative, confidence),
    }
    share = proportion(cases[1] + controls[1], len(data.condition), confidence)
    measures = {"Rule-out cut": rule_out, "Rule-in cut": rule_in, **rates, "Share in the grey zone": share}
    for zone, *cells in zip(("Ruled out", "Grey zone", "Ruled in"), cases, controls, ratios, strict=True):
        labels = (f"{zone}, {what}" for what in ("with the condition", "without the condition", "DLR"))
        measures.update(zip(labels, cells, strict=True))
    repeated = rates | {"Ruled out, DLR": low, "Ruled in, DLR": high}
    sides = (words.in_words(rule_out, positive=False), low), (words.in_words(rule_in), high)
    targets = sensitivity, specificity
    notes = data.notes(
        f"The grey zone {cite(bands.COSTE_POUCHOT)} between the best cutoffs with a sensitivity of at least "
        f"{sensitivity:g} and a specificity of at least {specificity:g}. {positive_rule(tally.sign)} "
        f"{interval_methods()} They do not allow for the cutoffs having been chosen from these data.",
        *bands.unsupported_zones(low, high),
        undefined=_EMPTY_BAND,
        sentence=lambda: bands.grey_zone(
            data.subject(0, "the test"), sides, share.estimate, targets, confidence
        ),
    )
    measures |= data.counts | {f"{label}, fixed-cut limits": value for label, value in repeated.items()}
    return Summary.of(measures, notes)


def _read_cutoffs(cuts: Any, sign: int) -> list[float]:
    cells = line(cuts, "cuts")
    cells = cells[: filled_length(cells)]
    if not len(cells):
        return []
    finite = [None if to_number(cell) in (inf, -inf) else cell for cell in cells]  # ∞ opens no band
    figures = read_list("cuts", finite, FINITE_NUMBER, MAX_CUTOFFS)
    return sorted(set(map(to_15_digits, figures.columns[0][figures.complete])), reverse=sign < 0)


def _band_ratio(data: Dataset, cases: int, controls: int, confidence: float) -> Estimate:
    return ratio((float(cases), data.n_positive), (float(controls), data.n_negative), confidence)
