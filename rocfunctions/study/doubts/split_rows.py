"""A person's data on several rows, one for each form, as REDCap exports them."""

from dataclasses import replace

from rocfunctions.datafiles.table import DataTable
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.kinds import Kinds

FEWEST_SPLIT = 0.25  # of the people; fewer repeats are more likely mistakes, and are asked about
_OF_THE_FORM = (ColumnKind.CATEGORY, ColumnKind.TEXT, ColumnKind.DATE)


def joined_rows(kinds: Kinds, used: set[str]) -> DataTable | None:
    """The table with one row for each person, if no result stands twice. That has only one reading."""
    if (people := kinds.columns.people) is None or (people.counts > 1).mean() < FEWEST_SPLIT:
        return None
    table = kinds.table
    by_person = table.frame.groupby(people.codes, sort=False)
    filled, different = by_person.count().max(), by_person.nunique().max()

    def names_the_form(column: str) -> bool:
        verdict = kinds[column]
        is_label = verdict.kind in _OF_THE_FORM or (verdict.in_words and verdict.why_passed_over)
        return column not in used and bool(is_label or column.startswith("redcap_"))

    repeated = [column for column in table.columns if filled[column] > 1 and column != people.column]
    forms = [column for column in repeated if different[column] > 1]
    results = [name for name in table.columns if filled[name] == 1]
    status_repeats = any(column in used for column in repeated)
    if not results or status_repeats or not all(map(names_the_form, repeated)) or table.hidden:
        return None
    is_first = (by_person.cumcount() == 0).to_numpy()
    frame = by_person.first().drop(columns=forms).set_axis(table.frame.index[is_first])
    numbers = table.frame.index.to_series()
    firsts = numbers.groupby(people.codes).transform("first")
    return replace(
        table,
        frame=frame,
        skipped={**table.skipped, "Joined to the same person's first row": numbers[~is_first].tolist()},
        notes=(*table.notes, f'Rows that share "{people.column}" were joined, as each holds other columns.'),
        percentages={
            name: firsts.reindex(rows).dropna().tolist() for name, rows in table.percentages.items()
        },
    )
