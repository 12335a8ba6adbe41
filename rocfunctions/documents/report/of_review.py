"""The report on a systematic review."""

from math import isnan

from rocfunctions.analysis.cutoffs import prevalences
from rocfunctions.analysis.review import GroupedStudies, ReviewFindings
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedFigure, NumberedTable, citing, commented
from rocfunctions.documents.report.curves import DIAGONAL
from rocfunctions.documents.report.participants import used_rows
from rocfunctions.documents.report.parts import (
    INDENT,
    TEXT,
    Brief,
    Numbering,
    Part,
    TableRow,
    simple_table,
    tabulate,
    with_numbered_tables,
)
from rocfunctions.documents.report.review_figures import forest_plots, funnel_plot, summary_roc
from rocfunctions.documents.report.write_up import MainText, Overview, WriteUp
from rocfunctions.documents.styles import COUNT, RISK, TWO_DECIMALS
from rocfunctions.inputs.review_counts import COUNTS
from rocfunctions.stats.accuracy import posterior_interval
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.review import Review
from rocfunctions.wording import reviews
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.cutoffs import share_method
from rocfunctions.wording.numbers import (
    NO_VALUE,
    interval,
    joined,
    p_value,
    percent,
    rate,
    sentences,
    two,
    with_ci,
)

_PARAMETER = "0.0000"
_CI_NOTE = spelled_out("CI")
_SHARES = [f"{side.capitalize()} ({CI})" for side in reviews.SIDES]


def write_up_review(findings: ReviewFindings) -> WriteUp:
    study, review = findings.study, findings.review
    main, supplement = Numbering(""), Numbering()
    each, pooled = _each_study(findings, main.table()), _pooled(review, main.table())
    forests, chart = forest_plots(findings, main), summary_roc(findings)
    summary = NumberedFigure(main.figure(), "Summary ROC plot", chart, [DIAGONAL])
    asked, tables = with_numbered_tables(_group_parts(findings), main, supplement)
    model, funnel = _model_part(findings, supplement), _funnel_part(findings, supplement)
    cases, controls = study.studies.sizes
    priors = prevalences(study, cases / (cases + controls))
    said = [
        sentences(reviews.accuracy(review), reviews.prediction(review), reviews.boundary(review)),
        sentences(*(_after_the_test(review, prior) for prior in priors)),
    ]
    tested = not isnan(findings.funnel.p)
    methods = sentences(
        reviews.method(review),
        reviews.CURVE_METHOD if review.is_bivariate else "",
        f"Each study's own CIs {share_method(study.conventional)}.",
        *dict.fromkeys(part.brief.methods for part in asked),
        reviews.DEEKS_METHOD if tested else "",
    )
    results = [
        citing(reviews.size(study.studies), f"{each.label} and {forests[0].label}"),
        commented(citing(said[0], f"{pooled.label} and {summary.label}"), *findings.cautions),
        said[1],
        *(part.main_results for part in asked),
        citing(funnel.results, funnel.exhibits[0].label) if tested else funnel.results,
    ]
    return WriteUp(
        "Meta-analysis of diagnostic accuracy",
        study.source,
        findings.cautions,
        f"{used_rows(len(study.studies), study.rows_read)}. {reviews.size(study.studies)}",
        main=MainText([methods], results, [each, pooled, *tables], [*forests, summary]),
        overview=Overview(pooled, [*said, *(part.brief.results for part in asked), funnel.results], chart),
        parts=[*asked, model, funnel],
    )


def _each_study(findings: ReviewFindings, label: str) -> NumberedTable:
    heads = [("Study", TEXT), *((count, COUNT) for count in COUNTS), *_SHARES]
    rows = zip(findings.study.names, findings.study.studies.counts.tolist(), findings.shares, strict=True)
    table = tabulate(heads, ((name, *counts, *map(_share, shares)) for name, counts, shares in rows))
    note = f"{_CI_NOTE} TP and FP, true and false positives; FN and TN, false and true negatives."
    return NumberedTable(label, "The studies and their results", [table], [note])


def _pooled(review: Review, label: str) -> NumberedTable:
    rows = []
    for name, measure in reviews.measures(review).items():
        format, spell = (RISK, percent) if name.lower() in reviews.SIDES else (TWO_DECIMALS, two)
        reach = Estimate(measure.mean.estimate, None, *measure.prediction)
        rows.append(
            (name, (measure.mean.estimate, format), interval(measure.mean, spell), interval(reach, spell))
        )
    heads = ["Measure", "Estimate", CI, "95% prediction interval"]
    note = f"{_CI_NOTE} {reviews.PREDICTION_NOTE}"
    return simple_table(label, "Pooled accuracy", heads, rows, note)


def _after_the_test(review: Review, prior: float) -> str:
    """A ratio of 0 or ∞ has no interval, and would claim certainty."""
    ratios = {"positive": review.positive_ratio.mean, "negative": review.negative_ratio.mean}
    said = [
        f"{with_ci(posterior_interval(prior, ratio), percent, named=False)} after a {result} result"
        for result, ratio in ratios.items()
        if ratio.has_interval
    ]
    opening = f"At a prevalence of {rate(prior)}, the probability of the condition"
    return f"{opening} would be {joined(said)}." if said else f"{opening} could not be given a CI."


def _group_parts(findings: ReviewFindings) -> list[Part]:
    if not findings.groups:
        return []
    heads = [("Group", TEXT), ("Studies", COUNT), *_SHARES]
    rows: list[TableRow] = []
    for grouped in findings.groups:
        rows.append((grouped.name, None, None, None))
        for label, size in grouped.sizes.items():
            pooled = grouped.pooled.get(label)
            shares = [_share(pooled.share(side).mean) if pooled else NO_VALUE for side in (0, 1)]
            rows.append((f"{INDENT}{label}", size, *shares))
    note = f"{_CI_NOTE} A group needs two studies to be pooled."
    table = simple_table("", "Pooled accuracy in groups of studies", heads, rows, note)
    methods = dict.fromkeys(reviews.group_method(each.test) for each in findings.groups if each.test)
    results = sentences(*map(_comparison, findings.groups))
    return [Part("Groups", "Groups of studies", [], brief=Brief(sentences(*methods), results, table))]


def _comparison(grouped: GroupedStudies) -> str:
    if grouped.test is None:
        return f"There were too few studies to test for a difference by {grouped.name}."
    p = p_value(grouped.test.p)
    return f"The test for a difference in sensitivity or specificity by {grouped.name} gave {p}."


def _model_part(findings: ReviewFindings, numbering: Numbering) -> Part:
    rows = [
        (name, value.estimate, value.se) if isinstance(value, Estimate) else (name, value, None)
        for name, value in reviews.parameters(findings.review).items()
    ]
    table = tabulate([("Parameter", TEXT), ("Estimate", _PARAMETER), ("SE", _PARAMETER)], rows)
    note = f"{spelled_out('SE')} With the number of studies, these are the values that RevMan asks for."
    return Part(
        "Model", "The model", [NumberedTable(numbering.table(), "Parameters of the model", [table], [note])]
    )


def _funnel_part(findings: ReviewFindings, numbering: Numbering) -> Part:
    note = "For this plot and its test only, 0.5 was added to the counts of any study that had a count of 0."
    figure = NumberedFigure(
        numbering.figure(), "Deeks' funnel plot", funnel_plot(findings), [note], "funnel plot"
    )
    return Part("Funnel plot", "Funnel plot asymmetry", [figure], results=reviews.asymmetry(findings.funnel))


def _share(share: Estimate) -> str:
    return with_ci(share, percent, named=False)
