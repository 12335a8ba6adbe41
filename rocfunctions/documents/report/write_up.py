"""A whole report, and the forms that it takes: sheets, a manuscript with its supplement, and a summary."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import zip_longest

from rocfunctions.documents.blocks import (
    Beside,
    Block,
    Caution,
    Column,
    Heading,
    Note,
    Sentence,
    Sheet,
    TableBlock,
    Text,
)
from rocfunctions.documents.charts import Chart
from rocfunctions.documents.contents import Link
from rocfunctions.documents.paper import (
    Exhibit,
    NumberedFigure,
    NumberedTable,
    Paper,
    Section,
    column_texts,
    commented,
    passages,
)
from rocfunctions.documents.report.exhibit_sheet import (
    column_widths,
    exhibit_sheet,
    for_a_sheet,
    part_sheet,
    plain,
)
from rocfunctions.documents.report.parts import Part
from rocfunctions.documents.report.stard import stard_checklist
from rocfunctions.version import __version__
from rocfunctions.wording.numbers import sentences
from rocfunctions.wording.sources import by_number, cited_in

SOFTWARE = f"Tests were two-sided. We used rocfunctions {__version__}."

_MOST_ROWS = 60  # of a table in Word
_ROWS_ON_ONE_PAGE = 10  # of the Summary's table


@dataclass(frozen=True)
class Overview:
    """What the Summary sheet, the console and the dialog lead with."""

    table: NumberedTable
    paragraphs: Sequence[str]
    chart: Chart

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """The table as it reads, with its header first."""
        return list(zip(*map(column_texts, self.table.parts[0].columns), strict=True))

    @property
    def sentences(self) -> list[str]:
        return [plain(paragraph) for paragraph in self.paragraphs if paragraph]


@dataclass(frozen=True)
class MainText:
    """Paragraphs, and the few tables and figures that they cite."""

    methods: Sequence[str]
    results: Sequence[str]
    tables: Sequence[NumberedTable]
    figures: Sequence[NumberedFigure]


@dataclass(frozen=True)
class WriteUp:
    """`reading` says what was decided about the file. `parts` are the sheets, and the supplement."""

    title: str
    source: str
    cautions: Sequence[str]
    rows_used: str
    _: KW_ONLY
    reading: Sequence[str] = ()
    main: MainText
    overview: Overview
    parts: Sequence[Part]
    stard: Mapping[str, str] = field(default_factory=dict)  # where each item is reported
    audit: Sheet | None = None
    bedside: Sequence[Sheet] = ()  # the sheet, and the hidden one that it looks up
    paper_figures: Callable[[], Sequence[Exhibit]] = list  # the supplement's, beyond the workbook's

    @property
    def methods(self) -> list[str]:
        *paragraphs, last = filter(None, self.main.methods)
        return [*paragraphs, sentences(last, SOFTWARE)]

    @property
    def results(self) -> list[str]:
        return list(filter(None, self.main.results))

    def sheets(self) -> list[Sheet]:
        sheets = [*filter(None, [self.audit]), *map(part_sheet, self.parts), *self.bedside[:1], self._text()]
        return [self._summary(sheets), *sheets, *self.bedside[1:]]

    def manuscript(self) -> Paper:
        """A caution that is on no sentence becomes a comment on the heading of the Results."""
        placed = {
            note for text in [*self.methods, *self.results] for _, notes in passages(text) for note in notes
        }
        heading = commented("Results", *(caution for caution in self.cautions if caution not in placed))
        text = [Section("Methods", self.methods), Section(heading, self.results)]
        exhibits = [
            Section("Tables", self.main.tables, new_page=True),
            Section("Figures", self.main.figures, new_page=True),
        ]
        return _with_references(self.title, text, exhibits)

    def supplement(self) -> Paper:
        sections = [
            Section(
                commented(part.title, *part.cautions),
                [*filter(None, [part.methods, part.results]), *map(_shortened, part.exhibits)],
            )
            for part in self.parts
        ]
        in_main = {table.label for table in self.main.tables}
        others = [table for part in self.parts if (table := part.brief.table) and table.label not in in_main]
        sections.append(Section("Further results", [*others, *self.paper_figures()]))
        if self.stard:
            tables = sum(isinstance(each, NumberedTable) for section in sections for each in section.content)
            sections.append(
                Section("Reporting", [stard_checklist(f"Table S{tables + 1}", self.stard)], new_page=True)
            )
        return _with_references(f"Supplement: {self.title}", sections)

    def lines(self) -> list[str]:
        """Paragraphs for a console, which end on the findings."""
        cells = ([cell.split("\n") for cell in row] for row in self.overview.rows)
        rows = [line for row in cells for line in zip_longest(*row, fillvalue="")]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return [
            *(f"CAUTION: {caution}" for caution in self.cautions),
            *self.reading,
            self.rows_used,
            "",
            *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
            *filter(None, [plain(sentences(*self.overview.table.notes))]),
            *(line for paragraph in self.overview.sentences for line in ("", paragraph)),
        ]

    def _summary(self, others: Sequence[Sheet]) -> Sheet:
        table = self.overview.table
        widths = column_widths([table])
        left = len(widths) - 2
        links = Column("In this report", [Link(each.name, each.name) for each in others], text=True, span=2)
        blocks: list[Block] = [
            Note(f"Data: {self.source}"),
            *map(Caution, self.cautions),
            Text(self.rows_used),
            Heading(table.title),
            *map(for_a_sheet, table.parts),
            Note(plain(sentences(*table.notes))),
            *map(Sentence, self.overview.sentences),
            Beside([self.overview.chart], [TableBlock([links])], left),
        ]
        return Sheet(
            "Summary", self.title, blocks, widths, one_page=len(self.overview.rows) <= _ROWS_ON_ONE_PAGE
        )

    def _text(self) -> Sheet:
        text: list[Block] = [
            *map(Caution, self.cautions),
            Note("Each paragraph is one cell, ready to copy."),
            Heading("Methods"),
            *(Text(plain(paragraph)) for paragraph in self.methods),
            Heading("Results"),
            *(Text(plain(paragraph)) for paragraph in self.results),
        ]
        exhibits: list[Exhibit] = [*self.main.tables, *self.main.figures]
        sources = cited_in(
            [*self.methods, *self.results, *(note for each in exhibits for note in each.notes)]
        )
        references: list[Block] = [Heading("References"), *(Note(source.entry) for source in sources)]
        return exhibit_sheet("For the paper", "Methods and Results", text, exhibits, references)


def _shortened(exhibit: Exhibit) -> Exhibit:
    """Word has only the first rows of a very long table."""
    if not isinstance(exhibit, NumberedTable) or len(exhibit.parts[0].columns[0].cells) <= _MOST_ROWS:
        return exhibit
    columns = [
        replace(each, cells=each.cells[:_MOST_ROWS], format=each.format[:_MOST_ROWS])
        for each in exhibit.parts[0].columns
    ]
    note = f"These are the first {_MOST_ROWS} entries. The workbook has them all."
    return replace(exhibit, parts=[TableBlock(columns), *exhibit.parts[1:]], notes=[note, *exhibit.notes])


def _with_references(title: str, before: Sequence[Section], after: Sequence[Section] = ()) -> Paper:
    """With its citations numbered, and the references between the two sets of sections."""
    content = [each for section in (*before, *after) for each in section.content]
    texts = [text for each in content for text in ([each] if isinstance(each, str) else each.notes)]
    sources = cited_in(texts)

    def numbered(each: str | Exhibit) -> str | Exhibit:
        if isinstance(each, str):
            return by_number(each, sources)
        return replace(each, notes=[by_number(note, sources) for note in each.notes])

    entries = [f"{place}. {source.entry}" for place, source in enumerate(sources, 1)]
    sections = [*before, Section("References", entries, "Reference"), *after]
    return Paper(title, [replace(s, content=list(map(numbered, s.content))) for s in sections if s.content])
