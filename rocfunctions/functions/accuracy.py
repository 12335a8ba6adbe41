"""The accuracy of one cutoff, with confidence intervals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import isnan
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import PRIMER, STATUS, TEST_A, column
from rocfunctions.functions.registry.results import Summary
from rocfunctions.inputs.arguments import (
    Confidence,
    Data,
    Direction,
    Positive,
    SamplePrevalence,
    Scores,
    Status,
)
from rocfunctions.inputs.datasets import read_sample, rows_fact
from rocfunctions.inputs.kinds import COUNT, SCORE
from rocfunctions.inputs.labels import BOTH_GROUPS_NEEDED
from rocfunctions.inputs.notes import Notes
from rocfunctions.inputs.ranges import numbers
from rocfunctions.stats.accuracy import Counts, accuracy
from rocfunctions.stats.cutoffs import counts_at
from rocfunctions.stats.verification import Selection
from rocfunctions.wording import cutoffs, verification
from rocfunctions.wording.aucs import PEPE
from rocfunctions.wording.cautions import small_group
from rocfunctions.wording.numbers import sentences
from rocfunctions.wording.scores import ScoreWords
from rocfunctions.wording.sources import cite

TOPIC = "The accuracy of a cutoff"

Count = Annotated[int, COUNT]
Cutoff = Annotated[
    float, SCORE, 'The cutoff: a score at or above it is positive (at or below it for "lower").'
]

_CELLS = "TP", "FP", "FN", "TN"
_RETURNS = (
    "A row for each measure, with its SE and confidence interval: sensitivity, specificity, predictive "
    "values, kappa, Youden's index, likelihood ratios and the odds ratio. The four counts follow."
)
_SOURCES = cutoffs.WILSON, cutoffs.KOOPMAN, cutoffs.CORNFIELD, cutoffs.NEWCOMBE_DIFFERENCE, cutoffs.FLEISS


@declare(
    TOPIC,
    Example((137.0, 80.0, 104.0, 268.0), 0.631, f"{PRIMER}, Table V, PPV at 18", 5e-4, (8, 2)),
    returns=_RETURNS,
    sources=(*_SOURCES, cutoffs.MERCALDO),
)
def accuracy_2x2(
    tp: Annotated[Count, "True positives: have the condition and test positive."],
    fp: Annotated[Count, "False positives: do not have it, but test positive."],
    fn: Annotated[Count, "False negatives: have it, but test negative."],
    tn: Annotated[Count, "True negatives: do not have it and test negative."],
    prevalence: SamplePrevalence = None,
    confidence: Confidence = 0.95,
) -> Summary:
    """Every measure of a 2 × 2 table, with confidence intervals. No 0.5 is added to an empty cell.

    The last six rows repeat measures from above. At a given prevalence, their PPV and NPV have Mercaldo's
    intervals, as MedCalc prints them.
    """
    if not tp + fn or not fp + tn:
        empty = "tp and fn" if fp + tn else "fp and tn"
        raise RocError(f"{empty} are both 0. {BOTH_GROUPS_NEEDED}")

    def notes(method: str, *cautions: str, **rest: Any) -> Notes:
        return Notes(method, cautions=(small_group(tp + fn, fp + tn), *cautions), **rest)

    return _summary((tp, fp, fn, tn), prevalence, confidence, "The test", notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, 6.0), 5.0, "Arithmetic: (5/6) / (1/6)", at=(12, 2)),
    returns="The same table as ACCURACY_2X2.",
    sources=_SOURCES,
)
def accuracy_at(
    scores: Scores,
    status: Status,
    cut: Cutoff,
    positive: Positive = None,
    direction: Direction = "higher",
    prevalence: SamplePrevalence = None,
    confidence: Confidence = 0.95,
) -> Summary:
    """ACCURACY_2X2 for the table that a cutoff makes of your data."""
    data = read_sample({"scores": scores}, status, positive, direction)

    def notes(method: str, *cautions: str, **rest: Any) -> Notes:
        rule = cutoffs.positive_rule(data.tally.sign)
        return data.notes(f"{rule} {method}", *cautions, **rest)

    lead = f"At {ScoreWords(data.tally.sign).in_words(cut)}, {data.subject(0, 'the test')}"
    return _summary(counts_at(data.tally, cut), prevalence, confidence, lead, notes)


def _summary(
    counts: Counts, prevalence: float | None, confidence: float, lead: str, notes: Callable[..., Notes]
) -> Summary:
    at = accuracy(*counts, prevalence, confidence)
    mercaldo = at if prevalence is None else accuracy(*counts, prevalence, confidence, conventional=True)
    measures = {
        "Sensitivity": at.sensitivity,
        "Specificity": at.specificity,
        "False-alarm rate": at.false_alarm_rate,
        "Prevalence": at.prevalence,
        "Level": at.level,
        "Efficiency": at.efficiency,
        "PPV": at.ppv,
        "NPV": at.npv,
        "Kappa": at.kappa,
        "Youden": at.youden,
        "DLR+": at.dlr_positive,
        "DLR−": at.dlr_negative,
        "Odds ratio": at.odds_ratio,
        **dict(zip(_CELLS, counts, strict=True)),
        "Level, large-sample limits": at.level,
        "Efficiency, large-sample limits": at.efficiency,
        "PPV, large-sample limits": mercaldo.ppv if mercaldo.ppv.se else at.ppv,
        "NPV, large-sample limits": mercaldo.npv if mercaldo.npv.se else at.npv,
        "Kappa, Wald limits": at.kappa,
        "Youden, large-sample limits": at.youden,
    }
    where = cutoffs.at_prevalence(at.prevalence.estimate, at.of_sample)
    method = sentences(
        cutoffs.interval_methods(),
        f"The odds ratio has Cornfield's {cite(cutoffs.CORNFIELD)}, and Youden's index Newcombe's "
        f"{cite(cutoffs.NEWCOMBE_DIFFERENCE)}. {cutoffs.KAPPA_METHOD} Predictive values are at {where}.",
        "" if at.of_sample else cutoffs.predictive_method(),
    )
    account = notes(
        method,
        cutoffs.thin_margin([counts]),
        undefined=f"{cutoffs.NOBODY_HAS_IT} Kappa has no confidence interval if its SE is 0.",
        sentence=lambda: sentences(
            cutoffs.at_cutoff(lead, counts, at, confidence),
            cutoffs.predictive_values(where, at.ppv, at.npv, confidence),
        ),
    )
    return Summary.of(measures, account)


@declare(
    TOPIC,
    Example(
        (TEST_A, 6.0, column(1, 1, 1, 1, 1, 1, "", "", "", 0, 0, 0)),
        5 / 7,
        "Arithmetic: 5 / (5 + 6 × 1/3), as 1 of the 3 verified among 6 negatives is a case",
        at=(2, 2),
    ),
    returns="The corrected sensitivity, specificity, prevalence and likelihood ratios, each with its "
    "confidence interval; the predictive values; the uncorrected sensitivity and specificity; and "
    "the counts.",
    sources=(verification.BEGG_GREENES, PEPE),
)
def accuracy_verified(
    scores: Scores,
    cut: Cutoff,
    status: Annotated[
        Data, "Who has the condition, such as 1/0. Leave it blank for anyone who was not verified."
    ],
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """Sensitivity and specificity when only some people had the reference standard, by Begg and Greenes.

    If mainly those who test positive are verified, the usual sensitivity is too high and the specificity too
    low. The correction assumes that only the result, positive or negative, decided who was verified. The
    predictive values need no correction.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    everyone = numbers(data.rows.columns["scores"], "scores", data.rows.first_row, infinite=True)
    selection = Selection(data.tally, everyone[data.groups.missing])
    corrected = selection.corrected(cut, confidence)
    if isnan(corrected.sensitivity.estimate):
        raise NoAnswerError(verification.NONE_VERIFIED)
    plain, without_score = accuracy(*corrected.counts, None, confidence), int(np.isnan(everyone).sum())
    measures = {
        "Sensitivity": corrected.sensitivity,
        "Specificity": corrected.specificity,
        "Prevalence": corrected.prevalence,
        "DLR+": corrected.dlr_positive,
        "DLR−": corrected.dlr_negative,
        "PPV": plain.ppv,
        "NPV": plain.npv,
        "Sensitivity, uncorrected": plain.sensitivity,
        "Specificity, uncorrected": plain.specificity,
        **dict(zip(_CELLS, corrected.counts, strict=True)),
        "Unverified, test positive": corrected.unverified[0],
        "Unverified, test negative": corrected.unverified[1],
        "Rows used": sum(corrected.tested),
        "Rows left out": without_score,
    }
    notes = data.notes(
        sentences(
            cutoffs.positive_rule(data.tally.sign),
            verification.METHOD,
            f"The other CIs {cutoffs.share_method()}.",
        ),
        *verification.cautions(corrected, selection.p_beyond(cut)),
        undefined="A measure that rests on an empty cell of the verified table has no confidence interval.",
        sentence=partial(verification.corrected, corrected, confidence),
    )
    facts = (
        f'The positive label is "{data.groups.positive_label}". A blank status means unverified.',
        rows_fact(sum(corrected.tested), without_score),
        data.rows.header_fact,
    )
    return Summary.of(measures, replace(notes, facts=facts))
