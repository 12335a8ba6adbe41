"""A table of rating counts under a description: which group has the condition, and the categories' order."""

from rocfunctions.datafiles.count_tables import CountTable, RatingCounts
from rocfunctions.datafiles.table import label_key, listing
from rocfunctions.errors import RocError
from rocfunctions.inputs.spellings import readings
from rocfunctions.questions import DoubtError, OptionError, Question, answer
from rocfunctions.study.categories import given_order
from rocfunctions.study.columns import plain_case
from rocfunctions.study.description import Description
from rocfunctions.study.doubts.order import alphabetical_ratings
from rocfunctions.study.naming import Names


def rating_counts(table: CountTable, description: Description) -> RatingCounts:
    """Numbered categories are put in rising order, and named ones keep the file's, before any reversal."""
    labels = list(table.groups)
    case = _case_group(labels, description)
    if case is None:
        answers = tuple(answer(f'"{label}"', "positive", label) for label in labels)
        raise DoubtError([Question(f"The groups are {listing(labels)}. Which has the condition?", answers)])
    cases, controls = table.groups[labels[case]], table.groups[labels[1 - case]]
    numbers = [min(values.values()) for values in map(readings, table.categories) if values]
    numbered = len(set(numbers)) == len(table.categories) and not description.order
    order = list(range(len(table.categories)))
    if description.order:
        order = given_order(table.categories, description.order) or []
        if not order:
            raise OptionError(f"The order must have every category: {listing(table.categories)}.", "order")
    elif numbered:
        order.sort(key=numbers.__getitem__)
    elif question := alphabetical_ratings(table.categories, description.reverse):
        raise DoubtError([question])
    if description.reverse:
        order.reverse()
    names = Names(description.name)
    negative, positive = names.labels("", [labels[1 - case], labels[case]])
    categories = names.labels("", [table.categories[place] for place in order])
    names.check_all_used()
    return RatingCounts(
        table.source,
        categories,
        tuple(numbers[place] if numbered else rank for rank, place in enumerate(order, 1)),
        tuple(controls[place] for place in order),
        tuple(cases[place] for place in order),
        negative,
        positive,
        table.notes,
    )


def _case_group(labels: list[str], description: Description) -> int | None:
    keys = list(map(label_key, labels))
    chosen = set()
    for wanted, is_case in ((description.positive, True), (description.negative, False)):
        for label in wanted:
            if label_key(label) not in keys:
                raise RocError(f'There is no group "{label}", only {listing(labels)}.')
            chosen.add(keys.index(label_key(label)) if is_case else 1 - keys.index(label_key(label)))
    if len(chosen) > 1:
        raise RocError(f"One of {listing(labels)} must be the cases, and the other the controls.")
    return chosen.pop() if chosen else plain_case(labels)
