"""The long tables of a rating fit, and the sheets that list them: Points, Curve and Covariance."""

from dataclasses import dataclass

from rocfunctions.documents.blocks import (
    PROBABILITY,
    Beside,
    Block,
    Column,
    Input,
    Note,
    ResultLine,
    Sheet,
    TableBlock,
)
from rocfunctions.documents.contents import LOWER, UPPER, Cell, Formula, quiet
from rocfunctions.documents.styles import PERCENT, THREE_DECIMALS
from rocfunctions.documents.templates.formulas import (
    Workings,
    WorkingTable,
    example_row,
    formula,
    result,
    sentence,
)
from rocfunctions.documents.templates.notices import ADD_IN_CHECK, NOTICE, STOPPED
from rocfunctions.documents.templates.rating_fit.sources import CATEGORIES, COUNTS, INFORMATION
from rocfunctions.inputs.counts import DEFAULT_RATES
from rocfunctions.wording.ratings import COVARIANCE_NOTE, POINTS_NOTE

BINORMAL = formula("BINORMAL_FIT", *COUNTS, INFORMATION)
_POINTS = formula("BINORMAL_POINTS", *COUNTS, None, INFORMATION)
_FIVE_DECIMALS = "0.00000"
_FIRST_CUTOFF = example_row("BINORMAL_FIT", "z(1)")
_DETAILS = formula("BINORMAL_DETAILS", *COUNTS, INFORMATION)
_ABOVE_THE_MATRIX = example_row(_DETAILS.function, "Covariance")
_PLOTTED_POINTS = 100


@dataclass(frozen=True)
class Tables:
    observed: WorkingTable
    fit: WorkingTable
    points: WorkingTable
    curve: WorkingTable
    proper_curve: WorkingTable

    @property
    def names(self) -> list[Cell]:
        """Of the categories that somebody used."""
        places = self.observed.column("Category")[:CATEGORIES]
        return [quiet(f'INDEX(category_names,{place})&""', "") for place in places]


def detail(row: str, column: int) -> Formula:
    return quiet(f"INDEX(details,{example_row(_DETAILS.function, row)},{column})", "")


def calculate(workings: Workings) -> Tables:
    size = _ABOVE_THE_MATRIX + CATEGORIES + 1, CATEGORIES + 2
    workings.array("details", "The binormal fit's workings", _DETAILS, size, STOPPED)
    curve, rates = formula("BINORMAL_CURVE", *COUNTS, None, None, INFORMATION), len(DEFAULT_RATES)
    return Tables(
        workings.table("observed", "The observed points", formula("RATING_POINTS", *COUNTS), _PLOTTED_POINTS),
        workings.table("fit", "The binormal fit", BINORMAL, _FIRST_CUTOFF + CATEGORIES - 3),
        workings.table("points", "Its operating points", _POINTS, CATEGORIES - 1),
        workings.table("curve", "Its curve", curve, rates),
        workings.table("proper_points", "The proper curve", formula("PROPER_CURVE", *COUNTS), rates),
    )


def sheets(tables: Tables) -> list[Sheet]:
    return [_points_sheet(tables), _curve_sheet(tables), _covariance_sheet()]


def _points_sheet(tables: Tables) -> Sheet:
    cutoffs = range(_FIRST_CUTOFF, _FIRST_CUTOFF + CATEGORIES - 1)
    columns = [
        Column("Cutoff", tables.points.column("Cut"), text=True),
        Column("Positive from category", tables.names[1:], text=True),
        Column("z", [tables.fit.at(row, "Estimate") for row in cutoffs], THREE_DECIMALS),
        Column("SE of z", [tables.fit.at(row, "SE") for row in cutoffs], THREE_DECIMALS),
    ]
    for rate, title in ("Sensitivity", "Sensitivity"), ("False-alarm rate", "1 − specificity"):
        columns.append(
            Column(f"{title}, observed", tables.observed.column(rate)[1:CATEGORIES], THREE_DECIMALS)
        )
        for point, header in ("Expected", f"{title}, expected"), ("Lower", LOWER), ("Upper", UPPER):
            columns.append(Column(header, tables.points.column(f"{point} {rate.lower()}"), THREE_DECIMALS))
    blocks: list[Block] = [
        ADD_IN_CHECK,
        NOTICE,
        sentence(_POINTS, STOPPED, lines=3),
        Note(POINTS_NOTE),
        TableBlock(columns),
    ]
    widths = (7, 21, *[8] * 2, *[11.5] * 8)
    return Sheet("Points", "Cutoffs and operating points", blocks, widths, landscape=True, one_page=True)


def _curve_sheet(tables: Tables) -> Sheet:
    rate, no_rate = Formula("chosen_rate"), f"OR({STOPPED},NOT(ISNUMBER(chosen_rate)))"
    columns = {
        "1 − specificity": DEFAULT_RATES.tolist(),
        "Sensitivity, binormal": tables.curve.column("Sensitivity"),
        LOWER: tables.curve.column("Lower"),
        UPPER: tables.curve.column("Upper"),
        "Sensitivity, proper": tables.proper_curve.column("Sensitivity"),
    }
    blocks: list[Block] = [
        ADD_IN_CHECK,
        NOTICE,
        Input(
            "1 − specificity", 0.1, PERCENT, name=rate.text, rule=PROBABILITY, hint="Read the curves here."
        ),
        sentence(formula("BINORMAL_CURVE", *COUNTS, rate, None, INFORMATION), no_rate, lines=3),
        sentence(formula("PROPER_CURVE", *COUNTS, rate), f"OR({no_rate},NOT(ISNUMBER(proper_auc)))", lines=1),
        TableBlock([Column(header, cells, THREE_DECIMALS) for header, cells in columns.items()]),
    ]
    return Sheet("Curve", "Sensitivity along the curves", blocks, (20, *[18] * 4))


def _covariance_sheet() -> Sheet:
    places, steps = range(2, CATEGORIES + 3), ("Least-squares start", "Maximum likelihood")
    names = [detail("Parameter", place) for place in places]
    start, matrix = [Column("Estimate", steps, text=True)], [Column("Covariance", names, text=True)]
    for place, name in zip(places, names, strict=True):
        start.append(Column(name, [detail(step, place) for step in steps], _FIVE_DECIMALS))
        # The correlations follow the covariances, and must not show in the rows that are to spare.
        below: list[Cell] = [
            quiet(f'IF({its_name}="","",INDEX(details,{_ABOVE_THE_MATRIX + row},{place}))', "")
            for row, its_name in enumerate(names, 1)
        ]
        matrix.append(Column(name, below, _FIVE_DECIMALS))
    hint = f"Of the binormal fit. {COVARIANCE_NOTE}"
    iterations = ResultLine("Iterations", result(BINORMAL.get("Iterations")), hint=hint)
    blocks: list[Block] = [
        Beside([ADD_IN_CHECK, NOTICE, iterations], [], 11),
        TableBlock(start),
        TableBlock(matrix),
    ]
    title, widths = "Start and covariances", (20, *[9.5] * (CATEGORIES + 1))
    return Sheet("Covariance", title, blocks, widths, landscape=True, pages_wide=2, one_page=True)
