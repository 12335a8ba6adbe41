"""Every cutoff of a marker, the best one, and how well that choice holds up."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.functions.auc import thinned_levels
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import (
    PRIMER,
    PRIMER_SENSITIVITY,
    PRIMER_SPECIFICITY,
    STATUS,
    TEST_A,
    column,
)
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import (
    Confidence,
    Data,
    Direction,
    MaxRows,
    Positive,
    Replicates,
    SamplePrevalence,
    Scores,
    Seed,
    Status,
)
from rocfunctions.inputs.datasets import Dataset, read_sample
from rocfunctions.inputs.kinds import INNER_PROBABILITY, POSITIVE_NUMBER, PROBABILITY, Bounded, Choice
from rocfunctions.inputs.notes import Notes
from rocfunctions.inputs.number_columns import read_figures
from rocfunctions.stats import bayes, cutoffs
from rocfunctions.stats.bootstrap import REPLICATES, SEED
from rocfunctions.stats.estimates import Estimate, Floats, Integers
from rocfunctions.stats.optimism import cutoff_interval, resample_cutoff
from rocfunctions.wording import cutoffs as wording
from rocfunctions.wording.cautions import SMALL_GROUP
from rocfunctions.wording.numbers import sentences
from rocfunctions.wording.scores import ScoreWords
from rocfunctions.wording.sources import cite

TOPIC = "Choosing a cutoff"


CriterionName = Annotated[
    str,
    Choice(tuple(wording.AIMS)),
    '"youden" (default), "kappa", "closest", "efficiency", "cost", "sensitivity" or "specificity" (at least '
    'the target), "near sensitivity" or "near specificity" (closest to it).',
]
_COST = "the cost of a missed case divided by that of a false alarm"
Target = Annotated[
    float | None, Bounded(), f'The sensitivity or specificity wanted, such as 0.9; for "cost", {_COST}.'
]


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 5 / 6, "Arithmetic: 5 of 6 score 6 or more", at=(8, 6)),
    returns="A row for each cutoff: its four counts, sensitivity, specificity and the measures that "
    "follow from them.",
    sources=(wording.KRAEMER, wording.YOUDEN),
)
def cutoff_table(
    scores: Scores,
    status: Status,
    positive: Positive = None,
    direction: Direction = "higher",
    prevalence: SamplePrevalence = None,
    max_rows: MaxRows = None,
) -> Table:
    """Every observed score as a cutoff, with its counts, accuracy, kappas, DLRs and predictive values.

    The rows run from the cutoff that everyone passes to the strictest. Level, efficiency, the kappas and the
    predictive values follow `prevalence`.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    levels, thinned = thinned_levels(data.tally, max_rows)
    notes = data.notes(
        f"Each observed score as a cutoff. {_reading(data, prevalence)}",
        thinned,
        undefined=wording.NOBODY_HAS_IT,
    )
    return Table(_cutoff_columns(data, levels, prevalence), notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, "specificity", 0.9), 7.0, "Arithmetic: 6.5 is the top negative", at=(2, 1)),
    returns="The columns of CUTOFF_TABLE, with a row for each of the best cutoffs.",
    sources=(wording.YOUDEN, wording.KRAEMER),
)
def cutoff_best(
    scores: Scores,
    status: Status,
    criterion: CriterionName = "youden",
    target: Target = None,
    positive: Positive = None,
    direction: Direction = "higher",
    prevalence: SamplePrevalence = None,
) -> Table:
    """The best row of CUTOFF_TABLE by a criterion. Tied cutoffs are all listed, the most sensitive first."""
    data = read_sample({"scores": scores}, status, positive, direction)
    rule = _criterion(data, criterion, target, prevalence)
    levels = cutoffs.require_best_levels(data.tally, rule)
    columns = _cutoff_columns(data, levels, prevalence)

    def sentence() -> str:
        best, *tied = map(ScoreWords(data.tally.sign).in_words, columns["Cut"].tolist())
        own = float(columns["Sensitivity"][0]), float(columns["Specificity"][0])
        return wording.chosen_cutoff(criterion, target, data.subject(0, "the test"), best, own, tied)

    notes = data.notes(
        f"The cutoff with {_aim(rule)}. {_reading(data, prevalence)} {wording.OPTIMISM} CUTOFF_VALIDATE "
        "corrects for this.",
        *_no_better_than_no_test(data, rule, levels),
        f"{len(levels):,} cutoffs tie for the best." if len(levels) > 1 else "",
        wording.thin_margin([cutoffs.counts_at(data.tally, score) for score in columns["Cut"][:100]]),
        undefined=wording.NOBODY_HAS_IT,
        sentence=sentence,
    )
    return Table(columns, notes)


@declare(
    TOPIC,
    Example(
        (column(PRIMER_SENSITIVITY), column(PRIMER_SPECIFICITY), 241 / 589),
        0.344,
        f"{PRIMER}, Table V, kappa at a cutoff of 18",
        5e-4,
        (2, 5),
    ),
    returns="The columns of CUTOFF_TABLE from Sensitivity to NPV, with a row for each row given.",
    sources=(wording.KRAEMER,),
)
def cutoff_calibrate(
    sensitivity: Annotated[Data, "Each cutoff's sensitivity, 0 to 1: one column or row."],
    specificity: Annotated[
        Data, "Each cutoff's specificity. SPSS prints 1 − specificity: subtract that from 1."
    ],
    prevalence: Annotated[float, INNER_PROBABILITY, "The share of people who have the condition."],
) -> Table:
    """CUTOFF_TABLE's measures from pasted ROC coordinates. An incomplete row stays in place, empty."""
    figures = read_figures(
        {"sensitivity": (sensitivity, PROBABILITY), "specificity": (specificity, PROBABILITY)}
    )
    se, sp = figures.columns
    columns = _measures(se, sp, prevalence)
    kappas = columns["Kappa"]

    def sentence() -> str:
        best = np.nanargmax(kappas)
        return wording.highest_kappa(kappas[best], (se[best], sp[best]), prevalence)

    if not figures.complete.all():
        columns = {
            name: np.where(figures.complete, values, np.array(None)) for name, values in columns.items()
        }
    steps = np.diff(se[figures.complete]) * np.diff(sp[figures.complete])
    notes = Notes(
        f"Kraemer's calibrations of each cutoff at a prevalence of {prevalence:.3g}.",
        (figures.fact,),
        ("Sensitivity and specificity rise together. If you pasted 1 − specificity, subtract it from 1.",)
        if (steps > 0).any() and not (steps < 0).any()
        else (),
        wording.NOBODY_HAS_IT,
        sentence=sentence,
    )
    return Table(columns, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, "specificity", 0.9), 4 / 6, "Arithmetic: 4 of 6 score 7 or more", at=(4, 2)),
    returns="The cutoff with its SE and confidence interval, then sensitivity, specificity, Youden's "
    "index and kappa, each apparent and corrected.",
    sources=(wording.EFRON, wording.CONOVER),
)
def cutoff_validate(
    scores: Scores,
    status: Status,
    criterion: CriterionName = "youden",
    target: Target = None,
    positive: Positive = None,
    direction: Direction = "higher",
    prevalence: SamplePrevalence = None,
    replicates: Replicates = REPLICATES,
    seed: Seed = SEED,
    confidence: Confidence = 0.95,
) -> Summary:
    """How far the best cutoff moves under resampling, and the accuracy to expect of it in new patients.

    "Apparent" figures are those of this sample. "Corrected" ones subtract the optimism that comes of
    choosing and judging a cutoff on the same people. The cutoff has the resamples' percentile interval,
    which is too narrow in small groups. For a target sensitivity or specificity it has an exact interval,
    which reaches ∞ where the data set no bound. The last row always has the percentile interval.
    """
    data = read_sample({"scores": scores}, status, positive, direction)
    rule = _criterion(data, criterion, target, prevalence)
    resampled = resample_cutoff(data.tally, rule, replicates, seed, confidence)
    if resampled.resamples < 2:
        raise NoAnswerError("Hardly any resample has a cutoff that reaches the target. Lower the target.")
    se, sp = (float(rate[0]) for rate in cutoffs.rates(data.tally, np.array([resampled.level])))
    true_se, true_sp = resampled.corrected
    measures: dict[str, Estimate | float] = {
        "Cut": cutoff_interval(data.tally, rule, resampled, confidence),
        "Share of resamples with this cut": resampled.share_with_this_cutoff,
    }
    for label, apparent, corrected in [
        ("Sensitivity", se, true_se),
        ("Specificity", sp, true_sp),
        ("Youden", cutoffs.youden(se, sp), cutoffs.youden(true_se, true_sp)),
        ("Kappa", cutoffs.kappa(se, sp, rule.prevalence), cutoffs.kappa(true_se, true_sp, rule.prevalence)),
    ]:
        measures |= {f"{label}, apparent": apparent, f"{label}, corrected": corrected}
    interval = (
        f"exact interval of a quantile {cite(wording.CONOVER)}" if rule.fixed_rate else "percentile interval"
    )
    low, high = map(ScoreWords(1).written, resampled.cutoff.limits)
    without_cutoff = replicates - resampled.resamples
    notes = data.notes(
        f"The cutoff with {_aim(rule)} (of tied cutoffs, the most sensitive), chosen again in {replicates:,} "
        f"stratified resamples with seed {seed} to correct for optimism {cite(wording.EFRON)}. "
        f"It has the {interval}. {_reading(data, prevalence)}",
        *_no_better_than_no_test(data, rule, np.array([resampled.level])),
        f"{without_cutoff:,} resamples had no cutoff that reaches the target." if without_cutoff else "",
        sentence=lambda: sentences(
            wording.stability("the cutoff", low, high, confidence),
            f"Corrected for optimism, it had {wording.rates(true_se, true_sp)}.",
        ),
    )
    measures |= {"Resamples used": resampled.resamples, **data.counts}
    return Summary.of(measures | {"Cut, percentile limits": resampled.cutoff}, notes)


def prevalence_of(data: Dataset, given: float | None) -> float:
    return data.n_positive / len(data.condition) if given is None else given


def at_prevalence(data: Dataset, given: float | None) -> str:
    return wording.at_prevalence(prevalence_of(data, given), given is None)


def _reading(data: Dataset, prevalence: float | None) -> str:
    return f"{wording.positive_rule(data.tally.sign)} The measures are at {at_prevalence(data, prevalence)}."


def _criterion(data: Dataset, name: str, target: float | None, prevalence: float | None) -> cutoffs.Criterion:
    rule = cutoffs.Criterion(name, prevalence_of(data, prevalence))
    if not (rule.fixed_rate or name == "cost"):
        if target is not None:
            raise RocError(f'The criterion "{name}" takes no target. Clear it, or choose another criterion.')
        return rule
    if target is None:
        wanted = f"{_COST}, such as 5" if name == "cost" else "such as 0.9"
        raise RocError(f'The criterion "{name}" needs a target, {wanted}.')
    kind = POSITIVE_NUMBER if name == "cost" else PROBABILITY
    return replace(rule, target=kind.read(target, "target"))


def _no_better_than_no_test(data: Dataset, rule: cutoffs.Criterion, best: Integers) -> list[str]:
    """Calling everyone negative is no observed score, so it is never listed, though it may win."""
    se, sp = cutoffs.rates(data.tally, best[:1])
    if rule.name in ("cost", "efficiency") and rule.optimal(np.append(0, se), np.append(1, sp))[0]:
        return ["By this criterion, no cutoff does better than calling everyone negative without any test."]
    return ["This cutoff calls everyone positive, so the test adds nothing."] if best[0] == 0 else []


def _aim(rule: cutoffs.Criterion) -> str:
    return wording.AIMS[rule.name].format(target=rule.target)


def _cutoff_columns(data: Dataset, levels: Integers, prevalence: float | None) -> dict[str, Any]:
    tally = data.tally
    tp, fp = tally.true_positives[levels], tally.false_positives[levels]
    fn, tn = tally.n_positive - tp, tally.n_negative - fp
    smallest = np.minimum(np.minimum(tp + fp, fn + tn), min(tally.n_positive, tally.n_negative))
    return {
        "Cut": tally.scores[levels],
        "TP": tp,
        "FP": fp,
        "FN": fn,
        "TN": tn,
        **_measures(*cutoffs.rates(tally, levels), prevalence_of(data, prevalence)),
        "Margins of 10": np.where(smallest >= SMALL_GROUP, "yes", "no"),
    }


def _measures(se: Floats, sp: Floats, prevalence: float) -> dict[str, Any]:
    return {
        "Sensitivity": se,
        "Specificity": sp,
        "Level": bayes.level(se, sp, prevalence),
        "Efficiency": cutoffs.efficiency(se, sp, prevalence),
        "Kappa": cutoffs.kappa(se, sp, prevalence),
        "k(1,0)": cutoffs.quality_of_sensitivity(se, sp, prevalence),
        "k(0,0)": cutoffs.quality_of_sensitivity(sp, se, 1 - prevalence),
        "Youden": cutoffs.youden(se, sp),
        "DLR+": bayes.likelihood_ratio(se, sp, True),
        "DLR−": bayes.likelihood_ratio(se, sp, False),
        "PPV": bayes.ppv(se, sp, prevalence),
        "NPV": bayes.npv(se, sp, prevalence),
    }
