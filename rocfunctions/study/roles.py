"""Which column each option means, and the combinations of options that have no sound analysis."""

from collections.abc import Sequence

from rocfunctions.errors import RocError
from rocfunctions.questions import OptionError
from rocfunctions.study.columns import Columns
from rocfunctions.study.description import Description
from rocfunctions.study.design import ColumnKind
from rocfunctions.study.options import NONE
from rocfunctions.wording.numbers import joined

MARKER = "a marker"

_DESCRIBED = "described in the table of participants"  # which goes with any other use
_COMPATIBLE = (
    {MARKER, "a predictor of the panel", "the mark of the held-out rows"},
    {"the subgroup", "a covariate", "a predictor of the panel"},
    {"the patient", "the mark of the held-out rows"},
)


def check_combination(description: Description) -> None:
    given = set(description.given())
    if given & {"log", "base"} and "panel" not in given:
        raise OptionError("Choose the predictors of the panel too.", "panel")
    if "reader" in given and "patient" not in given:
        raise OptionError("A reader study needs the column that says which case was read.", "patient")
    if {"count", "patient"} <= given:
        raise OptionError("A row cannot both stand for several people and belong to one patient.", "count")


class Roles:
    """The columns of the options of the same names."""

    def __init__(self, columns: Columns) -> None:
        description, table = columns.description, columns.table

        def one(name: str | None) -> str | None:
            return None if name is None or (name == NONE and NONE not in table.columns) else table.find(name)

        def several(names: tuple[str, ...]) -> list[str]:
            return list(dict.fromkeys(map(table.find, names)))

        def values(keyword: str) -> dict[str, list[str]]:
            given: dict[str, list[str]] = {}
            for pair in (columns.pair(text, keyword) for text in getattr(description, keyword)):
                given.setdefault(pair.column, []).append(pair.value)
            return given

        self.lower, self.ignore = several(description.lower), set(several(description.ignore))
        self.cut, self.bands = values("cut"), values("bands")
        self.status = one(description.status)
        named = dict.fromkeys([*several(description.score), *self.lower, *self.cut, *self.bands])
        self.markers = [column for column in named if column not in self.ignore]
        self.where = [columns.pair(text, "where", operators=True) for text in description.where]
        validate = description.validate
        self.validate = columns.pair(validate, "validate", operators=True) if validate else None
        self.patient = one(description.patient)
        self.count = one(description.count) if description.count else table.weight
        self.by, self.describe = several(description.by), several(description.describe)
        self.base, self.adjust = several(description.base), several(description.adjust)
        self.panel, self.log = several((*description.panel, *description.base)), several(description.log)
        self.reader, self.modality = one(description.reader), one(description.modality)
        self.time = one(description.time)
        self.kind = {column: _kind(texts[-1]) for column, texts in values("kind").items()}
        self.uses = self._uses()
        self.taken = {*self.uses, *self.ignore}
        self._check()

    def _uses(self) -> dict[str, list[str]]:
        """What each column is that an option names, apart from those that choose rows or are ignored."""
        named: dict[str, Sequence[str | None]] = {
            "the status": [self.status],
            MARKER: self.markers,
            "the patient": [self.patient],
            "the count": [self.count],
            "the subgroup": self.by,
            "a covariate": self.adjust,
            "a predictor of the panel": self.panel,
            "the mark of the held-out rows": [self.validate.column if self.validate else None],
            "the reader": [self.reader],
            "the modality": [self.modality],
            "the follow-up time": [self.time],
            _DESCRIBED: self.describe,
        }
        uses: dict[str, list[str]] = {}
        for use, columns in named.items():
            for column in filter(None, columns):
                uses.setdefault(column, []).append(use)
        return uses

    def _check(self) -> None:
        if twice := [column for column, texts in self.bands.items() if len(texts) > 1]:
            raise OptionError(f'There are two sets of bands for "{twice[0]}". Give one.', "bands")
        for column, named_uses in self.uses.items():
            uses = [use for use in named_uses if use != _DESCRIBED]
            if len(uses) > 1 and not any(together.issuperset(uses) for together in _COMPATIBLE):
                raise RocError(f'Column "{column}" cannot be both {joined(uses)}.')
        if stray := [column for column in self.log if column not in self.panel]:
            text = f'"{stray[0]}" cannot enter as a logarithm, because it is not in the panel.'
            raise OptionError(text, "log")
        if self.count and self.patient:
            text = f'The file weights its rows by "{self.count}". To name a patient, set the count to none.'
            raise OptionError(text, "count")


def _kind(text: str) -> ColumnKind:
    try:
        return ColumnKind(text.casefold())
    except ValueError:
        kinds = joined([kind.value for kind in ColumnKind], "or")
        raise OptionError(f'"{text}" is not a kind of column. Choose {kinds}.', "kind") from None
