"""primer.xlsx: the steps of Youngstrom's (2014) primer, live on the user's own data."""

from collections.abc import Sequence

from rocfunctions.documents.blocks import Sheet
from rocfunctions.documents.templates.primer import (
    conversions,
    data_sheet,
    every_cutoff,
    example,
    frequencies,
    glossary,
    logistic,
    planning,
    spss,
    start,
    step4,
    step5a,
    step5b,
    step6,
    step7,
)
from rocfunctions.documents.templates.primer.common import Filling, Primer
from rocfunctions.documents.xlsx.workbook import render


def build(filling: Filling | None = None, *, front: Sequence[Sheet] = ()) -> bytes:
    """The workbook, without cached values. It holds the example, or else a study's own rows."""
    book = Primer(filling or example.filling())
    parts = start, data_sheet, step4, step5a, step5b, conversions, step6, every_cutoff, spss, step7
    sheets = [part.sheet(book) for part in (*parts, frequencies, logistic, planning, glossary)]
    return render([*front, *sheets, book.workings.sheet()], "ROC analysis, step by step")
