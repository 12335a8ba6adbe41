"""Predictors of labels, scoring other rows, and Harrell's validation."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, special, stats

import rocfunctions as roc
from rocfunctions.functions import call
from rocfunctions.stats.bootstrap import resampled_counts
from rocfunctions.stats.logistic_refits import refit
from rocfunctions.stats.panel import fit_panel
from rocfunctions.stats.panel_validation import validate_panel
from rocfunctions.stats.resampled_rows import RankedCounts, Ranking, distinct_rows
from rocfunctions.stats.variables import Variable
from tests.formulas.oracles import failure, wins
from tests.methods.support import cells, in_r, rows_of, study

SITES = np.array(["York", "hull", "Leeds"])[np.arange(80) % 3]


@pytest.mark.program
def test_labels_enter_as_in_glm():
    (x, _), y = study(1)
    body = """fit <- glm(y ~ x + tolower(site), binomial, control = list(epsilon = 1e-14))
        test <- anova(glm(y ~ x, binomial), fit, test = "LRT")
        list(unname(coef(summary(fit))[, 1:2]), unlist(test[2, 3:5]), fitted(fit))"""
    ((coefficients, test, fitted),) = in_r("stats", body, [{"x": x, "y": y * 1, "site": SITES}])
    block, status = [["crp", "site"], *cells(x, SITES)], ["ill", *y]
    ours = rows_of("LOGISTIC_FIT", block, status, None, 1.0)
    terms = "Intercept", "crp", "site: Leeds vs hull", "site: York vs hull"
    assert np.array([ours[term][:2] for term in terms]) == approx(np.array(coefficients))
    assert [ours[row][0] for row in ("df", "Likelihood-ratio chi-square", "p")] == approx(test)
    assert np.ravel(call("LOGISTIC_SCORE", block, status)[1:]) == approx(fitted)


def test_labels_are_read_in_any_layout():
    (x, _), y = study(2)
    sex = np.where(np.arange(80) % 2, "F", "M")
    expected = roc.logistic_fit(np.column_stack([sex == "M", x]), y)["Estimate"]
    untidy = [f" {label.lower()}" if row % 5 == 4 else label for row, label in enumerate(sex)]
    for block, status in (
        (pd.DataFrame({"sex": pd.Categorical(sex), "x": x}), y),
        ([sex.tolist(), x.tolist()], [y.tolist()]),
        ([[None] * 2, ["sex", "x"], *cells(untidy, x), [None] * 2], [None, "ill", *y, None]),
        ([["male", "x"], *cells(sex == "M", x)], ["ill", *y]),
    ):
        assert roc.logistic_fit(block, status)["Estimate"] == approx(expected)
    alone = roc.logistic_fit(["sex", *sex], ["ill", *y])
    odds = [y[sex == label].sum() / (~y)[sex == label].sum() for label in "MF"]
    assert (alone["Measure"][1], alone["Odds ratio"][1]) == ("sex: M vs F", approx(odds[0] / odds[1]))


def test_words_among_numbers_are_mistakes_and_not_labels():
    (x, _), y = study(3)
    assert 'Row 3 of predictors (marker 1) is "high"' in failure(
        "LOGISTIC_FIT", [*x[:2], "high", "low", *x[4:]], y
    )
    with_commas = [f"{value:.1f}".replace(".", ",") for value in x]
    assert roc.logistic_fit(with_commas, y)["Estimate"] == approx(roc.logistic_fit(x.round(1), y)["Estimate"])


def test_rows_without_a_status_are_scored_and_touch_nothing():
    (x, _), y = study(4)
    sites, status = [*SITES[:78], "Bath", None], [*y[:60], *[None] * 20]
    scores = roc.logistic_score(cells(x, sites), status)
    intercept, slope, leeds, york = roc.logistic_fit(cells(x[:60], sites[:60]), y[:60])["Estimate"][:4]
    expected = special.expit(intercept + slope * x + leeds * (SITES == "Leeds") + york * (SITES == "York"))
    assert scores["Probability"].tolist() == approx([*expected[:78], None, None])
    assert 'label "Bath" of "Marker 2", so 1 row(s)' in " ".join(scores.cautions)


def test_another_cohorts_labels_are_matched_as_text():
    _, y = study(5)
    panel = fit_panel([Variable("sex", np.arange(80.0) % 2, ("F", "M"))], y)
    scores = panel.score([Variable("sex", np.array([0, 1, 2, np.nan]), ("M", "X", "F"))])
    assert scores.probabilities == approx([y[1::2].mean(), np.nan, y[::2].mean(), np.nan], nan_ok=True)
    assert scores.unseen == {("sex", "X"): 1}
    with pytest.raises(roc.RocError, match='"crp" is infinite'):
        fit_panel([Variable("crp", np.append(np.arange(79.0), np.inf))], y)


@pytest.mark.parametrize("name", ["LOGISTIC_FIT", "LOGISTIC_SCORE", "LOGISTIC_VALIDATE"])
def test_what_cannot_be_fitted_is_named(name):
    (x, z), y = study(6)
    assert 'label "Bath" of "Marker 2" are all with' in failure(
        name, cells(x, np.where(y & (z > 1), "Bath", SITES)), y
    )
    assert '"Marker 2" separates' in failure(name, cells(x, z + 20 * y), y)
    assert 'Predictor 2, "Marker 2", is constant' in failure(name, cells(x, ["F"] * 80), y)
    assert "Row 80 of predictors (marker 2) is infinite" in failure(name, cells(x, [*z[:79], "∞"]), y)
    assert "has 200 labels" in failure(name, [f"id{row}" for row in range(200)], np.arange(200) % 2)


@pytest.mark.program
@pytest.mark.slow
def test_validation_agrees_with_rms():
    studies = study(7, 70, 3), study(8, 260, 3, 0)
    sets = [{"a": a, "b": b, "c": c, "y": y * 1} for (a, b, c), y in studies]
    body = """v <- validate(lrm(y ~ a + b + c, x = TRUE, y = TRUE), B = 600)
        v["Dxy", ] <- v["Dxy", ] / 2 + 0.5
        unname(v[c("Dxy", "B", "Slope"), c("index.orig", "index.corrected")])"""
    for (markers, y), theirs in zip(studies, in_r("rms", body, sets), strict=True):
        ours = roc.logistic_validate(markers.T, y)
        measures = ("area", 0.007), ("Brier score", 0.004), ("calibration slope", 0.035)
        for (measure, noise), (apparent, corrected) in zip(measures, theirs, strict=True):
            assert ours[f"Apparent {measure}"].estimate == approx(apparent, abs=1e-4)
            assert ours[f"Corrected {measure}"].estimate == approx(corrected, abs=noise)


def test_the_corrected_auc_has_the_interval_of_rms():
    markers, y = study(7, 120, 3)  # rms 8.2: predab.resample with 4,000 resamples
    corrected = roc.logistic_validate(markers.T, y, replicates=4000)["Corrected area"]
    assert (corrected.estimate, *corrected.limits) == approx((0.8554, 0.7917, 0.9245), abs=0.004)
    few = roc.logistic_validate(markers.T[:50], y[:50], replicates=100)
    assert few["Corrected area"].lower is None and "no CI" in " ".join(few.cautions)


@pytest.mark.parametrize("decimals", [None, 0])
def test_the_optimism_of_a_cutoff_is_that_of_refitting_and_choosing_again(decimals):
    markers, y = study(14, 90, decimals=decimals)
    predictors = [Variable(name, x) for name, x in zip("ab", markers, strict=True)]
    given = np.array([-1, 0.4])
    rows, counts = distinct_rows(np.vstack([markers, y]))

    def rates(scores, status, cutoffs):
        positive = scores[:, None] >= cutoffs
        return np.array([positive[status].mean(axis=0), 1 - positive[~status].mean(axis=0)])

    optimism = []
    for drawn in np.vstack([batch for batch, _ in resampled_counts(counts, np.ones(1, np.int64), 100, 1)]):
        resample = np.repeat(rows, drawn)
        scores = fit_panel([each.on(resample) for each in predictors], y[resample]).score(predictors).log_odds
        observed = np.unique(scores[resample])
        youden = observed[rates(scores[resample], y[resample], observed).sum(axis=0).round(12).argmax()]
        cutoffs = np.append(youden, given)
        optimism.append(rates(scores[resample], y[resample], cutoffs) - rates(scores, y, cutoffs))
    ours = validate_panel(predictors, y, 100, cutoffs=given)
    both = np.column_stack([ours.youden_optimism, ours.optimism_at_cutoffs])
    assert both == approx(np.mean(optimism, axis=0), abs=1e-9)


def test_with_few_people_p_is_that_of_every_table_under_the_base_model():
    x, y = np.repeat([0, 0, 1, 1], [8, 1, 2, 3]), np.repeat([0, 1, 0, 1], [8, 1, 2, 3])

    def deviance(cases, people):
        return -2 * special.xlogy([cases, people - cases], [cases / people, 1 - cases / people]).sum(axis=0)

    a, b = np.meshgrid(np.arange(10), np.arange(6), indexing="ij")
    statistic = deviance(a + b, 14) - deviance(a, 9) - deviance(b, 5)
    chances = stats.binom.pmf(a, 9, 4 / 14) * stats.binom.pmf(b, 5, 4 / 14)
    ours = rows_of("LOGISTIC_FIT", x, y)
    assert ours["Likelihood-ratio chi-square"][0] == approx(statistic[1, 3])
    assert ours["p"][0] == approx(chances[statistic >= statistic[1, 3] - 1e-9].sum(), abs=0.015)
    assert ours["p"][0] > stats.chi2.sf(statistic[1, 3], 1) + 0.02


def test_lettered_grades_enter_as_indicators():
    _, y = study(15)
    grades = np.array(["4a", "4b", "5"], dtype=object)[np.arange(80) % 3].tolist()
    for block, status in (grades, y), (["grade", *grades], ["ill", *y]):
        assert [name[-8:] for name in roc.logistic_fit(block, status)["Measure"][1:3]] == [
            "4b vs 4a",
            " 5 vs 4a",
        ]


@pytest.mark.slow
def test_refits_are_single_fits_and_know_separation_as_linear_programming_does():
    markers, y = study(9, 24, 3)
    design = np.array([np.ones(24), *markers[:2], markers[2] > 1.2])
    drawn = np.random.default_rng(0).multinomial(24, np.full(24, 1 / 24), 150)
    coefficients, separated = refit(design, y, drawn.astype(float), np.zeros(4))
    assert 20 < separated.sum() < 130
    for counts, refitted, flagged in zip(drawn, coefficients, separated, strict=True):
        rows = np.repeat(np.arange(24), counts)
        signed = (design * np.where(y, 1, -1)).T[rows]
        assert flagged == (
            -optimize.linprog(-signed.sum(0), -signed, np.zeros(24), bounds=(-1, 1)).fun > 1e-7
        )
        if not flagged and design[3, rows].any():
            assert refitted == approx(roc.logistic_fit(design[1:, rows].T, y[rows])["Estimate"][:4], abs=5e-3)


@pytest.mark.parametrize("decimals", [0, 9])
def test_weighted_aucs_count_every_pair(decimals):
    scores, y = study(10, 30, 8, decimals)
    counts = np.random.default_rng(0).integers(0, 3, scores.shape)
    expected = [wins(np.repeat(x, k), np.repeat(y, k)).mean() for x, k in zip(scores, counts, strict=True)]
    assert RankedCounts(Ranking(scores, y, 0), counts.astype(float)).aucs() == approx(expected)


def test_noise_is_corrected_towards_chance_and_separation_is_counted():
    noise, y = np.random.default_rng(11).normal(size=(30, 7)), np.arange(30) < 15
    ours = roc.logistic_validate(noise, y)
    assert abs(ours["Corrected area"].estimate - 0.5) < (ours["Apparent area"].estimate - 0.5) / 2
    assert f"In {ours['Resamples with separation'].estimate} of 2,000 resamples" in " ".join(ours.cautions)
    rare = roc.logistic_validate([1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 0, 1, 0, 0, 0, 0])
    assert rare["Resamples with one group"].estimate == approx(2000 * (7 / 8) ** 8, rel=0.1)


def test_a_resample_that_predicts_the_same_for_all_has_no_slope():
    ours = roc.logistic_validate(np.repeat([0.1, 0.7, 0.1, 0.7], [5, 3, 3, 5]), np.arange(16) > 7)
    assert abs(ours["Corrected calibration slope"].estimate) < 2


def test_validation_ignores_row_order():
    (x, z), y = study(12, decimals=0)
    order = np.random.default_rng(1).permutation(80)
    first, second = (
        rows_of("LOGISTIC_VALIDATE", cells(x[k], z[k], SITES[k]), y[k], None, 200.0)
        for k in (slice(None), order)
    )
    assert first == second


def test_too_much_work_is_refused_with_the_limit():
    markers, y = study(13, 20_000)
    assert "use at most" in failure("LOGISTIC_VALIDATE", markers.T, y, None, 100_000)
