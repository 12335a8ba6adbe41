"""A reader study in words: its methods, its findings and its cautions."""

from collections.abc import Sequence
from math import isinf, isnan

import numpy as np

from rocfunctions.stats import mrmc
from rocfunctions.stats.kappa import UNWEIGHTED, Agreement
from rocfunctions.stats.mrmc_study import AUC, SENSITIVITY, SPECIFICITY, Outcome, ReaderAnalysis
from rocfunctions.stats.readings import Readings
from rocfunctions.wording.aucs import difference_in, non_inferiority, with_test
from rocfunctions.wording.cautions import below_chance, small_group
from rocfunctions.wording.cutoffs import FLEISS
from rocfunctions.wording.numbers import (
    MOST_NAMED,
    SIGNIFICANT,
    Spelling,
    counted,
    each_once,
    fixed,
    joined,
    p_value,
    percent,
    points,
    sentences,
    three,
    two,
    whole,
    with_ci,
)
from rocfunctions.wording.scores import ScoreWords, number_text
from rocfunctions.wording.sources import Source, cite

OBUCHOWSKI_ROCKETTE = Source(
    "Obuchowski and Rockette, 1995",
    "Obuchowski NA, Rockette HE. Hypothesis testing of diagnostic accuracy for multiple readers and multiple "
    "tests: an ANOVA approach with dependent observations. Commun Stat Simul Comput 1995;24:285–308.",
)
HILLIS = Source(
    "Hillis, 2007",
    "Hillis SL. A comparison of denominator degrees of freedom methods for multiple observer ROC analysis. "
    "Stat Med 2007;26:596–619.",
)
SMITH_HILLIS = Source(
    "Smith and Hillis, 2020",
    "Smith BJ, Hillis SL. Multi-reader multi-case analysis of variance software for diagnostic performance "
    "comparison of imaging modalities. Proc SPIE 2020;11316:113160K.",
)
CHEN_SAMUELSON = Source(
    "Chen and Samuelson, 2014",
    "Chen W, Samuelson FW. The average receiver operating characteristic curve in multireader multicase "
    "imaging studies. Br J Radiol 2014;87:20140016.",
)
FLEISS_1971 = Source(
    "Fleiss, 1971",
    "Fleiss JL. Measuring nominal scale agreement among many raters. Psychol Bull 1971;76:378–382.",
)
GWET = Source(
    "Gwet, 2021",
    "Gwet KL. Large-sample variance of Fleiss generalized kappa. Educ Psychol Meas 2021;81:781–790.",
)
KAPPA_SOURCES = FLEISS, FLEISS_1971, GWET
SOURCES = OBUCHOWSKI_ROCKETTE, HILLIS, SMITH_HILLIS

FEW_ERRORS = 2.5  # expected in the smaller group; with fewer, symmetric intervals are often too narrow
FEW_FOR_KAPPA = 30

_SCOPES = {
    mrmc.RANDOM: "Readers and cases were both treated as random, so the results apply to others like them.",
    mrmc.FIXED_READERS: "The readers were treated as fixed, so the results apply to these readers only.",
    mrmc.FIXED_CASES: "The cases were treated as fixed, so the results apply to these cases only.",
}


def called(role: str, label: str) -> str:
    """A bare number or letter is no name: reader "2" is "Reader 2", but "CT" stays "CT"."""
    return f"{role} {label}" if len(label) == 1 or label.isdecimal() else label


def modality(label: str) -> str:
    return called("Modality", label)


def algorithm_name(readings: Readings) -> str:
    return called("Algorithm", readings.algorithm.readers[0]) if readings.algorithm else ""


def reader_names(readings: Readings) -> list[str]:
    """The readers, and last any algorithm."""
    names = [called("Reader", reader) for reader in readings.readers]
    return [*names, algorithm_name(readings)] if readings.algorithm else names


def spellings(measure: str) -> tuple[Spelling, Spelling]:
    """For a value, and for a difference."""
    return (three, three) if measure == AUC else (percent, points)


def study_size(readings: Readings, groups: Sequence[str] = ("with the condition", "without it")) -> str:
    (with_it, without), readers = readings.sizes, counted(len(readings.readers), "reader")
    where = f" in {len(readings.modalities)} modalities" if len(readings.modalities) > 1 else ""
    size = f"{readers} rated {whole(with_it + without)} cases ({whole(with_it)} {groups[0]} and "
    size += f"{whole(without)} {groups[1]}){where}"
    if readings.rated.all():
        return f"In all, {size}."
    each = readings.sizes_by_reader.sum(axis=0)
    share = " to ".join(map(whole, np.unique([each.min(), each.max()])))
    design = "but not every reader rated every case" if readings.planned.all() else "in a split-plot design"
    return f"In all, {size}, {design}; each reader rated {share}{' per modality' if where else ''}."


def method(analysis: ReaderAnalysis, measures: str = "AUCs") -> str:
    return sentences(
        f"The readers' mean {measures} were estimated and compared by the Obuchowski–Rockette method "
        f"{cite(OBUCHOWSKI_ROCKETTE)}, with jackknife covariances and Hillis's degrees of freedom "
        f"{cite(HILLIS)}.",
        ""
        if analysis.readings.rated.all()
        else f"As in MRMCaov, each reader was assessed on the cases that they rated {cite(SMITH_HILLIS)}.",
        _SCOPES[analysis.design],
    )


def cutoff_rule(readings: Readings, cutoff: float, algorithm_cutoff: float | None) -> str:
    in_words = ScoreWords(readings.sign).in_words
    rules = [] if cutoff == readings.yes else [f"a reader's rating of {in_words(cutoff)}"]
    if readings.algorithm and algorithm_cutoff is not None and algorithm_cutoff != readings.algorithm.yes:
        rules.append(f"an algorithm's score of {in_words(algorithm_cutoff)}")
    return f"We counted {joined(rules)} as positive." if rules else ""


def means(outcome: Outcome, confidence: float = 0.95) -> str:
    if len(outcome.means) > MOST_NAMED:
        values = [mean.value.estimate for mean in outcome.means]
        low, high = map(spellings(outcome.measure)[0], (min(values), max(values)))
        return f"The readers' mean {outcome.measure} ranged from {low} to {high} across the modalities."
    return mean_values(outcome.measure, outcome.means, confidence)


def mean_values(measure: str, each: Sequence[mrmc.Mean], confidence: float = 0.95) -> str:
    spell = spellings(measure)[0]
    texts = [
        (
            "undefined"
            if isnan(mean.value.estimate)
            else with_ci(mean.value, spell, confidence, named=not place)
        )
        + (f" with {modality(mean.modality)}" if mean.modality else "")
        for place, mean in enumerate(each)
    ]
    return f"The readers' mean {measure} was {joined(texts)}."


def modality_test(f: float, df_modalities: float, df_error: float, p: float, measure: str = AUC) -> str:
    test = f"The test of an equal mean {measure} in all modalities"
    if isnan(p):
        return f"{test} was undefined, because the differences showed no variance."
    if isinf(df_error):
        return (
            f"{test} gave chi-square = {two(f * df_modalities)} on {whole(df_modalities)} df, {p_value(p)}."
        )
    return f"{test} gave F = {two(f)} on {whole(df_modalities)} and {fixed(df_error, 1)} df, {p_value(p)}."


def findings(outcome: Outcome, algorithm: str, confidence: float = 0.95, margin: float | None = None) -> str:
    places = range(len(outcome.standalone))[:MOST_NAMED]
    return sentences(
        modalities_compared(outcome, confidence, margin),
        against_algorithm(outcome, algorithm, places, confidence, margin),
    )


def modalities_compared(outcome: Outcome, confidence: float = 0.95, margin: float | None = None) -> str:
    """The means, and their one difference or the test of them all."""
    said, test = [means(outcome, confidence)], outcome.test
    if test is None:
        return said[0]
    pairs = [(modality(one.first), modality(one.second), one) for one in test.differences]
    if len(pairs) > 1:
        said.append(modality_test(test.f, test.df_modalities, test.df_error, test.p, outcome.measure))
        differing = [pair for pair in pairs if pair[2].holm_p < SIGNIFICANT]
        said.append(f"After Holm's correction, {len(differing)} of the {len(pairs)} pairs differed.")
        said += (_difference(outcome.measure, *pair, confidence) for pair in differing[:3])
    else:
        said.append(_difference(outcome.measure, *pairs[0], confidence))
    if margin is not None and outcome.measure == AUC and len(pairs) <= 3:
        for first, second, one in pairs:  # either may be the new one
            said.append(non_inferiority(second, first, one.value.negated(), margin))
            said.append(non_inferiority(first, second, one.value, margin))
    return sentences(*said)


def against_algorithm(
    outcome: Outcome, name: str, places: Sequence[int], confidence: float = 0.95, margin: float | None = None
) -> str:
    """The algorithm's own value, and how it differs from the readers' in the modalities at `places`."""
    said: list[str] = []
    spell = spellings(outcome.measure)[0]
    for place in places:
        difference, value = outcome.standalone[place], outcome.algorithm[place]
        readers = f"readers with {modality(difference.first)}" if len(outcome.means) > 1 else "readers"
        own = f"The {outcome.measure} of {name} was {with_ci(value, spell, confidence)}."
        said += [
            "" if own in said else own,
            _difference(outcome.measure, readers, name, difference, confidence),
        ]
        if margin is not None and outcome.measure == AUC:
            said.append(non_inferiority(name, f"the {readers}", difference.value.negated(), margin))
    return sentences(*said)


def _difference(measure: str, first: str, second: str, one: mrmc.Difference, confidence: float) -> str:
    spell, unit = spellings(measure)[1], "" if measure == AUC else " percentage points"
    return difference_in(measure, first, second, with_test(one.value, spell, confidence, unit))


def cautions(readings: Readings, outcomes: Sequence[Outcome] = ()) -> list[str]:
    algorithm = readings.algorithm
    lowest = [*readings.aucs.min(axis=0), *([algorithm.aucs.min()] if algorithm else [])]
    advice = "Nothing was reversed. Check which label is positive, and that every scale runs the same way."
    few = small_group(*readings.sizes_by_reader.min(axis=(1, 2)))
    unlike = algorithm and readings.yes is not None and algorithm.yes is None
    texts = [
        below_chance(dict(zip(reader_names(readings), lowest, strict=True)), advice),
        *([few] if few else (_few_errors(readings, outcome) for outcome in outcomes)),
        _incomplete(readings),
        _incomplete(algorithm, readings) if algorithm else "",
        f"Cases left out because no reader rated them: {whole(readings.unread)}." if readings.unread else "",
        "The readers answered yes or no, but the algorithm gave a score, which an AUC favours. Compare their "
        "sensitivity and specificity at the algorithm's cutoff instead."
        if unlike and not any(outcome.standalone and outcome.measure != AUC for outcome in outcomes)
        else "",
    ]
    return each_once(texts)


def cutoff_caution(readings: Readings, cutoff: float, algorithm_cutoff: float | None) -> str:
    for whose, score in (readings, cutoff), (readings.algorithm, algorithm_cutoff):
        if whose and score is not None and len(set((whose.sign * (whose.levels - score) >= 0).tolist())) == 1:
            return (
                f"Every rating lies on the same side of the cutoff, {number_text(score)}. Check the cutoff."
            )
    if readings.algorithm and algorithm_cutoff is None:
        return "The algorithm's scores have another range than the readers', so their cutoff was not applied."
    return ""


def _few_errors(readings: Readings, outcome: Outcome) -> str:
    (with_it, without), values = readings.sizes, [*(mean.value for mean in outcome.means), *outcome.algorithm]
    size = {SENSITIVITY: with_it, SPECIFICITY: without}.get(outcome.measure, min(with_it, without))
    if (1 - max(value.estimate for value in values)) * size >= FEW_ERRORS:
        return ""
    also = ", and the p values against the algorithm too small" if outcome.algorithm else ""
    return (
        f"The {outcome.measure} is close to perfect for a study of this size, so its confidence intervals "
        f"may be too narrow{also}."
    )


def _incomplete(readings: Readings, people: Readings | None = None) -> str:
    """Readings that are missing other than by design. For an algorithm, `people` are the readers."""
    if people is None and len(readings.readers) > 1 and readings.rated.any(axis=0).sum(axis=0).max() == 1:
        return "No case was rated by two readers. Check that a case has the same name for every reader."
    if people is None and len(readings.modalities) > 1 and readings.rated.any(axis=1).sum(axis=0).max() == 1:
        return "No case was rated in two modalities. Check that a case has the same name in every modality."
    missing = ~readings.rated & (people.rated.any(axis=1, keepdims=True) if people else readings.planned)
    if not missing.any():
        return ""
    first = readings.describe(*map(int, np.unravel_index(missing.argmax(), missing.shape)))
    count = int(missing.any(axis=0).sum() if people else missing.sum())
    return (
        f"{counted(count, 'reading is', 'readings are')} missing{', such as' if count > 1 else ':'} {first}. "
        "The results are biased if readings were left out because they were difficult."
    )


def kappa_name(agreement: Agreement) -> str:
    weights = "" if agreement.weights == UNWEIGHTED else f" with {agreement.weights} weights"
    return f"{'Cohen' if agreement.readers == 2 else 'Fleiss'}'s kappa{weights}"


def kappa_method(agreement: Agreement) -> str:
    variance = cite(FLEISS) if agreement.readers == 2 else cite(FLEISS_1971, GWET)
    return (
        f"Agreement between readers was measured by {kappa_name(agreement)}, with a confidence interval from "
        f"its large-sample variance {variance}."
    )


def kappa(agreement: Agreement, confidence: float = 0.95) -> str:
    return (
        f"For {whole(agreement.readers)} readers and {whole(agreement.cases)} cases, {kappa_name(agreement)} "
        f"was {with_ci(agreement.kappa, two, confidence)}."
    )


def kappa_cautions(agreement: Agreement) -> list[str]:
    steps = np.diff(agreement.categories)
    texts = [
        f"With fewer than {FEW_FOR_KAPPA} cases, the confidence interval of kappa is often too narrow."
        if agreement.cases < FEW_FOR_KAPPA
        else "",
        "The ratings in use are unevenly spaced. Kappa's weights treat each as one step from the next."
        if agreement.weights != UNWEIGHTED and not np.allclose(steps, steps[0])
        else "",
    ]
    return each_once(texts)
