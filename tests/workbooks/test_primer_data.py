"""Other data in primer.xlsx, pasted or filled in from a study, give what the Python API gives."""

from itertools import combinations
from math import nan

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import rocfunctions as roc
from rocfunctions.documents.formatting import formatted
from rocfunctions.documents.styles import RISK
from rocfunctions.documents.templates.live import live_primer
from rocfunctions.documents.templates.primer import example
from rocfunctions.questions import OptionError
from tests.datafiles.support import read
from tests.workbooks.books import parts
from tests.workbooks.primer_book import calculated, fill, pasted, study

pytestmark = pytest.mark.slow
EXAMPLE = [list(row) for row in example.filling().rows]


def assert_agrees(book, name, scores, status, score, positive=None, direction="higher"):
    """Every sheet that follows the first marker."""
    auc = roc.roc_summary(scores, status, positive, direction)["Area"]
    assert book.row("Step 4", name)[:4] == approx([auc.estimate, auc.lower, auc.upper, auc.se])
    described = roc.roc_describe(scores, status, positive)
    assert book.row("Step 4", name, 1)[0] == approx(described["Mean with the condition"].estimate)
    criteria = ("near sensitivity", 0.9), ("kappa", None), ("near specificity", 0.9)
    best = [roc.cutoff_best(scores, status, *criterion, positive, direction) for criterion in criteria]
    onwards = "or more" if direction == "higher" else "or less"
    assert book.row("Step 6", f"Cutoff (this {onwards})") == approx([table["Cut"][0] for table in best])
    assert book.row("Step 6", "Specificity")[::3] == approx([table["Specificity"][0] for table in best])
    bands = roc.dlr_table(scores, status, None, positive, direction)
    sign = 1 if direction == "higher" else -1
    band = sum(sign * score >= sign * cut for cut in bands["Cut"]) - 1
    assert (book["band"], book["ratio_lower"]) == (bands["Scores"][band], approx(bands["DLR lower"][band]))
    for lingering in ("Primer", "They are synthetic", "#"):
        assert lingering not in book.text("Data", "Step 4", "Step 6", "Step 7")


def test_twenty_rows_of_one_marker_with_text_labels_missing_values_and_lower_scores_worse():
    status, (scores,) = study(20, 1)
    scores, labels = (100 - scores).round(1), np.where(status, "Sick", "Well").astype(object)
    scores[3], labels[5] = np.nan, None
    book = fill(
        pasted(["Outcome", "=1+1"], labels, scores), cases="Sick", directions="lower", score=40, prior=0.2
    )
    assert_agrees(book, "=1+1", scores, list(labels), 40, "Sick", "lower")
    assert book.row("Data", "Rows left out") == [2]
    assert "fewer than 10 people" in book.text("Step 4")
    assert {book["label_1"], book["label_2"]} == {"Sick", "Well"}
    assert book.row("Logistic", "df") == [1]


def test_six_markers_and_zero_for_the_condition():
    status, markers = study(701, 6)
    rows = pasted(["y", *"abcdef"], 1.0 - status, *markers)
    book = fill(rows, cases=0, score=50, prior=0.2, marker_choice_a="6. f", marker_choice_b="4. d")
    assert_agrees(book, "a", markers[0], status, 50)
    assert book.row("Data", "With the condition") == [234] * 6
    assert book.row("Step 5A", "e − f")[3] == approx(roc.delong_z(markers[4], markers[5], status))
    within = np.corrcoef(markers[5][status], markers[3][status])[0, 1]
    assert book["data_correlation_with"] == approx(within)
    assert book.row("Step 4", "e", 2) == approx([np.corrcoef(markers[4], markers[5])[0, 1]])
    assert "200 of the 701" in book.text("Step 6 cutoffs")


def test_step_5a_never_has_a_p_and_a_ci_that_disagree():
    """Nearly equal markers with high AUCs, on which an interval by another method would be much wider."""
    status, (first, *noise) = study(100, 6)
    markers = [first + 9 * status + 0.1 * each - 0.7 * at * status for at, each in enumerate(noise)]
    book = fill(pasted(["y", *"abcde"], 1.0 * status, *markers), marker_choice_b="5. e")
    tests = [[book[f"{test}_{part}"] for part in ("lower", "upper", "p")] for test in ("delong", "bootstrap")]
    for pair in map(" − ".join, combinations("abcde", 2)):
        _, lower, upper, _, p, _ = book.row("Step 5A", pair)
        tests.append([lower, upper, p])
    assert {(lower > 0 or upper < 0, p < 0.05) for lower, upper, p in tests} == {(True, True), (False, False)}


@pytest.fixture(scope="module")
def diagnoses():
    _, (scores,) = study(240, 1)
    labels, sex = np.resize(["I", "II", "benign", "healthy", "unknown"], 240), np.resize([*"FFM"], 240)
    scores += 12 * np.isin(labels, ["I", "II"])
    rows = pasted(["diagnosis", "s100b", *[None] * 5, "sex"], labels, scores, *[[None] * 240] * 5, sex)
    return rows, labels, scores, sex


def test_several_labels_and_a_filter(diagnoses):
    rows, labels, scores, sex = diagnoses
    book = fill(rows, cases=[["I", "II"]], controls=[["benign", "healthy"]], kept="F", score=55, prior=0.2)
    kept = (sex == "F") & (labels != "unknown")
    assert_agrees(book, "s100b", scores[kept], np.isin(labels[kept], ["I", "II"]), 55)
    assert (book["lowest_score"], book["highest_score"]) == (scores[kept].min(), scores[kept].max())


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"cases": "I"}, "more than two labels"),
        ({"cases": "I", "controls": "bening"}, '"bening", which is not'),
    ],
)
def test_labels_that_do_not_settle_the_groups(diagnoses, typed, message):
    book = fill(diagnoses[0], **typed)
    assert message in book["data_notice"] and book["marker_aucs"][0] == ["–"]


def test_a_pair_of_labels_that_leaves_a_doubt_is_not_guessed():
    status, (scores,) = study(40, 1)
    book = fill(pasted(["y", "a"], 1.0 + status, scores))
    assert "Which label has the condition: “2” or “1”?" in book["data_notice"] and book["marker_aucs"][0] == [
        "–"
    ]
    assert "argument" not in book.text()
    assert (
        "Nobody has the status “3”" in fill(pasted(["y", "a"], 1.0 + status, scores), cases=3)["data_notice"]
    )


@pytest.mark.parametrize(("people", "header"), [(20, "y"), (1000, "y"), (20, "any_mood")])
def test_data_mixed_with_the_example_give_no_results(people, header):
    status, (scores,) = study(people, 1)
    book = fill(pasted([header, "a"], 1.0 * status, scores), clear=False, score=50)
    assert "part of the example is still on the Data sheet" in book.text("Step 4")
    assert book["marker_aucs"] == [[""]] * 6 and book["posterior_probability"] == "–"


def test_the_example_with_its_markers_swapped_is_no_mixture():
    book = fill([[status, second, first, third] for status, first, second, third in EXAMPLE])
    assert [auc for (auc,) in book["marker_aucs"][:3]] == approx([0.720, 0.735, 0.638], abs=5e-4)
    assert "synthetic example, with changes" in book["data_notice"]
    assert "Primer" not in book.text("Step 4", "Step 6") and "quintiles" in book["band_source"]


def test_a_bad_cell_is_named_before_milder_cautions_and_an_old_choice_is_not_used():
    status, (first, second) = study(40, 2)
    rows = pasted(["y", "a", "b"], 1.0 * status, -first, second)
    rows[4][2] = "<0.01"
    book = fill(rows, marker_choice="3. affective_raw", score=50)
    for sheet in ("Data", "Step 4", "Step 5A"):
        assert 'b: Row 5 of scores is "<0.01"' in book.text(sheet)
    assert book.row("Data", "Needs attention") == ["AUC below 0.5", "No result"]
    assert "Choose a marker" in book.text("Step 6") and "Choose a marker" in book["reading"]
    assert book["cutoff_optimal"] == "–"


def test_an_empty_column_between_two_markers():
    status, (first, second) = study(40, 2)
    book = fill(pasted(["y", "a", None, "b"], 1.0 * status, first, [None] * 40, second))
    assert book["delong_statistic"] == approx(roc.delong_z(first, second, status))
    assert "no empty column" in book.text("Step 4") and "Select the" not in book.text()


def test_bands_of_whole_scores_read_from_low_to_high_and_none_of_a_band_is_0_percent():
    scores = [*range(20, 31)] * 4
    rows = pasted(["y", "a"], [float(score < 25 and at % 3 > 0) for at, score in enumerate(scores)], scores)
    book = fill(rows, directions="lower", own_markers="1. a", own_bands=[[27, 26, 24, 21]])
    assert [name for (name,) in book["band_names"][1:4]] == ["27", "25–26", "22–24"]
    assert book.row("Step 6", "27")[:1] == [0] and formatted(book.row("Step 6", "27")[6], RISK) == "0%"


def test_a_constant_marker_and_a_five_point_scale():
    status, (scores,) = study(100, 1)
    points = np.clip((scores - 25) // 10, 1, 5)
    book = fill(
        pasted(["y", "flat", "five"], 1.0 * status, [5] * 100, points),
        marker_choice_pyramid="2. five",
        score=5,
    )
    assert "do not fit the marker" in book["reading"]
    assert [share for (share,) in book["case_shares"][:5]] == approx(
        [np.mean(points[status] == at) for at in range(1, 6)]
    )
    heights = [height for (height,) in book["stroke_heights"]]
    assert min(heights) < 0.02 and max(heights) > 0.98


def test_a_published_ratio_needs_no_data():
    book = fill([], published_dlr=7.4, prior=0.1)
    assert "There are no data yet" in book.text("Step 6")
    assert "from 10.0% to 45.1%" in book["reading"] and "#" not in book.text()


def live(labels, markers, **options):
    return live_primer(read(pd.DataFrame({"y": labels, **markers}), status="y", score=[*markers], **options))


def test_a_studys_own_rows():
    status, (first, second) = study(90, 2)
    first[0], labels = nan, np.where(status, "=1+1", np.resize(["y", "benign", "other"], 90)).tolist()
    options = {"cut": {"a&<b>": 55}, "bands": {"a&<b>": [45, 60]}, "prevalence": 0.2, "ci": "conventional"}
    markers = {"a&<b>": first, "2019": -second}
    content = live(labels, markers, positive="=1+1", negative=["y", "benign"], lower="2019", **options)
    book, kept = calculated(content), np.array(labels) != "other"
    assert book.row("Step 4", "a&<b>")[0] == approx(roc.roc_auc(first[kept], status[kept]))
    assert book.row("Step 4", "Marker 2019")[0] == approx(roc.roc_auc(second[kept], status[kept]))
    assert (book["cutoff_own"], book["band_names"][1], book["prevalence"]) == (55, ["45 to < 60"], 0.2)
    assert "This workbook has the default ones" in book.text("Start")
    assert book["tp_own"] == np.sum(first[status] >= 55)
    assert (book["prior"], book["score"]) == (0.2, "") and "#" not in book.text()
    assert not [
        word for word in ("internalizing", "any_mood", "synthetic") if word in "".join(parts(content, "xl/"))
    ]


def test_infinite_scores_keep_their_rank_and_get_no_mean():
    scores, labels = ["<0", "<0", 0, 2, 3, 3, ">7", 7], [*"aabaabbb"]
    book = calculated(live(labels, {"x": scores}, positive="b"))
    assert book.row("Step 4", "x")[0] == approx((2 + 3.5 + 4 + 4) / 16)
    assert set(book.row("Step 4", "x", 1)) == {"–"}
    assert "only stand for a rank" in book.text("Logistic") and book["added_p"] == ""


def test_a_study_past_the_limits_is_refused():
    status, scores = study(30, 7)
    with pytest.raises(OptionError, match="room for 6 markers, and this study has 7"):
        live(status, dict(zip("abcdefg", scores, strict=True)))
    with pytest.raises(OptionError, match="1 prespecified cutoff for each marker, and this study has 2"):
        live(status, {"a": scores[0]}, cut=["a=50", "a=55"])


def test_a_long_study_is_written_whole_and_its_sample_is_no_prior():
    status, (scores,) = study(900, 1)
    scores[700], labels = nan, np.where(status, "<ill> & 𝛼", "well").tolist()
    book = calculated(live(labels, {"a": scores}, positive="<ill> & 𝛼"))
    assert book["INDEX(all_data,801,2)"] == scores[799] and book["INDEX(all_data,901,1)"] == labels[-1]
    assert book.row("Step 4", "a")[0] == approx(roc.roc_auc(scores, status))
    assert book["prior_used"] == ""
