"""The binormal fit against an independent optimiser, numerical derivatives and its own symmetries."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import trapezoid
from scipy.special import ndtr, ndtri
from scipy.stats import chisquare, linregress

import rocfunctions as roc
from rocfunctions.functions import call
from tests.ratings import oracles
from tests.ratings.tables import CT, HOOKED, MRSA, SEPARATED, estimates, random_table

Z_95 = 1.959963984540054


def parameters(fit, column="Estimate"):
    return fit.to_frame().filter(regex=r"^(a|b|z\(\d+\))$", axis=0)[column].to_numpy(float)


def verdict(counts, start_b):
    """Holds one table's fit, or its refusal, to the oracles."""
    try:
        fit = roc.binormal_fit(*counts)
    except roc.NoAnswerError as refusal:
        assert "degenerate" in str(refusal)
        if counts.shape[1] >= 3:  # with an empty cell, only a limit of curves can fit every cell exactly
            assert not counts.all()
            assert oracles.nearly_saturated_binormal(counts) == approx(oracles.saturated(counts), abs=1e-3)
        return "degenerate"
    a, b, *cutoffs = parameters(fit)
    ours = oracles.binormal_log_likelihood(counts, a, b, np.array(cutoffs))
    assert fit["Log likelihood"].estimate == approx(ours, rel=1e-9)
    theirs = oracles.best_binormal(counts, 0, start_b, oracles.pooled_cutoffs(counts))
    reached = theirs > ours - 1e-3
    if not reached:
        theirs = max(theirs, oracles.best_binormal(counts, a, b, cutoffs))
    assert theirs <= ours + 1e-7 - 1e-12 * ours, counts.tolist()
    return "reached from afar" if reached else "not bettered nearby"


def test_each_random_table_has_a_maximum_that_cannot_be_bettered_or_is_truly_degenerate():
    generator = np.random.default_rng(2)
    sizes = [3, 4, 4, 5, 5, 5, 6, 7, 10, 20] * 198 + [100] * 20
    verdicts = Counter(
        verdict(random_table(generator, size), generator.choice([0.3, 1, 3])) for size in sizes
    )
    assert verdicts["degenerate"] > 300 and verdicts["reached from afar"] > 1000, verdicts


def test_every_pattern_of_empty_cells_in_four_categories():
    for filled in product([(1, 0), (0, 1), (1, 1)], repeat=4):
        counts = np.transpose(filled) * np.array([[7.0, 3, 2, 4], [2, 5, 1, 9]])
        if counts.any(axis=1).all():
            assert verdict(counts, 1) in ("degenerate", "reached from afar")


@pytest.mark.parametrize("factor", [1e3, 1e9, 1e12])
def test_huge_counts_give_the_same_curve_with_smaller_errors(factor):
    small, huge = roc.binormal_fit(*MRSA), roc.binormal_fit(*np.multiply(MRSA, factor))
    assert parameters(huge) == approx(parameters(small), rel=1e-7)
    assert parameters(huge, "SE") * factor**0.5 == approx(parameters(small, "SE"), rel=1e-6)


def test_an_outlier_whose_probability_underflows_is_fitted():
    counts = np.array([[1e6, 1e6, 1e6, 0, 0, 1], [1e4, 1, 1e3, 1e6, 1e6, 1e6]])
    assert verdict(counts, 1) != "degenerate"
    assert roc.binormal_fit(*counts)["p"].estimate == 0


def test_reversing_the_order_or_swapping_the_groups_reflects_the_curve():
    a, b, az = estimates(roc.binormal_fit(*CT), "a", "b", "Az")
    backwards, swapped = roc.binormal_fit(CT[0][::-1], CT[1][::-1]), roc.binormal_fit(*CT[::-1])
    assert estimates(backwards, "a", "b", "Az") == approx([-a, b, 1 - az])
    assert estimates(swapped, "a", "b", "Az") == approx([-a / b, 1 / b, 1 - az])
    assert "below 0.5" in backwards.cautions[0]


def test_three_categories_fit_exactly_and_have_no_test():
    counts = np.array([[20.0, 8, 2], [3, 9, 18]])
    rows = {row[0]: row[1] for row in call("BINORMAL_FIT", *counts)}
    assert rows["Log likelihood"] == approx(oracles.saturated(counts))
    assert [str(rows[name]) for name in ("Chi-square", "df", "p")] == ["#N/A", "0.0", "#N/A"]


def test_fixed_rows_keep_their_places():
    labels = [[row[0] for row in call("BINORMAL_FIT", [5] * k, range(1, k + 1))] for k in (3, 30)]
    assert labels[1][:13] == labels[0]
    assert labels[0][1:4] + labels[0][11:] == ["a", "b", "Az", "z(1)", "z(2)"]


@pytest.mark.parametrize(
    ("table", "information"), list(product([CT, MRSA, HOOKED], ["expected", "observed"]))
)
def test_covariances_invert_the_numerical_hessian(table, information):
    fit, details = roc.binormal_fit(*table, information), call("BINORMAL_DETAILS", *table, information)
    point, counts = parameters(fit), np.array(table, float)
    if information == "expected":
        counts = np.array([row[1:6] for row in details[4:6]])

    def height(x):
        return oracles.binormal_log_likelihood(counts, x[0], x[1], x[2:])

    steps = 1e-4 * np.eye(6)
    hessian = [
        [sum(s * t * height(point + s * i + t * j) for s in (1, -1) for t in (1, -1)) / 4e-8 for j in steps]
        for i in steps
    ]
    covariance = np.linalg.inv(np.negative(hessian))
    errors = np.sqrt(covariance.diagonal())
    assert np.array([row[1:] for row in details[7:13]]) == approx(covariance, abs=1e-6)
    assert np.array([row[1:] for row in details[14:]]) == approx(
        covariance / np.outer(errors, errors), abs=1e-4
    )
    assert parameters(fit, "SE") == approx(errors, rel=1e-4)
    line = np.array([1, ndtri(0.2)])
    half_width = Z_95 * np.sqrt(line @ covariance[:2, :2] @ line)
    expected = ndtr(line @ point[:2] + np.array([0, -half_width, half_width]))
    assert call("BINORMAL_CURVE", *table, 0.2, None, information)[1] == approx([0.2, *expected], abs=1e-5)


def test_the_start_is_the_least_squares_line_and_the_expected_counts_give_the_chi_square():
    details = call("BINORMAL_DETAILS", *MRSA)
    line = linregress(*ndtri(1 - np.cumsum(MRSA, axis=1)[:, :-1] / np.sum(MRSA, axis=1, keepdims=True)))
    assert details[1][1:3] == approx([line.intercept, line.slope])
    test = chisquare(np.ravel(MRSA), details[4][1:6] + details[5][1:6], ddof=7)
    assert estimates(roc.binormal_fit(*MRSA), "Chi-square", "p") == approx([test.statistic, test.pvalue])


def test_points_lie_on_the_curve_with_the_intervals_of_their_cutoffs():
    points, fit = roc.binormal_points(*CT, 0.9), roc.binormal_fit(*CT, confidence=0.9)
    assert points["Observed false-alarm rate"] == approx(np.array([25, 19, 13, 2]) / 58)
    assert points["Observed sensitivity"] == approx(np.array([48, 46, 44, 33]) / 51)
    for point, column in ("Expected", "Estimate"), ("Lower", "Upper"), ("Upper", "Lower"):
        rates = points[f"{point} false-alarm rate"]
        assert rates == approx(ndtr(-parameters(fit, column)[2:]))
        assert points[f"{point} sensitivity"] == approx(roc.binormal_curve(*CT, rates)["Sensitivity"])


def test_the_curve_encloses_az_and_joins_the_corners():
    curve = roc.binormal_curve(*CT, ndtr(np.linspace(-8, 8, 4001)))
    assert trapezoid(curve["Sensitivity"], curve["False-alarm rate"]) == approx(0.911331, abs=1e-5)
    default = call("BINORMAL_CURVE", *CT)
    assert [default[1], default[-1]] == [[0] * 4, [1] * 4]


@pytest.mark.parametrize(
    ("table", "side"), [(HOOKED, "above"), ((HOOKED[1][::-1], HOOKED[0][::-1]), "below")]
)
def test_a_hook_is_placed_where_the_curve_crosses_chance(table, side):
    rates = np.linspace(0.001, 0.999, 9981)
    crossing = rates[np.abs(ndtri(roc.binormal_curve(*table, rates)["Sensitivity"]) - ndtri(rates)).argmin()]
    assert f"hook: it falls below the chance line at false-alarm rates {side} {crossing:.1%}" in "".join(
        roc.binormal_fit(*table).cautions
    )
    assert "hook" not in "".join(roc.binormal_fit(*CT).cautions)


def test_a_nearly_degenerate_table_is_fitted_with_a_caution():
    assert "shape is very uncertain" in "".join(roc.binormal_fit([3, 598, 3, 0], [0, 3, 598, 3]).cautions)


@pytest.mark.parametrize("name", ["BINORMAL_FIT", "BINORMAL_POINTS", "BINORMAL_CURVE", "BINORMAL_DETAILS"])
def test_degenerate_data_give_advice_that_can_be_followed(name):
    separated, overlapping = call(name, *SEPARATED), call(name, [25, 5, 0, 0], [1, 4, 6, 10])
    assert str(separated) == str(overlapping) == "#NUM!"
    assert "Mann–Whitney AUC" in separated.reason and "proper curve" not in separated.reason
    assert "proper curve" in overlapping.reason and roc.proper_fit([25, 5, 0, 0], [1, 4, 6, 10])


def test_the_intervals_of_az_and_the_band_cover_about_95_percent():
    generator, a, b = np.random.default_rng(95), 1.4, 0.7
    cutoffs = np.array([0, 0.6, 1.2, 1.8])
    shares = np.diff(ndtr([cutoffs, b * cutoffs - a]), prepend=0, append=1)
    covered = []
    for counts in generator.multinomial([60, 50], shares, size=(1000, 2)):
        az, band = roc.binormal_fit(*counts)["Az"], call("BINORMAL_CURVE", *counts, 0.1)[1]
        covered.append(
            [az.lower < ndtr(a / np.hypot(1, b)) < az.upper, band[2] < ndtr(a + b * ndtri(0.1)) < band[3]]
        )
    assert np.mean(covered, axis=0) == approx([0.95, 0.95], abs=0.02)


@pytest.mark.parametrize(
    "counts",
    [
        [[50_000, 2, 30, 5, 50_000], [50_000, 30, 2, 50_000, 5]],
        [[500_000, 5, 5, 0, 0, 1e6], [500_000, 1e6, 1, 0, 5, 500_000]],
        [[1, 1, 0, 1, 2], [5e8, 6e10, 2e11, 4e11, 2e11]],
    ],
)
def test_huge_counts_beside_tiny_ones_give_the_same_fit_with_the_groups_swapped(counts):
    a, b = estimates(roc.binormal_fit(*counts), "a", "b")
    assert estimates(roc.binormal_fit(*counts[::-1]), "a", "b") == approx([-a / b, 1 / b], rel=1e-3)


def test_counts_beyond_the_reach_of_double_precision_are_refused():
    refusal = call("BINORMAL_FIT", [1e15, 30, 5, 1, 2, 1e15], [1e15, 30, 1, 1, 1e15, 1e15])
    assert str(refusal) == "#NUM!" and "orders of magnitude" in refusal.reason


def test_the_band_is_the_delta_methods():
    table = [7, 4, 2, 1, 1], [9, 12, 20, 25, 34]
    covariance = np.array([row[1:3] for row in call("BINORMAL_DETAILS", *table)[7:9]])
    line = np.array([1, ndtri(0.1)])
    _, height, lower, _ = call("BINORMAL_CURVE", *table, 0.1)[1]
    assert (ndtri(height) - ndtri(lower)) / np.sqrt(line @ covariance @ line) == approx(ndtri(0.975))
