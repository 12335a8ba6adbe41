"""What the rating functions share: their arguments, how counts and rates are read, and common notes."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from rocfunctions.errors import RocError
from rocfunctions.inputs.arguments import Data
from rocfunctions.inputs.datasets import read_ranges
from rocfunctions.inputs.kinds import PROBABILITY, RANGE
from rocfunctions.inputs.notes import Notes, Sentence
from rocfunctions.inputs.number_columns import read_figures
from rocfunctions.inputs.ranges import filled_length, line
from rocfunctions.stats.estimates import Floats
from rocfunctions.stats.rating_table import MAX_COUNT, RatingTable, rating_table
from rocfunctions.wording.ratings import count_cautions
from rocfunctions.wording.scores import number_text

Negatives = Annotated[
    Data,
    'How many people without the condition got each rating, from "surely negative" to "surely positive": '
    "one row or column. Type 0 for nobody, and leave out the total.",
]
Positives = Annotated[Data, "How many people with the condition got each rating, in the same order."]
Rates = Annotated[
    Any, RANGE, "False-alarm rates from 0 to 1: one number or a range. By default, 43 that draw the curve."
]

DEFAULT_RATES = np.r_[0, 1, 2, 5, 10:160:10, 175, 200:1000:50, 970, 980, 990, 995, 998, 999, 1000] / 1000


@dataclass(frozen=True)
class Ratings:
    """A rating table, with what was decided in reading it."""

    table: RatingTable
    labelled: bool

    def notes(
        self, method: str, *cautions: str, undefined: str = "", sentence: Sentence | None = None
    ) -> Notes:
        """The notes of a result from these counts. Empty cautions are dropped."""
        table = self.table
        negatives, positives = table.totals.tolist()
        facts = [
            f"Counts: {negatives:,.0f} without the condition and {positives:,.0f} with it, in "
            f"{table.categories:,} categories; later categories indicate the condition.",
            f"Categories dropped because nobody used them: {table.unused:,}." if table.unused else "",
            "The first cell of each range is read as a label." if self.labelled else "",
        ]
        return Notes(method, tuple(facts), (*count_cautions(table), *cautions), undefined, sentence=sentence)


def read_ratings(negatives: Any, positives: Any) -> Ratings:
    """Two ranges of counts. A category that is blank in both is passed over; in one alone, it is an error."""
    ranges = {"negatives": negatives, "positives": positives}
    rows = read_ranges(ranges, list(ranges))
    counts = np.array([rows.numbers(name) for name in ranges])
    blank = np.isnan(counts)
    counts[:, blank.all(axis=0)] = 0
    whole = counts.round()
    # 7% of 100 is 7 to a spreadsheet.
    counts = np.where(np.abs(counts - whole) <= 5e-15 * whole, whole, counts)
    valid = (counts >= 0) & (counts <= MAX_COUNT) & (counts == whole)
    if not valid.all():
        category, group = np.argwhere(~valid.T)[0]
        place = f"The count of {list(ranges)[group]} in category {category + 1}"
        if blank[group, category]:
            raise RocError(
                f"{place} is blank, and a blank is never taken as zero. Type 0 if there was nobody."
            )
        raise RocError(
            f"{place} is {number_text(counts[group, category])}. Give numbers of people, not percentages: "
            "whole numbers from 0 to 10^15."
        )
    return Ratings(rating_table(counts), bool(rows.headings))


def read_rates(value: Any) -> Floats:
    """False-alarm rates, with NaN for a blank, so that the result stays beside the range."""
    name = "false_alarm_rates"
    if not filled_length(line(value, name)):
        return DEFAULT_RATES
    return read_figures({name: (value, PROBABILITY)}).columns[0]
