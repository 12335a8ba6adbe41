"""Partial verification, in words."""

from math import isnan

from rocfunctions.stats.verification import Verified
from rocfunctions.wording.aucs import PEPE
from rocfunctions.wording.numbers import SIGNIFICANT, percent, whole, with_ci
from rocfunctions.wording.sources import Source, cite

BEGG_GREENES = Source(
    "Begg and Greenes, 1983",
    "Begg CB, Greenes RA. Assessment of diagnostic tests when disease verification is subject to selection "
    "bias. Biometrics 1983;39:207–215.",
)

ASSUMPTION = (
    "The correction assumes that only the test's result, positive or negative, decided who had the reference "
    "standard."
)
METHOD = (
    f"Accuracy was corrected for partial verification by Begg and Greenes' method {cite(BEGG_GREENES)}, with "
    f"delta-method CIs on the logit and log scales {cite(PEPE)}. {ASSUMPTION}"
)
NONE_VERIFIED = (
    "Nobody with a positive result, or nobody with a negative one, has a known status, so accuracy cannot be "
    "corrected for partial verification."
)

FEW_IN_A_CELL = 5


def selective(name: str) -> str:
    return (
        f"Whether the status is known depends on the result of {name}. Every figure that is not marked as "
        "corrected for partial verification is for the verified people only, and may be biased. That "
        "includes each AUC, and any other marker, subgroup or panel."
    )


def cautions(verified: Verified, p_beyond: float) -> list[str]:
    """`p_beyond` tests whether the score, beyond its result, went with verification."""
    if isnan(verified.sensitivity.estimate):
        return [NONE_VERIFIED]
    rules = {
        "Among people with the same result, those who were verified had different scores from the others, so "
        "the correction's assumption does not hold at this cutoff. Use the cutoff that decided who was "
        "verified.": p_beyond < SIGNIFICANT,
        f"A cell of the verified 2 × 2 table holds fewer than {FEW_IN_A_CELL} people, so the corrected "
        "estimates are unstable; with an empty cell, some have no CI.": min(verified.counts) < FEW_IN_A_CELL,
    }
    return [caution for caution, applies in rules.items() if applies]


def corrected(verified: Verified, confidence: float = 0.95) -> str:
    positive, negative = (
        f"{whole(known)} of {whole(tested)}"
        for known, tested in zip(verified.verified, verified.tested, strict=True)
    )
    counts = f"The diagnosis was verified for {positive} positive results and {negative} negative ones."
    if isnan(verified.sensitivity.estimate):
        return counts
    return (
        f"{counts} Corrected for this, sensitivity was {with_ci(verified.sensitivity, percent, confidence)} "
        f"and specificity {with_ci(verified.specificity, percent, named=False)}."
    )
