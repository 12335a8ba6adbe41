"""What the user wants columns and labels to be called."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rocfunctions.datafiles.table import any_spacing, label_key, listing, tidy
from rocfunctions.questions import OptionError
from rocfunctions.stats.variables import Variable


class Names:
    """From COLUMN=TEXT, LABEL=TEXT or COLUMN:LABEL=TEXT. A bare label is that of the first column to ask."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._owners: dict[str, str | None] = {}  # each text that was used, and the column of its label

    def column(self, column: str) -> str:
        for text, old, new in self._readings():
            if any_spacing(old) == any_spacing(column):
                self._owners[text] = None
                return new
        return column

    def label(self, column: str, label: str) -> str:
        for text, old, new in self._readings():
            owner, _, own = old.rpartition(":")
            bare = label_key(old) == label_key(label) and self._owners.get(text, column) in (column, None)
            if bare or (any_spacing(owner) == any_spacing(column) and label_key(own) == label_key(label)):
                self._owners[text] = column
                return new
        return label

    def labels(self, column: str, labels: Iterable[str]) -> tuple[str, ...]:
        return distinct([self.label(column, label) for label in labels]) if self._texts else tuple(labels)

    def variable(self, variable: Variable) -> Variable:
        labels = self.labels(variable.name, variable.labels)
        return Variable(self.column(variable.name), variable.values, labels)

    def check_all_used(self) -> None:
        if unused := [text for text in self._texts if text not in self._owners]:
            old = listing(text.partition("=")[0] for text in unused)
            raise OptionError(f"{old} cannot be renamed, as the study uses no such column or label.", "name")

    def _readings(self) -> list[tuple[str, str, str]]:
        """Each text split at each = sign, as either side may hold one."""
        return [
            (text, text[:place].strip(), new)
            for text in self._texts
            for place, sign in enumerate(text)
            if sign == "=" and (new := tidy(text[place + 1 :]))
        ]


def distinct(names: list[str]) -> tuple[str, ...]:
    if twice := [name for name, uses in Counter(names).items() if uses > 1]:
        raise OptionError(f'Two things would be called "{twice[0]}". Give each its own name.', "name")
    return tuple(names)
