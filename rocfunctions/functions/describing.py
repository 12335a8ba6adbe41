"""Looking at the data before the ROC analysis: the primer's Tables II and III and its Figure 1."""

from itertools import pairwise
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, TEST_B, column, side_by_side
from rocfunctions.functions.registry.results import Summary, Table
from rocfunctions.inputs.arguments import Data, Markers, Positive, Scores, Status
from rocfunctions.inputs.datasets import read_block, read_sample
from rocfunctions.inputs.kinds import Bounded
from rocfunctions.stats import describe, published
from rocfunctions.stats.histogram import histogram
from rocfunctions.wording.cautions import small_expected
from rocfunctions.wording.numbers import four_digits, p_value, two
from rocfunctions.wording.scores import ScoreWords
from rocfunctions.wording.sources import YOUNGSTROM

TOPIC = "Describing the data"

MAX_CATEGORIES = 1000

_GROUPS = ("With the condition", "Without the condition")
_NO_SPREAD = "This needs more people in the group, or scores that are finite and not all the same."


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 12.0, "Arithmetic: 12 complete rows", at=(4, 2)),
    returns="A table: the numbers of cases, controls and rows, both labels, and the number of distinct "
    "scores.",
    sources=[YOUNGSTROM],
)
def roc_rows(scores: Markers, status: Status, positive: Positive = None) -> Summary:
    """How the data are read: the rows used and left out, and which label has the condition."""
    data = read_block("scores", scores, status, positive)
    labels = {"Positive label": data.groups.positive_label, "Negative label": data.groups.negative_label}
    measures: dict[str, Any] = {
        **data.counts,
        **labels,
        "Distinct scores": max(tally.n_levels for tally in data.tallies),
    }
    return Summary.of(
        measures, data.notes("A row is used when it has a status and every score.", directed=False)
    )


@declare(
    TOPIC,
    Example((TEST_A, STATUS), 3.30604917, "R: t.test", 1e-6, (8, 2)),
    returns="A table with one statistic in each row.",
    sources=[YOUNGSTROM],
)
def roc_describe(scores: Scores, status: Status, positive: Positive = None) -> Summary:
    """Each group's n, mean and SD, with Welch's t, Levene's F, Cohen's d and the point-biserial r.

    Student's t and each group's quartiles, skewness and kurtosis follow. Each difference is the cases
    minus the controls.
    """
    data = read_sample({"scores": scores}, status, positive)
    compared = describe.compare_groups(data.tally)
    groups = {"with the condition": compared.positives, "without the condition": compared.negatives}
    measures: dict[str, float] = {}
    for name, group in groups.items():
        measures |= {f"n {name}": group.n, f"Mean {name}": group.mean, f"SD {name}": group.sd}
    measures |= {
        "Welch's t": compared.welch.t,
        "Welch's df": compared.welch.df,
        "Welch's p": compared.welch.p,
        "Levene's F": compared.levene.t**2,
        "Levene's p": compared.levene.p,
        "Cohen's d": compared.cohens_d,
        "Point-biserial r": compared.point_biserial,
        "Student's t": compared.student.t,
        "Student's df": compared.student.df,
        "Student's p": compared.student.p,
    }
    for name, group in groups.items():
        labels = ("Lower quartile", "Median", "Upper quartile", "Skewness", "Kurtosis")
        values = (*group.quartiles, group.skewness, group.kurtosis)
        measures |= {f"{label} {name}": value for label, value in zip(labels, values, strict=True)}
    measures["d from r"] = published.d_from_r(
        np.float64(compared.point_biserial), data.n_positive / len(data.condition)
    )

    def sentence() -> str:
        cases, controls = (f"{four_digits(g.mean)} (SD {four_digits(g.sd)})" for g in groups.values())
        return (
            f"The mean score was {cases} in the cases and {controls} in the controls (Welch's t = "
            f"{two(compared.welch.t)}, {p_value(compared.welch.p)}; Cohen's d = {two(compared.cohens_d)})."
        )

    notes = data.notes(
        "The groups' scores compared. Levene's F is centred on the means, and every p is two-sided. "
        "Cohen's d uses the SD pooled over n − 2; d from r, the conversion behind AUC_FROM_R, pools over n.",
        undefined=_NO_SPREAD,
        directed=False,
        sentence=sentence,
    )
    return Summary.of(measures | {"Rows left out": data.left_out}, notes)


@declare(
    TOPIC,
    Example((side_by_side(TEST_A, TEST_B), STATUS), 0.38239483, "R: cor", 1e-6, (4, 3)),
    returns="A table with a row for each pair: r, its p value, and r within each group.",
    sources=[YOUNGSTROM],
)
def roc_correlations(scores: Markers, status: Status, positive: Positive = None) -> Table:
    """Pearson correlations of markers with the condition and with each other, overall and in each group.

    The rows are condition and 1; condition and 2, 1 and 2; condition and 3, 1 and 3, 2 and 3; and so on.
    The last two columns are what HANLEY_R needs.
    """
    data = read_block("scores", scores, status, positive)
    names, columns = ("Condition", *data.names), [data.condition.astype(float), *data.tied_markers]
    overall, without, with_condition = (
        describe.correlations([values[rows] for values in columns])
        for rows in (slice(None), ~data.condition, data.condition)
    )
    rows = [
        (names[a], names[b], overall[a, b], describe.correlation_p(overall[a, b], len(data.condition)))
        + ((without[a, b], with_condition[a, b]) if a else ())
        for b in range(1, len(names))
        for a in range(b)
    ]
    notes = data.notes(
        "Pearson's r (point-biserial with the condition), on the rows that have every score.",
        undefined=_NO_SPREAD,
        directed=False,
    )
    header = ("First", "Second", "r", "p", "r without the condition", "r with the condition")
    return Table.from_rows(header, rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, None, 3.0), 4.0, "Arithmetic: 6, 7, 8 and 9", at=(3, 4)),
    returns="A table with a row for each bin: its label, its edges, and its cases and controls.",
    sources=[YOUNGSTROM],
)
def roc_histogram(
    scores: Scores,
    status: Status,
    positive: Positive = None,
    max_bins: Annotated[int, Bounded(2, 1000, "[]", whole=True), "The most bins to use; 30 by default."] = 30,
) -> Table:
    """Both groups' counts in bins with round edges, for a population pyramid.

    A bin holds scores from its "From" up to, but not including, its "To". The bins are equally wide,
    unless one would then hold most people: they then widen, as 1, 2, 5, 10, 20. Infinite scores
    fall in the outer bins.
    """
    data = read_sample({"scores": scores}, status, positive)
    binned, words = histogram(data.tally, max_bins), ScoreWords(1)
    columns = {
        "Scores": [words.bin(start, stop, binned.whole) for start, stop in pairwise(binned.edges)],
        "From": binned.edges[:-1],
        "To": binned.edges[1:],
        **dict(zip(_GROUPS, (binned.positives, binned.negatives), strict=True)),
    }
    bins = "that widen, because the scores are very skewed" if binned.widening else "of equal width"
    return Table(columns, data.notes(f"Counts in bins {bins}.", directed=False))


@declare(
    TOPIC,
    Example(
        (column(*"FFFFFMFFMMMM"), STATUS), 108 / 35, "Arithmetic: 12 × (5×4 − 1×2)² / (6×6×7×5)", at=(2, 2)
    ),
    returns="A table: the test, and then a row for each category with its counts and shares.",
    sources=[YOUNGSTROM],
)
def roc_crosstab(
    categories: Annotated[Data, "Each person's category, such as sex or site: one column or row."],
    status: Status,
    positive: Positive = None,
) -> Table:
    """Whether a category such as sex goes with the condition: chi-square, phi, and each category's counts.

    With more than two categories, phi is Cramér's V.
    """
    data = read_sample({}, status, positive, categories=("categories", categories))
    assert data.categories is not None
    if len(data.category_names) > MAX_CATEGORIES:
        raise RocError(f"categories holds more than {MAX_CATEGORIES:,} labels. For scores, use ROC_DESCRIBE.")
    names = data.category_names
    cases, controls = (
        np.bincount(data.categories[rows], minlength=len(names)) for rows in (data.condition, ~data.condition)
    )
    seen = sorted(np.flatnonzero(cases + controls).tolist(), key=lambda code: names[code].casefold())
    test = describe.association(cases[seen], controls[seen])
    counts = cases + controls, cases, controls, cases / data.n_positive, controls / data.n_negative
    rows = [
        *{"Chi-square": test.chi_square, "df": test.df, "p": test.p, "Phi": test.phi}.items(),
        *((names[code], *(column[code] for column in counts)) for code in seen),
    ]
    notes = data.notes(
        "Pearson's chi-square, without continuity correction.",
        small_expected(test.smallest_expected),
        undefined="Everyone is in one category, so there is nothing to test.",
        directed=False,
    )
    return Table.from_rows(
        ("Measure", "Estimate", *_GROUPS, "Share of those with", "Share of those without"), rows, notes
    )
