"""Obuchowski and Rockette's analysis, against their formulas on a jackknife that refits."""

from itertools import combinations
from math import inf, isnan, sqrt

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from rocfunctions.errors import NoAnswerError
from rocfunctions.stats.mrmc import DESIGNS
from rocfunctions.stats.mrmc_study import ReaderAnalysis, average_curve
from tests.readers.studies import (
    arranged,
    aucs_by_pairs,
    incomplete,
    jackknife_covariances,
    sensitivities,
    simulated,
)


def error_term(design, mean_square, df, variance, covariance, readers):
    if design == "fixed readers":
        return variance + (readers - 1) * max(covariance, 0), inf
    if design == "fixed cases":
        return mean_square, df
    error = mean_square + readers * max(covariance, 0)
    return error, df * (error / mean_square) ** 2


def one_modality(statistic, ratings, truth, design):
    values = statistic(ratings, truth)[0]
    variance, _, cov2, _ = jackknife_covariances(statistic, ratings, truth)
    error, df = error_term(design, values.var(ddof=1), len(values) - 1, variance, cov2, len(values))
    return values.mean(), sqrt(error / len(values)), df


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(
    ("t", "r", "seed", "decimals", "layout"),
    [
        (2, 2, 0, 0, "crossed"),
        (2, 5, 1, 0, "crossed"),
        (3, 4, 2, 9, "crossed"),
        (4, 3, 3, 1, "missing"),
        (2, 4, 5, 0, "split-plot"),
        (2, 3, 6, 1, "unpaired"),
    ],
)
def test_modalities_agree_with_brute_force(t, r, seed, decimals, layout, design):
    ratings, truth = incomplete(*simulated(t, r, seed=seed, decimals=decimals), layout)
    aucs = aucs_by_pairs(ratings, truth)
    variance, cov1, cov2, cov3 = jackknife_covariances(aucs_by_pairs, ratings, truth)
    means = aucs.mean(axis=1)
    residuals = aucs - means[:, None] - aucs.mean(axis=0) + aucs.mean()
    interaction = (residuals**2).sum() / (t - 1) / (r - 1)
    error, df = error_term(design, interaction, (t - 1) * (r - 1), variance - cov1, cov2 - cov3, r)
    f = r * means.var(ddof=1) / error

    readings = arranged(-ratings, truth, sign=-1)
    outcome = ReaderAnalysis(readings, design, 0.9).auc
    test = outcome.test
    assert readings.aucs == approx(aucs)
    assert (test.f, test.df_modalities, test.df_error) == approx((f, t - 1, df))
    assert test.p == approx(stats.f.sf(f, t - 1, df) if df < inf else stats.chi2.sf((t - 1) * f, t - 1))
    parts = test.components
    assert (parts.error, parts.cov1, parts.cov2, parts.cov3) == approx((variance, cov1, cov2, cov3))
    assert parts.interaction == approx(interaction - variance + cov1 + cov2 - cov3)
    assert parts.reader == approx(aucs.mean(axis=0).var(ddof=1) - interaction / t - cov1 + cov3)
    for (a, b), pair in zip(combinations(range(t), 2), test.differences, strict=True):
        size, se = means[a] - means[b], sqrt(2 * error / r)
        assert (pair.value.estimate, pair.value.se) == approx((size, se))
        assert pair.value.limits == approx(np.clip(stats.t.interval(0.9, df, size, se), -1, 1))
        assert pair.value.p == approx(2 * stats.t.sf(abs(size) / se, df))
    for modality, ours in enumerate(outcome.means):
        mean, se, df = one_modality(aucs_by_pairs, ratings[modality][None], truth, design)
        assert (ours.value.estimate, ours.value.se, ours.df) == approx((mean, se, df))
        assert ours.value.limits == approx(np.clip(stats.t.interval(0.9, df, mean, se), 0, 1))


@pytest.mark.parametrize("layout", ["crossed", "missing"])
@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("perfect", [False, True])
def test_readers_against_an_algorithm_agree_with_brute_force(design, layout, perfect):
    def leads(ratings, truth):
        aucs = aucs_by_pairs(ratings, truth)
        return aucs[:, 1:] - aucs[:, :1]

    ratings, truth = incomplete(*simulated(2, 5, seed=4), layout)
    if perfect:
        ratings[:, 0] = truth
    outcome = ReaderAnalysis(arranged(ratings, truth, algorithm="0"), design).auc
    size, se, df = one_modality(leads, ratings[1:], truth, design)
    ours = outcome.standalone[1]
    assert (ours.value.estimate, ours.value.se, ours.df) == approx((size, se, df))
    assert ours.value.p == approx(2 * stats.t.sf(abs(size) / se, df))
    assert outcome.algorithm[1].estimate == approx(aucs_by_pairs(ratings, truth)[1, 0])
    assert outcome.means[1].value.estimate == approx(aucs_by_pairs(ratings, truth)[1, 1:].mean())


def test_an_algorithm_is_judged_on_the_cases_that_the_readers_saw():
    ratings, truth = simulated(1, 4, 20, 20)
    ratings[:, 1:, ::3] = np.nan
    readings, seen = arranged(ratings, truth, algorithm="0"), np.arange(40) % 3 > 0
    assert readings.algorithm.aucs == approx(aucs_by_pairs(ratings[:, :1, seen], truth[seen]))
    assert readings.unread == 14


@pytest.mark.parametrize("layout", ["crossed", "split-plot", "missing"])
def test_accuracy_at_a_cutoff_agrees_with_brute_force(layout):
    def specificities(ratings, truth):
        return 1 - sensitivities(ratings, ~truth)

    def ppvs(ratings, truth):
        true, false = 0.2 * sensitivities(ratings, truth), 0.8 * sensitivities(ratings, ~truth)
        return true / (true + false)

    def npvs(ratings, truth):
        true, false = 0.8 * specificities(ratings, truth), 0.2 * (1 - sensitivities(ratings, truth))
        return true / (true + false)

    ratings, truth = incomplete(*simulated(2, 4, 16, 20, seed=2), layout)
    analysis = ReaderAnalysis(arranged(-ratings, truth, sign=-1))
    ours = [*analysis.accuracy(-1), *analysis.predictive_values(-1, 0.2)]
    everyone = np.ones_like(truth)
    oracles = (sensitivities, truth), (specificities, ~truth), (ppvs, everyone), (npvs, everyone)
    for outcome, (statistic, cases) in zip(ours, oracles, strict=True):
        mean = outcome.means[1]
        expected = one_modality(statistic, ratings[1:, :, cases], truth[cases], "random")
        assert (mean.value.estimate, mean.value.se, mean.df) == approx(expected)


@pytest.mark.parametrize("size", range(3, 30))
@pytest.mark.parametrize("call_is_right", [False, True])
def test_a_predictive_value_that_rests_on_one_call_has_no_jackknife_se(size, call_is_right):
    """Without that case the value is 0/0, whatever the size of the groups."""
    truth = np.arange(2 * size) < size
    ratings = np.array([[np.arange(2 * size) == (0 if call_is_right else size), truth, truth]], float)
    ratings[0, 1, -1] = 1
    with np.errstate(invalid="ignore"):
        ppv, _ = ReaderAnalysis(arranged(ratings, truth), "fixed readers").predictive_values(1, 0.2)
        _, npv = ReaderAnalysis(arranged(1 - ratings, ~truth), "fixed readers").predictive_values(1, 0.8)
    assert isnan(ppv.means[0].value.se) and isnan(npv.means[0].value.se)


@pytest.mark.parametrize("seed", range(40))
def test_a_p_and_its_interval_never_disagree(seed):
    analysis = ReaderAnalysis(arranged(*simulated(2, 4, seed=seed), algorithm="0"), DESIGNS[seed % 3])
    for outcome in analysis.auc, *analysis.accuracy(1, 1):
        for one in *outcome.test.differences, *outcome.standalone:
            assert (one.value.p < 0.05) == (one.value.lower > 0 or one.value.upper < 0)
        assert outcome.test.p == approx(outcome.test.differences[0].value.p, nan_ok=True)


def test_the_average_curve_has_the_mean_auc():
    readings = arranged(*simulated(1, 4, 30, 40))
    across, up = average_curve(readings, 0)
    assert np.diff(across) @ (up[1:] + up[:-1]) / 2 == approx(readings.aucs.mean(), abs=1e-4)


@pytest.mark.parametrize("design", DESIGNS)
def test_identical_modalities_do_not_differ(design):
    ratings, truth = simulated(1, 3)
    test = ReaderAnalysis(arranged(np.repeat(ratings, 3, axis=0), truth), design).auc.test
    assert (test.f, test.p, test.differences[0].value.p) == (0, 1, 1)


def test_a_difference_without_variance_has_no_test():
    ratings, truth = simulated(2, 1)
    test = ReaderAnalysis(arranged(np.repeat(ratings, 3, axis=1), truth), "fixed cases").auc.test
    assert isnan(test.p) and isnan(test.differences[0].value.lower)


@pytest.mark.parametrize("side", range(2, 12))
def test_equal_readers_whose_misses_are_uncorrelated_show_no_variance(side):
    """The cases form a square, in which one reader misses a row and the other a column."""
    rows, columns = np.divmod(np.arange(side**2 + 4), side)
    truth = rows < side
    ratings = np.array([[truth & (rows > 0), truth & (columns > 0)]], float)
    sensitivity = ReaderAnalysis(arranged(ratings, truth)).accuracy(1)[0].means[0].value
    assert sensitivity.se == 0 and not sensitivity.has_interval


def test_perfect_readers_still_get_an_interval():
    truth = np.arange(20) < 8
    analysis = ReaderAnalysis(arranged(np.tile(truth * 1.0, (1, 3, 1)), truth))
    auc, sensitivity = (outcome.means[0].value for outcome in (analysis.auc, analysis.accuracy(1)[0]))
    assert auc.lower < 0.95 < auc.estimate == auc.upper == 1
    assert sensitivity.limits == approx(tuple(stats.binomtest(8, 8).proportion_ci(method="wilson")))


def test_one_reader_can_only_be_fixed():
    ratings, truth = simulated(2, 1)
    with pytest.raises(NoAnswerError, match="fixed readers"):
        assert ReaderAnalysis(arranged(ratings, truth)).auc
    variance, cov1, *_ = jackknife_covariances(aucs_by_pairs, ratings, truth)
    test = ReaderAnalysis(arranged(ratings, truth), "fixed readers").auc.test
    assert test.differences[0].value.se == approx(sqrt(2 * (variance - cov1)))
