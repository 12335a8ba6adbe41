"""The report's multilevel likelihood ratios, and the same bands for the Bedside sheet."""

from collections.abc import Sequence
from math import ceil, floor, inf, isfinite, isnan, log10

from rocfunctions.analysis.cutoffs import ScoreBand
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.accuracy_tables import (
    GROUPS,
    prevalence_text,
    ratio_cells,
    share_cells,
    with_cis,
)
from rocfunctions.documents.report.parts import Numbering, Part, shown, simple_table
from rocfunctions.documents.sections.bedside import Band, Scale
from rocfunctions.documents.styles import COUNT, RISK
from rocfunctions.stats.tally import to_15_digits
from rocfunctions.wording import bands, cutoffs, verification
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import joined, sentences


def likelihood_part(
    markers: Sequence[MarkerFindings], numbering: Numbering, groups: Sequence[str] = GROUPS
) -> Part:
    tables = [_table(marker, numbering.table(), groups) for marker in markers]
    best, results = markers[0], ""
    if best.discriminates and not best.is_binary:
        results = bands.outer_bands(best.name, [(_name(best, band), band.ratio) for band in best.bands])
    title = "Multilevel likelihood ratios"
    return Part("Likelihood ratios", title, tables, methods=_methods(markers), results=results)


def _name(marker: MarkerFindings, band: ScoreBand) -> str:
    return marker.words.span(band.start, band.stop)


def _table(marker: MarkerFindings, label: str, groups: Sequence[str]) -> NumberedTable:
    people = marker.tally.n_positive + marker.tally.n_negative
    heads = ["Result", *((name, COUNT) for name in groups), ("Share", RISK), *with_cis("LR")]
    heads += with_cis(*(f"Probability, from {prevalence_text(at)}" for at in marker.bands[0].at_prevalences))
    rows = [
        (
            *(_name(marker, band), band.cases, band.controls, band.people / people, *ratio_cells(band.ratio)),
            *(cell for at in band.at_prevalences for cell in share_cells(at.ppv)),
        )
        for band in marker.bands
    ]
    notes = [
        "" if marker.discriminates else f"These data do not show that {marker.name} does better than chance.",
        verification.selective(marker.name) if marker.verification_cautions else "",
        "The CIs of the two bands beside the derived cutoff do not allow for its choice, so they may be "
        "too narrow."
        if marker.recommended and marker.recommended.is_chosen and not marker.marker.bands
        else "",
        bands.thin_band(band.people for band in marker.bands),
        "A likelihood ratio (LR) above 1 raises the probability of the condition, and one below 1 lowers it. "
        f"{spelled_out('CI')}",
    ]
    return simple_table(label, f"Likelihood ratios of {marker.name}", heads, rows, *notes)


def _methods(markers: Sequence[MarkerFindings]) -> str:
    graded = [each for each in markers if each.observed.sample is not None and not each.is_binary]
    own = [each.name for each in graded if each.marker.bands]
    return sentences(
        "A likelihood ratio was calculated for each result or band of results. Its CIs "
        f"{cutoffs.ratio_method(markers[0].observed.conventional)}.",
        f"The bands of {joined(own)} were the investigators' own." if own else "",
        f"{'Other bands' if own else 'The bands'} were derived from these data, so they are exploratory. "
        "They divide the results into about five equal parts. Where a marker has a cutoff, that is one edge, "
        "and cases and controls are weighted equally."
        if len(own) < len(graded)
        else "",
    )


def bedside_scale(marker: MarkerFindings) -> Scale:
    name, score_bands = marker.name, marker.bands
    if categories := {score: text for score, text in marker.marker.score_names.items() if isfinite(score)}:
        name += f", {min(categories):g} ({categories[min(categories)]}) to {max(categories):g}"
    if (verified := marker.verified) and not isnan(verified.sensitivity.estimate):
        (tp, fp, fn, tn), edge, end = verified.counts, marker.cutoffs[0].score, marker.marker.sign * inf
        name += ", corrected for verification"
        score_bands = [
            ScoreBand(-end, edge, fn, tn, verified.dlr_negative),
            ScoreBand(edge, end, tp, fp, verified.dlr_positive),
        ]
    listed: list[Band] = []
    for band in score_bands:
        ratio, lower, upper = (
            None if isnan(x) else shown(x) for x in (band.ratio.estimate, *band.ratio.limits)
        )
        thin = bool(bands.thin_band([band.people]))
        listed.append(Band(band.start if listed else None, _name(marker, band), ratio, lower, upper, thin))
    lowest, highest = _round_range(marker)
    return Scale(name, marker.marker.sign, lowest, highest, marker.discriminates, bands=listed)


def _round_range(marker: MarkerFindings) -> tuple[float | None, float | None]:
    """The lowest and the highest score, rounded outwards so that they are nobody's own."""
    low, high = sorted(marker.tally.scores[[0, -1]].tolist())
    finite = [abs(end) for end in (low, high, high / 2 - low / 2) if isfinite(end) and end]
    step = 10 ** (floor(log10(finite[-1])) - 1) if finite else 1
    return (
        to_15_digits(floor(to_15_digits(low / step)) * step) if isfinite(low) else None,
        to_15_digits(ceil(to_15_digits(high / step)) * step) if isfinite(high) else None,
    )
