"""The lower half of Step 6: the user's own cutoffs, and the multilevel likelihood ratios of Table V."""

from collections.abc import Sequence

from numpy import s_

from rocfunctions.documents.blocks import (
    ANY_NUMBER,
    Block,
    Caution,
    Column,
    Field,
    Form,
    Heading,
    Note,
    Row,
    TableBlock,
    header_row,
)
from rocfunctions.documents.contents import LOWER, UPPER, Formula, quiet
from rocfunctions.documents.styles import COUNT, PERCENT, RATIO, RISK, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import (
    POSITIVE,
    STATUS,
    WITH,
    WITHOUT,
    cautions,
    formula,
    padded,
    result,
    sentence,
)
from rocfunctions.documents.templates.primer import example
from rocfunctions.documents.templates.primer.common import (
    CHOSEN,
    MARKER_LIST,
    MAX_BAND_CUTOFFS,
    MAX_MARKERS,
    Primer,
    at_prevalence,
)
from rocfunctions.documents.templates.primer.criteria import AT_10, AT_41, PREVALENCES, PRIMERS_MARKER

OWN_CUTOFF = Formula('IF(own_row=0,"",IF(INDEX(own_cutoffs,own_row)="","",INDEX(own_cutoffs,own_row)))')
MISFIT = "These bands do not fit the marker: nobody scored in one of them. Change them on Step 6."
UNNAMED = "A row has no marker, so it is not used: choose one."

QUINTILES = (  # each band's DLR, and its probability at 41% and at 10%
    (0.24, 0.62, 0.90, 1.57, 3.54),
    (0.140, 0.301, 0.385, 0.521, 0.711),
    (0.026, 0.065, 0.091, 0.149, 0.283),
)
INFORMATIVE = (0.29, 1.03, 2.31, 7.40), (0.166, 0.417, 0.615, 0.837), (0.031, 0.103, 0.204, 0.451)


def multilevel(book: Primer) -> list[Block]:
    value = book.workings.value
    chosen = f"INDEX(marker_choices,{CHOSEN.number})"
    own_row = f"IFERROR(SUMPRODUCT(MATCH(1,1*(own_markers={chosen}),0)),0)"
    value("own_row", "The marker's row of your own cutoffs", own_row)
    value("has_own_bands", "It has bands", "IF(own_row=0,FALSE,COUNTA(INDEX(own_bands,own_row,0))>0)")
    value("bands_filled", "Bands that hold somebody", 'COUNTIF(band_shares,">0")')
    value("bands_misfit", "One of your own is empty", "AND(has_own_bands,bands_filled<COUNT(band_shares))")
    otherwise, kind = '""', '"the quintiles"'
    if book.filling.is_example:  # its bands are in no yellow cell, where they would outlast its data
        value("primers_bands", "The primer's bands are in use", f"AND({PRIMERS_MARKER},NOT(has_own_bands))")
        book.workings.add(Row("The primer's bands", example.BANDS, name="example_bands"))
        otherwise = f"IF(primers_bands,example_bands,{otherwise})"
        kind = f'IF(primers_bands,"the primer\'s bands",{kind})'
    book.workings.define("band_cutoffs", f"IF(has_own_bands,INDEX(own_bands,own_row,0),{otherwise})")
    value("band_kind", "Which bands are in use", f'IF(has_own_bands,"your own bands",{kind})')
    source = f'"This table and Step 7 use "&band_kind&" for "&{CHOSEN.name}&"."'
    unnamed = 'SUMPRODUCT((own_markers="")*(ISNUMBER(own_cutoffs)+ISNUMBER(own_bands)))>0'
    value("has_unnamed_row", "A row of cutoffs has no marker", unnamed)
    return [
        Heading("Diagnostic likelihood ratios (DLRs) by quintile"),
        *_bands(book, "quintile", None, QUINTILES, PRIMERS_MARKER),
        Heading("Your own cutoff and bands"),
        Note(
            "Each row applies only to the marker that it names. Merge bands whose DLR is near 1, and give "
            "the most extreme scores bands of their own."
        ),
        _own_cutoffs(book),
        Note(Formula(f'IF({CHOSEN.unused},"",{source})'), lines=1, name="band_source"),
        Caution(quiet(f'IF(bands_misfit,"{MISFIT}",IF(has_unnamed_row,"{UNNAMED}",""))', ""), lines=1),
        *_bands(book, "band", Formula("band_cutoffs"), INFORMATIVE, "primers_bands"),
    ]


def _own_cutoffs(book: Primer) -> Form:
    bands = Field("  Bands: the score at which each one begins", look="text header", span=MAX_BAND_CUTOFFS)
    rows = [[*header_row("Marker", "Cutoff"), bands]]
    for typed in padded(book.filling.own, MAX_MARKERS, ()):
        marker, *cutoffs = padded(typed, 2 + MAX_BAND_CUTOFFS)
        fields = (Field(cutoff, rule=ANY_NUMBER) for cutoff in cutoffs)
        rows.append([Field(marker, rule=MARKER_LIST), *fields])
    ranges = {"own_markers": s_[1:, :1], "own_cutoffs": s_[1:, 1:2]}
    return Form(rows, ranges | {"own_bands": s_[1:, 2 : 2 + MAX_BAND_CUTOFFS]})


def _bands(
    book: Primer, name: str, cutoffs: Formula | None, primers: Sequence[Sequence[float]], same: str
) -> list[Block]:
    """The columns' names start with `name`."""
    made = formula("DLR_TABLE", CHOSEN.scores, STATUS, cutoffs, POSITIVE, CHOSEN.direction)
    rows = MAX_BAND_CUTOFFS + 1 if cutoffs else 5
    table = book.workings.table(f"{name}_table", "Bands of scores", made, rows)
    if cutoffs:
        opens = Column("The cutoff that opens each band", table.column("Cut"), name="band_opens")
        book.workings.add(TableBlock([opens]))
    unused = f'[@{name}_names]=""'
    columns = [
        Column("Scores", table.column("Scores"), name=f"{name}_names", text=True),
        Column("Cases", table.column(WITH), COUNT, name=f"{name}_with"),
        Column("Controls", table.column(WITHOUT), COUNT, name=f"{name}_without", span=2),
        Column("Share", table.column("Share"), PERCENT, name=f"{name}_shares"),
        Column("DLR", [result(cell, unused) for cell in table.column("DLR")], RATIO, name=f"{name}_ratios"),
        Column(LOWER, table.column("DLR lower"), RATIO, name=f"{name}_lower"),
        Column(UPPER, table.column("DLR upper"), RATIO, name=f"{name}_upper"),
        book.printed_column(primers[0], same, TWO_DECIMALS),
    ]
    for prevalence, figures, at in zip(PREVALENCES, primers[1:], (AT_41, AT_10), strict=True):
        after = at_prevalence("Risk at", prevalence, "Risk")
        for header, part in ((after, "ratios"), (LOWER, "lower"), (UPPER, "upper")):
            posterior = formula("POSTERIOR", prevalence, Formula(f"[@{name}_{part}]"))
            columns.append(Column(header, [result(posterior, unused)] * rows, RISK))
        columns.append(book.printed_column(figures, f"AND({same},{at})", PERCENT))
    return [sentence(made, CHOSEN.failed), cautions(made, f"COUNT({name}_shares)=0"), TableBlock(columns)]
