"""Small data for the worked examples."""

from typing import Any


def column(*cells: float | str) -> list[list[Any]]:
    return [[cell if isinstance(cell, str) else float(cell)] for cell in cells]


def row(*cells: float | str) -> list[list[Any]]:
    return [[cell for (cell,) in column(*cells)]]


def side_by_side(*columns: list[list[Any]]) -> list[list[Any]]:
    return [[cell for (cell,) in cells] for cells in zip(*columns, strict=True)]


# Twelve made-up people: two tests, and who has the condition.
TEST_A = column(9, 7, 8, 4, 6, 10, 1, 5, 2, 3, 6.5, 0)
TEST_B = column(5, 2, 9, 1, 7, 4, 3, 6, 0, 8, 2.5, 1.5)
STATUS = column(1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0)

# Youngstrom (2014), Table V: an Internalizing score of 18 or more.
PRIMER = "Youngstrom (2014)"
PRIMER_SENSITIVITY, PRIMER_SPECIFICITY = 137 / 241, 268 / 348

# The two tables of Pak et al., who take them from Hanley and McNeil (1982) and from Shang et al. (2000).
CT_RATINGS = row(33, 6, 6, 11, 2), row(3, 2, 2, 11, 33)
MRSA_RATINGS = row(261, 64, 6, 9, 9), row(8, 4, 26, 23, 62)

BY_BFGS = "Metz and Pan's equations, maximised by SciPy's BFGS"
