"""A marker in subgroups, and adjusted for covariates."""

from math import nan
from typing import Annotated, Any

from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, column
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary
from rocfunctions.inputs.arguments import Confidence, Data, Direction, Positive, Scores, Seed, Status
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.inputs.missing_codes import score_cautions
from rocfunctions.inputs.predictors import Refits, read_predictors
from rocfunctions.stats.adjusted import adjusted_auc
from rocfunctions.stats.bootstrap import SEED
from rocfunctions.stats.subgroups import MAX_GROUPS, EqualAucs, aucs_by_group
from rocfunctions.stats.variables import Variable
from rocfunctions.wording import subgroups as wording
from rocfunctions.wording.aucs import DELONG, NO_SE, PEPE, interval_method
from rocfunctions.wording.numbers import joined, sentences

TOPIC = "Subgroups and covariates"

_SEX = column(*"FFMMMFMMFFMF")
_AGE = column(71, 66, 58, 62, 69, 75, 41, 63, 55, 47, 60, 38)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, _SEX), 0.27521973, "R, pROC: roc.test, unpaired", at=(7, 2)),
    returns="A table: the test, the numbers of people, and each group's AUC with its SE and confidence "
    "interval. For two groups, the last column gives the order of the difference.",
    sources=[DELONG, PEPE, wording.COCHRAN_Q, wording.VENKATRAMAN, wording.PAULY],
)
def roc_by(
    scores: Scores,
    status: Status,
    groups: Annotated[Data, f"Each row's subgroup, such as sex or site: up to {MAX_GROUPS} labels."],
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """The AUC in each subgroup with its confidence interval, and the test that those AUCs are equal.

    Two groups are compared by DeLong's unpaired test, and more by Cochran's Q. Both find false differences
    where a group is small for its AUC, so p and the difference's interval then come from permutations. The
    groups are in the order of the data. One with fewer than 2 cases or 2 controls is left out of the test.
    """
    data = read_sample({"scores": scores}, status, positive, direction, ("groups", groups))
    assert data.categories is not None
    name = data.rows.headings.get("groups", "group")
    result = aucs_by_group(
        data, Variable(name, data.categories.astype(float), data.category_names), confidence
    )
    each, test = result.groups, result.test
    rows: list[tuple[Any, ...]] = [*(_test_rows(test) | data.counts).items()]
    rows += ((f"Area: {g.label}", g.auc, g.n_positive, g.n_negative) for g in each)
    if order := " − ".join(test.labels) if test and test.difference else "":
        rows[0] += (None, None, order)
    notes = data.notes(
        sentences(
            f"Each group's AUC has {interval_method([g.auc for g in each], confidence=confidence)}.",
            wording.test_method([test] if test else []),
            order and f"The difference is {order}.",
        ),
        *wording.group_cautions(result),
        undefined=f"An AUC needs cases and controls. {NO_SE} The test needs two such groups.",
        sentence=lambda: wording.aucs_by_group(data.subject(0, "the test"), result, confidence),
    )
    header = (*SUMMARY_HEADER, "With the condition", "Without the condition", "Groups compared")
    return Summary.from_rows(header, rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, STATUS, _AGE), 25 / 36, "R: lm in the controls, then pROC", at=(2, 2)),
    returns="A table: the adjusted and the unadjusted AUC, each with its SE and confidence interval; the "
    "numbers of resamples and people; and the marker's slope on each covariate among the controls.",
    sources=[wording.JANES_PEPE, wording.COCHRAN_STRATA, PEPE],
)
def roc_adjusted(
    scores: Scores,
    status: Status,
    covariates: Annotated[
        Data, "A block with one covariate in each column: numbers such as age, or labels such as F and M."
    ],
    positive: Positive = None,
    direction: Direction = "higher",
    confidence: Confidence = 0.95,
    replicates: Refits = None,
    seed: Seed = SEED,
) -> Summary:
    """The covariate-adjusted AUC: how well the marker tells cases from controls of the same age or sex.

    The marker is regressed on the covariates in the controls, and everyone is ranked by how far they lie
    from that line. A tied or skewed marker does not suit a line, so each case is then compared with the
    controls in its own stratum of the covariates. Write sites as words, since 1, 2 and 3 are read as numbers.
    """
    read = read_predictors("covariates", covariates, status, positive, "Covariate", scores, direction)
    data = read.data
    result = adjusted_auc(data, read.variables, confidence, replicates, seed)
    measures = {
        "Adjusted area": result.adjusted,
        "Unadjusted area": result.unadjusted,
        "Resamples": result.replicates,
        **data.counts,
        **{f"Slope: {term.name}": slope for term, slope in zip(result.terms, result.slopes, strict=True)},
    }
    name, names = data.subject(0, "the test"), joined([each.name for each in read.variables])
    notes = data.notes(
        wording.adjustment_method({name: result}, names),
        *(caution for each in read.variables for caution in score_cautions(each.name, each.values)),
        *wording.adjustment_cautions(result, read.variables, data.condition),
        undefined=f"{NO_SE} A slope needs a number for every score.",
        sentence=lambda: wording.adjusted_aucs({name: result}, names, confidence),
    )
    return Summary.of(measures, notes)


def _test_rows(test: EqualAucs | None) -> dict[str, Any]:
    """The same rows for either test, with the other's left empty."""
    rows: dict[str, Any] = dict.fromkeys(("Difference", "t", "Q", "df", "p", "DeLong's p", "Groups tested"))
    if test is None:
        return rows | {"p": nan, "Groups tested": 0}
    rows |= {"df": test.df, "p": test.p, "Groups tested": len(test.labels)}
    if test.difference is None:
        return rows | {"Q": test.statistic}
    return rows | {"Difference": test.difference, "t": test.statistic, "DeLong's p": test.delong_p}
