"""A study of markers of a future event, with each person's follow-up time beside the status."""

import re
from math import inf

from rocfunctions.analysis.follow_up import FollowUpStudy, analyse_follow_up, usable_times
from rocfunctions.datafiles.table import DataTable
from rocfunctions.documents.report.of_follow_up import write_up_follow_up
from rocfunctions.errors import NoAnswerError
from rocfunctions.inputs.datasets import MAX_MARKERS
from rocfunctions.inputs.spellings import one_number
from rocfunctions.questions import DoubtError, OptionError, Question, answer
from rocfunctions.stats.follow_up import FollowUp
from rocfunctions.study.building import Reading
from rocfunctions.study.description import Description
from rocfunctions.study_kinds.kind import ANY_PEOPLE, StudyKind, from_table
from rocfunctions.wording.follow_up import time_text
from rocfunctions.wording.scores import number_text

_MOST_HORIZONS = 12
_UNIT = re.compile(r"(?<![a-z])(hour|day|week|month|year)s?(?![a-z])")
_USUAL_DAYS = 7.0, 30.0, 90.0, 365.0, 730.0, 1095.0, 1825.0, 3650.0
_USUAL_MONTHS = 3.0, 6.0, 12.0, 24.0, 36.0, 60.0, 120.0


def build_follow_up_study(table: DataTable, description: Description) -> FollowUpStudy:
    reading = Reading(table, description)
    people, (times, competing) = reading.people(), reading.follow_up()
    others = " or ".join(reading.names.label(reading.status.column, label) for label in description.competing)
    reading.names.check_all_used()
    if people.patients is not None:
        raise OptionError("A follow-up study needs one row for each patient.", "patient")
    if people.prevalences:
        raise OptionError(
            "In a follow-up study, the risk depends on the time, so only the sample's own can be used.",
            "prevalence",
        )
    if len(people.markers) > MAX_MARKERS:
        raise OptionError(f"A follow-up study takes at most {MAX_MARKERS} markers. Choose some.", "score")
    follow_up = FollowUp(times.values, people.condition, ~(people.condition | competing))
    units = set(_UNIT.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", times.name).lower()))
    unit = units.pop() if len(units) == 1 else ""
    if not description.horizon:
        raise DoubtError([_which_horizon(follow_up, times.name, unit)])
    horizons = tuple(sorted({_horizon(text, follow_up) for text in description.horizon}))
    if len(horizons) > _MOST_HORIZONS:
        raise OptionError(
            f"Give at most {_MOST_HORIZONS}. The report also shows the AUC over time.", "horizon"
        )
    return FollowUpStudy(
        **vars(people),
        follow_up=follow_up,
        competing_label=others,
        time_name=times.name,
        unit=unit,
        horizons=horizons,
    )


def _which_horizon(follow_up: FollowUp, name: str, unit: str) -> Question:
    times = usable_times(follow_up, 8)
    usual = {"day": _USUAL_DAYS, "month": _USUAL_MONTHS}.get(unit, ())
    offered = [time for time in usual if times and times[0] <= time <= times[-1]] or times
    return Question(
        f'By what time should the markers predict the event? The times in "{name}" run to '
        f"{number_text(follow_up.times.max())}. Choose one that matters clinically, or give your own "
        "horizons.",
        tuple(answer(f"By {time_text(time, unit)}", "horizon", number_text(time)) for time in offered),
    )


def _horizon(text: str, follow_up: FollowUp) -> float:
    time = one_number(text)
    if time is None or not 0 < time < inf:
        raise OptionError(
            f'A horizon is a time above 0, in the unit of follow-up, and not "{text}".', "horizon"
        )
    try:
        return follow_up.at(time).time
    except NoAnswerError as error:
        raise OptionError(str(error), "horizon") from None


KIND: StudyKind[FollowUpStudy] = StudyKind(
    "a follow-up study",
    "time",
    ANY_PEOPLE | {"horizon", "competing"},
    from_table(build_follow_up_study),
    lambda study, advance: write_up_follow_up(analyse_follow_up(study, advance)),
)
