"""The report's AUCs, their paired comparisons, and the groups' means."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import floor, isfinite, log10

from rocfunctions.analysis.comparisons import Comparisons, Pair
from rocfunctions.analysis.markers import Findings
from rocfunctions.documents.blocks import Column, TableBlock
from rocfunctions.documents.contents import CI, CI_ENDS
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.parts import (
    Brief,
    Head,
    Numbering,
    Part,
    estimate_cells,
    simple_table,
    tabulate,
)
from rocfunctions.documents.styles import ONE_DECIMAL, TWO_DECIMALS
from rocfunctions.stats.describe import Comparison
from rocfunctions.study.design import ColumnKind, Marker
from rocfunctions.wording import aucs
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.aucs import DELONG, HOLM
from rocfunctions.wording.numbers import (
    MOST_NAMED,
    SIGNIFICANT,
    counted,
    interval,
    joined,
    p_value,
    sentences,
    uncapitalised,
    whole,
    with_ci,
)
from rocfunctions.wording.scores import without_unit
from rocfunctions.wording.sources import cite

ABBREVIATIONS = spelled_out("AUC", "CI")

MOST_PAIRS = 12  # in the main text's table
_MOST_IN_A_TITLE = 5  # markers


def aucs_part(findings: Findings, numbering: Numbering) -> Part:
    compared = findings.comparisons
    tables = [_auc_table(findings, numbering.table())]
    if compared.pairs:
        tables.append(comparison_table(compared, numbering.table(), "Paired comparisons of the AUCs"))
    tables += _means(findings, numbering)
    brief = Brief(_methods(findings), _results(findings), _main_comparisons(findings))
    joint = compared.joint and aucs.joint_test(compared.joint)
    if joint and compared.joint_rows < max(pair.rows for pair in compared.pairs):
        joint += f" The joint test takes the {whole(compared.joint_rows)} participants with every marker."
    title = "AUCs and their comparisons"
    return Part("AUCs", title, tables, results=joint or "", cautions=findings.auc_cautions, brief=brief)


def screening_part(findings: Findings, numbering: Numbering) -> Part:
    """With few columns, since writing the cells takes longer than the analysis."""
    screened = findings.screened
    heads = ["Marker", "AUC", *CI_ENDS, "p", "Holm-adjusted p"]
    if len({(each.cases, each.controls) for each in screened}) > 1:
        heads += ["Cases", "Controls"]
    rows = (
        (_directed(m.marker), m.auc.estimate, *m.auc.limits, m.auc.p, m.adjusted_p, m.cases, m.controls)
        for m in screened
    )
    title = f"AUCs of all {whole(len(screened))} markers"
    note = f"{ABBREVIATIONS} Each p is against chance. {aucs.holm_note('markers')}"
    table = replace(tabulate(heads, rows), long=True)
    return Part("Screening", title, [NumberedTable(numbering.table(), title, [table], [note])])


def _directed(marker: Marker) -> str:
    return marker.name if marker.sign > 0 else f"{marker.name} (lower values)"


def _auc_table(findings: Findings, label: str) -> NumberedTable:
    several, yes_no = len(findings.study.markers) > 1, any(each.marker.is_yes_no for each in findings.markers)
    heads = ["Marker", "AUC", "SE", *CI_ENDS, "p against chance", "Cases", "Controls"]
    rows = [
        (
            _directed(m.marker),
            *estimate_cells(m.auc),
            m.auc.p,
            m.tally.n_positive,
            m.tally.n_negative,
            m.adjusted_p,
        )
        for m in findings.markers
    ]
    note = sentences(
        f"{spelled_out('AUC', 'CI', 'SE')} An AUC of 0.5 is chance and 1 is perfect. The CI and the p "
        "value against chance come from the same statistic.",
        aucs.holm_note("markers") if several else "",
        "Cases and controls are counted in observations." if findings.study.patients is not None else "",
        f"{aucs.OF_TWO_RESULTS} It cannot be ranked against that of a score." if yes_no else "",
    )
    return simple_table(label, "Area under the ROC curve", heads + ["Holm-adjusted p"] * several, rows, note)


def _means(findings: Findings, numbering: Numbering) -> list[NumberedTable]:
    """Only a measurement has a mean, and only if none of its results is beyond a limit of detection."""
    independent, rows = findings.study.patients is None, []
    for each in findings.markers:
        if each.marker.kind is ColumnKind.MEASUREMENT and (groups := each.description):
            format, welch = f"#,##0.{'0' * _decimals(groups)}".rstrip("."), groups.welch
            moments = [
                value for group in (groups.positives, groups.negatives) for value in (group.mean, group.sd)
            ]
            test = (welch.t, welch.df, welch.p) if independent else ()
            if all(map(isfinite, moments)):
                rows.append((each.name, *((value, format) for value in moments), groups.cohens_d, *test))
    if not rows:
        return []
    heads: list[Head] = ["Marker", "Mean, cases", "SD, cases", "Mean, controls", "SD, controls"]
    heads += [("Cohen's d", TWO_DECIMALS)]
    if independent:
        heads += [("Welch's t", TWO_DECIMALS), ("df", ONE_DECIMAL), "p"]
    note = "SD, standard deviation. For a skewed marker, report the median instead."
    return [simple_table(numbering.table(), "Means of the cases and the controls", heads, rows, note)]


def _decimals(described: Comparison) -> int:
    """Enough for three digits of the smaller SD, whatever the marker's unit."""
    sds = described.positives.sd, described.negatives.sd
    return min(max(2 - floor(log10(min((sd for sd in sds if sd > 0 and isfinite(sd)), default=1))), 0), 12)


def comparison_table(compared: Comparisons, label: str, title: str) -> NumberedTable:
    heads = ["Markers", "Difference", "SE", CI, ("Test statistic", TWO_DECIMALS), "p"]
    rows = [
        (_names(pair), each.estimate, each.se, interval(each), each.z, each.p, pair.holm_p, pair.rows)
        for pair in compared.pairs
        for each in [pair.difference]
    ]
    notes = [_pairs_note(len(compared.pairs))]
    if compared.apart:
        couples = joined([f"{first.name} with {second.name}" for first, second in compared.apart])
        notes.append(f"Too few participants had both results to compare {couples}.")
    return simple_table(label, title, [*heads, "Holm-adjusted p", "n"], rows, *notes)


def _main_comparisons(findings: Findings) -> NumberedTable | None:
    pairs = findings.comparisons.pairs
    if len(pairs) < 2:
        return None
    shown = pairs if len(pairs) <= MOST_PAIRS else _of_the_first(pairs)[:MOST_PAIRS]
    return differences_table(shown, len(pairs))


def differences_table(shown: Sequence[Pair], pairs: int, *extra: Column) -> NumberedTable:
    """Those `shown` of so many `pairs`. Any `extra` columns follow the markers' names."""
    heads = ["Markers", "n", f"Difference in AUC ({CI})", "p"]
    rows = [(_names(p), p.rows, with_ci(p.difference, named=False), p.difference.p, p.holm_p) for p in shown]
    names, *results = tabulate(heads + ["Holm-adjusted p"] * (pairs > 1), rows).columns
    table = TableBlock([names, *extra, *results])
    return NumberedTable("", "Comparisons of the AUCs", [table], [_pairs_note(pairs)])


def _names(pair: Pair) -> str:
    return f"{pair.first.name} − {pair.second.name}"


def _pairs_note(pairs: int) -> str:
    return sentences(
        ABBREVIATIONS,
        "Each difference is the first marker minus the second, and n counts the pairs of results.",
        aucs.holm_note(f"comparisons, which was {whole(pairs)}") if pairs > 1 else "",
    )


def _of_the_first(pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair.first is pairs[0].first]


def directions(markers: Iterable[Marker]) -> str:
    lower = [without_unit(marker.name) for marker in markers if marker.sign < 0 and not marker.is_yes_no]
    return f"Lower values of {joined(lower)} were taken to indicate the condition." if lower else ""


def assessed(markers: Sequence[Marker]) -> str:
    return "each marker" if len(markers) > 1 else without_unit(markers[0].name)


def in_a_title(markers: Sequence[Marker]) -> str:
    names = [without_unit(marker.name) for marker in markers]
    return joined(names) if len(names) <= _MOST_IN_A_TITLE else counted(len(names), "marker")


def _methods(findings: Findings) -> str:
    study, markers, pairs = findings.study, findings.markers, findings.comparisons.pairs
    variance = aucs.DELONG_VARIANCE if study.patients is None else aucs.CLUSTERED_VARIANCE
    method = aucs.interval_method([each.auc for each in markers], variance, study.conventional)
    test = (
        f"DeLong's test for paired data {cite(DELONG)}"
        if study.patients is None
        else "paired t tests on that variance"
    )

    return sentences(
        f"We assessed {assessed(study.markers)} by the {aucs.in_full()}, with {method}.",
        directions(each.marker for each in markers),
        "Results beyond a limit of detection were ranked as ties beyond all other results."
        if any(not isfinite(score) for each in markers for score in each.tally.scores[[0, -1]])
        else "",
        f"Tests against chance had Holm's correction for the number of markers {cite(HOLM)}."
        if findings.screened or _not_shown(findings)
        else "",
        f"AUCs were compared by {test}{aucs.with_holm(len(pairs))}." if pairs else "",
        "Non-inferiority was judged by the two-sided CI of the difference." if pairs and study.margin else "",
    )


def _results(findings: Findings) -> str:
    scores = [each for each in findings.markers if not each.marker.is_yes_no]
    each = [
        f"{without_unit(marker.marker.name)} {'of' if place else 'had an AUC of'} "
        f"{with_ci(marker.auc, named=not place)}"
        for place, marker in enumerate(scores[:MOST_NAMED])
    ]
    pairs, margin = findings.comparisons.pairs, findings.study.margin
    leading = _of_the_first(pairs)
    return sentences(
        _screening(findings),
        f"{joined(each)}." if each else "",
        _lead(findings) if len(pairs) > 1 else "",
        *(_difference(findings, pair) for pair in leading[: MOST_NAMED if margin else 1]),
        _not_shown(findings),
    )


def _screening(findings: Findings) -> str:
    if not findings.screened:
        return ""
    passed = sum(each.adjusted_p < SIGNIFICANT for each in findings.screened)
    return (
        f"Of {whole(len(findings.screened))} markers, {whole(passed) if passed else 'none'} had an AUC that "
        f"differed from 0.5 after Holm's correction; {whole(len(findings.markers))} were analysed further."
    )


def _lead(findings: Findings) -> str:
    """A marker is called the best only where it beat every other."""
    best, compared = findings.best, findings.comparisons
    pairs = [pair for pair in compared.pairs if best and pair.first is best.marker]
    beat_all = all(pair.difference.estimate > 0 and pair.holm_p < SIGNIFICANT for pair in pairs)
    if not best or findings.screened or compared.apart or not beat_all:
        return ""
    return f"The AUC of {without_unit(best.marker.name)} was larger than that of each other marker."


def _difference(findings: Findings, pair: Pair) -> str:
    names, margin = (without_unit(pair.first.name), without_unit(pair.second.name)), findings.study.margin
    said = aucs.comparison(*names, pair.difference, holm_p=pair.holm_p)
    own = {
        m.tally.n_positive + m.tally.n_negative
        for m in findings.markers
        if m.name in (pair.first.name, pair.second.name)
    }
    if own != {pair.rows}:
        unit = "participant" if findings.study.patients is None else "observation"
        said = f"In the {counted(pair.rows, unit)} with both results, {uncapitalised(said)}"
    if not margin:
        return said
    lower, turned = pair.difference.limits[0], pair.difference.negated()
    other_way = "" if lower > 0 else aucs.non_inferiority(*names, pair.difference, margin)
    return sentences(said, aucs.non_inferiority(*names[::-1], turned, margin), other_way)


def _not_shown(findings: Findings) -> str:
    """On the markers whose own interval excludes chance, but which are no better than the best of noise."""
    lucky = [
        f"{without_unit(each.marker.name)} (adjusted {p_value(each.adjusted_p)})"
        for each in findings.markers
        if each.auc.limits[0] > 0.5 and not each.discriminates
    ]
    if not lucky or findings.screened:
        return ""
    return f"Allowing for the number of markers, chance could explain the AUC of {joined(lucky)}."
