"""What an option is. The command, the Python keywords, the dialog and the docs are all made from these."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

NONE = "none"  # the value that answers a question with "there is no such thing"
SAMPLE = "sample"  # in place of a prevalence


class Takes(Enum):
    """The kind of value that an option takes, with its usual placeholder."""

    NOTHING = ""
    COLUMN = "COLUMN"
    LABEL = "LABEL"
    PAIR = "COLUMN=VALUE"
    CHOICE = "CHOICE"
    PROBABILITY = "P"
    DIFFERENCE = "D"
    ROW = "ROW"
    TEXT = "TEXT"
    FILE = "FILE"
    FOLDER = "DIR"


@dataclass(frozen=True)
class Option:
    keyword: str
    title: str  # beside its field in a dialog
    takes: Takes
    help: str
    topic: str  # the heading that it stands under
    repeats: bool = False
    typed: str = ""  # more help, for those who type the option
    compares: bool = False  # its pair may also have !=, <, <=, > or >=
    choices: tuple[str, ...] = ()
    example: str = ""  # a placeholder that says more than the usual one

    @property
    def flag(self) -> str:
        return f"--{self.keyword}"

    @property
    def typed_help(self) -> str:
        return f"{self.help} {self.typed}".strip()

    @property
    def placeholder(self) -> str:
        return self.example or "|".join(self.choices) or self.takes.value


def readings_of_pair(text: str, compares: bool) -> Iterator[tuple[str, str, str]]:
    """Each way to split it into a column, an operator and a value. A column's name may hold an operator."""
    for sign in re.finditer("!=|<=|>=|==?|[<>]" if compares else "=", text):
        yield text[: sign.start()].strip(), sign[0].replace("==", "="), text[sign.end() :].strip()
