"""The arguments that many functions share: each one's Python type, its kind and its help."""

from typing import Annotated, Any

from numpy.typing import ArrayLike

from rocfunctions.inputs.kinds import INNER_PROBABILITY, PROBABILITY, RANGE, Bounded, Label

RESAMPLES = Bounded(100, 100_000, "[]", whole=True)

Data = Annotated[ArrayLike, RANGE]
Scores = Annotated[Data, "The test's scores: one column or row. A header and blank cells are fine."]
ScoresA = Annotated[Data, "The first test's scores: one column or row."]
ScoresB = Annotated[Data, "The second test's scores, for the same people in the same order."]
Markers = Annotated[Data, "A block of scores with one marker in each column, up to 50."]
Status = Annotated[Data, "Who has the condition: two labels, such as 1/0 or yes/no, beside the scores."]
Positive = Annotated[
    str | float | bool | None,
    Label(),
    "The status label that has the condition. Not needed for 1/0, TRUE/FALSE, yes/no, case/control "
    "and other plain pairs.",
]
Direction = Annotated[str, RANGE, 'Which scores indicate the condition: "higher" (default) or "lower".']
Directions = Annotated[
    Data,
    'Which scores indicate the condition: "higher" (default) or "lower" for all markers, or one each, '
    'as "higher,lower" or a range.',
]
Confidence = Annotated[float, Bounded(0.5, 1, "[)"), "The confidence level; 0.95 by default."]
SamplePrevalence = Annotated[
    float | None,
    INNER_PROBABILITY,
    "The share of your patients who have the condition, such as 0.1; the sample's by default.",
]
Replicates = Annotated[int, RESAMPLES, "How many resamples: 100 to 100,000; 2,000 by default."]
Seed = Annotated[
    int, Bounded(0, 2**32 - 1, "[]", whole=True), "Any whole number; the same seed gives the same result."
]
MaxRows = Annotated[
    int | None,
    Bounded(3, 1_048_576, "[]", whole=True),
    "Thin a longer table evenly to at most this many rows below the header; all rows by default.",
]

# Arguments of functions that work cell by cell: a number, or a list, array or Series of them.
Probability = Annotated[Any, PROBABILITY]
Sensitivity = Annotated[Probability, "The share of people with the condition who test positive, 0 to 1."]
Specificity = Annotated[Probability, "The share of people without the condition who test negative, 0 to 1."]
Prevalence = Annotated[Probability, "The share of people who have the condition, 0 to 1."]
