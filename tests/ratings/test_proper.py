"""The proper binormal fit against PROPROC, and against Metz and Pan's equations under another optimiser."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.integrate import quad
from scipy.special import ndtri

import rocfunctions as roc
from rocfunctions.functions import call
from tests.ratings import oracles
from tests.ratings.tables import CT, HOOKED, SEPARATED, STUDIES, estimates, needs_studies, random_table
from tools.compare_ratings import reader_tables

INTERIOR = [30, 15, 8, 5, 2], [8, 6, 6, 8, 16]
STARTS = (0.3, -0.6), (1.5, -0.25), (0.3, 0.6), (1.5, 0.25)


def mirrored(table):
    return table[1][::-1], table[0][::-1]


@needs_studies
@pytest.mark.parametrize(("study", "output"), [("vandyke", "VD"), ("franken", "FR")])
def test_every_reader_agrees_with_proproc(study, output):
    tables = reader_tables(STUDIES / f"{study}.csv")
    theirs = pd.read_csv(STUDIES / f"proproc_output_{output}.csv", index_col=["T", "R"])
    assert len(theirs) == len(tables)
    for key, counts in tables.items():
        auc, c, d_a = theirs.loc[key, ["area", "c", "d_a"]]
        if auc == 1:
            assert "AUC of 1" in call("PROPER_FIT", *counts).reason
        else:
            fit = roc.proper_fit(*counts)
            assert fit["Area"].estimate == approx(auc, abs=2e-6)
            assert estimates(fit, "c", "d_a") == approx([c, d_a], abs=1e-3)


def test_no_start_of_another_optimiser_finds_a_higher_maximum():
    generator = np.random.default_rng(1999)
    reached = several = 0
    for _ in range(40):
        counts = np.minimum(random_table(generator, generator.integers(4, 7)), 300)
        result = call("PROPER_FIT", *counts)
        if not isinstance(result, list):
            assert "degenerate" in result.reason
            continue
        ours = result[4][1]
        theirs = [oracles.best_proper(counts, *start)[0] for start in STARTS]
        assert max(theirs) <= ours + 1e-6, counts.tolist()
        reached += max(theirs) > ours - 1e-3
        several += min(theirs) < ours - 0.1
    assert reached > 25 and several > 15


@pytest.mark.parametrize("table", [INTERIOR, HOOKED, mirrored(INTERIOR), mirrored(HOOKED)])
def test_the_curve_is_metz_and_pans_and_is_concave_with_the_auc_beneath_it(table):
    auc, d_a, c = estimates(roc.proper_fit(*table), "Area", "d_a", "c")
    curve = roc.proper_curve(*table)
    rates, heights = curve["False-alarm rate"], curve["Sensitivity"]
    expected = [oracles.proper_sensitivity(d_a, c, rate) for rate in rates[1:-1]]
    assert heights == approx([0, *expected, 1], abs=1e-9)
    assert (np.diff(np.diff(heights) / np.diff(rates)) < 1e-7).all()
    assert auc == approx(quad(lambda rate: oracles.proper_sensitivity(d_a, c, rate), 0, 1)[0], abs=1e-7)


def test_without_a_hook_it_is_the_binormal_fit():
    proper, binormal = roc.proper_fit(*CT)["Area, normal-deviate limits"], roc.binormal_fit(*CT)["Az"]
    assert [proper.estimate, proper.se, proper.lower] == approx(
        [binormal.estimate, binormal.se, binormal.lower], abs=1e-4
    )


def test_errors_come_from_the_expected_information_of_metz_and_pans_parameters():
    counts = np.array(INTERIOR, float)
    fit = roc.proper_fit(*counts)
    d_a, c = estimates(fit, "d_a", "c")

    def shares(x):
        return -np.diff(oracles.proper_points(x[0], x[1], x[2:]), prepend=1, append=0)

    def auc(x):
        return quad(lambda rate: oracles.proper_sensitivity(x[0], x[1], rate), 0, 1)[0]

    point = np.r_[d_a, c, oracles.best_proper(counts, d_a, c)[3]]
    steps = 1e-4 * np.eye(6)
    slopes = np.array([shares(point + step) - shares(point - step) for step in steps]) / 2e-4
    weights = counts.sum(axis=1, keepdims=True) / shares(point)
    covariance = np.linalg.inv(np.einsum("igk,jgk,gk", slopes, slopes, weights))[:2, :2]
    gradient = np.array([auc(point + step) - auc(point - step) for step in steps[:2]]) / 2e-4
    expected = np.sqrt([*covariance.diagonal(), gradient @ covariance @ gradient])
    assert [fit[name].se for name in ("d_a", "c", "Area")] == approx(expected, rel=1e-3)


@pytest.mark.parametrize("table", [HOOKED, ([3, 184, 124, 9], [0, 0, 114, 112])])
def test_at_the_edge_only_the_auc_has_an_error(table):
    rows = call("PROPER_FIT", *table)
    auc, se, lower, upper = rows[-1][1:]
    assert rows[1][1:3] == [auc, approx(se)] and rows[1][3] < auc < rows[1][4]
    assert [rows[2][1], str(rows[2][2]), str(rows[3][2])] == [0, "#N/A", "#N/A"]
    assert 0.5 < se / roc.rating_auc(*table)["Area"].se < 1.5
    assert ndtri(lower) + ndtri(upper) == approx(2 * ndtri(auc))


def test_a_reversed_table_gives_the_chance_line_and_says_why():
    fit = roc.proper_fit(*CT[::-1])
    assert estimates(fit, "Area", "d_a", "c") == [0.5, 0, 0]
    assert "below 0.5" in fit.cautions[0] and "chance line" in fit.cautions[1]
    assert roc.proper_curve(*CT[::-1], [0.1, 0.7])["Sensitivity"] == approx([0.1, 0.7])


def test_an_auc_far_above_the_observed_one_has_a_caution():
    assert "rests on the model" in "".join(roc.proper_fit([994, 0, 1], [1728, 4449, 15]).cautions)


def test_separated_groups_are_degenerate():
    assert str(call("PROPER_FIT", *SEPARATED)) == str(call("PROPER_CURVE", *SEPARATED)) == "#NUM!"


def test_huge_counts_give_the_same_curve():
    small, huge = roc.proper_fit(*INTERIOR), roc.proper_fit(*np.multiply(INTERIOR, 1e9))
    assert estimates(huge, "Area", "d_a", "c") == approx(estimates(small, "Area", "d_a", "c"), abs=1e-5)


def test_thousands_of_runs_recover_a_known_proper_curve():
    generator = np.random.default_rng(5)
    status = np.arange(20_000) % 2
    scores = generator.normal(size=len(status)) ** 2 * np.where(status, 9, 1)  # d_a = 0 and c = −1/2
    runs = roc.rating_counts(scores, status)
    fit = roc.proper_fit(runs["Negatives"], runs["Positives"])
    assert fit["Area"].lower < 2 / np.pi * np.arctan(3) < fit["Area"].upper
    assert fit["c"].estimate == approx(-0.5, abs=0.02)


def test_a_proper_auc_above_chance_is_told_apart_from_an_observed_one_below_it():
    below, far_above, *_ = roc.proper_fit([1, 30, 30, 1], [30, 1, 1, 20]).cautions
    assert "The AUC is 0.405" in below and "rests on the model" in far_above


@pytest.mark.parametrize("times", [1e3, 1e6, 1e9])
def test_a_group_that_dwarfs_the_other_fixes_the_cutoffs_and_no_more(times):
    negatives, positives = np.array([1, 690, 4, 106]), [121, 3, 17, 55_492]
    fit, far = roc.proper_fit(negatives * times * 1e3, positives), roc.proper_fit(negatives * 1e6, positives)
    assert fit["Area"].estimate == approx(far["Area"].estimate, abs=2e-3)
    assert fit["Area"].estimate > roc.rating_auc(negatives, positives)["Area"].estimate
