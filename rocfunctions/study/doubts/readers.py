"""A reader, an algorithm or a modality whose ratings may run the other way."""

import numpy as np

from rocfunctions.datafiles.table import listing
from rocfunctions.questions import Question, answer
from rocfunctions.stats.auc import auc_estimate
from rocfunctions.stats.estimates import Flags, Floats
from rocfunctions.stats.tally import tally
from rocfunctions.study.columns import LabelColumn
from rocfunctions.study.design import SMALLEST_GROUP, smaller_group
from rocfunctions.study.options import NONE

CONFIDENCE = 0.95  # a reader who only guesses then draws the question once in 40 studies


def reversed_ratings(
    column: str, scores: Floats, sign: int, condition: Flags, factors: list[LabelColumn]
) -> list[Question]:
    """The first of the `factors` with a label whose AUC has its whole confidence interval below 0.5."""

    def below_chance(rows: Flags) -> bool:
        rows = rows & ~np.isnan(scores)
        if smaller_group(rows, condition) < SMALLEST_GROUP:
            return False
        return auc_estimate(tally(scores[rows], condition[rows], sign), CONFIDENCE).limits[1] < 0.5

    for labels in factors:
        if low := [name for code, name in enumerate(labels.names) if below_chance(labels.codes == code)]:
            text = (
                f'The AUC is clearly below 0.5 for {listing(low)} in column "{labels.column}". Those ratings '
                "may be scored the other way round."
            )
            pairs = (f"{labels.column}={name}" for name in low)
            turned = answer("They are scored the other way round", "flip", *pairs)
            if len(low) == len(labels.names) and sign > 0:
                turned = answer("Lower ratings point to the condition", "lower", column)
            return [Question(text, (turned, answer("They are right as they are", "flip", NONE)))]
    return []
