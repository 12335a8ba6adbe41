"""Comparing markers that were measured on the same people."""

from math import nan
from typing import Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.auc import wald_interval
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, TEST_B, side_by_side
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Number, Summary, Table
from rocfunctions.inputs.arguments import (
    Confidence,
    Directions,
    Markers,
    Positive,
    Replicates,
    ScoresA,
    ScoresB,
    Seed,
    Status,
)
from rocfunctions.inputs.datasets import Dataset, read_block, read_sample
from rocfunctions.stats.auc import auc_estimate
from rocfunctions.stats.bootstrap import REPLICATES, SEED, resampled_aucs
from rocfunctions.stats.delong import compare_aucs, placements
from rocfunctions.stats.describe import standard_deviation
from rocfunctions.stats.estimates import Tested, wald_test
from rocfunctions.wording import aucs
from rocfunctions.wording.aucs import DELONG, HOLM, PEPE
from rocfunctions.wording.cautions import many_pairs, unreliable_interval
from rocfunctions.wording.cutoffs import ROBIN
from rocfunctions.wording.numbers import sentences
from rocfunctions.wording.sources import cite

TOPIC = "Comparing markers"

_A_MINUS_B = "of AUC a minus AUC b, on the rows that have both scores"
_PAIRED = f"DeLong's paired test {cite(DELONG)} {_A_MINUS_B}."
_INTERVALS = f"Confidence intervals are logit-transformed for an AUC {cite(PEPE)}, and Wald for a difference."
_NO_VARIANCE = (
    "The difference has a standard error of 0, so it has no confidence interval, and no test unless it is 0 "
    "too. This happens when markers rank alike, in tiny samples, and when one is perfect and the other "
    "constant."
)
_PAIRED_TABLE = (
    "A table: both AUCs and their difference (a − b), each with its SE and confidence interval; z and p; and "
    "the numbers of people."
)
_Z = 1.7844356324


@declare(
    TOPIC,
    Example((TEST_A, TEST_B, STATUS), _Z, "R, pROC: roc.test"),
    returns="z, which is positive when the first test has the larger AUC.",
    sources=[DELONG],
)
def delong_z(
    scores_a: ScoresA,
    scores_b: ScoresB,
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
) -> Number:
    """DeLong's paired z for AUC a minus AUC b. Beyond ±1.96, the tests differ at p < 0.05.

    Only rows with both scores are used. It is 0 when both tests rank everyone alike.
    """
    data = read_sample({"scores_a": scores_a, "scores_b": scores_b}, status, positive, direction)
    z = placements(data).difference(0, 1).z
    notes = data.notes(_PAIRED, undefined=_NO_VARIANCE, sentence=lambda: aucs.z_test(z))
    return Number(z, notes)


@declare(
    TOPIC,
    Example((TEST_A, TEST_B, STATUS), _Z, "R, pROC: roc.test", at=(5, 2)),
    returns=_PAIRED_TABLE,
    sources=[DELONG, PEPE],
)
def delong_test(
    scores_a: ScoresA,
    scores_b: ScoresB,
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """Compare two tests on the same people: both AUCs, their difference, and DeLong's z and p.

    The difference has a Wald confidence interval, as in pROC, which always agrees with p.
    """
    data = read_sample({"scores_a": scores_a, "scores_b": scores_b}, status, positive, direction)
    difference = placements(data).difference(0, 1, confidence)
    both = [auc_estimate(tally, confidence) for tally in data.tallies]
    return _paired_summary(data, both, difference, _PAIRED, confidence)


@declare(
    TOPIC,
    Example((TEST_A, TEST_B, STATUS), 1.83, "R, pROC: roc.test with 20,000 resamples", 0.1, (5, 2)),
    returns=_PAIRED_TABLE,
    sources=[ROBIN, PEPE],
)
def bootstrap_test(
    scores_a: ScoresA,
    scores_b: ScoresB,
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
    replicates: Replicates = REPLICATES,
    seed: Seed = SEED,
    confidence: Confidence = 0.95,
) -> Summary:
    """Compare two tests on the same people as DELONG_TEST does, but with SEs from the bootstrap."""
    data = read_sample({"scores_a": scores_a, "scores_b": scores_b}, status, positive, direction)
    difference = placements(data).difference(0, 1).estimate
    resampled = resampled_aucs(data, replicates, seed)
    both = [
        auc_estimate(tally, confidence, variance=standard_deviation(row) ** 2)
        for tally, row in zip(data.tallies, resampled, strict=True)
    ]
    se = standard_deviation(np.round(resampled[0] - resampled[1], 14))
    method = (
        f"The paired bootstrap test {cite(ROBIN)} {_A_MINUS_B}, with SEs from {replicates:,} stratified "
        f"resamples with seed {seed}."
    )
    return _paired_summary(data, both, wald_test(difference, se, confidence), method, confidence)


@declare(
    TOPIC,
    Example((side_by_side(TEST_A, TEST_B), STATUS), _Z**2, "R, pROC: z squared", at=(2, 2)),
    returns="A table: the joint test; the numbers of people; each AUC; and each pair's difference with its "
    "confidence interval, z, p and Holm-adjusted p.",
    sources=[DELONG, HOLM, PEPE],
)
def delong_multi(
    scores: Markers,
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
    confidence: Confidence = 0.95,
) -> Table:
    """Compare several markers at once: DeLong's test that all AUCs are equal, each AUC, and every pair.

    The pairs come last, in the order 1 − 2, 1 − 3, ..., 2 − 3. Holm's p allows for their number, and the
    confidence intervals do not. The joint test has no p where the groups are too small for so many markers:
    3 markers need 15 people in each group, 5 need 33, and 10 need 90. Holm's p needs a third as many
    people in each group as there are pairs.
    """
    data = read_block("scores", scores, status, positive, direction)
    if len(data.markers) < 2:
        raise RocError(
            "scores holds one marker. Select a block with a marker in each of two or more columns."
        )
    pairs, joint = compare_aucs(placements(data), confidence)
    each = [auc_estimate(tally, confidence) for tally in data.tallies]
    measures = {"Joint chi-square": joint.chi_square, "df": joint.df, "p": joint.p, **data.counts}
    rows: list[tuple[Any, ...]] = [*measures.items()]
    for name, auc in zip(data.names, each, strict=True):
        both_kinds = *wald_interval(auc, confidence).limits, *auc.limits
        rows.append((f"Area: {name}", auc, None, None, None, *both_kinds))
    too_many = many_pairs(len(pairs), min(data.n_positive, data.n_negative))
    for pair in pairs:
        label, difference = f"{data.names[pair.first]} − {data.names[pair.second]}", pair.difference
        holm_p = nan if too_many else pair.holm_p
        rows.append((label, difference, difference.z, difference.p, holm_p, *difference.limits))
    notes = data.notes(
        f"DeLong's joint test that all AUCs are equal {cite(DELONG)}, and the test of each pair with Holm's "
        f"correction {cite(HOLM)}, on the rows that have every score. {_INTERVALS}",
        *_cautions(data, each),
        too_many,
        undefined=sentences(aucs.joint_test(joint) if joint.too_small else _NO_VARIANCE, too_many),
        sentence=lambda: aucs.joint_test(joint),
    )
    header = (*SUMMARY_HEADER, "z", "p", "Holm p", "Wald lower", "Wald upper", "Logit lower", "Logit upper")
    return Table.from_rows(header, rows, notes)


def _cautions(data: Dataset, each: list[Tested]) -> list[str]:
    return [unreliable_interval(auc, data.n_positive, data.n_negative) for auc in each]


def _paired_summary(
    data: Dataset, both: list[Tested], difference: Tested, method: str, confidence: float
) -> Summary:
    measures = {
        "Area a": both[0],
        "Area b": both[1],
        "Difference a − b": difference,
        "z": difference.z,
        "p": difference.p,
        **data.counts,
        "Area a, logit limits": both[0],
        "Area b, logit limits": both[1],
        "Difference a − b, Wald limits": difference,
    }
    names = data.subject(0, "first test"), data.subject(1, "second test")
    notes = data.notes(
        f"{method} {_INTERVALS}",
        *_cautions(data, both),
        undefined=_NO_VARIANCE,
        sentence=lambda: aucs.comparison(*names, difference, confidence),
    )
    return Summary.of(measures, notes)
