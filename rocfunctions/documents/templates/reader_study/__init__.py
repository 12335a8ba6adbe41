"""The reader_study.xlsx template: readings in; each reader's AUC and curve, and the test, out."""

from collections.abc import Sequence

from rocfunctions.documents.blocks import Sheet
from rocfunctions.documents.templates.formulas import Workings
from rocfunctions.documents.templates.reader_study import curve_sheet, data, result_sheets
from rocfunctions.documents.templates.reader_study.live_readings import MAX_MODALITIES, LiveReadings, example
from rocfunctions.documents.xlsx.workbook import render


def build(readings: LiveReadings | None = None, *, front: Sequence[Sheet] = ()) -> bytes:
    """Without cached values. Filled with a study's own readings, it has room for just their modalities."""
    workings = Workings()
    room = readings.n_modalities if readings else MAX_MODALITIES
    sheets = [
        data.sheet(workings, readings or example(), room),
        result_sheets.comparison_sheet(workings, room),
        result_sheets.readers_sheet(room),
        curve_sheet.sheet(workings, room),
    ]
    return render([*front, *sheets, workings.sheet()], "Reader study")
