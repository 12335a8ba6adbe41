"""The names through which every sheet reads the Data sheet, and what is said when that goes wrong."""

from numpy import s_

from rocfunctions.documents.blocks import Field, Form, Heading, Ranges, header_row
from rocfunctions.documents.contents import Formula, literal, quiet
from rocfunctions.documents.sections.messages import Messages, first_problem
from rocfunctions.documents.templates.formulas import (
    NOT_ANSWERING,
    POSITIVE,
    STATUS,
    Workings,
    formula,
    names,
)
from rocfunctions.documents.templates.notices import error_value
from rocfunctions.documents.templates.primer import example
from rocfunctions.documents.templates.primer.common import (
    BEST,
    MARKERS,
    MAX_MARKERS,
    MarkerColumn,
    Primer,
    choice,
)
from rocfunctions.documents.templates.reading import HEIGHTS, check_labels, define_columns

WIDTH = MAX_MARKERS + 2
PARTS = {"labels": slice(0, 1), "markers": slice(1, WIDTH - 1), "filters": slice(WIDTH - 1, WIDTH)}

FIRST = MarkerColumn("_first")
RECODED = formula("ROC_STATUS", *names("labels", "cases", "controls"))
FILTERED = formula("ROC_STATUS", *RECODED.arguments, *names("filters", "kept"))
CASES_LABEL = "Labels of the cases"
SYNTHETIC = "These are the example's data. They are synthetic: 589 rows made to fit the primer."


def paste_ranges() -> Ranges:
    ranges: Ranges = {"all_data": s_[:, :WIDTH], "data_and_beyond": s_[:, : 2 * WIDTH]}
    for size, height in enumerate(HEIGHTS, 1):
        ranges |= {f"{part}_size_{size}": s_[:height, across] for part, across in PARTS.items()}
    return ranges


def define(book: Primer) -> None:
    sizes = range(1, len(HEIGHTS) + 1)
    columns = {part: [f"{part}_size_{size}" for size in sizes] for part in PARTS}
    define_columns(book.workings, columns, "is_mixed" if book.filling.is_example else "FALSE")
    book.workings.define("data_headers", "INDEX(all_data,1,0)")
    of_label = check_labels(book.workings, "labels", "INDEX(labels,1)", CASES_LABEL, "Data")
    _status(book.workings)
    _markers(book)
    if book.filling.is_example:
        example.recognise(book.workings)
    _notices(book.workings, of_label, book.filling.is_example)


def _status(workings: Workings) -> None:
    """A plain pair of labels is read as it stands, which spares every formula a call of ROC_STATUS."""
    workings.define(STATUS.text, f"CHOOSE(status_way,labels,{RECODED},{FILTERED})")
    first = "INDEX(cases,1,1)"
    way = f'IF(COUNTA(kept)>0,3,IF(COUNTA(cases,controls)>IF({first}="",0,1),2,1))'
    workings.value(
        "status_way", "It is read: 1 as it stands, 2 through ROC_STATUS, 3 with the filter too", way
    )
    positive = f'IF(status_way>1,1,IF(ISLOGICAL({first}),1*{first},{first}))&""'
    workings.value(POSITIVE.text, "Its label for the cases", positive)
    reasons = ",".join(str(call.through("ROC_CAUTIONS")) for call in (RECODED, FILTERED))
    workings.value("status_problem", "Why ROC_STATUS fails", f'CHOOSE(status_way,"",{reasons})')
    label = formula("ROC_ROWS", BEST.scores, STATUS, POSITIVE).get("Positive label")
    workings.text("labels_meaning", "In words", f'IF(status_way=1,"The cases are “"&{label}&"”","")')


def _markers(book: Primer) -> None:
    titles = "Direction", "Choice", "Ranks only", "Caution", "Flag", "Advice"
    rows = [header_row("Marker", *titles)]
    for number, marker in enumerate(MARKERS, 1):
        header, auc = f"INDEX(markers,1,{number})", f"INDEX(marker_aucs,{number})"
        name = f'IF(OR(ISNUMBER({header}),TRIM({header})=""),"Marker {number}",TRIM({header}))'
        caution = f"marker_caution{marker.suffix}"
        flag = f'IF(ISNUMBER({auc}),IF({auc}<0.5,"AUC below 0.5","Has a caution"),"No result")'
        advice = f'{marker.name}&": "&{caution}&IF(ISNUMBER({auc}),"",row_numbering)'
        reason = marker.call("ROC_AUC").through("ROC_CAUTIONS")
        is_ranked = f'IF(AND(NOT({marker.unused}),INDEX(ranks_only,1,{number})="yes"),1,0)'
        rows.append(
            [
                Field(quiet(f'IF(data_size*COUNTA({marker.scores})>0,{name},"")', ""), name=marker.name.text),
                Field(quiet(f'LOWER(TRIM(INDEX(directions,1,{number})&""))', ""), name=marker.direction.text),
                Field(Formula(f'IF({marker.unused},"",{literal(choice(number, ""))}&{marker.name})')),
                Field(Formula(is_ranked, "0"), name=f"is_ranked{marker.suffix}"),
                Field(Formula(f'IF({marker.unused},"",{reason})', "NA()"), name=caution),
                Field(quiet(f'IF({caution}="","",{flag})', "")),
                Field(quiet(f'IF(OR({caution}="",status_at_fault),"",{advice})', "")),
            ]
        )
        book.workings.define(marker.scores.text, f"INDEX(markers,0,{number})")
    columns = "names", "directions", "choices", "ranked", "cautions", "flags", "advice"
    ranges = {f"marker_{word}": s_[1:, at : at + 1] for at, word in enumerate(columns)}
    book.workings.add(Heading("The markers"), Form(rows, ranges))
    in_use = '(marker_names<>"")'
    book.pick(FIRST, "The first marker", f"SUMPRODUCT(MATCH(1,1*{in_use},0))")
    book.pick(BEST, "The marker with the largest AUC", "MATCH(MAX(marker_aucs),marker_aucs,0)")
    later = f"(marker_choices<>INDEX(marker_choices,{FIRST.number}))"
    book.workings.value("second_marker", "The second marker", f"SUMPRODUCT(MATCH(1,{in_use}*{later},0))")
    book.workings.value("marker_count", "Markers in use", f"SUMPRODUCT(1*{in_use})")
    scattered = f"SUMPRODUCT({in_use}*(ROW(marker_names)-MIN(ROW(marker_names))>=marker_count))>0"
    book.workings.value("has_gap", "A column between them is empty", scattered)


def _notices(workings: Workings, of_label: Messages, has_example: bool) -> None:
    workings.add(Heading("What is said of the data"))
    numbering = '" (Row 1 is the header, which is in row "&MIN(ROW(labels_size_1))&" of the Data sheet.)"'
    workings.value("row_numbering", "How a message counts rows", numbering)
    no_results = "status_way=1,COUNT(marker_aucs)=0"
    of_status: Messages = {
        "AND(status_way>1,COUNTA(cases)=0)": "Type the labels of the cases on the Data sheet.",
        'IFERROR(status_problem<>"",FALSE)': Formula('"The labels on the Data sheet: "&status_problem', '""'),
        f'AND({no_results},label_3<>"")': (
            "The status has more than two labels. On the Data sheet, correct them, or type the labels of the "
            "cases and of the controls."
        ),
        **{f"AND({no_results},{doubt})": question for doubt, question in of_label.items()},
    }
    workings.add(*first_problem("status_advice", "What is wrong with the status", of_status))
    workings.value("status_at_fault", "The status has a problem", 'status_advice<>""')
    first = 'SUMPRODUCT(MATCH(1,1*(marker_advice<>""),0))'
    for flag in "AUC below 0.5", "No result":
        first = f'IFERROR(MATCH("{flag}",marker_flags,0),{first})'
    workings.text("first_advice", "The most serious caution", f"INDEX(marker_advice,{first})")
    problems: Messages = {
        "filled_cells=0": "There are no data yet: paste a status column and a marker on the Data sheet.",
        **error_value("all_data", "Data"),
        "marker_count=0": "There is no marker yet: paste one to the right of the status on the Data sheet.",
        "ISERROR(status_problem)": NOT_ANSWERING,
        "status_at_fault": Formula("status_advice"),
        "SUMPRODUCT(1*ISERROR(marker_cautions))>0": NOT_ANSWERING,
        "COUNTA(data_and_beyond)>filled_cells": "Only six markers and a filter on the Data sheet are read.",
        'first_advice<>""': "A marker needs your attention: see the caution on the Data sheet.",
    }
    unused = 'IF(COUNTA(filters)>0," The filter column is not in use.","")'
    workings.text("filter_notice", "About the filter", f'IF(status_way=3," The filter is on.",{unused})')
    source = '"These are your data, from the Data sheet."'
    if has_example:
        mixed = (
            "No results: part of the example is still on the Data sheet, below or beside your data. Clear it."
        )
        problems = {"is_mixed": mixed, **problems}
        source = f"IF(is_example,{literal(SYNTHETIC)},IF(example_remains,example_changed,{source}))"
        changed = literal("This is the synthetic example, with changes.")
        workings.value("example_changed", "What is said of a changed example", changed)
    workings.add(*first_problem("data_problem", "What is wrong with the data", problems))
    notice = f'IF(data_problem="",{source}&filter_notice,data_problem)'
    workings.value("data_notice", "The line at the top of a sheet", notice)
    jointly = {
        "COUNT(marker_aucs)=0": "This needs a marker that has a result.",
        "has_gap": "This table needs the markers side by side, with no empty column between them.",
    }
    workings.add(*first_problem("block_problem", "Why the markers cannot be taken together", jointly))
    ranked = "Some scores only stand for a rank, so they have no means, correlations or regression."
    problem = f"IF(SUM(marker_ranked)>0,{literal(ranked)},block_problem)"
    workings.value("measure_problem", "Why they cannot be taken as measurements", problem)
