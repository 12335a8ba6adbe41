"""The report on a table of rating counts."""

from rocfunctions.analysis.cutoffs import prior
from rocfunctions.analysis.rating_study import RatingFindings
from rocfunctions.documents.paper import NumberedFigure, NumberedTable, commented
from rocfunctions.documents.report import rating_fits
from rocfunctions.documents.report.cutoffs import cutoffs_part
from rocfunctions.documents.report.likelihood import bedside_scale, likelihood_part
from rocfunctions.documents.report.marker_figures import pyramid
from rocfunctions.documents.report.marker_table import marker_entry, marker_table
from rocfunctions.documents.report.participants import group_head, group_names
from rocfunctions.documents.report.parts import TEXT, Numbering, simple_table
from rocfunctions.documents.report.stard import usual_answers
from rocfunctions.documents.report.write_up import MainText, Overview, WriteUp
from rocfunctions.documents.sections.bedside import bedside_sheets
from rocfunctions.wording import ratings as wording
from rocfunctions.wording.aucs import DELONG_VARIANCE
from rocfunctions.wording.numbers import count_and_share, counted, joined, sentences, whole


def write_up_ratings(findings: RatingFindings) -> WriteUp:
    study, ratings, main, supplement = findings.study, findings.ratings, Numbering(""), Numbering()
    counts, groups = study.counts, group_names(study.counts)
    tallied = _counts_table(findings, groups, main.table())
    accuracy = marker_table(main.table(), "Diagnostic accuracy of the ratings", [marker_entry(ratings)])
    chart = rating_fits.fit_charts(findings)[0]
    figures = [
        NumberedFigure(main.figure(), "Distribution of the ratings", pyramid(ratings, groups)),
        NumberedFigure(main.figure(), "Observed points and fitted ROC curves", chart, shows="roc curves"),
    ]
    fits = rating_fits.fit_parts(findings, supplement)
    cutoffs, bands = (part([ratings], supplement, groups) for part in (cutoffs_part, likelihood_part))
    cases, controls = ratings.observed.sizes
    participants = (
        f"There were {counted(cases + controls, 'rating')}, of which "
        f"{count_and_share(cases, cases + controls)} were of people with the condition ({tallied.label} "
        f"and {figures[0].label})."
    )
    said = [
        sentences(
            commented(wording.empirical_auc(ratings.auc), *findings.count_cautions),
            commented(rating_fits.fit_results(findings), *findings.curve_cautions),
        ),
        cutoffs.main_results,
    ]
    methods = [
        sentences(
            wording.empirical_method(ratings.auc, DELONG_VARIANCE, study.conventional),
            rating_fits.fit_methods(findings),
        ),
        cutoffs.brief.methods,
    ]
    labels = joined([exhibit.label for exhibit in (accuracy, figures[1], fits[0].exhibits[0])])
    shown = f"{labels} show the accuracy of the ratings."
    rows_used = (
        f'Read {whole(cases)} ratings of people with the condition ("{counts.positive_label}") and '
        f'{whole(controls)} of people without it ("{counts.negative_label}"), in {len(counts.categories)} '
        f'categories from "{counts.categories[0]}", the least suggestive, to "{counts.categories[-1]}".'
    )
    return WriteUp(
        "ROC analysis of ratings",
        counts.source,
        [*findings.count_cautions, *findings.curve_cautions, *cutoffs.cautions],
        rows_used,
        reading=counts.notes,
        main=MainText(
            methods, [participants, sentences(shown, said[0]), said[1]], [tallied, accuracy], figures
        ),
        overview=Overview(accuracy, said, chart),
        parts=[*fits, cutoffs, bands],
        stard=usual_answers(accuracy.label) | {"23": tallied.label},
        bedside=bedside_sheets([bedside_scale(ratings)], prior(study, cases / (cases + controls))),
    )


def _counts_table(findings: RatingFindings, groups: tuple[str, str], label: str) -> NumberedTable:
    counts = findings.study.counts
    both = counts.positives, counts.negatives
    heads = [("Rating", TEXT), *map(group_head, groups, map(sum, both))]
    columns = ([count_and_share(count, sum(group)) for count in group] for group in both)
    rows = zip(counts.categories, *columns, strict=True)
    return simple_table(label, "Ratings by the reference standard", heads, rows, "Values are n (%).")
