"""Rating tables for the tests: the paper's, and seeded random ones of every kind."""

from pathlib import Path

import numpy as np
import pytest
from scipy.special import ndtr

CT = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
MRSA = [261, 64, 6, 9, 9], [8, 4, 26, 23, 62]
HOOKED = [30, 15, 8, 5, 2], [14, 2, 3, 5, 20]
SEPARATED = [25, 5, 0, 0], [0, 4, 6, 10]

STUDIES = Path(__file__).parents[3] / "shared/data"
needs_studies = pytest.mark.shared


def random_table(generator, categories):
    """Binormal, shapeless or wildly uneven counts, often sparse or reversed, without unused categories."""
    top = generator.choice([1, 2, 3, 6])
    sizes = (3 * 10 ** generator.uniform(0, top, 2)).astype(int)
    match generator.integers(3):
        case 0:
            a, b = generator.normal(1, 1.5), generator.lognormal(0, 0.6)
            cutoffs = np.sort(generator.normal(a / 2, 1.3, categories - 1))
            counts = generator.multinomial(
                sizes, np.diff(ndtr([cutoffs, b * cutoffs - a]), prepend=0, append=1)
            )
        case 1:
            counts = generator.multinomial(sizes, generator.dirichlet([0.5] * categories, 2))
        case _:
            kept = generator.random((2, categories)) < 0.75
            kept[[0, 1], generator.integers(categories, size=2)] = True
            counts = np.floor(10 ** generator.uniform(0, top, (2, categories))) * kept
    return counts[:, counts.any(axis=0)].astype(float)


def estimates(summary, *measures):
    return [summary[measure].estimate for measure in measures]
