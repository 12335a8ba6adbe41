"""Reader studies: several readers rate the same cases, in one modality or several."""

from collections.abc import Iterator, Sequence
from math import nan
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import NoAnswerError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import BY_BFGS, column
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary, Table
from rocfunctions.inputs.arguments import Confidence, Positive, Status
from rocfunctions.inputs.counts import DEFAULT_RATES
from rocfunctions.inputs.kinds import FINITE_NUMBER
from rocfunctions.inputs.notes import Notes
from rocfunctions.inputs.reader_rows import (
    Algorithm,
    Cases,
    Design,
    Modalities,
    Modality,
    OptionalAlgorithm,
    OptionalModalities,
    RatingDirection,
    Readers,
    ReadingRatings,
    read_reader_rows,
    unique_labels,
)
from rocfunctions.stats import mrmc
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.mrmc_study import AUC, Outcome, ReaderAnalysis
from rocfunctions.stats.proper import fit_proper
from rocfunctions.stats.rating_table import tallied_table
from rocfunctions.stats.readings import Readings
from rocfunctions.wording import readers as wording
from rocfunctions.wording.numbers import joined, sentences
from rocfunctions.wording.ratings import METZ_PAN, PROPER_METHOD

TOPIC = "Reader studies"

Cutoff = Annotated[
    float, FINITE_NUMBER, "The rating from which a reading counts as positive, itself included."
]

_UNDEFINED = (
    "A difference that shows no variance has no confidence interval and no test, and one reader has no "
    "variance between readers."
)

# Made up: two readers rate six cases on CT and on MRI.
_RATINGS = column(5, 3, 2, 1, 3, 2, 4, 2, 4, 3, 1, 4, 5, 4, 3, 1, 3, 1, 3, 5, 4, 2, 1, 2)
_STUDY = _RATINGS, column(1, 1, 1, 0, 0, 0) * 4, column(*range(1, 7)) * 4, column(*"AAAAAABBBBBB") * 2
_MODALITIES = column("CT") * 12 + column("MRI") * 12
_ONE_MODALITY = (*(cells[:18] for cells in _STUDY[:3]), column(*"AAAAAABBBBBB") + column("AI") * 6)


@declare(
    TOPIC,
    Example((*_STUDY, _MODALITIES), 7 / 9, "Arithmetic: 7 of reader A's 9 pairs on CT", at=(6, 2)),
    returns="A column for each modality: the mean AUC, its SE and interval, then each reader's AUC.",
    sources=wording.SOURCES,
)
def mrmc_areas(
    ratings: ReadingRatings,
    status: Status,
    cases: Cases,
    readers: Readers,
    modalities: OptionalModalities = None,
    positive: Positive = None,
    direction: RatingDirection = "higher",
    algorithm: OptionalAlgorithm = None,
    design: Design = "random",
    confidence: Confidence = 0.95,
) -> Table:
    """Each reader's AUC in each modality, below the readers' mean with its confidence interval.

    Give a row for each reading. Readers may rate different cases, as in a split-plot design, and readings may
    be missing. A repeated reading, or a case whose status varies, gives an error that names it. Any algorithm
    comes last.
    """
    data = read_reader_rows(ratings, status, cases, readers, modalities, positive, direction, algorithm)
    readings, undefined = data.readings, ""
    analysis = ReaderAnalysis(readings, design, confidence)
    try:
        outcomes, means = [analysis.auc], [mean.value for mean in analysis.auc.means]
    except NoAnswerError as error:
        outcomes, undefined = [], str(error)
        means = [Estimate(mean, nan) for mean in readings.aucs.mean(axis=1)]
    columns = [unique_labels(["Mean AUC", "SE", "Lower", "Upper", *wording.reader_names(readings)])] + [
        [mean.estimate, mean.se, *mean.limits, *(tally.auc for tally in readings.every_tally(place))]
        for place, mean in enumerate(means)
    ]
    notes = data.notes(
        wording.method(analysis),
        outcomes,
        undefined=undefined,
        sentence=lambda: sentences(
            wording.study_size(readings), undefined or wording.means(analysis.auc, confidence)
        ),
    )
    return Table(dict(zip(data.auc_header, columns, strict=True)), notes)


@declare(
    TOPIC,
    Example((*_STUDY, _MODALITIES), 9.0, "R, MRMCaov: F", at=(2, 2)),
    returns="The test, the variance components, each modality's mean AUC, and the differences with their p.",
    sources=wording.SOURCES,
)
def mrmc_test(
    ratings: ReadingRatings,
    status: Status,
    cases: Cases,
    readers: Readers,
    modalities: Modalities,
    positive: Positive = None,
    direction: RatingDirection = "higher",
    design: Design = "random",
    confidence: Confidence = 0.95,
    algorithm: OptionalAlgorithm = None,
) -> Summary:
    """Whether modalities differ in a reader study: Obuchowski and Rockette's F and p, and the differences.

    Give a row for each reading, as for MRMC_AREAS. The differences come in the order 1 − 2, 1 − 3, ...,
    2 − 3, and the last rows repeat the means. With fixed readers the denominator df is ∞, and F times the
    numerator df is a chi-square. Holm's p allows for the number of differences; the intervals do not.
    """
    data = read_reader_rows(ratings, status, cases, readers, modalities, positive, direction, algorithm)
    analysis = ReaderAnalysis(data.readings, design, confidence)
    outcome, test = analysis.auc, analysis.auc.test
    if test is None:
        raise NoAnswerError("There is one modality only, and a test needs two or more to compare.")
    parts = test.components
    fixed = {
        "F": test.f,
        "Numerator df": test.df_modalities,
        "Denominator df": test.df_error,
        "p": test.p,
        "Modalities": len(outcome.means),
        **_counts(data.readings),
        "Var(reader)": parts.reader,
        "Var(modality × reader)": parts.interaction,
        "Var(error)": parts.error,
        "Cov1": parts.cov1,
        "Cov2": parts.cov2,
        "Cov3": parts.cov3,
    }
    rows = [
        *fixed.items(),
        *_mean_rows("AUC", outcome),
        *_difference_rows("", outcome),
        *_mean_rows("AUC, Wald limits", outcome),
    ]
    notes = data.notes(
        wording.method(analysis),
        [outcome],
        undefined=_UNDEFINED,
        sentence=lambda: wording.modalities_compared(outcome, confidence),
    )
    return _with_tests(rows, notes)


@declare(
    TOPIC,
    Example((*_ONE_MODALITY, "AI"), -4 / 18, "Arithmetic: 7 and 6 of 9 pairs, against 8.5", at=(4, 2)),
    returns="Both AUCs, and the readers' mean minus the algorithm's, with its confidence interval and p.",
    sources=wording.SOURCES,
)
def mrmc_standalone(
    ratings: ReadingRatings,
    status: Status,
    cases: Cases,
    readers: Readers,
    algorithm: Algorithm,
    positive: Positive = None,
    direction: RatingDirection = "higher",
    confidence: Confidence = 0.95,
    modalities: OptionalModalities = None,
    modality: Modality = None,
) -> Summary:
    """The readers' mean AUC minus that of an algorithm that rated the same cases alone, with a test.

    Give a row for each reading, as for MRMC_AREAS, including the algorithm's. Readers and cases are both
    treated as random. With `modalities`, the readers of one modality are compared, and the algorithm needs
    only one reading of each case. The last two rows repeat the difference and its p.
    """
    data = read_reader_rows(ratings, status, cases, readers, modalities, positive, direction, algorithm)
    if len(data.readings.readers) < 2:
        raise NoAnswerError(
            "There is one reader only. Compare that reader and the algorithm with DELONG_TEST."
        )
    analysis, place = ReaderAnalysis(data.readings, confidence=confidence), data.place_of(modality)
    outcome, name = analysis.auc, wording.algorithm_name(data.readings)
    difference = outcome.standalone[place]
    measures = {
        "Readers' mean AUC": outcome.means[place].value,
        "Algorithm's AUC": outcome.algorithm[place],
        "Difference": difference.value,
        "t": difference.value.z,
        "df": difference.df,
        "p": difference.value.p,
        **_counts(data.readings),
        "Difference, jackknife alone": difference.value,
        "p, jackknife alone": difference.value.p,
    }
    notes = data.notes(
        sentences(wording.method(analysis), "The difference is the readers minus the algorithm."),
        [outcome],
        undefined=_UNDEFINED,
        sentence=lambda: sentences(
            wording.mean_values(AUC, [outcome.means[place]], confidence),
            wording.against_algorithm(outcome, name, [place], confidence),
        ),
    )
    return Summary.of(measures, notes)


@declare(
    TOPIC,
    Example((_RATINGS, 3.0, *_STUDY[1:], _MODALITIES), 4 / 6, "Counting: 4 of 6 readings on CT", at=(5, 2)),
    returns="For sensitivity and then specificity: each modality's mean, and the differences with their p.",
    sources=wording.SOURCES,
)
def mrmc_accuracy(
    ratings: ReadingRatings,
    cut: Cutoff,
    status: Status,
    cases: Cases,
    readers: Readers,
    modalities: OptionalModalities = None,
    positive: Positive = None,
    direction: RatingDirection = "higher",
    confidence: Confidence = 0.95,
    algorithm: OptionalAlgorithm = None,
) -> Summary:
    """The readers' mean sensitivity and specificity at a cutoff in each modality, and their differences.

    Give a row for each reading, as for MRMC_AREAS. Readers and cases are both treated as random, unless there
    is one reader only. An algorithm is compared with the readers if it uses their scale, or if either side
    answers yes or no (as 1 and 0); `cut` then applies to the other side.
    """
    data = read_reader_rows(ratings, status, cases, readers, modalities, positive, direction, algorithm)
    readings, name = data.readings, wording.algorithm_name(data.readings)
    analysis = ReaderAnalysis(readings, mrmc.usual_design(len(readings.readers)), confidence)
    of_readers, of_algorithm = analysis.cutoffs(cut)
    assert of_readers is not None
    outcomes = analysis.accuracy(of_readers, of_algorithm)
    rows: list[tuple[Any, ...]] = [*_counts(readings).items()]
    for outcome in outcomes:
        measure = outcome.measure.capitalize()
        rows += [*_mean_rows(measure, outcome), *_difference_rows(f"{measure}: ", outcome)]
        for own, difference in zip(outcome.algorithm, outcome.standalone, strict=True):
            where = f" ({wording.modality(difference.first)})" if len(outcome.means) > 1 else ""
            rows.append((f"{measure}: {name}{where}", own))
            rows.append(_difference_row(f"{measure}: readers − {name}{where}", difference))
    rule = wording.cutoff_rule(readings, of_readers, of_algorithm)
    notes = data.notes(
        sentences(rule, wording.method(analysis, "sensitivities and specificities")),
        outcomes,
        wording.cutoff_caution(readings, of_readers, of_algorithm),
        _UNDEFINED,
        lambda: sentences(rule, *(wording.findings(outcome, name, confidence) for outcome in outcomes)),
    )
    return _with_tests(rows, notes)


@declare(
    TOPIC,
    Example(_ONE_MODALITY, 0.189466, BY_BFGS, 1e-5, at=(15, 3)),
    returns="A column of false-alarm rates, and a column of sensitivities for each reader.",
    sources=[METZ_PAN],
)
def mrmc_curves(
    ratings: ReadingRatings,
    status: Status,
    cases: Cases,
    readers: Readers,
    modalities: OptionalModalities = None,
    positive: Positive = None,
    direction: RatingDirection = "higher",
    algorithm: OptionalAlgorithm = None,
    modality: Modality = None,
) -> Table:
    """Each reader's fitted proper binormal curve in one modality: a column of sensitivities each, to chart.

    Give a row for each reading, as for MRMC_AREAS. The last row holds these curves' AUCs, which the tests
    do not use. A reader whose ratings are degenerate gets #N/A, and the others keep their curves.
    """
    data = read_reader_rows(ratings, status, cases, readers, modalities, positive, direction, algorithm)
    names = unique_labels(["False-alarm rate", *wording.reader_names(data.readings)])
    columns: dict[str, Any] = {names[0]: [*DEFAULT_RATES.tolist(), "AUC"]}
    degenerate = []
    for name, tally in zip(names[1:], data.readings.every_tally(data.place_of(modality)), strict=True):
        try:
            fit = fit_proper(tallied_table(tally.negatives, tally.positives))
            columns[name] = np.append(fit.sensitivity(DEFAULT_RATES), fit.auc)
        except NoAnswerError:
            columns[name] = np.full(len(DEFAULT_RATES) + 1, nan)
            degenerate.append(name)
    why = ""
    if degenerate:
        why = (
            f"No curve can be fitted for {joined(degenerate)}: the ratings are degenerate (fewer than three "
            "are used, or no case without the condition is rated above one with it). The test is not "
            "affected."
        )
    method = f"{PROPER_METHOD} Each reader has a separate curve."
    return Table(columns, data.notes(method, caution=why, undefined=why))


def _counts(readings: Readings) -> dict[str, int]:
    labels = "Readers", "With the condition", "Without the condition"
    return dict(zip(labels, (len(readings.readers), *readings.sizes), strict=True))


def _mean_rows(measure: str, outcome: Outcome) -> Iterator[tuple[Any, ...]]:
    for mean in outcome.means:
        label = f"{measure}: {wording.modality(mean.modality)}" if mean.modality else measure
        yield label, mean.value, mean.df


def _difference_rows(prefix: str, outcome: Outcome) -> Iterator[tuple[Any, ...]]:
    for one in outcome.test.differences if outcome.test else ():
        yield _difference_row(f"{prefix}{wording.modality(one.first)} − {wording.modality(one.second)}", one)


def _difference_row(label: str, difference: mrmc.Difference) -> tuple[Any, ...]:
    return label, difference.value, difference.df, difference.value.z, difference.value.p, difference.holm_p


def _with_tests(rows: Sequence[tuple[Any, ...]], notes: Notes) -> Summary:
    columns = Table.from_rows((*SUMMARY_HEADER, "df", "t", "p", "Holm p"), rows, notes).columns
    return Summary({**columns, "Measure": unique_labels(columns["Measure"])}, notes)
