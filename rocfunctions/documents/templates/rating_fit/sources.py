"""Where the counts come from: the yellow table, pasted ratings, or else an example."""

from dataclasses import dataclass

from numpy import s_

from rocfunctions.documents.blocks import (
    ANY_TEXT,
    WHOLE_NUMBER,
    Beside,
    Block,
    Caution,
    Column,
    Field,
    Form,
    Heading,
    Input,
    ListRule,
    Note,
    PasteArea,
    Row,
    Sheet,
    TableBlock,
    Text,
    header_row,
)
from rocfunctions.documents.contents import Cell, Formula, quiet
from rocfunctions.documents.sections.messages import Messages, first_problem
from rocfunctions.documents.styles import COUNT
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    WITH,
    WITHOUT,
    Workings,
    cautions,
    formula,
    names,
    result,
    sentence,
)
from rocfunctions.documents.templates.notices import ADD_IN_CHECK, NOTICE, STOPPED, define_notice, error_value
from rocfunctions.documents.templates.ratings_common import (
    DIRECTION,
    READING_HELP,
    label_problem,
    read_as,
    reading_inputs,
    rows_sheet,
)
from rocfunctions.functions.binormal import MAX_DETAILED_CATEGORIES
from rocfunctions.functions.registry.examples import CT_RATINGS, MRSA_RATINGS

TITLE = "ROC curve from ratings"
CATEGORIES = 20  # that can be typed, and that are listed
MAX_RUNS = MAX_DETAILED_CATEGORIES  # into which continuous ratings may fall
COUNTS = names("negatives", "positives")
INFORMATION = Formula("information")
NO_AUC = "NOT(ISNUMBER(empirical_auc))"
AUC = formula("RATING_AUC", *COUNTS)

_TALLY = formula("RATING_COUNTS", *names("ratings", "status"), POSITIVE, DIRECTION)
_NUMBERS = range(1, CATEGORIES + 1)
_IN_VIEW = 11  # columns that fit a small screen, and the first printed page


@dataclass(frozen=True)
class PublishedTable:
    key: str
    source: str
    names: tuple[str, ...]
    counts: tuple[list[list[float]], list[list[float]]]
    printed: tuple[str, str]  # the Mann–Whitney and the maximum likelihood AUC, each with its SE


EXAMPLES = {
    "CT images": PublishedTable(
        "ct",
        "Example: one reader's ratings of CT images (Hanley and McNeil 1982; Table 1 of Pak et al.).",
        ("Definitely normal", "Probably normal", "Questionable", "Probably abnormal", "Definitely abnormal"),
        CT_RATINGS,
        ("89.3% (SE 3.2%)", "91.1% (SE 3.0%)"),
    ),
    "MRSA": PublishedTable(
        "mrsa",
        "Example: a neural network's ratings of MRSA infection (Shang et al. 2000; Table 2 of Pak et al.).",
        ("Definitely MSSA", "Likely MSSA", "Questionable", "Likely MRSA", "Definitely MRSA"),
        MRSA_RATINGS,
        ("92.8% (SE 1.6%)", "95.1% (SE 1.0%)"),
    ),
}
_SOURCES = ("typed", "tallied", *(example.key for example in EXAMPLES.values()))


def sheets(workings: Workings) -> list[Sheet]:
    ratings = _ratings_sheet(workings)
    _choose_the_source(workings)
    _examples(workings)
    _tallied(workings)
    return [_counts_sheet(), ratings]


def _counts_sheet() -> Sheet:
    of_example = "Shown until you give your own data"
    of_matrix = "For the SEs: ROCFIT uses the expected one, and Stata the observed"
    matrices = ListRule(["expected", "observed"])
    choices = [
        Input("Example", "CT images", name="example", rule=ListRule([*EXAMPLES]), hint=of_example),
        Input("Information matrix", "expected", name=INFORMATION.text, rule=matrices, hint=of_matrix),
    ]
    introduction = Text(
        "Type or paste your counts in the yellow table, from surely negative on the left to surely positive "
        "on the right. Type 0 for nobody, and leave out any totals. If you have one row for each person, use "
        "the Ratings sheet. The results start on the Fit sheet."
    )
    empty = [None] * CATEGORIES
    typed = [
        Row("Category (optional)", empty, name="typed_names", rule=ANY_TEXT),
        Row(WITHOUT, empty, COUNT, name="typed_negatives", rule=WHOLE_NUMBER),
        Row(WITH, empty, COUNT, name="typed_positives", rule=WHOLE_NUMBER),
    ]
    beyond = PasteArea([], {"typed_and_beyond": s_[:1000, :1000]})
    blocks: list[Block] = [
        Beside([ADD_IN_CHECK, introduction, *choices, NOTICE], [], _IN_VIEW),
        _counts_in_use(),
        Beside([sentence(AUC, STOPPED), cautions(AUC, NO_AUC, lines=2)], [], _IN_VIEW),
        Heading("Your counts"),
        Beside(typed, [beyond], columns=1),
    ]
    return Sheet("Counts", TITLE, blocks, (22, *[11.4] * CATEGORIES), landscape=True, pages_wide=2)


def _counts_in_use() -> Form:
    def counts(label: str, group: Formula) -> list[Field | Cell]:
        cells = (f"INDEX({group},{at})" for at in _NUMBERS)
        return [label, *(Field(quiet(f'IF({cell}="","",{cell})', ""), COUNT) for cell in cells)]

    titles = (quiet(f"INDEX(category_names,{at})", "") for at in _NUMBERS)
    headers = [*header_row("Counts in use"), *(Field(title, look="header", lines=2) for title in titles)]
    return Form([headers, *map(counts, (WITHOUT, WITH), COUNTS)])


def _ratings_sheet(workings: Workings) -> Sheet:
    above: list[Block] = [
        Note(
            "Paste two columns below as values, with one row for each person: first the rating or score, "
            f"then the status. {READING_HELP} For several readers of the same cases, use reader_study.xlsx."
        ),
        *reading_inputs(),
        Note(read_as(["rating", "status"]), lines=1),
        Caution(Formula(f"IF(needs_label,label_question,{cautions(_TALLY, 'NOT(has_rows)').text})"), lines=3),
        Note(result(_TALLY.through("ROC_SENTENCE"), "ISERROR(INDEX(tallied,1,1))", ""), lines=2),
    ]
    rows: list[tuple[Cell, Cell]] = [("Rating", "Status"), *[(None, None)] * 39]
    return rows_sheet(workings, "Ratings", "Your ratings", above, ("ratings", "status"), rows)


def _choose_the_source(workings: Workings) -> None:
    typed = "typed_negatives,typed_positives"
    workings.add(Heading("Which counts are in use"))
    workings.value("has_typed", "Counts are typed", f"COUNTA({typed})>0")
    problems: Messages = {
        f"COUNTA(typed_and_beyond)>COUNTA(typed_names,{typed})": (
            f"No results: something lies below or beside the yellow table on Counts. It takes {CATEGORIES} "
            "categories across, a row for each group, and no totals."
        ),
        f"COUNTA({typed})>COUNT({typed})": "No results: a yellow count on Counts is not a number. Retype it.",
        "AND(has_typed,has_rows)": "No results: both Counts and Ratings hold your data. Clear one of them.",
        **error_value("all_rows", "Ratings"),
        **label_problem(workings, "Ratings", 2),
        "IF(has_rows,ISERROR(INDEX(tallied,1,1)),FALSE)": "No results: see the caution on the Ratings sheet.",
        f"NOT(ISERROR(INDEX(tallied,{MAX_RUNS + 2},1)))": (
            f"No results: the ratings fall into more than {MAX_RUNS} runs. Use RATING_COUNTS and "
            "BINORMAL_FIT on a sheet of your own."
        ),
        "AND(NOT(has_typed),NOT(has_rows),ISERROR(MATCH(example,example_titles,0)))": (
            "Type your counts on Counts, paste your ratings on Ratings, or choose an example."
        ),
    }
    workings.add(*first_problem("problem", "What is wrong", problems))
    source = f"IF({STOPPED},NA(),IF(has_typed,1,IF(has_rows,2,2+MATCH(example,example_titles,0))))"
    workings.value("source", "1 typed, 2 pasted, 3 or 4 an example", source)
    for name, part in ("negatives", "negatives"), ("positives", "positives"), ("given_names", "names"):
        choices = ",".join(f"{each}_{part}" for each in _SOURCES)
        workings.define(name, f"CHOOSE(source,{choices})")
    title = 'IF(INDEX(negatives,{0})="","",IF(INDEX(given_names,{0})="",{0},INDEX(given_names,{0})))'
    titles = [quiet(title.format(at), "") for at in _NUMBERS]
    workings.add(Row("The categories' names", titles, name="category_names"))
    listed = (
        f'IF(COUNT(negatives)>{CATEGORIES}," The tables list only the first {CATEGORIES} categories.","")'
    )
    yours = f'IF(source=1,"Your counts.","Your ratings, from the Ratings sheet."&{listed})'
    define_notice(workings, f"IF(source>2,INDEX(example_sources,source-2),{yours})")


def _examples(workings: Workings) -> None:
    examples = EXAMPLES.values()
    empirical, binormal = zip(*(example.printed for example in examples), strict=True)
    about = [
        Column("Example", [*EXAMPLES], name="example_titles", text=True),
        Column("Source", [example.source for example in examples], name="example_sources"),
        Column("Printed, Mann–Whitney", empirical, name="printed_empirical"),
        Column("Printed, binormal", binormal, name="printed_binormal"),
    ]
    workings.add(Heading("The examples"), TableBlock(about))
    for title, example in EXAMPLES.items():
        key, ((negatives,), (positives,)) = example.key, example.counts
        workings.add(
            Row(title, example.names, name=f"{key}_names"),
            Row(WITHOUT, negatives, name=f"{key}_negatives"),
            Row(WITH, positives, name=f"{key}_positives"),
        )


def _tallied(workings: Workings) -> None:
    """The table has one row to spare, which shows when there are too many."""
    table = workings.table("tallied", "The pasted ratings, counted", _TALLY, MAX_RUNS + 1, "NOT(has_rows)")
    ends = zip(table.column("From")[:CATEGORIES], table.column("To"), strict=False)
    columns = [
        Column(
            "Ratings", [quiet(f'{a}&IF({a}={b},""," to "&{b})', "") for a, b in ends], name="tallied_names"
        ),
        Column(WITHOUT, table.column("Negatives")[:MAX_RUNS], name="tallied_negatives"),
        Column(WITH, table.column("Positives")[:MAX_RUNS], name="tallied_positives"),
    ]
    workings.add_last(Heading("The same, without #N/A"), TableBlock(columns))
