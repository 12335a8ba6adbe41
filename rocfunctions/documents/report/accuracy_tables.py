"""The tables of a marker's accuracy: at its cutoffs, at every cutoff, and corrected for verification."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from rocfunctions.analysis.cutoffs import Cutoff
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.blocks import TableBlock
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.parts import TEXT, Head, Numbering, simple_table, tabulate
from rocfunctions.documents.styles import COUNT, RISK, TWO_DECIMALS
from rocfunctions.stats.accuracy import Accuracy
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.verification import Verified
from rocfunctions.wording import cutoffs, verification
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import capitalised, interval, joined, percent, rate, two
from rocfunctions.wording.scores import ScoreWords

GROUPS = ("Cases", "Controls")
_COUNTS = ("True positives", "False positives", "False negatives", "True negatives")
_ABREAST = 3  # cutoffs in one block of a table

Measure = tuple[object, str | None]  # an estimate with its format, and its confidence interval


def share_cells(share: Estimate) -> Measure:
    return (share.estimate, RISK), interval(share, percent)


def ratio_cells(ratio: Estimate) -> Measure:
    return (ratio.estimate, TWO_DECIMALS), interval(ratio, two)


def with_cis(*headers: str) -> list[Head]:
    return [head for header in headers for head in (header, CI)]


def prevalence_text(at: Accuracy) -> str:
    return (percent if at.of_sample else rate)(at.prevalence.estimate)


def _main_measures(at: Accuracy | Verified) -> dict[str, Measure]:
    return {
        "Sensitivity": share_cells(at.sensitivity),
        "Specificity": share_cells(at.specificity),
        "LR+": ratio_cells(at.dlr_positive),
        "LR−": ratio_cells(at.dlr_negative),
    }


def _side_by_side(columns: Sequence[tuple[str, dict[str, Measure]]]) -> TableBlock:
    """A measure a row, and an estimate with its interval under each header."""
    labels = max((list(measures) for _, measures in columns), key=len)
    rows = (
        (label, *(cell for _, measures in columns for cell in measures.get(label, (None, None))))
        for label in labels
    )
    return tabulate(["Measure", *with_cis(*(header for header, _ in columns))], rows)


def accuracy_table(
    label: str, title: str, at: Sequence[Cutoff], words: ScoreWords, notes: Sequence[str] = ()
) -> NumberedTable:
    alike: dict[tuple[bool, float], list[Cutoff]] = {}  # derived cutoffs that coincide share a column
    for each in at:
        alike.setdefault((each.is_chosen, each.score), []).append(each)
    columns = [
        (capitalised(joined([each.criterion for each in same])), _measures(same[0], words))
        for same in alike.values()
    ]
    blocks = [_side_by_side(columns[start : start + _ABREAST]) for start in range(0, len(columns), _ABREAST)]
    closing = [
        "Overall accuracy, F1 and kappa hold only at this sample's share of cases.",
        spelled_out("CI", "LR+", "PPV" if at[0].at_prevalences else ""),
    ]
    return NumberedTable(label, title, blocks, [*filter(None, notes), *closing])


def _measures(cutoff: Cutoff, words: ScoreWords) -> dict[str, Measure]:
    own = cutoff.accuracy
    measures: dict[str, Measure] = {
        "Positive result": (words.positive(cutoff.score, alone=True), None),
        **{label: ((count, COUNT), None) for label, count in zip(_COUNTS, cutoff.counts, strict=True)},
        **_main_measures(own),
    }
    if cutoff.corrected:
        for name, value in zip(("Sensitivity", "Specificity"), cutoff.corrected, strict=True):
            measures[f"{name}, corrected for optimism"] = (value, RISK), None
    if strict := cutoff.with_indeterminate:
        measures["Sensitivity, indeterminate as errors"] = share_cells(strict.sensitivity)
        measures["Specificity, indeterminate as errors"] = share_cells(strict.specificity)
    for at in cutoff.at_prevalences:
        where = f"at {prevalence_text(at)} prevalence"
        measures |= {f"PPV {where}": share_cells(at.ppv), f"NPV {where}": share_cells(at.npv)}
    measures["Overall accuracy"] = share_cells(own.efficiency)
    return measures | {"F1 score": ratio_cells(own.f1), "Kappa": ratio_cells(own.kappa)}


def two_by_two(label: str, marker: MarkerFindings, cutoff: Cutoff, groups: Sequence[str]) -> NumberedTable:
    tp, fp, fn, tn = cutoff.counts
    rows = [("Positive", tp, fp), ("Negative", fn, tn), ("Indeterminate", *marker.observed.indeterminate)]
    rows = rows if any(marker.observed.indeterminate) else rows[:2]
    rows.append(("Total", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    table = _counts(rows, groups)
    return NumberedTable(label, f"Results of {marker.name} against the reference standard", [table])


def _counts(rows: Sequence[tuple[Any, ...]], groups: Sequence[str]) -> TableBlock:
    heads = ["Result", *((name, COUNT) for name in groups), "Total"]
    return tabulate(heads, ((*row, sum(row[1:])) for row in rows))


def every_cutoff_tables(marker: MarkerFindings, numbering: Numbering) -> list[NumberedTable]:
    every = marker.every_cutoff

    def table(title: str, measures: Callable[[Cutoff], dict[str, Measure]], note: str) -> NumberedTable:
        rules = (marker.words.positive(each.score, alone=True) for each in every)
        rows = ((rule, *chain(*measures(each).values())) for rule, each in zip(rules, every, strict=True))
        heads = [("Positive result", TEXT), *with_cis(*measures(every[0]))]
        return simple_table(numbering.table(), title, heads, rows, note)

    def predictive(place: int) -> NumberedTable:
        def values(cutoff: Cutoff) -> dict[str, Measure]:
            at = cutoff.at_prevalences[place]
            return {"PPV": share_cells(at.ppv), "NPV": share_cells(at.npv)}

        at = every[0].at_prevalences[place]
        where = cutoffs.at_prevalence(at.prevalence.estimate, at.of_sample)
        return table(f"Predictive values of {marker.name} at {where}", values, spelled_out("PPV"))

    if not every:
        return []
    title = f"Accuracy of {marker.name} at every cutoff"
    first = table(title, lambda cutoff: _main_measures(cutoff.accuracy), spelled_out("CI", "LR+"))
    return [first, *map(predictive, range(len(every[0].at_prevalences)))]


def verified_table(
    label: str, marker: MarkerFindings, cutoff: Cutoff, verified: Verified, groups: Sequence[str]
) -> NumberedTable:
    (tp, fp, fn, tn), (positive, negative) = verified.counts, verified.unverified
    counts = _counts(
        [("Positive", tp, fp, positive), ("Negative", fn, tn, negative)], [*groups, "Not verified"]
    )
    columns = [
        (header, _main_measures(at) | {"Prevalence": share_cells(at.prevalence)})
        for header, at in (("Verified only", cutoff.accuracy), ("Corrected", verified))
    ]
    test = marker.name if marker.is_binary else marker.rule(cutoff)
    title, note = f"Accuracy of {test}, corrected for partial verification", verification.ASSUMPTION
    return NumberedTable(label, title, [counts, _side_by_side(columns)], [note, spelled_out("CI", "LR+")])
