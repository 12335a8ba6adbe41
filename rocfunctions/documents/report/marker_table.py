"""The main table: each marker's AUC, and its accuracy at its cutoff."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import isnan

from rocfunctions.analysis.cutoffs import Cutoff, as_errors
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.parts import INDENT, simple_table
from rocfunctions.stats.accuracy import Accuracy, Counts
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.verification import Verified
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.aucs import OF_TWO_RESULTS
from rocfunctions.wording.cutoffs import fractions
from rocfunctions.wording.numbers import NO_VALUE, capitalised, interval, percent, three, two
from rocfunctions.wording.scores import ScoreWords

_HEADS = (
    f"AUC\n({CI})",
    "Cutoff",
    *(f"{name} (n/N)\n({CI})" for name in ("Sensitivity", "Specificity")),
    *(f"{name}\n({CI})" for name in ("LR+", "LR−")),
)
_FOOTNOTES = {
    "*": "Chosen on these data, and so exploratory.",
    "†": "Corrected for optimism.",
    "‡": "No cutoff was chosen, because the marker was not shown to discriminate.",
    "§": OF_TWO_RESULTS,
}
NO_CUTOFF = f"{NO_VALUE}‡", *[NO_VALUE] * 4  # the cells that follow the AUC


@dataclass(frozen=True)
class TableEntry:
    """A marker or a panel. `cutoffs` are those that get a row."""

    name: str
    auc: str
    words: ScoreWords
    cutoffs: Sequence[Cutoff]
    verified: Verified | None = None
    indeterminate: tuple[int, int] = (0, 0)  # cases and controls


def marker_entry(marker: MarkerFindings) -> TableEntry:
    """With its prespecified cutoffs, or else the recommended one."""
    cutoffs = [each for each in marker.cutoffs if not each.is_chosen] or [*filter(None, [marker.recommended])]
    auc = over_its_ci(marker.auc, beside="§" * marker.is_binary)
    return TableEntry(marker.name, auc, marker.words, cutoffs, marker.verified, marker.observed.indeterminate)


def over_its_ci(estimate: Estimate, spell: Callable[[float], str] = three, beside: str = "") -> str:
    below = f"\n({interval(estimate, spell)})" if estimate.has_interval else ""
    return f"{spell(estimate.estimate)}{beside}{below}"


def footnotes(rows: Sequence[Sequence[str]]) -> list[str]:
    """For the signs in the rows. The first column holds users' names, which may have such signs too."""
    signs = "".join(cell for row in rows for cell in row[1:])
    return [f"{sign}{note}" for sign, note in _FOOTNOTES.items() if sign in signs]


def marker_table(
    label: str, title: str, entries: Sequence[TableEntry], validated: bool = False
) -> NumberedTable:
    """`validated` cutoffs were chosen in other people."""
    rows = [row for entry in entries for row in _rows(entry, validated)]
    notes = [spelled_out("AUC", "CI", "LR+"), *footnotes(rows)]
    notes += ["No cutoff was chosen on these people."] * validated
    if any(entry.verified for entry in entries):
        notes.append("Except where corrected for verification, the rows are for the verified people only.")
    return simple_table(label, title, ["Marker", *_HEADS], rows, *notes)


def _rows(entry: TableEntry, validated: bool) -> Iterator[list[str]]:
    opening = [entry.name, entry.auc]
    if not entry.cutoffs:
        yield [*opening, *NO_CUTOFF]
    for cutoff in entry.cutoffs:
        rule = capitalised(entry.words.positive(cutoff.score, alone=True))
        rule += "*" * (cutoff.is_chosen and not validated)
        cells = _accuracy(cutoff.accuracy, cutoff.counts)
        for place, corrected in enumerate(cutoff.corrected or ()):
            cells[place] += f"\n{percent(corrected)}†"
        yield [*opening, rule, *cells]
        if cutoff.with_indeterminate:
            cells = _accuracy(cutoff.with_indeterminate, as_errors(cutoff.counts, entry.indeterminate))
            yield [f"{INDENT}Indeterminate as errors", "", "", *cells]
        if entry.verified and cutoff is entry.cutoffs[0]:
            yield [f"{INDENT}Corrected for verification", "", "", *_accuracy(entry.verified)]
        opening = ["", ""]


def rate_cells(accuracy: Accuracy | Verified, counts: Counts | None) -> list[str]:
    """The sensitivity and the specificity, each with any n/N and over its confidence interval."""
    beside = [f" ({each})" for each in fractions(counts)] if counts else ["", ""]
    shares = zip((accuracy.sensitivity, accuracy.specificity), beside, strict=True)
    return [
        NO_VALUE if counts and isnan(rate.estimate) else over_its_ci(rate, percent, n) for rate, n in shares
    ]


def _accuracy(accuracy: Accuracy | Verified, counts: Counts | None = None) -> list[str]:
    ratios = accuracy.dlr_positive, accuracy.dlr_negative
    return [*rate_cells(accuracy, counts), *(over_its_ci(ratio, two) for ratio in ratios)]
