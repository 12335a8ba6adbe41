"""The example's rows, and how the workbook tells whether they are still there."""

from operator import mul

from numpy import s_

from rocfunctions.documents.blocks import Column, Heading, Ranges, TableBlock
from rocfunctions.documents.contents import Formula, literal
from rocfunctions.documents.sections.patient import ExamplePatient
from rocfunctions.documents.templates.formulas import Workings
from rocfunctions.documents.templates.primer.common import Filling
from rocfunctions.documents.templates.reading import sample_rows

BANDS = (8, 24, 31)  # the primer's, for its first marker
PATIENT = ExamplePatient("primers_marker", score=27, prior=241 / 589)
HEAD, TAIL = 8, 12  # the rows at either end by which the example is recognised


def _read() -> tuple[list[str], list[list[float]]]:
    header, *rows = (row[1:] for row in sample_rows("primer_synthetic.csv"))
    return header, [[float(cell) for cell in row] for row in rows]


def filling() -> Filling:
    header, rows = _read()
    return Filling(rows=[header, *rows], is_example=True)


def tail_ranges() -> Ranges:
    """The last rows of each marker, in the paste area."""
    header, rows = _read()
    down = slice(len(rows) + 1 - TAIL, len(rows) + 1)
    return {f"example_tail_{column}": s_[down, column : column + 1] for column in range(1, len(header))}


def recognise(workings: Workings) -> None:
    """Defines `is_example`, `example_remains`, and `is_mixed`: other data lie over a part of the example.

    Deleting, sorting or editing its own rows or columns is no mixture.
    """
    header, rows = _read()
    same, tails = [], []
    for number in range(1, len(header)):
        scores, column = [row[number] for row in rows], f"INDEX(markers_size_2,0,{number})"
        among_cases = sum(row[0] * row[number] for row in rows)
        same.append(
            f"AND(SUMSQ({column})={literal(sum(score**2 for score in scores))},"
            f"SUMIF(labels_size_2,1,{column})={literal(among_cases)})"
        )
        tail = literal([[score] for score in scores[-TAIL:]])
        tails.append(f"SUMPRODUCT(--(example_tail_{number}={tail}))={TAIL}")
    places = [100**power for power in range(len(header))]  # every value is a whole number below 100
    blank = [0.0] * len(header)  # a row that has been cleared is no sign of other data
    keys = sorted({sum(map(mul, row, places)) for row in (*rows, blank)})
    typed = (
        "+".join(f"{place}*INDEX(all_data,{row},{column})" for column, place in enumerate(places, 1))
        for row in range(2, HEAD + 2)
    )
    known = [Formula(f"IF(ISNUMBER(MATCH({key},example_keys,0)),1,0)") for key in typed]
    columns = [
        Column("Its headers", header, name="example_headers", text=True),
        Column("Marker is intact", [_flag(each) for each in same], name="example_intact"),
        Column("Its last rows remain", [_flag(each) for each in tails], name="example_tails"),
        Column("A first row is its own", known, name="example_firsts"),
    ]
    workings.add(Heading("Is the example still there?"), TableBlock(columns))
    listed = TableBlock([Column("Key", keys, name="example_keys")])
    workings.add_last(Heading("The example's rows, each as one number"), listed)
    cells = (len(rows) + 1) * len(header)
    workings.value("is_example", "It is intact", f"AND(filled_cells={cells},MIN(example_intact)=1)")
    workings.value("example_remains", "Its last rows remain", "MAX(example_tails)=1")
    in_place = ",".join(f"INDEX(all_data,1,{at})={literal(name)}" for at, name in enumerate(header, 1))
    workings.value("headers_intact", "Its headers are in place", f"AND({in_place})")
    its_own = "SUMPRODUCT(--(data_headers=example_headers))=MAX(2,COUNTA(data_headers))"
    moved = f"AND(NOT(headers_intact),{its_own})"
    workings.value("headers_moved", "Its columns are only moved or deleted", moved)
    mixed = f"IFERROR(AND(example_remains,SUM(example_firsts)<{HEAD // 2},NOT(headers_moved)),FALSE)"
    workings.value("is_mixed", "Other data lie over a part of it", mixed)
    as_printed = 'AND(is_example,status_way=1,positive<>"0",COUNTIF(marker_directions,"lower")=0)'
    workings.value("as_printed", "It is read as in the primer", as_printed)
    first_marker = "AND(as_printed,IFERROR(marker_number,0)=1)"
    workings.value(PATIENT.applies, "Step 6 has the primer's marker", first_marker)


def _flag(condition: str) -> Formula:
    return Formula(f"IF({condition},1,0)", "0")
