"""Combining markers by logistic regression, testing what the later ones add, and validating the panel."""

from math import nan
from typing import Annotated

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, TEST_B, side_by_side
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary, Table
from rocfunctions.inputs.arguments import Confidence, Data, Positive, Seed, Status
from rocfunctions.inputs.datasets import MAX_MARKERS
from rocfunctions.inputs.kinds import Bounded
from rocfunctions.inputs.predictors import Refits, read_predictors
from rocfunctions.stats.bootstrap import SEED
from rocfunctions.stats.estimates import two_sided_p
from rocfunctions.stats.nested_panels import likelihood_ratio_test
from rocfunctions.stats.panel import fit_panel
from rocfunctions.stats.panel_validation import validate_panel
from rocfunctions.wording import panels
from rocfunctions.wording.aucs import NO_SE
from rocfunctions.wording.numbers import joined

TOPIC = "Combining markers"

_BOTH = (side_by_side(TEST_A, TEST_B), STATUS)

Predictors = Annotated[
    Data, "A block with one predictor in each column, up to 50: numbers, or labels such as F and M."
]


@declare(
    TOPIC,
    Example(_BOTH, 0.88843927, "R: glm", 1e-6, (3, 2)),
    returns="A row for each coefficient, with its SE, confidence interval, p and odds ratio; then the "
    "likelihood-ratio test.",
    sources=(panels.HOSMER,),
)
def logistic_fit(
    predictors: Predictors,
    status: Status,
    positive: Positive = None,
    base: Annotated[
        int,
        Bounded(0, MAX_MARKERS, "[]", whole=True),
        "How many of the first columns form the model to beat; 0 by default.",
    ] = 0,
    confidence: Confidence = 0.95,
) -> Table:
    """Logistic regression: coefficients, odds ratios, and whether the later predictors add to the first.

    The intercept and a row for each predictor come first, then the likelihood-ratio test of the whole
    model against its first `base` predictors. A predictor of labels has a row for each label but the first
    in the alphabet, with which the others are compared.
    """
    read = read_predictors("predictors", predictors, status, positive)
    data, variables = read.data, read.variables
    if base >= len(variables):
        raise RocError(f"base is {base}, but must be less than the number of predictors, {len(variables)}.")
    full = fit_panel(variables, data.condition, confidence)
    test = likelihood_ratio_test(full, variables, variables[:base], data.condition)
    names, rows = ("Intercept", *(term.name for term in full.terms)), []
    for name, coefficient in zip(names, (full.intercept, *full.coefficients), strict=True):
        odds_ratio = np.exp([coefficient.estimate, *coefficient.limits])
        rows.append(
            (name, coefficient, two_sided_p(coefficient.estimate / (coefficient.se or nan)), *odds_ratio)
        )
    overall = {
        "Likelihood-ratio chi-square": test.chi_square,
        "df": test.df,
        "p": test.p,
        "Log likelihood": full.log_likelihood,
        "Log likelihood of the base model": test.base.log_likelihood,
        **data.counts,
    }
    against = joined([variable.name for variable in variables[:base]]) if base else "the intercept"
    notes = data.notes(
        "Unpenalised logistic regression with Wald CIs, and the likelihood-ratio test against "
        f"{against} alone." + f" {panels.SIMULATED_TEST}" * test.is_simulated,
        *full.cautions,
        sentence=lambda: panels.fitted_better(against, test.p),
        directed=False,
    )
    header = (*SUMMARY_HEADER, "p", "Odds ratio", "Odds ratio lower", "Odds ratio upper")
    return Table.from_rows(header, [*rows, *overall.items()], notes)


@declare(
    TOPIC,
    Example(_BOTH, 0.96331224, "R: fitted(glm)", 1e-6, (1, 1)),
    returns="One column of probabilities.",
    sources=(panels.HOSMER,),
)
def logistic_score(predictors: Predictors, status: Status, positive: Positive = None) -> Table:
    """Each row's fitted probability from LOGISTIC_FIT: the combined marker, ready for ROC_AUC.

    The column lines up with the data, so it has a header only if they do, and is empty where a predictor is
    missing. Rows without a status are scored but not fitted: to try the model on another cohort, leave that
    cohort's status blank here.
    """
    read = read_predictors("predictors", predictors, status, positive)
    data = read.data
    panel = fit_panel(read.variables, data.condition)
    scores = panel.score(read.every_row)
    scored = np.flatnonzero(~np.isnan(scores.log_odds))
    headed = bool(data.rows.headings)
    fitted = np.full(data.rows.range_length, None, dtype=object)
    start = data.rows.first_row - 1
    fitted[start + scored] = scores.probabilities[scored]
    if start > 1:
        fitted[start - 1], headed = "Probability", False  # empty rows stand above the header
    method = "Fitted probabilities from unpenalised logistic regression."
    if unfitted := len(scored) - len(data.condition):
        method += f" The model also scores {unfitted:,} row(s) without a status, which it was not fitted to."
    notes = data.notes(
        method,
        "The model is fitted to the people who have a status, so its AUC in them is optimistic "
        "(LOGISTIC_VALIDATE corrects it), and DeLong's test against one of its own predictors is not valid. "
        "Use LOGISTIC_FIT's likelihood-ratio test for that.",
        *scores.cautions,
        *panel.cautions,
        directed=False,
    )
    return Table({"Probability": fitted[headed:]}, notes, headed)


@declare(
    TOPIC,
    Example(_BOTH, 33 / 36, "R: glm, then pROC", at=(3, 2)),
    returns="Each measure corrected and apparent, with its optimism; then the numbers of resamples "
    "and people.",
    sources=(panels.HARRELL, panels.HARRELL_INTERVAL),
)
def logistic_validate(
    predictors: Predictors,
    status: Status,
    positive: Positive = None,
    replicates: Refits = None,
    seed: Seed = SEED,
    confidence: Confidence = 0.95,
) -> Summary:
    """A panel's AUC, Brier score and calibration slope: apparent, and corrected by Harrell's bootstrap.

    Report the corrected ones. They allow for fitting the coefficients, but not for having picked these
    predictors from a longer list by looking at the same data. The corrected AUC has a confidence interval
    only if the smaller group has at least 10 people for each predictor. In simulations, a 95% interval
    held the true AUC about 90% of the time.
    """
    read = read_predictors("predictors", predictors, status, positive)
    validation = validate_panel(read.variables, read.data.condition, replicates, seed, confidence)
    measures = {
        "Corrected area": validation.corrected_auc,
        "Apparent area": validation.apparent_auc,
        "Optimism of the area": validation.auc.optimism,
        "Corrected Brier score": validation.brier.corrected,
        "Apparent Brier score": validation.brier.apparent,
        "Optimism of the Brier score": validation.brier.optimism,
        "Corrected calibration slope": validation.slope.corrected,
        "Apparent calibration slope": validation.slope.apparent,
        "Optimism of the calibration slope": validation.slope.optimism,
        "Resamples": validation.replicates,
        "Resamples with separation": validation.separated,
        "Resamples with one group": validation.one_group,
    }
    notes = read.data.notes(
        f"{panels.validation_method(validation)} The seed was {seed}. Optimism is the mean of a "
        "measure in the resamples, minus that of the same fit in the original rows.",
        *validation.cautions,
        undefined=f"{NO_SE} The slope needs a resample without separation.",
        sentence=lambda: panels.validated(validation, confidence),
        directed=False,
    )
    return Summary.of(measures | read.data.counts, notes)
