"""How a template reads rows: its sample, how far down pasted ones go, and which labels their status holds."""

import csv
from collections.abc import Mapping, Sequence

from numpy import s_

from rocfunctions.documents.blocks import Column, Field, Form, Heading, ListRule, TableBlock
from rocfunctions.documents.contents import Formula, quiet
from rocfunctions.documents.sections.messages import Messages
from rocfunctions.documents.templates.formulas import Workings, formula
from rocfunctions.files import shipped

MAX_LABELS = 6
DIRECTIONS = ListRule(("higher", "lower"))
# The formulas read the shortest of these that holds all the rows. A whole column is slow in Calc, and a
# range that ends in INDEX or OFFSET makes Excel recalculate on opening, even without the add-in.
HEIGHTS = (300, 700, 1_000, 2_000, 3_500, 6_000, 12_000, 21_000, 35_000, 51_000, 100_000, 300_000, 1_048_576)


def sample_rows(file_name: str) -> list[list[str]]:
    """One of the shipped sample files, with its header."""
    with (shipped("workbook_templates") / file_name).open(encoding="utf-8") as file:
        return list(csv.reader(file))


def define_columns(workings: Workings, columns: Mapping[str, Sequence[str]], unless: str = "FALSE") -> None:
    """`columns` has each name's range at each of the HEIGHTS. The names are #N/A while `unless` holds."""
    sizes = zip(*columns.values(), strict=True)
    filled = [Formula(f"COUNTA({','.join(ranges)})", "NA()") for ranges in sizes]
    workings.add(
        Heading("How far down the data go"),
        TableBlock([Column("Rows", HEIGHTS), Column("Filled cells", filled, name="filled_by_size")]),
    )
    workings.value("filled_cells", "Filled cells", f"INDEX(filled_by_size,{len(HEIGHTS)})")
    shortest = f"IF({unless},NA(),MATCH(filled_cells,filled_by_size,0))"
    workings.value("data_size", "The shortest range that holds them", shortest)
    for name, ranges in columns.items():
        workings.define(name, f"CHOOSE(data_size,{','.join(ranges)})")


def check_labels(workings: Workings, column: str, header: str, input_label: str, sheet: str) -> Messages:
    """Lists a column's first labels as `labels_found`. Returns what to say if `positive` is none of them.

    The functions' own message names their argument, which stands on no sheet.
    """
    rows: list[list[Field | str]] = []
    unseen, is_last = f'({column}<>"")*({column}<>{header})', "FALSE"
    for name in (f"label_{place}" for place in range(1, MAX_LABELS + 1)):
        first = f"INDEX({column},SUMPRODUCT(MATCH(1,{unseen},0)))"  # SUMPRODUCT makes MATCH take arrays
        rows.append(["A label in the data", Field(quiet(f'IF({is_last},"",{first})', ""), name=name)])
        unseen, is_last = f"{unseen}*({column}<>{name})", f'{name}=""'
    workings.add(Heading("The status"), Form(rows, {"labels_found": s_[:, 1:2]}))

    def suits(label: str) -> str:
        any_scores = [[score] for score in range(MAX_LABELS)]
        return f"ISNUMBER({formula('ROC_AUC', any_scores, Formula('labels_found'), Formula(label))})"

    doubt = f"IF({suits('positive')},FALSE,OR({suits('label_1')},{suits('label_2')}))"
    question = (
        'IF(positive="","","Nobody has the status “"&positive&"”. ")&"Which label has the condition: “"&'
        f'label_1&"” or “"&label_2&"”? Type it beside “{input_label}” on the {sheet} sheet."'
    )
    needs_label = workings.value("needs_label", "The label of the cases must be typed", doubt)
    return {needs_label.text: workings.text("label_question", "What is asked then", question)}
