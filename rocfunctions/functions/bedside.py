"""From a test's accuracy to one patient's probability and the next action."""

from functools import partial
from math import inf
from typing import Annotated, Any

import numpy as np

from rocfunctions.functions.registry.catalogue import Example, declare
from rocfunctions.functions.registry.examples import PRIMER, PRIMER_SENSITIVITY, PRIMER_SPECIFICITY
from rocfunctions.functions.registry.results import Table
from rocfunctions.inputs.arguments import Prevalence, Probability, Sensitivity, Specificity
from rocfunctions.inputs.kinds import Bounded, Choice
from rocfunctions.inputs.notes import Notes
from rocfunctions.stats import bayes
from rocfunctions.wording import bedside
from rocfunctions.wording.bands import JAESCHKE
from rocfunctions.wording.cutoffs import KRAEMER

TOPIC = "At the bedside"

_TABLE_V = f"{PRIMER}, Table V, a cutoff of 18"
_AT_18 = (PRIMER_SENSITIVITY, PRIMER_SPECIFICITY)


@declare(
    TOPIC,
    Example(_AT_18, 2.473, _TABLE_V, 5e-4),
    cellwise=True,
    undefined="Nobody in either group has this result, so it has no likelihood ratio.",
    returns="The likelihood ratio, which may be ∞.",
    sources=(JAESCHKE,),
    sentence=bedside.likelihood_ratio,
)
def dlr(
    sensitivity: Sensitivity,
    specificity: Specificity,
    result: Annotated[Any, Choice(("+", "-")), 'The test result: "+" (default) or "-".'] = "+",
) -> Any:
    """The diagnostic likelihood ratio of a positive or a negative result.

    For "+" it is sensitivity / (1 − specificity), and for "-" it is (1 − sensitivity) / specificity.
    """
    return bayes.likelihood_ratio(sensitivity, specificity, result == "+")


@declare(
    TOPIC,
    Example((0.1, 7.4), 0.451, f"{PRIMER}, Table V, scores of 31 or more", 5e-4),
    cellwise=True,
    undefined="The prior is certain and the result says that it is impossible. Use a prior between 0 and 1.",
    returns="The probability, from 0 to 1.",
    sources=(JAESCHKE,),
    sentence=bedside.posterior,
)
def posterior(
    prior: Annotated[Probability, "The probability of the condition before the test, 0 to 1."],
    dlr: Annotated[Any, Bounded(0, inf, "[]"), "The likelihood ratio of the patient's result; ∞ is allowed."],
) -> Any:
    """The probability of the condition after a test result.

    Bayes' theorem: the odds after the test are the odds before it times the likelihood ratio.
    """
    return bayes.posterior(prior, dlr)


@declare(
    TOPIC,
    Example((*_AT_18, 0.1), 0.216, _TABLE_V, 5e-4),
    cellwise=True,
    undefined="With these figures nobody tests positive, so there is no positive predictive value.",
    returns="The positive predictive value, from 0 to 1.",
    sources=(KRAEMER,),
    sentence=partial(bedside.predictive_value, "positive"),
)
def ppv_at(sensitivity: Sensitivity, specificity: Specificity, prevalence: Prevalence) -> Any:
    """The positive predictive value at a prevalence: the share of positive results that are correct."""
    return bayes.ppv(sensitivity, specificity, prevalence)


@declare(
    TOPIC,
    Example((*_AT_18, 0.1), 0.941, _TABLE_V, 5e-4),
    cellwise=True,
    undefined="With these figures nobody tests negative, so there is no negative predictive value.",
    returns="The negative predictive value, from 0 to 1.",
    sources=(KRAEMER,),
    sentence=partial(bedside.predictive_value, "negative"),
)
def npv_at(sensitivity: Sensitivity, specificity: Specificity, prevalence: Prevalence) -> Any:
    """The negative predictive value at a prevalence: the share of negative results that are correct."""
    return bayes.npv(sensitivity, specificity, prevalence)


@declare(
    TOPIC,
    Example((*_AT_18, 0.1), 207, "Arithmetic: 900 × 80/348 = 206.9 false alarms", at=(2, 3)),
    returns="A 2 × 2 table of people, with its totals.",
    sources=(bedside.GIGERENZER,),
)
def natural_frequencies(
    sensitivity: Annotated[float, *Sensitivity.__metadata__],
    specificity: Annotated[float, *Specificity.__metadata__],
    prevalence: Annotated[float, *Prevalence.__metadata__],
    population: Annotated[
        int, Bounded(1, 1e12, "[]", whole=True), "How many people; 1,000 by default."
    ] = 1000,
) -> Table:
    """What happens to 1,000 people who take the test, in whole people who add up."""
    tp, fp, fn, tn = bayes.natural_frequencies(sensitivity, specificity, prevalence, population)
    rows = [("Test positive", tp, fp), ("Test negative", fn, tn), ("Everyone", tp + fn, fp + tn)]
    notes = Notes(
        "Natural frequencies: those with the condition are rounded to whole people first, then those whom "
        "the test classifies correctly in each group.",
        cautions=("A cell rounds to nobody; a larger population shows more.",)
        if 0 in (tp, fp, fn, tn)
        else (),
        sentence=lambda: bedside.natural_frequencies((tp, fp, fn, tn)),
    )
    return Table.from_rows(
        ("Result", "With the condition", "Without the condition", "Total"),
        [(label, cases, controls, cases + controls) for label, cases, controls in rows],
        notes,
    )


@declare(
    TOPIC,
    Example((0.45, 0.1, 0.8), "Test", f"{PRIMER}, Step 7: between the two thresholds"),
    cellwise=True,
    undefined="wait_test is above test_treat. Give the lower threshold first.",
    returns="One of the three words.",
    sources=(bedside.PAUKER,),
    sentence=bedside.next_action,
)
def next_action(
    probability: Annotated[Probability, "The patient's probability of the condition, 0 to 1."],
    wait_test: Annotated[Probability, "Below this probability the condition is ruled out."],
    test_treat: Annotated[Probability, "Above this probability the condition is ruled in."],
) -> Any:
    """Wait, Test or Treat, from a probability and two decision thresholds.

    Wait below the first threshold, Treat above the second, and Test between them or on either.
    """
    slack = 1 + 1e-14  # a probability that equals a threshold to 15 digits is on it
    cases = [
        wait_test > test_treat * slack,
        probability * slack < wait_test,
        probability > test_treat * slack,
    ]
    return np.select(cases, ["", "Wait", "Treat"], "Test")


@declare(
    TOPIC,
    Example((0.8, 0.7, 0.25, 0.2), 0.14375, "Arithmetic: 0.2 − 0.225 × 0.2/0.8"),
    cellwise=True,
    returns="The net benefit, in true positives per patient.",
    sources=(bedside.VICKERS,),
    sentence=bedside.net_benefit,
)
def net_benefit(
    sensitivity: Sensitivity,
    specificity: Specificity,
    prevalence: Prevalence,
    threshold: Annotated[Any, Bounded(0, 1, "[)"), "The probability at which you would treat, below 1."],
) -> Any:
    """Decision-curve net benefit: true positives per patient, minus the false ones weighted by their harm.

    For "treat everyone", give a sensitivity of 1 and a specificity of 0.
    """
    return bayes.net_benefit(sensitivity, specificity, prevalence, threshold)
