"""The Results sheet, with the tests, and the Readers sheet, with each reader's AUC."""

from math import comb

from rocfunctions.documents.blocks import Block, Column, Heading, Note, Sentence, Sheet, TableBlock
from rocfunctions.documents.contents import LOWER, UPPER, Cell, Formula, quiet
from rocfunctions.documents.styles import COUNT, P_VALUE, THREE_DECIMALS, TWO_DECIMALS
from rocfunctions.documents.templates.formulas import (
    NOT_ANSWERING,
    POSITIVE,
    Call,
    Workings,
    cautions,
    example_row,
    formula,
    result,
)
from rocfunctions.documents.templates.notices import ADD_IN_CHECK, STOPPED
from rocfunctions.documents.templates.ratings_common import DIRECTION, SE_AND_CI
from rocfunctions.documents.templates.reader_study.curve_sheet import fitted_auc
from rocfunctions.documents.templates.reader_study.data import (
    ABOVE_THE_READERS,
    ALGORITHM,
    AUCS,
    DESIGN,
    MODALITIES,
    NO_AUCS,
    READINGS_NOTICE,
    STUDY,
    modality_name,
    modality_title,
    unused,
)
from rocfunctions.documents.templates.reader_study.live_readings import MAX_READERS
from rocfunctions.stats import readings
from rocfunctions.wording.aucs import holm_note
from rocfunctions.wording.numbers import NO_VALUE

_TEST = formula("MRMC_TEST", *STUDY, MODALITIES, POSITIVE, DIRECTION, DESIGN, None, ALGORITHM)
_NO_TEST = unused(2)
_COMPONENTS = ("Var(reader)", "Var(modality × reader)", "Var(error)", "Cov1", "Cov2", "Cov3")
_FOUR_DECIMALS = "0.0000"


def comparison_sheet(workings: Workings, room: int) -> Sheet:
    findings = {
        "of_means": ("The readers' mean", AUCS, "modality_count<>1"),
        "of_algorithm": ("Against the algorithm", _standalone(1), f'OR(modality_count<>1,{ALGORITHM}="")'),
    }
    workings.add(Heading("The finding, if there is one modality"))
    for name, (label, result_of, unless) in findings.items():
        workings.value(name, label, f'IF({unless},"",{result_of.through("ROC_SENTENCE")})')
    alone = f'IF({ALGORITHM}="",of_means,of_algorithm)'
    said = f"IF(modality_count>1,{_TEST.through('ROC_SENTENCE')},{alone})"
    shown = workings.value("finding", "The one that applies", f'IF({NO_AUCS},"",{said})')
    finding = Sentence(result(shown, instead=NOT_ANSWERING), lines=max(room, 3) + 2)
    blocks: list[Block] = [
        ADD_IN_CHECK,
        READINGS_NOTICE,
        finding,
        cautions(AUCS, STOPPED, lines=3),
        _means(room),
    ]
    if room > 1:
        blocks += _test(workings, room)
    blocks += _against_the_algorithm(workings, room)
    return Sheet("Results", "Reader study: the results", blocks, (21, *[11.8] * 6), one_page=True)


def _means(room: int) -> TableBlock:
    numbers = range(1, room + 1)
    columns = [Column("Modality", [*map(modality_title, numbers)], text=True)]
    for label, title in {"Mean AUC": "Mean AUC", **SE_AND_CI}.items():
        row = example_row(AUCS.function, label)
        cells = [result(f"INDEX(reader_aucs,{row},{at + 1})", unused(at)) for at in numbers]
        columns.append(Column(title, cells, THREE_DECIMALS))
    return TableBlock(columns)


def _test(workings: Workings, room: int) -> list[Block]:
    pairs = range(1, comb(room, 2) + 1)
    above_the_means = example_row("MRMC_TEST", _COMPONENTS[-1])
    rows = above_the_means + readings.MAX_MODALITIES + len(pairs)
    table = workings.table("comparison", "The test of the modalities", _TEST, rows, _NO_TEST)
    total = workings.value("all_modalities", "How many modalities it has", table.get("Modalities"))
    workings.value("pair_count", "Pairs of them", f"IFERROR({total}*({total}-1)/2,0)")

    def of_pairs(column: str) -> list[Cell]:
        return [
            result(table.at(f"{total}+{above_the_means + at}", column), f"pair_count<{at}") for at in pairs
        ]

    differences = [
        Column("First − second", of_pairs("Measure"), text=True),
        Column("Difference in AUC", of_pairs("Estimate"), _FOUR_DECIMALS),
        *(Column(title, of_pairs(column), _FOUR_DECIMALS) for column, title in SE_AND_CI.items()),
        Column("p", of_pairs("p"), P_VALUE),
        Column("Holm-adjusted p", of_pairs("Holm p"), P_VALUE),
    ]
    formats = {"F": TWO_DECIMALS, "Numerator df": COUNT, "Denominator df": TWO_DECIMALS, "p": P_VALUE}
    overall = [Column(row, [result(table.get(row), _NO_TEST)], format) for row, format in formats.items()]
    components = [Column(title, [result(table.get(title), _NO_TEST)], "0.000000") for title in _COMPONENTS]
    return [
        Heading("Do the modalities differ?"),
        TableBlock([Column("Test", ["Of equal mean AUCs"], text=True), *overall]),
        TableBlock(differences),
        Heading("Variance components, for planning another study"),
        TableBlock([Column("Of", ["One reader's AUC"], text=True), *components]),
        Note(
            "Obuchowski and Rockette's test of the Mann–Whitney AUCs, with Hillis's df and jackknife "
            f"covariances. {holm_note('differences')}"
        ),
    ]


def _standalone(modality: int) -> Call:
    chosen = MODALITIES, modality_name(modality)
    return formula("MRMC_STANDALONE", *STUDY, ALGORITHM, POSITIVE, DIRECTION, None, *chosen)


def _against_the_algorithm(workings: Workings, room: int) -> list[Block]:
    numbers = range(1, room + 1)
    absent = [f'OR({ALGORITHM}="",{unused(number)})' for number in numbers]
    tables = [
        workings.table(f"standalone_{number}", "Against the algorithm", _standalone(number), unless=unless)
        for number, unless in zip(numbers, absent, strict=True)
    ]
    places = {
        "Readers' mean AUC": ("Readers' mean AUC", "Estimate"),
        "Algorithm's AUC": ("Algorithm's AUC", "Estimate"),
        "Difference": ("Difference", "Estimate"),
        LOWER: ("Difference", "Lower"),
        UPPER: ("Difference", "Upper"),
        "p": ("p", "Estimate"),
    }
    titles = [result(modality_title(number), unless) for number, unless in zip(numbers, absent, strict=True)]
    columns = [Column("Modality", titles, text=True)]
    for title, place in places.items():
        cells = [result(table.get(*place), unless) for table, unless in zip(tables, absent, strict=True)]
        columns.append(Column(title, cells, P_VALUE if title == "p" else THREE_DECIMALS))
    return [
        Heading("The readers against an algorithm"),
        Note("For an algorithm that is named on the Data sheet. Readers and cases are both taken as random."),
        TableBlock(columns),
        cautions(_standalone(1), absent[0], lines=3),
    ]


def readers_sheet(room: int) -> Sheet:
    readers, numbers = range(1, MAX_READERS + 1), range(1, room + 1)

    def column(place: int) -> list[Cell]:
        return [quiet(f"INDEX(reader_aucs,{ABOVE_THE_READERS + reader},{place})", "") for reader in readers]

    def fitted(number: int) -> list[Cell]:
        return [
            Formula(f'IF(ISNUMBER({own}),IFERROR({fitted_auc(number, reader)},"{NO_VALUE}"),"")')
            for reader, own in zip(readers, column(number + 1), strict=True)
        ]

    def title(number: int, of: str) -> Formula:
        return Formula(f'IF({unused(number)},"",{modality_title(number)}&": {of}")')

    columns = [Column("Reader", column(1), text=True)]
    for number in numbers:
        columns.append(Column(title(number, "AUC"), column(number + 1), THREE_DECIMALS))
        columns.append(Column(title(number, "fitted AUC"), fitted(number), THREE_DECIMALS, aside=True))
    note = Note(
        "The tests use the Mann–Whitney AUC, from MRMC_AREAS. The fitted AUC is that of the curve on the "
        "next sheet. On a scale with few points it is usually a little larger."
    )
    widths = (16, *[120 / (2 * room)] * (2 * room))
    blocks: list[Block] = [ADD_IN_CHECK, READINGS_NOTICE, note, TableBlock(columns)]
    return Sheet("Readers", "Each reader's AUC", blocks, widths, landscape=True, one_page=True)
