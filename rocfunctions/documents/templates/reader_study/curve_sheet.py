"""The Curves sheet: a chart for each modality, with each reader's fitted curve."""

from dataclasses import replace
from itertools import zip_longest

from rocfunctions.documents.blocks import Beside, Block, Field, Form, Heading, Note, Sheet
from rocfunctions.documents.charts import GUIDE, PENS, Series
from rocfunctions.documents.contents import NO_POINT, Formula
from rocfunctions.documents.sections.diagrams import roc_chart_unless
from rocfunctions.documents.templates.formulas import POSITIVE, Workings, cautions, formula, result
from rocfunctions.documents.templates.notices import ADD_IN_CHECK
from rocfunctions.documents.templates.ratings_common import DIRECTION
from rocfunctions.documents.templates.reader_study.data import (
    ALGORITHM,
    MODALITIES,
    READINGS_NOTICE,
    STUDY,
    modality_name,
    modality_title,
    unused,
)
from rocfunctions.documents.templates.reader_study.live_readings import MAX_READERS
from rocfunctions.inputs.counts import DEFAULT_RATES

# The second six have the first six's colours with other dashes. Further readers are grey, and not in the key.
_PENS = [
    *PENS,
    *(replace(pen, dash=other.dash, width=1) for pen, other in zip(PENS, PENS[::-1], strict=True)),
]
_ABOUT = (
    "These are proper binormal curves (Metz and Pan 1999), from MRMC_CURVES. A reader has the same line in "
    f"each chart. After the first {len(_PENS)} readers, the lines are grey and are not in the key."
)
_AUC_ROW = len(DEFAULT_RATES) + 2


def fitted_auc(modality: int, reader: int) -> str:
    return f"INDEX(curves_{modality},{_AUC_ROW},{reader + 1})"


def sheet(workings: Workings, room: int) -> Sheet:
    workings.add(Heading("The charts' keys"))
    panels = [_panel(workings, number) for number in range(1, room + 1)]
    blocks: list[Block] = [ADD_IN_CHECK, READINGS_NOTICE, Note(_ABOUT)]
    for left, right in zip_longest(panels[::2], panels[1::2]):
        blocks.append(Beside(left, right or [], columns=1, gutter=1))
    return Sheet("Curves", "Each reader's fitted ROC curve", blocks, (45.5, 1, 45.5), one_page=True)


def _panel(workings: Workings, number: int) -> list[Block]:
    name, absent = f"curves_{number}", unused(number)
    call = formula("MRMC_CURVES", *STUDY, MODALITIES, POSITIVE, DIRECTION, ALGORITHM, modality_name(number))
    size = _AUC_ROW, MAX_READERS + 1
    workings.array(name, f"The curves of modality {number}", call, size, absent)
    series = []
    for reader in range(1, MAX_READERS + 1):
        heights = [Formula(f"INDEX({name},{row},{reader + 1})", NO_POINT) for row in range(2, _AUC_ROW)]
        series.append(Series("", DEFAULT_RATES.tolist(), heights, GUIDE))
        if reader <= len(_PENS):
            why = f'IF(ISNUMBER({fitted_auc(number, reader)}),""," (no curve)")'
            title = f"Chart {number}: line {reader} of its key"
            label = workings.text(f"key_{number}_{reader}", title, f"INDEX({name},1,{reader + 1})&{why}")
            series[-1] = replace(series[-1], label=label, pen=_PENS[reader - 1])
    return [
        Form([[Field(result(modality_title(number), absent), look="title")]]),
        replace(roc_chart_unless(absent, series), width=8.4, height=8.8),
        cautions(call, absent, lines=5),
    ]
