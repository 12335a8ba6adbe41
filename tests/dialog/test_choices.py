"""What the dialog shows is what is analysed."""

import re

import pytest

from rocfunctions.dialog.choices import CASE, CONTROL, Choices, several
from rocfunctions.dialog.state import SAMPLE_STUDY, OpenData
from rocfunctions.errors import RocError
from rocfunctions.study.description import OPTIONS

DATA = OpenData(SAMPLE_STUDY)
MARKERS = ("marker_a", "marker_b", "marker_c")


def offered(choices):
    choices.offer(DATA.offer(choices.so_far()).proposal)
    return choices


@pytest.fixture
def choices():
    choices = Choices()
    choices.set_status("diagnosis")
    offered(choices).set_group("cancer", CASE)
    choices.set_group("benign", CONTROL)
    choices.set_marker("age", False)
    return choices


def test_what_is_shown_is_said(choices):
    shown = choices.as_shown()
    assert (shown.status, shown.positive, shown.negative) == ("diagnosis", ("cancer",), ("benign",))
    assert shown.score == MARKERS


def test_a_panel_leaves_the_other_markers_ticked():
    choices = offered(Choices())
    before = list(choices.markers)
    choices.set_role("marker_a", "log", True)
    assert list(offered(choices).markers) == before
    assert (choices.as_shown().panel, choices.as_shown().log) == (("marker_a",), ("marker_a",))
    choices.set_role("marker_a", "panel", False)
    assert not choices.as_shown().log


def test_a_covariate_is_no_marker_and_its_kind_is_an_answer(choices):
    choices.set_marker("age", True)
    choices.set_role("age", "adjust", True)
    shown = choices.as_shown()
    assert (shown.score, shown.adjust, shown.kind) == (MARKERS, ("age",), ("age=measurement",))
    choices.set_marker("age", True)
    assert not choices.as_shown().adjust


def test_an_unticked_marker_keeps_its_cutoff_and_name_for_later(choices):
    choices.set_pair("cut", "marker_a", several("50, 62,5; 80"))
    choices.set_pair("name", "marker_a", ["A = first"])
    choices.set_lower("marker_a", True)
    choices.set_marker("marker_a", False)
    assert (choices.as_shown().cut, choices.as_shown().name, choices.as_shown().lower) == ((), (), ())
    choices.set_marker("marker_a", True)
    assert choices.as_shown().cut == ("marker_a=50", "marker_a=62,5", "marker_a=80")
    assert choices.pairs("name") == {"marker_a": ["A = first"]}


def test_answers_change_the_rows_that_they_concern(choices):
    choices.take([("ignore", "marker_b"), ("patient", "marker_c"), ("count", "none"), ("missing", "999")])
    shown = choices.as_shown()
    assert (shown.score, shown.patient, shown.count, shown.missing) == (
        MARKERS[:1],
        "marker_c",
        "none",
        ("999",),
    )


def test_a_marker_that_is_right_as_it_is_stays_a_marker(choices):
    choices.take([("confirm", "marker_b")])
    assert (choices.as_shown().score, choices.as_shown().confirm) == (MARKERS, ("marker_b",))


def test_an_answer_that_names_no_column_is_shown_and_can_be_withdrawn(choices):
    choices.take([("patient", "none")])
    assert choices.unseen_answers == [("patient", "none")]
    choices.forget_unseen_answers()
    assert choices.as_shown().patient is None


def test_a_column_for_each_group_can_be_turned_round_and_given_a_cutoff(tmp_path):
    (path := tmp_path / "groups.csv").write_text(
        "Ill,Well\n" + "".join(f"{n + 5.5},{n}.25\n" for n in range(12))
    )
    data, choices = OpenData(path), Choices()
    choices.offer(data.offer(choices.so_far()).proposal)
    choices.set_lower("Ill", True)
    choices.set_pair("cut", "Ill", ["8"])
    choices.take([("positive", "Well")])
    choices.offer(data.offer(choices.so_far()).proposal)
    choices.set_group("Ill", CASE)
    assert (choices.said["lower"], choices.pairs("cut")) == (["Score"], {"Score": ["8"]})
    choices.set_lower("Score", False)
    written = data.write(choices.as_shown(), tmp_path / "r.xlsx", False, lambda *_: None)
    assert "(9/12" in written.summary and "(8/12" in written.summary


def test_choosing_again_what_is_chosen_changes_nothing(choices):
    choices.set_pair("cut", "marker_a", ["50"])
    before = choices.as_shown()
    choices.set_table(None)
    choices.set_status("diagnosis")
    assert choices.as_shown() == before


def test_a_columns_name_may_hold_a_comparison_and_a_label_may_be_given_by_its_number(tmp_path):
    (path := tmp_path / "d.csv").write_text(
        "ill,crp,crp>10\n" + "".join(f"{n % 2},{n}.5,{int(n > 9)}\n" for n in range(20))
    )
    choices = Choices()
    choices.take([("status", "ill"), ("positive", "0.0")])
    choices.offer(OpenData(path).offer(choices.so_far()).proposal)
    choices.set_pair("name", "crp>10", ["Raised"])
    assert choices.pairs("name") == {"crp>10": ["Raised"]} and choices.groups == {"0": CASE, "1": CONTROL}


def test_restored_choices_describe_the_same_study(choices):
    choices.set_role("sex", "by", True)
    choices.set_pair("cut", "marker_b", ["70"])
    choices.set_pair("name", choices.label_key("cancer"), ["Cancer"])
    restored = Choices()
    restored.take(choices.as_shown().settings())
    assert offered(restored).as_shown() == choices.as_shown()


def test_restored_choices_keep_the_columns_that_a_command_spelt_loosely(tmp_path):
    (path := tmp_path / "d.csv").write_text(
        "ill,CRP (mg/L),white cells,a=b,sex\n"
        + "".join(f"{n % 2},{n}.5,{n % 5},{n}.25,{'FFM'[n % 3]}\n" for n in range(30))
    )
    data, choices = OpenData(path), Choices()
    choices.take([("status", "ILL"), *(("score", name) for name in ("crp(mg/l)", "white_cells", "a=b"))])
    choices.take([("lower", "whitecells"), ("kind", "White_Cells=measurement"), ("where", "SEX==F")])
    choices.take([("cut", "crp(mg/l)=8"), ("cut", "a=b=5")])
    assert choices.use_table(data.column_finder(choices.so_far())) == []
    choices.offer(data.offer(choices.so_far()).proposal)
    shown = choices.as_shown()
    assert (shown.score, shown.lower) == (("CRP (mg/L)", "white cells", "a=b"), ("white cells",))
    assert (shown.kind, shown.cut) == (("white cells=measurement",), ("crp(mg/l)=8", "a=b=5"))
    assert choices.pairs("cut") == {"CRP (mg/L)": ["8"], "a=b": ["5"]}
    assert choices.split("SEX==F", "where") == ("sex", "=", "F")


def test_no_marker_is_an_error(choices):
    for marker in MARKERS:
        choices.set_marker(marker, False)
    with pytest.raises(RocError, match="at least one marker"):
        choices.as_shown()


def test_no_title_or_hint_holds_a_flag_or_syntax():
    assert not [o.keyword for o in OPTIONS.values() if re.search(r"--|=|COLUMN|LABEL", o.title + o.help)]
