"""How the extension reads a formula's text. None of this needs LibreOffice."""

import re
import sys
import zipfile
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rocfunctions.hosts.calc import setup

PREFIX = "ORG.ROCFUNCTIONS.ROC."
WOMEN = 'IF(C2:C9="F";A2:A9;"")'
SUMMARY = "ROC_SUMMARY(A2:A9;B2:B9)"
NAMES = {"WOMEN": WOMEN, "SCORES": "$A$2:$A$9", "SUMMARY": SUMMARY, "INDIRECTLY": "summary", "LOOP": "loop"}


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    """Imports a module of the extension as it is installed."""
    folder = tmp_path_factory.mktemp("extension")
    with zipfile.ZipFile(setup.write(folder)) as oxt:
        oxt.extractall(folder)
    sys.path.insert(0, str(folder / "pythonpath"))
    yield lambda name: import_module(f"rocfunctions_calc.formulas.{name}")
    sys.path.remove(str(folder / "pythonpath"))


@pytest.fixture(scope="module")
def syntax(load):
    return load("syntax")


@pytest.fixture(scope="module")
def planner(load):
    return load("planning").Planner(NAMES)


def outline(term):
    return term.text if term.name is None else [term.name, *map(outline, term.parts)]


@pytest.mark.parametrize("prefix", ["", "[1]!", "_xludf.", "_xll.", PREFIX, f"[12]!{PREFIX}"])
def test_a_call_is_recognised_however_it_was_saved(syntax, prefix):
    assert syntax.bind(f"=1+{prefix}roc_auc(A1;B1)") == f"=1+{PREFIX}ROC_AUC(A1;B1)"


@pytest.mark.parametrize(
    "formula", ['="ROC_AUC("', "=$'DLR(1)'.A1", "=Data[DLR(x)]", "=MY_ROC_AUC(1)", "=other.DLR(1)", "=DLR"]
)
def test_what_only_looks_like_a_call_is_left_alone(syntax, formula):
    assert syntax.bind(formula) == formula


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('IF(A1="a;b)";;1E-3)', ["IF", ["+", "A1", '"a;b)"'], "", "1E-3"]),
        ("SUM({1;2|3;4};$'a+b (1)'.A1:B2)", ["SUM", "{1;2|3;4}", "$'a+b (1)'.A1:B2"]),
        ("(A1)*(T[[#This Row];[x-y]])", ["+", ["", "A1"], ["", "T[[#This Row];[x-y]]"]]),
        ('-max( A1 ; "say ""(""" )', ["+", "", ["MAX", "A1", '"say ""("""']]),
        ("A1:INDEX(A:A;9)", [":", "A1", ["INDEX", "A:A", "9"]]),
        ("SUM(A1", "SUM(A1"),
    ],
)
def test_a_formula_becomes_a_tree(syntax, text, expected):
    assert outline(syntax.parse(text)) == expected


TREES = st.recursive(
    st.sampled_from(["A1", "$B$2:$B$9", '"a;(""b"', "$'x''s (1)'.C3", "2.5E+3", "{1;2|3;4}", "T[a (b)]"]),
    lambda inner: st.tuples(st.sampled_from(["IF", "STDEV.S"]), st.lists(inner, min_size=1, max_size=3)).map(
        lambda call: [call[0], *call[1]]
    ),
    max_leaves=8,
)


@given(tree=TREES)
def test_any_tree_is_read_back_with_each_part_in_its_place(syntax, tree):
    def written(node):
        return node if isinstance(node, str) else f"{node[0]}({'; '.join(map(written, node[1:]))})"

    root = syntax.parse(written(tree))
    assert outline(root) == tree
    assert all(written(tree).startswith(term.text, term.start) for term in root.walk())


def test_only_a_typed_error_is_an_error_constant(syntax):
    formula = 'IF(A1="#N/A";#N/A;#DIV/0!)+SUM({#N/A};$#REF!.A1)'
    assert syntax.error_constants(formula) == ["#N/A", "#DIV/0!"]
    assert syntax.with_na_as_call(formula) == formula.replace(";#N/A;", ";NA();")


@pytest.mark.parametrize(
    ("text", "relative"), [("$S1.$A$1", False), ("LOG10($A$1)", False), ('"B2"', False), ("$A1", True)]
)
def test_relative_addresses(syntax, text, relative):
    assert syntax.is_relative(text) == relative


@pytest.mark.parametrize(
    ("formula", "needed"),
    [
        ("ROC_AUC(A2:A9;B2:B9)", False),
        ('ROC_AUC(scores;ROC_STATUS(B2:B9;"x"))', False),
        ("ROC_AUC(INDEX(A2:C9;0;1);IF(D1;B2:B9;C2:C9))", False),
        ("ACCURACY_AT(A2:A9;B2:B9;MEDIAN(A2:A9))", False),
        ("POSTERIOR(SUMPRODUCT(A2:A9*B2:B9);4)", False),
        ("ROC_AUC(A2:INDEX(A:A;9);INDEX(B:B;2):B9)", False),
        ("ROC_AUC(loop;B2:B9)", False),
        (f"ROC_AUC({WOMEN};B2:B9)", True),
        ("ROC_AUC(women;B2:B9)", True),
        ("ROC_AUC(-A2:A9;B2:B9)", True),
        ("SUM(POSTERIOR(A2:A9;4))", True),
    ],
)
def test_which_formulas_need_an_array(planner, formula, needed):
    assert planner.plan(f"{{={formula}}}", 1).needs_array == needed
    for text, cells, is_refused in (("={}", 1, needed), ("{{={}}}", 1, False), ("{{={}}}", 3, needed)):
        assert ("ROC_STATUS" in planner.plan(text.format(formula), cells).refusal) == is_refused


@pytest.mark.parametrize(
    ("formula", "rewritten", "calls"),
    [
        (f"INDEX({SUMMARY};2;2)", None, []),
        (f'IFERROR({SUMMARY};"")', f'IFERROR(({SUMMARY});"")', ["FIT"]),
        ("1+ROC_AUC(women;B2:B9)", "(1+ROC_AUC(women;B2:B9))", ["REFUSAL"]),
        ('(ROC_EXPLAIN("ROC_AUC";women;B2:B9))', None, ["REASON"]),
        (f"COUNT({SUMMARY})", None, []),
        (f'VLOOKUP("x";{SUMMARY};2;0)', f'VLOOKUP("x";({SUMMARY});2;0)', ["TEXT"]),
        ('MATCH("x";(indirectly);0)', None, ["TEXT"]),
        ('ROC_GET(summary;"AUC")', 'ROC_GET((summary);"AUC")', ["ERRORS"]),
        ("ROC_AUC(A:A;$S.B2:B999999)", "ROC_AUC((A:A);($S.B2:B999999))", ["REFERENCE"] * 2),
    ],
)
def test_where_hidden_calls_go(planner, formula, rewritten, calls):
    plan = planner.plan(f"={formula}", 1)
    assert re.sub(PREFIX, "", plan.text) == (rewritten or formula)
    assert [call.name for call in plan.hidden.values()] == calls
    assert planner.plan(f"={plan.text}", 1).text == plan.text


def test_a_formula_may_call_us_through_any_chain_of_names(planner):
    formulas = ["=INDEX(Indirectly;2;2)", "=SUM(women;scores;loop)"]
    assert planner.calling(formulas) == {formulas[0]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$A$2:$B$9", (None, "$A$2:$B$9")),
        ("$Data.A:A", ("Data", "A:A")),
        ("$'Zoë''s data'.A2:$'Zoë''s data'.A9", ("Zoë's data", "A2:A9")),
        ("$Jan.A2:$Dec.A9", None),
        ("scores", None),
    ],
)
def test_an_address_is_on_one_sheet(syntax, text, expected):
    assert syntax.address(text) == expected
