"""Two tests in the same people, compared at their cutoffs or along their whole curves."""

from typing import Annotated, Any

from rocfunctions.functions.comparing import TOPIC
from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import STATUS, TEST_A, TEST_B
from rocfunctions.functions.registry.results import SUMMARY_HEADER, Summary
from rocfunctions.inputs.arguments import (
    Confidence,
    Directions,
    Positive,
    Replicates,
    ScoresA,
    ScoresB,
    Seed,
    Status,
)
from rocfunctions.inputs.datasets import read_sample
from rocfunctions.inputs.kinds import SCORE
from rocfunctions.stats import venkatraman
from rocfunctions.stats.bootstrap import REPLICATES, SEED
from rocfunctions.stats.estimates import Estimate
from rocfunctions.stats.paired_accuracy import compare_cutoffs
from rocfunctions.wording import paired_tests as wording
from rocfunctions.wording.cutoffs import NOBODY_HAS_IT, WILSON, interval_methods
from rocfunctions.wording.sources import cite

Cutoff = Annotated[float, SCORE]


@declare(
    TOPIC,
    Example(
        (TEST_A, 4.0, TEST_B, 5.0, STATUS), 0.0832645167, "R: mcnemar.test without correction", at=(4, 6)
    ),
    returns="Each measure for both tests, with their difference and its p; the counts; and last, the "
    "p values of McNemar's exact test.",
    sources=(wording.MCNEMAR, wording.TANGO, wording.KOSINSKI, WILSON),
)
def accuracy_compare(
    scores_a: ScoresA,
    cut_a: Annotated[Cutoff, 'The first test is positive at or above this (at or below it for "lower").'],
    scores_b: ScoresB,
    cut_b: Annotated[Cutoff, "The second test's cutoff."],
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
    confidence: Confidence = 0.95,
) -> Summary:
    """Two tests at their cutoffs, in the same people: differences in sensitivity, specificity, PPV and NPV.

    The p values hold for prespecified cutoffs, not for those chosen from these data. For results of 1 and
    0, give a cutoff of 1.
    """
    data = read_sample({"scores_a": scores_a, "scores_b": scores_b}, status, positive, direction)
    paired = compare_cutoffs(data, (cut_a, cut_b), confidence)
    measures = {
        "Sensitivity": paired.sensitivity,
        "Specificity": paired.specificity,
        "PPV": paired.ppv,
        "NPV": paired.npv,
    }
    rows: list[tuple[Any, ...]] = []
    for name, shares in measures.items():
        rows += [(f"{name} a", shares.a), (f"{name} b", shares.b)]
        rows.append((f"{name} a − b", shares.difference, shares.p))
    counts = {
        "Cases positive on a alone": paired.cases[1, 0],
        "Cases positive on b alone": paired.cases[0, 1],
        "Controls positive on a alone": paired.controls[1, 0],
        "Controls positive on b alone": paired.controls[0, 1],
    }
    rows += [(name, int(count)) for name, count in (counts | data.counts).items()]
    for name in "Sensitivity", "Specificity":
        shares = measures[name]
        rows.append((f"{name} a − b, exact test", Estimate(shares.difference.estimate), shares.exact_p))
    notes = data.notes(
        f"Each difference is test a − test b, and a score equal to its cutoff is positive. {wording.METHOD} "
        f"{wording.PREDICTIVE_METHOD} {interval_methods(ratios=False)}",
        undefined=f"{NOBODY_HAS_IT} Check the cutoffs.",
        sentence=lambda: wording.two_results(
            data.subject(0, "the first test"), data.subject(1, "the second test"), paired, confidence
        ),
    )
    return Summary.from_rows((*SUMMARY_HEADER, "p"), rows, notes)


@declare(
    TOPIC,
    Example((TEST_A, TEST_B, STATUS), 22.0, "R, pROC: roc.test", at=(2, 2)),
    returns="The statistic E, its p, and the numbers of permutations and people.",
    sources=(wording.VENKATRAMAN,),
)
def venkatraman_test(
    scores_a: ScoresA,
    scores_b: ScoresB,
    status: Status,
    positive: Positive = None,
    direction: Directions = "higher",
    replicates: Replicates = REPLICATES,
    seed: Seed = SEED,
) -> Summary:
    """Whether two tests' curves differ anywhere, in the same people, even if they cross and have equal AUCs.

    A small p says that the curves differ, not which is better: plot them, or compare them with ROC_AT.
    """
    data = read_sample({"scores_a": scores_a, "scores_b": scores_b}, status, positive, direction)
    test = venkatraman.venkatraman_test(data, replicates, seed)
    notes = data.notes(
        f"Venkatraman and Begg's test {cite(wording.VENKATRAMAN)}, on the rows that have both scores, with "
        f"{replicates:,} permutations and seed {seed}. Tied people share their ranks.",
        sentence=lambda: wording.two_curves(test.e, test.p),
    )
    return Summary.of({"E": test.e, "p": test.p, "Permutations": replicates, **data.counts}, notes)
