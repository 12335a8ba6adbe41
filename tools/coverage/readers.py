"""Reader studies on Roe and Metz's (1997) model, with every reading, a split plot, or 10% missing."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import sqrt

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.estimates import Estimate, Floats
from rocfunctions.stats.kappa import WEIGHTS, agreement
from rocfunctions.stats.mrmc_study import ReaderAnalysis
from rocfunctions.stats.readings import Readings
from tools.coverage import Check, Rejections, Row, simulate

STUDIES = 400
# The groups' separation, and the variance of the reader and of the modality-by-reader terms.
SKILLS = (0.75, 0.011), (1.5, 0.03), (2.5, 0.056), (2.5, 0.0055)
# Variances of the case, modality-by-case, reader-by-case and error terms.
CORRELATIONS = {"high": (0.3, 0.3, 0.2, 0.2), "low": (0.1, 0.1, 0.2, 0.6)}
SIZES = (3, 10, 90), (5, 50, 50), (10, 25, 25)  # readers, cases and controls
HANDICAP = 0.5  # of the third modality
CUTOFF, PREVALENCE = 0.8, 0.2
_DEVIATES = ndtri(np.linspace(0.001, 0.999, 500))


def rows(generator: Generator) -> Iterator[Row | Rejections]:
    crossed = product(SKILLS, CORRELATIONS, SIZES, [""])
    yield from simulate(generator, _studies, crossed, "Roe and Metz; AUC 0.70 to 0.96; 3 to 10 readers")
    for design in "split plot", "10% missing":
        settings = product(SKILLS[:3], CORRELATIONS, [(6, 50, 50)], [design])
        yield from simulate(generator, _studies, settings, "6 readers, 50/50")
    kappas = product((2, 5), (20, 50, 200), (0.5, 0.85), ((0.8,), (-0.8, 0, 0.5, 1.2)))
    yield from simulate(generator, _kappas, kappas, "2 and 5 readers; 20 to 200 cases; 2 and 5 categories")


def _studies(
    generator: Generator,
    skills: tuple[float, float],
    correlation: str,
    sizes: tuple[int, int, int],
    design: str,
) -> Iterator[Check]:
    where = "{} readers, {}/{}".format(*sizes) + ", separation {}, reader variance {}".format(*skills)
    for _ in range(STUDIES):
        with np.errstate(all="ignore"):
            checks = list(_study(generator, *skills, CORRELATIONS[correlation], *sizes, design))
        for method, result, truth in checks:
            name = f"{method}, {design}" if design else method
            yield (
                name,
                f"{where}, {correlation} correlation{', unequal' if truth == 1 else ''}",
                result,
                truth,
            )


def _study(
    generator: Generator,
    skill: float,
    spread: float,
    variances: tuple[float, ...],
    readers: int,
    cases: int,
    controls: int,
    design: str,
) -> Iterator[tuple[str, Estimate | float, float]]:
    """Two equal modalities, a weaker one, and an algorithm as good as the readers' mean in the first."""
    truth = np.arange(cases + controls) < cases
    n, scale = len(truth), sqrt(2 + 4 * spread)
    shapes = (1, 1, n), (3, 1, n), (1, readers + 1, n), (3, readers + 1, n)
    noise = sum(generator.normal(0, sqrt(part), shape) for part, shape in zip(variances, shapes, strict=True))
    # Each reader term is drawn for both groups, so their distance varies twice as much.
    separations = skill - np.array([0, 0, HANDICAP])
    distances = separations[:, None] + generator.normal(0, sqrt(2 * spread), readers + 1)
    distances += generator.normal(0, sqrt(2 * spread), distances.shape)
    distances[:, -1] = skill / scale * sqrt(2)
    scores = noise + distances[..., None] * truth
    ratings = scores[:, :-1].copy()
    if design == "split plot":
        ratings[:, np.arange(readers)[:, None] % 2 != np.arange(n) % 2] = np.nan
    elif design:
        ratings[generator.random(ratings.shape) < 0.1] = np.nan

    def analysis(second: int) -> ReaderAnalysis:
        readings = Readings(("1", "2"), ("",) * readers, ratings[[0, second]], truth)
        return ReaderAnalysis(replace(readings, algorithm=replace(readings, ratings=scores[[0, 0], -1:])))

    equal, unequal = analysis(1), analysis(2)
    aucs, sensitivities = ndtr(separations / scale), ndtr((separations - CUTOFF) / sqrt(1 + 4 * spread))
    for name, true, alike, apart in (
        ("AUC", aucs, equal.auc, unequal.auc),
        ("sensitivity", sensitivities, equal.accuracy(CUTOFF)[0], unequal.accuracy(CUTOFF)[0]),
    ):
        assert alike.test and apart.test
        yield f"Readers' mean {name}", alike.means[0].value, true[0]
        yield f"Two modalities' difference in {name}", apart.test.differences[0].value, true[0] - true[2]
        yield f"Two modalities' {name}", alike.test.p, 0
        yield f"Two modalities' {name}", apart.test.p, 1
    yield "Readers against an algorithm", unequal.auc.standalone[0].value.p, 0
    yield "Readers against an algorithm", unequal.auc.standalone[1].value.p, 1
    if not design:
        held = PREVALENCE * ndtr(skill - CUTOFF + 2 * sqrt(spread) * _DEVIATES)
        ppv = float(np.mean(held / (held + (1 - PREVALENCE) * ndtr(-CUTOFF))))
        yield "Readers' mean PPV", equal.predictive_values(CUTOFF, PREVALENCE)[0].means[0].value, ppv


def _kappas(
    generator: Generator, readers: int, cases: int, correlation: float, cutoffs: tuple[float, ...]
) -> Iterator[Check]:
    def rated(readers: int, cases: int) -> Floats:
        shared, own = generator.normal(size=cases), generator.normal(size=(readers, cases))
        return np.digitize(sqrt(correlation) * shared + sqrt(1 - correlation) * own, cutoffs).astype(float)

    population = rated(2, 500_000)
    for weights in WEIGHTS[:: 2 if len(cutoffs) > 1 else 3]:
        truth = agreement(population, weights, 0.95).kappa.estimate
        where = (
            f"{readers} readers, {cases} cases, {len(cutoffs) + 1} categories, kappa {truth:.1f}, {weights}"
        )
        for _ in range(STUDIES):
            with suppress(NoAnswerError):
                yield (
                    f"Kappa, {cases} cases",
                    where,
                    agreement(rated(readers, cases), weights, 0.95).kappa,
                    truth,
                )
