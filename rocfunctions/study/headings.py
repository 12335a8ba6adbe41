"""What a column's name suggests. A name counts only after what the file declares and what the values show."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache


class Hint(Enum):
    ID = auto()  # whatever it holds
    NUMBERING = auto()  # such as Case or No, which with decimals is a measurement
    DATE = auto()
    FOLLOW_UP = auto()
    CATEGORY = auto()
    SCORE = auto()


_UNITS = "days?|weeks?|months?|years?|yrs?"
_EVENT_TIME = r"(follow ?up|fu|surv(ival)?|os|pfs|dfs|rfs|efs)"
_PATTERNS = {  # each is matched with the whole of a name's words
    Hint.ID: r"(.* )?(ids?|identifier|mrn|ssn|uid|pid|ptid|subjid|seqn)|(ids?|identifier|mrn|ssn|uid|pid) .*",
    Hint.NUMBERING: (
        r"((patient|pat|pt|subject|subj|participant|person|case|record|study|sample|specimen|nhs|chart"
        r"|hospital(?= ?n)|accession|serial|row|names?|zip|post|postal|phone|telephone|obs|number|num|no|nr"
        r"|code|id|index|#|№) ?)+"
    ),
    Hint.DATE: r"(.* )?(date|dob|datum|fecha|timestamp|birthdate)( .*)?|year|month",
    Hint.FOLLOW_UP: (
        rf"((overall|observed|total|length of|duration of|{_UNITS}|time)( of)? )?{_EVENT_TIME}"
        rf"( ?(time|length|duration|in|{_UNITS}))*"
        rf"|(event |(?!pro)[a-z]{{1,3}} ?)?time( (in )?({_UNITS}))?"
        rf"|days|weeks|months|years|yrs|tte|(time|{_UNITS}) (to|until) .*"
    ),
    Hint.CATEGORY: (
        r"((patient|study|biological|birth|is) )?"
        r"(sex|gender|male|female|sexe|sexo|geschlecht|race|ethnic(ity| group)?|marital( status)?|occupation"
        r"|site|cent(re|er)|hospital|clinic|inst(itution)?|ward|country|region|visit|batch|plate|scanner"
        r"|blood (group|type))( (code|no|number|[01mf]|male|female))*"
        r"|reader|rater|observer|modality"
    ),
    Hint.SCORE: r"(.* )?(score|marker|rank|rating|test)( .*)?",
}
_HINTS = re.compile("|".join(f"(?P<{hint.name}>{pattern})" for hint, pattern in _PATTERNS.items()))

_OF_A_STATUS = {"status", "event", "stat", "ind", "indicator", "flag", "cens", "censor", "censored", "yn"}
_BEFORE_THE_EVENT = rf"(time|{_UNITS})(to|until)?|tt?|ed|fu"  # ed is elapsed days
_AFTER_THE_EVENT = rf"(free)?(time|{_UNITS}|mos?|fu)+"

READER = re.compile(r"(reader|rater|observer|radiologist)[ _]?(id|name|code)?", re.IGNORECASE)
MODALITY = re.compile(r"(modality|treatment|method)[ _]?(id|name|code)?", re.IGNORECASE)


def _words(column: str) -> list[str]:
    return re.findall(r"[^\W_]+|[#№]", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", column).casefold())


@lru_cache(maxsize=2**15)
def hint_of(column: str) -> Hint | None:
    match = _HINTS.fullmatch(" ".join(_words(column)))
    return Hint[match.lastgroup] if match and match.lastgroup else None


def times_to_event(status: str, columns: Iterable[str]) -> list[str]:
    """The names that join a word for time to the status's name, as ttdeath and death_days do to death."""
    event = "".join(word for word in _words(status) if word not in _OF_A_STATUS)
    if len(event) < 2:
        return []
    name = re.compile(rf"({_BEFORE_THE_EVENT}){event}({_UNITS})?|{event}({_AFTER_THE_EVENT})", re.IGNORECASE)
    return [column for column in columns if name.fullmatch(re.sub(r"[\W_]", "", column))]
