"""SPSS and Stata files, whose codes carry labels."""

import struct
from pathlib import Path
from typing import BinaryIO

import pyreadstat

from rocfunctions.datafiles.file_options import FileOptions
from rocfunctions.datafiles.layout import only_data
from rocfunctions.datafiles.table import DataTable, check_rows, column_names, tidy
from rocfunctions.questions import OptionError


def read_labelled(path: Path, options: FileOptions) -> DataTable:
    """The codes, with their labels beside them. Rows are numbered as cases, from 1."""
    is_stata = path.suffix.lower() == ".dta"
    program, read = ("Stata", pyreadstat.read_dta) if is_stata else ("SPSS", pyreadstat.read_sav)
    try:
        with path.open("rb") as file:
            _, about = read(file, metadataonly=True, encoding=options.encoding)
            check_rows(about.number_rows or 0, path.name)
            file.seek(0)
            frame, about = read(file, encoding=options.encoding)
            weight = None if is_stata else _weight_place(file)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        text = f"{path.name} cannot be read as a file of {program}: {error}. It may need another encoding."
        raise OptionError(text, "encoding") from error
    names = dict(zip(frame.columns, column_names(frame.columns).values(), strict=True))
    numeric = [names[name] for name, kind in about.readstat_variable_types.items() if kind != "string"]
    single = [name for name, kind in about.readstat_variable_types.items() if kind == "float"]
    frame = frame.astype({name: "float32" for name in single if frame[name].dtype.kind == "f"})
    frame = frame.rename(columns=names)
    frame.index += 1

    def measured(level: str) -> frozenset[str]:
        labelled = about.variable_value_labels
        return frozenset(names[column] for column in labelled if about.variable_measure[column] == level)

    table = DataTable(
        frame,
        path.name,
        notes=(f"Codes that the {program} file declares as missing count as missing.",),
        value_labels={
            names[column]: {code: tidy(label) for code, label in labels.items()}
            for column, labels in about.variable_value_labels.items()
        },
        nominal=measured("nominal"),
        ordinal=measured("ordinal"),
        weight=None if weight is None else numeric[weight],
    )
    return only_data(table, options)


def _weight_place(file: BinaryIO) -> int | None:
    """Which of an SPSS file's numeric variables is that of WEIGHT BY. pyreadstat does not say.

    The layout is that of PSPP's "System File Format": the header, then a record for each 8 bytes of a case.
    """
    file.seek(64)
    fields = file.read(16)
    order = "<" if fields[0] else ">"  # the layout code is 2 or 3
    numeric = 0
    file.seek(176)
    for _ in range(struct.unpack(f"{order}4i", fields)[3]):
        _, width, has_label, missing_codes = struct.unpack(f"{order}4i16x", file.read(32))
        label = struct.unpack(f"{order}i", file.read(4))[0] if has_label else 0
        file.seek(-(-label // 4) * 4 + 8 * abs(missing_codes), 1)
        numeric += width == 0
    return numeric - 1 if numeric else None
