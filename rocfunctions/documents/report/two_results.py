"""The report's comparison of tests at their cutoffs."""

from collections.abc import Sequence

from rocfunctions.analysis.comparisons import TwoResults
from rocfunctions.analysis.single import MarkerFindings
from rocfunctions.documents.contents import CI
from rocfunctions.documents.paper import NumberedTable
from rocfunctions.documents.report.parts import (
    INDENT,
    MOST_SAID,
    TEXT,
    Brief,
    Numbering,
    Part,
    TableRow,
    simple_table,
)
from rocfunctions.documents.styles import RISK
from rocfunctions.wording import paired_tests
from rocfunctions.wording.abbreviations import spelled_out
from rocfunctions.wording.numbers import joined, points, sentences, with_ci
from rocfunctions.wording.scores import name_and_unit


def two_results_part(pairs: Sequence[TwoResults], numbering: Numbering) -> Part:
    tests = [test for pair in pairs for test in (pair.first, pair.second)]
    consecutive = any(at.of_sample for cutoff in tests[0].cutoffs for at in cutoff.at_prevalences)
    first, in_main_text = pairs[0], len(pairs) <= MOST_SAID
    table = _table(pairs, "" if in_main_text else numbering.table(), consecutive)
    said = paired_tests.two_results(_name(first.first), _name(first.second), first.paired)
    cautions = []
    if chosen := list(dict.fromkeys(test.name for test in tests if test.cutoffs[0].is_chosen)):
        cautions.append(
            f"The cutoff for {joined(chosen)} was chosen from these data, which favours it in the comparison "
            "with another test. A prespecified cutoff gives a fair comparison."
        )
    predictive, title = paired_tests.PREDICTIVE_METHOD if consecutive else "", table.title
    if in_main_text:
        brief = Brief(sentences(paired_tests.METHOD, predictive), said, table)
        return Part("Tests compared", title, [], cautions=cautions, brief=brief)
    brief = Brief(paired_tests.METHOD, f"{said} {table.label} has every pair.")
    return Part("Tests compared", title, [table], methods=predictive, cautions=cautions, brief=brief)


def _name(test: MarkerFindings) -> str:
    name, unit = name_and_unit(test.name)
    return name if test.is_binary else f"{name} at {test.words.in_words(test.cutoffs[0].score, unit=unit)}"


def _table(pairs: Sequence[TwoResults], label: str, consecutive: bool) -> NumberedTable:
    rows: list[TableRow] = []
    for pair in pairs:
        paired = pair.paired
        measures = {"Sensitivity": paired.sensitivity, "Specificity": paired.specificity}
        if consecutive:
            measures |= {"PPV": paired.ppv, "NPV": paired.npv}
        rows.append((f"A: {_name(pair.first)}\nB: {_name(pair.second)}", pair.rows, *[None] * 4))
        for measure, shares in measures.items():
            difference = with_ci(shares.difference, points, named=False)
            rows.append((INDENT + measure, None, shares.a.estimate, shares.b.estimate, difference, shares.p))
    heads = [("Tests", TEXT), "n", ("A", RISK), ("B", RISK), f"A − B ({CI})", "p"]
    note = (
        "Each pair is compared in the n people who have both results. Differences are in percentage points. "
        f"No p is adjusted for the number of comparisons. {spelled_out('CI', 'PPV' * consecutive)}"
    )
    return simple_table(label, "Tests compared at their cutoffs", heads, rows, note)
