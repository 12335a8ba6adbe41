"""What the user has chosen, over what the data propose. Nothing here knows of a screen."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from rocfunctions.errors import RocError
from rocfunctions.questions import Setting
from rocfunctions.study.description import OPTIONS, Description, describe
from rocfunctions.study.options import NONE, Takes, readings_of_pair

if TYPE_CHECKING:
    from rocfunctions.study.proposing import Proposal

CASE, CONTROL = "positive", "negative"
ROLES = [
    option.keyword
    for option in OPTIONS.values()
    if option.takes is Takes.COLUMN and option.keyword not in ("status", "score", "lower", "ignore")
]
_TABLES_OF_COUNTS = ("ratings", "review")

_PANEL_DETAILS = ("log", "base")
ROLES_OF_A_MARKER = {"panel", *_PANEL_DETAILS, "describe", "fill", "confirm"}
_ROLES_BY_KIND = ("adjust", "panel", "by", "describe")
_MOST_LISTED = 200  # more markers than this, if they are the proposed ones, need not each be named

FindColumn = Callable[[str], str | None]  # the column that a typed name means, if any


class Choices:
    """`said` holds each option's values as a command would take them."""

    def __init__(self) -> None:
        self.said: defaultdict[str, list[str]] = defaultdict(list)
        self.proposal: Proposal | None = None
        self._find: FindColumn = lambda name: None
        self._markers: dict[str, None] | None = None  # once the user has chosen any role

    @property
    def examples(self) -> dict[str, list[str]]:
        """Every column, with its first values."""
        return self.proposal.examples if self.proposal else {}

    def offer(self, proposal: "Proposal") -> None:
        self.proposal = proposal
        for keyword in ("lower", "ignore", *ROLES):
            self.said[keyword] = list(map(self._column, self.said[keyword]))
        if self._markers:
            self._markers = dict.fromkeys(map(self._column, self._markers))
        if len(proposal.markers) == 1 and {*self.markers, *self.said["lower"]} - self.examples.keys():
            self._move_to(*proposal.markers)
        for group in (CASE, CONTROL) if self.status else ():
            self.said[group] = [proposal.statuses[0].spelt.get(label, label) for label in self.said[group]]

    def take(self, settings: Iterable[Setting]) -> None:
        """The answers to questions, or an earlier report's choices."""
        for keyword, value in settings:
            if keyword in ROLES and value in self.examples:
                self.set_role(value, keyword, True)
            elif keyword in ("score", "ignore") and self._markers is not None:
                self.set_marker(value, keyword == "score")
            else:
                self._set(keyword, value or "yes", True)

    def use_table(self, find: FindColumn) -> list[str]:
        """Drops the choices about columns that this table does not have, and gives those columns."""
        self._find = find
        absent = {column: None for column in self._markers or () if not find(column)}
        for keyword, option in OPTIONS.items():
            is_pair = "=" in option.placeholder and keyword != "name"
            for text in list(self.said[keyword]) if is_pair or option.takes is Takes.COLUMN else ():
                column = self.split(text, keyword)[0] if is_pair else text
                if column not in ("", NONE) and not find(column):
                    absent[column] = None
                    self.said[keyword].remove(text)
                    if keyword == "status":
                        self.said.update({CASE: [], CONTROL: []})
        if self._markers:
            self._markers = {column: None for column in self._markers if column not in absent} or None
        self.said["name"] = [
            text for text in self.said["name"] if self.split(text, "name")[0].split(":")[0] not in absent
        ]
        return list(absent)

    @property
    def unseen_answers(self) -> list[Setting]:
        """Answers such as "each row is a different person", which no column's row can show."""
        answers = ((role, value) for role in ROLES for value in self.said[role])
        return [(role, value) for role, value in answers if self.examples and value not in self.examples]

    def forget_unseen_answers(self) -> None:
        for keyword, value in self.unseen_answers:
            self.said[keyword].remove(value)

    @property
    def table_of_counts(self) -> str | None:
        """The option that says what the rows are, unless they are people."""
        return next((keyword for keyword in _TABLES_OF_COUNTS if self.said[keyword]), None)

    @property
    def has_people(self) -> bool:
        return self.table_of_counts is None

    def set_table(self, keyword: str | None) -> None:
        """Say what the rows are. Choices about another kind of table no longer apply."""
        if keyword == self.table_of_counts:
            return
        for old in ("status", CASE, CONTROL, "score", "lower", "cut", *ROLES, *_TABLES_OF_COUNTS):
            self.said[old] = ["yes"] if old == keyword else []
        self._markers = None

    @property
    def status(self) -> str:
        statuses = self.proposal.statuses if self.proposal and self.has_people else []
        return statuses[0].column if statuses else ""

    def set_status(self, column: str) -> None:
        if column == self.status and self.said["status"] in ([], [column]):
            return
        for label in self.label_counts:
            self.set_pair("name", self.label_key(label), [])
        self.said.update({"status": [column], CASE: [], CONTROL: []})
        for keyword in ("score", "lower", *ROLES):
            self._set(keyword, column, False)
        if self._markers:
            self._markers.pop(column, None)

    @property
    def label_counts(self) -> dict[str, int]:
        return self.proposal.statuses[0].labels if self.proposal and self.status else {}

    @property
    def groups(self) -> dict[str, str]:
        """The labels that are a `CASE` or a `CONTROL`. Of two labels, one decides the other."""
        labels = self.label_counts
        groups = {label: group for group in (CONTROL, CASE) for label in self.said[group] if label in labels}
        if not groups and self.proposal and labels and (case := self.proposal.statuses[0].positive):
            groups = {case: CASE}
        if len(labels) == 2 and len(groups) == 1:
            other = CONTROL if CASE in groups.values() else CASE
            groups = dict.fromkeys(labels, other) | groups
        return groups

    def set_group(self, label: str, group: str | None) -> None:
        groups = ({} if len(self.label_counts) == 2 else self.groups) | {label: group}
        self.said["status"] = [self.status]
        for each in (CASE, CONTROL):
            self.said[each] = [label for label in groups if groups[label] == each]

    @property
    def markers(self) -> dict[str, None]:
        if self._markers is not None:
            return self._markers
        return dict.fromkeys(self.proposal.markers if self.proposal and self.has_people else ())

    def set_marker(self, column: str, chosen: bool) -> None:
        self._markers = self.markers
        self._markers.pop(column, None)
        self._set("ignore", column, False)
        if chosen and column != self.status and self.has_people:
            self._markers[column] = None
            for keyword in set(ROLES) - ROLES_OF_A_MARKER:
                self._set(keyword, column, False)

    def set_role(self, column: str, keyword: str, chosen: bool) -> None:
        self._markers = self.markers  # no other column's role changes
        self._set(keyword, column, chosen)
        if chosen and keyword not in ROLES_OF_A_MARKER:
            self._markers.pop(column, None)
        if chosen and keyword in _PANEL_DETAILS:
            self._set("panel", column, True)
        for detail in _PANEL_DETAILS if keyword == "panel" and not chosen else ():
            self._set(detail, column, False)

    def set_lower(self, column: str, lower: bool) -> None:
        self.set_marker(column, True)
        self._set("lower", column, lower)

    @property
    def roles(self) -> dict[str, list[str]]:
        roles = defaultdict(list)
        for keyword in ROLES:
            for column in self.said[keyword]:
                roles[column].append(keyword)
        return dict(roles)

    @property
    def kinds(self) -> dict[str, str]:
        proposed = {name: kind.value for name, kind in self.proposal.kinds.items()} if self.proposal else {}
        return proposed | {column: kinds[-1] for column, kinds in self.pairs("kind").items()}

    def pairs(self, keyword: str) -> dict[str, list[str]]:
        """The values of an option such as the cutoffs, by column."""
        pairs = defaultdict(list)
        for column, _, value in (self.split(text, keyword) for text in self.said[keyword]):
            pairs[column].append(value)
        return dict(pairs)

    def set_pair(self, keyword: str, column: str, values: Iterable[str]) -> None:
        others = [text for text in self.said[keyword] if self.split(text, keyword)[0] != column]
        self.said[keyword] = others + [f"{column}={value}" for value in values if value]

    def split(self, text: str, keyword: str) -> tuple[str, str, str]:
        """A column, an operator and a value."""
        readings = list(readings_of_pair(text, OPTIONS[keyword].compares))
        known = [(name, sign, value) for name, sign, value in readings if self._find(name)]
        name, sign, value = (known or readings or [("", "=", text)])[0]
        return self._column(name), sign, value.strip()

    def so_far(self) -> Description:
        """Only what the user has said, so that the rest can be proposed."""
        chosen = {} if self._markers is None else {"score": list(self._markers)}
        return describe(**self.said | chosen)

    def as_shown(self) -> Description:
        """What the dialog shows is the user's answer."""
        if not self.status:
            return self.so_far()
        markers, groups, kinds = self.markers, self.groups, self.kinds
        if not markers:
            raise RocError("Choose at least one marker.")
        shown = {group: [label for label in groups if groups[label] == group] for group in (CASE, CONTROL)}
        shown["status"] = [self.status]
        if len(markers) <= _MOST_LISTED or self._markers is not None:
            shown["score"] = [column for column in self.examples if column in markers]
        shown["lower"] = [column for column in self.said["lower"] if column in markers]
        for keyword in ("cut", "bands"):
            shown[keyword] = [text for text in self.said[keyword] if self.split(text, keyword)[0] in markers]
        answered = [*self.pairs("kind"), *(column for role in _ROLES_BY_KIND for column in self.said[role])]
        shown["kind"] = [f"{column}={kinds[column]}" for column in answered if column in kinds]
        unused = {*kinds, *map(self.label_key, self.label_counts)} - {*markers, *self.roles, self.status}
        unused -= {*map(self.label_key, groups), *self.pairs("validate"), *self.pairs("where")}
        shown["name"] = [text for text in self.said["name"] if self.split(text, "name")[0] not in unused]
        return describe(**self.said | shown)

    def label_key(self, label: str) -> str:
        """What stands for a label of the status among the names."""
        return f"{self.status}:{label}"

    def _move_to(self, scores: str) -> None:
        """A column for each group has become one column of scores."""
        self._markers = None
        self.said.update(score=[], kind=[], lower=[scores] * bool(self.said["lower"]))
        for keyword in ("cut", "bands"):
            self.said[keyword] = [f"{scores}={self.split(text, keyword)[2]}" for text in self.said[keyword]]

    def _column(self, name: str) -> str:
        """A name as the table spells it."""
        return name if name in self.examples else self._find(name) or name

    def _set(self, keyword: str, value: str, chosen: bool) -> None:
        others = [each for each in self.said[keyword] if each != value]
        self.said[keyword] = [*(others if OPTIONS[keyword].repeats else ()), value] if chosen else others


def several(text: str) -> list[str]:
    """Values typed in one box, as in "10, 20" or "10; 20". A comma between digits belongs to its number."""
    return [value.strip() for value in re.split(r";|,\s", text) if value.strip()]
