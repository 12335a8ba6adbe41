"""The report's cutoffs: their accuracy, their stability and the grey zone."""

from collections.abc import Sequence
from functools import partial
from math import isnan

import numpy as np

from rocfunctions.analysis.cutoffs import PRESET, TARGET, Cutoff, GreyZone, shortened
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.accuracy_tables import (
    GROUPS,
    accuracy_table,
    every_cutoff_tables,
    ratio_cells,
    two_by_two,
    verified_table,
    with_cis,
)
from rocfunctions.documents.report.parts import (
    MOST_SAID,
    Brief,
    Numbering,
    Part,
    simple_table,
)
from rocfunctions.documents.styles import RISK
from rocfunctions.wording import bands, cutoffs, verification
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import NO_VALUE, joined, percent, rate, sentences, whole
from rocfunctions.wording.scores import ScoreWords, name_and_unit, without_unit
from rocfunctions.wording.sources import cite

OPTIMISTIC_CIS = f"{cutoffs.OPTIMISM} Its CIs do not allow for that."
_PLAINLY_POSITIVE = "1", "positive", "yes", "present", "true"


def cutoffs_part(
    markers: Sequence[MarkerFindings], numbering: Numbering, groups: Sequence[str] = GROUPS
) -> Part:
    """The first marker is the best. `groups` names the cases and the controls."""
    tables = [table for marker in markers for table in _tables(marker, numbering, groups)]
    zones = [(marker, marker.grey_zone) for marker in markers if marker.grey_zone]
    if zones:
        tables.append(_grey_zones(zones, numbering.table()))
    with_cutoff = [(marker, marker.recommended) for marker in markers if marker.recommended]
    leading = sorted(with_cutoff, key=lambda pair: pair[1].is_chosen and pair[0] is not markers[0])
    leading = leading[:MOST_SAID]
    without = [without_unit(marker.name) for marker in markers if not marker.recommended]
    results = [_at_the_cutoff(*pair, is_first=not place) for place, pair in enumerate(leading)]
    return Part(
        "Cutoffs",
        "Cutoffs",
        tables,
        methods=_further_methods(markers),
        results=sentences(*(_grey_zone(*pair) for pair in zones[:1])),
        cautions=[caution for marker, _ in leading for caution in marker.cautions],
        brief=Brief(_methods(markers), sentences(*results, cutoffs.no_cutoff(without) if without else "")),
    )


def _tables(marker: MarkerFindings, numbering: Numbering, groups: Sequence[str]) -> list[NumberedTable]:
    tables = []
    if cutoff := marker.recommended:
        if marker.verified:
            tables.append(verified_table(numbering.table(), marker, cutoff, marker.verified, groups))
        elif marker.is_binary:
            tables.append(two_by_two(numbering.table(), marker, cutoff, groups))
        title = f"Accuracy of {marker.name}{' in the people who were verified' if marker.verified else ''}"
        tables.append(accuracy_table(numbering.table(), title, marker.cutoffs, marker.words, _notes(marker)))
    return tables + every_cutoff_tables(marker, numbering)


def _notes(marker: MarkerFindings) -> list[str]:
    notes, words, rule = [], marker.words, partial(marker.words.positive, alone=True)
    if chosen := [cutoff for cutoff in marker.cutoffs if cutoff.is_chosen]:
        notes.append(OPTIMISTIC_CIS)
        if resampled := chosen[0].resampled:
            levels = map(marker.tally.level_of, resampled.cutoff.limits)
            low, high = (words.written(shortened(marker.tally, level)) for level in levels)
            notes.append(cutoffs.stability("Youden's cutoff", low, high))
        for target in "sensitivity", "specificity":
            if cutoffs.criterion_name(target, TARGET) not in [cutoff.criterion for cutoff in chosen]:
                notes.append(f"No useful cutoff reached a {target} of {rate(TARGET)}.")
    for cutoff in chosen:
        if cutoff.tied_with:
            notes.append(f"{cutoff.criterion}: {cutoffs.ties(list(map(rule, cutoff.tied_with)))}")
    if thin := {rule(at.score): at.counts for at in marker.cutoffs if cutoffs.thin_margin([at.counts])}:
        where = "For this test" if marker.is_binary else f"At {joined(list(thin))}"
        notes.append(cutoffs.thin_margin(list(thin.values()), where))
    return notes


def _grey_zones(zones: Sequence[tuple[MarkerFindings, GreyZone]], label: str) -> NumberedTable:
    rows = []
    for marker, zone in zones:
        low, high = marker.words.negative(zone.low.stop), marker.words.positive(zone.high.start)
        negative = low if zone.low.people else NO_VALUE, *ratio_cells(zone.low.ratio)
        positive = high if zone.high.people else NO_VALUE, *ratio_cells(zone.high.ratio)
        rows.append((marker.name, *negative, *positive, zone.share))
    heads = ["Marker", "Negative", *with_cis("LR"), "Positive", *with_cis("LR")]
    note = (
        f"The negative scores keep a sensitivity, and the positive ones a specificity, of at least "
        f"{rate(TARGET)}. The grey zone lies between them. A dash means that nobody has such a score. "
        f"{spelled_out('CI', 'LR')}"
    )
    return simple_table(label, "The grey zone", [*heads, ("In the grey zone", RISK)], rows, note)


def _grey_zone(marker: MarkerFindings, zone: GreyZone) -> str:
    name, unit = name_and_unit(marker.name)
    sides = [
        (marker.words.in_words(zone.low.stop, False, unit), zone.low.ratio),
        (marker.words.in_words(zone.high.start, True, unit), zone.high.ratio),
    ]
    return bands.grey_zone(name, sides, zone.share, (TARGET, TARGET))


def accuracy_sentence(name: str, words: ScoreWords, cutoff: Cutoff, is_binary: bool = False) -> str:
    (name, unit), result = name_and_unit(name), words.written(cutoff.score)
    lead = f"At {words.in_words(cutoff.score, unit=unit)}, {name}"
    if is_binary:
        lead = name if result.casefold() in _PLAINLY_POSITIVE else f"Taking {result} as positive, {name}"
    return _led_by(lead, cutoff)


def panel_sentence(cutoff: Cutoff) -> str:
    return _led_by(f"At a predicted probability of {ScoreWords(1).in_words(cutoff.score)}, the panel", cutoff)


def _led_by(lead: str, cutoff: Cutoff) -> str:
    corrected = cutoffs.corrected(cutoff.corrected) if cutoff.corrected else ""
    return sentences(cutoffs.at_cutoff(lead, cutoff.counts, cutoff.accuracy), corrected)


def _at_the_cutoff(marker: MarkerFindings, cutoff: Cutoff, is_first: bool) -> str:
    said = [accuracy_sentence(marker.name, marker.words, cutoff, marker.is_binary)]
    if cutoff.with_indeterminate:
        count = sum(marker.observed.indeterminate)
        said.append(cutoffs.indeterminate(without_unit(marker.name), count, cutoff.with_indeterminate))
    if verified := marker.verified:
        said.append(verification.corrected(verified))
    for at in cutoff.at_prevalences if is_first else ():
        ppv, npv, prevalence = at.ppv, at.npv, at.prevalence.estimate
        if verified and at.of_sample:  # verification leaves these alone, but not the prevalence
            prevalence = verified.prevalence.estimate
        elif verified:
            ppv, npv = verified.predictive_values(prevalence)
        where = cutoffs.at_prevalence(prevalence, at.of_sample)
        if at.of_sample and np.isnan(marker.marker.scores).any():
            where = f"the prevalence of {percent(prevalence)} among those with a result"
        if not isnan(prevalence):
            said.append(cutoffs.predictive_values(where, ppv, npv))
    return sentences(*said)


def _prespecified(marker: MarkerFindings) -> str:
    name, unit = name_and_unit(marker.name)
    return f"{name} ({joined([marker.words.written(score) for score in marker.marker.cutoffs])}{unit})"


def _methods(markers: Sequence[MarkerFindings]) -> str:
    leading = [marker.recommended for marker in markers if marker.recommended]
    if not leading:
        return ""
    presets = [_prespecified(marker) for marker in markers if marker.marker.cutoffs]
    count = sum(cutoff.criterion == PRESET for marker in markers for cutoff in marker.cutoffs)
    chosen, observed = [cutoff for cutoff in leading if cutoff.is_chosen], markers[0].observed
    return sentences(
        f"The cutoff{'s' * (count > 1)} for {joined(presets)} {'were' if count > 1 else 'was'} prespecified."
        if presets
        else "",
        cutoffs.youden_method(len(chosen), bool(presets), bool(chosen[0].corrected)) if chosen else "",
        cutoffs.interval_methods(observed.conventional),
        "" if observed.patients is None else cutoffs.CLUSTERED_METHOD,
        cutoffs.predictive_method(observed.conventional)
        if any(not at.of_sample for at in leading[0].at_prevalences)
        else "",
        cutoffs.INDETERMINATE_METHOD if any(cutoff.with_indeterminate for cutoff in leading) else "",
        verification.METHOD if any(marker.verified for marker in markers) else "",
    )


def _further_methods(markers: Sequence[MarkerFindings]) -> str:
    every = [cutoff for marker in markers for cutoff in marker.cutoffs]
    if not every:
        has_table = any(marker.every_cutoff for marker in markers)
        return cutoffs.interval_methods(markers[0].observed.conventional) if has_table else ""
    resamples = [cutoff.resampled.resamples for cutoff in every if cutoff.resampled]
    return sentences(
        f"Exploratory cutoffs were derived for the highest Youden index {cite(cutoffs.YOUDEN)}, and for a "
        f"sensitivity and a specificity of at least {rate(TARGET)}. The scores between the last two formed a "
        f"grey zone {cite(bands.COSTE_POUCHOT)}. A score was said to help rule the condition in or out only "
        f"if the whole CI of its likelihood ratio lay above {bands.STRONG_RATIO} or below "
        f"{1 / bands.STRONG_RATIO}, the thresholds for a moderate change in probability "
        f"{cite(bands.JAESCHKE)}."
        if any(cutoff.is_chosen for cutoff in every)
        else "",
        f"To correct for optimism, each cutoff was chosen again in up to {whole(max(resamples))} stratified "
        f"bootstrap resamples {cite(cutoffs.EFRON)}."
        if resamples
        else "",
        f"The CI for the F1 score is transformed from that for a proportion {cite(cutoffs.LAM)}.",
        cutoffs.KAPPA_METHOD,
    )
