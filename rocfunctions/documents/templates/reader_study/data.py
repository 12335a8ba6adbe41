"""The Data sheet, and the names through which the other sheets read it."""

from dataclasses import replace

from rocfunctions.documents.blocks import (
    ANY_TEXT,
    Block,
    Column,
    Heading,
    Input,
    ListRule,
    Note,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import Formula, literal, quiet
from rocfunctions.documents.sections.messages import Messages, first_problem
from rocfunctions.documents.templates.formulas import POSITIVE, Workings, cautions, formula, names, sentence
from rocfunctions.documents.templates.notices import (
    NOTICE,
    STOPPED,
    define_notice,
    error_value,
    example_left,
    how_to_paste,
)
from rocfunctions.documents.templates.ratings_common import (
    DIRECTION,
    READING_HELP,
    label_problem,
    read_as,
    reading_inputs,
    rows_sheet,
)
from rocfunctions.documents.templates.reader_study.live_readings import (
    MAX_READERS,
    ROLES,
    SYNTHETIC,
    LiveReadings,
)
from rocfunctions.stats.mrmc import DESIGNS

STUDY = names("ratings", "status", "cases", "readers")
MODALITIES, ALGORITHM, DESIGN = names("modalities", "algorithm", "design")
AUCS = formula("MRMC_AREAS", *STUDY, MODALITIES, POSITIVE, DIRECTION, ALGORITHM, DESIGN)
ABOVE_THE_READERS = 5  # rows of MRMC_AREAS, with its header
NO_AUCS = "modality_count=0"
READINGS_NOTICE = replace(NOTICE, tones={f"OR({STOPPED},is_too_large)": "caution"})

_INSTRUCTIONS = (
    f"{how_to_paste('study', '“Reader” below', 'five')} and in this order: reader, modality, case, "
    "status, rating. Each row is one reading. Readers may rate different cases, but each needs at least "
    f"two with the condition and two without. With one modality, leave that column empty. {READING_HELP} If "
    "one reader is an algorithm, type its label. The random design draws conclusions about readers and "
    "cases in general. The results are on the next three sheets."
)
_EXAMPLE = "These are the example's readings. They are synthetic, and describe no real reader or patient."


def modality_name(number: int) -> Formula:
    """As MRMC_AREAS heads it; empty where there is no such modality."""
    return Formula(f"INDEX(modality_names,{number})")


def unused(number: int) -> str:
    return f"modality_count<{number}"


def modality_title(number: int) -> Formula:
    """MRMC_AREAS heads the one column of a study without modalities "AUC"."""
    return Formula(f'IF({modality_name(number)}="AUC","All readings",{modality_name(number)})')


def sheet(workings: Workings, readings: LiveReadings, room: int) -> Sheet:
    above: list[Block] = [
        READINGS_NOTICE,
        Note(_INSTRUCTIONS),
        *reading_inputs(direction=readings.direction),
        Input("The algorithm, if any", readings.algorithm, name="algorithm_label", rule=ANY_TEXT),
        Input("Design", DESIGNS[0], name=DESIGN.text, rule=ListRule(DESIGNS)),
        sentence(AUCS, NO_AUCS, lines=3),
        cautions(AUCS, STOPPED, lines=3),
        Note(read_as([role.lower() for role in ROLES]), lines=2),
    ]
    columns = ("readers", "modalities", "cases", "status", "ratings")
    data = rows_sheet(workings, "Data", "Your readings", above, columns, readings.rows())
    _notices(workings, room)
    _aucs(workings, room)
    return data


def _notices(workings: Workings, room: int) -> None:
    workings.add(Heading("What is said of the data"))
    workings.value(ALGORITHM.text, "The algorithm", 'algorithm_label&""')
    case_column = f"INDEX(all_rows,0,{ROLES.index('Case') + 1})"
    workings.value("example_rows", "Rows of the example", f'COUNTIF({case_column},"{SYNTHETIC} *")')
    problems: Messages = {
        "NOT(has_rows)": "There are no readings yet: paste them on the Data sheet.",
        **error_value("all_rows", "Data"),
        **example_left(f"COUNTA({case_column})>example_rows+1", "Data"),
        **label_problem(workings, "Data", ROLES.index("Status") + 1),
    }
    workings.add(*first_problem("problem", "What is wrong", problems))
    last_row = ABOVE_THE_READERS + MAX_READERS + 1
    overflows = f"OR(ISNUMBER(INDEX(reader_aucs,2,{room + 2})),NOT(ISERROR(INDEX(reader_aucs,{last_row},1))))"
    workings.value("is_too_large", "There are more readers or modalities than room", overflows)
    too_large = (
        f"The tests use all your readings, but the tables and charts have room for only {MAX_READERS} "
        f"readers and {room} of the modalities."
    )
    workings.value("if_too_large", "What is said then", literal(too_large))
    source = f'IF(example_rows>0,{literal(_EXAMPLE)},"These are your readings, from the Data sheet.")'
    define_notice(workings, f"IF(is_too_large,if_too_large,{source})")


def _aucs(workings: Workings, room: int) -> None:
    """The table has a row and a column to spare, which show when there are too many."""
    size = ABOVE_THE_READERS + MAX_READERS + 1, room + 2
    workings.array("reader_aucs", "Each reader's AUC", AUCS, size, STOPPED)
    titles = [quiet(f'INDEX(reader_aucs,1,{number + 1})&""', "") for number in range(1, room + 1)]
    workings.add(TableBlock([Column("Modalities", titles, name="modality_names")]))
    workings.value("modality_count", "How many are shown", 'SUMPRODUCT(--(modality_names<>""))')
