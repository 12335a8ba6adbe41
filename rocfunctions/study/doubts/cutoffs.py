"""A cutoff that divides nobody, or that lies where no value was measured."""

from math import inf

import numpy as np

from rocfunctions.questions import Question, answer
from rocfunctions.study.measurements import Measurements
from rocfunctions.wording.scores import number_text


def outside_the_values(scores: Measurements, cutoff: float) -> bool:
    return not np.nanmin(scores.values) <= cutoff <= np.nanmax(scores.values)


def cutoff_questions(column: str, scores: Measurements, cutoff: float) -> list[Question]:
    text, keep = number_text(cutoff), answer("The cutoff is right as it is", "confirm", column)
    for side in (-1, 1):
        if side * cutoff > side * scores.limits.get(side, side * inf):
            limit = scores.names[side * inf]
            problem = (
                f'The cutoff {text} for "{column}" lies beyond its detection limit, so a result of {limit} '
                "could be on either side of it. Choose a cutoff within the measured range."
            )
            return [Question(problem, (answer(f"Count every {limit} as beyond {text}", "confirm", column),))]
    if not outside_the_values(scores, cutoff):
        return []
    problem = f'The cutoff {text} lies outside all the values of "{column}".'
    if scores.are_percentages and not outside_the_values(scores, cutoff / 100):
        answers = answer(f"The cutoff is {text}%", "percent", "all"), keep
        return [Question(f"{problem} Those are percentages.", answers, "percent cutoff", column, text)]
    return [Question(f"{problem} Check its unit and its decimal mark.", (keep,), "cutoff", column, text)]
