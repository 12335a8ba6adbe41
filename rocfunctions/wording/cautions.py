"""The cautions that many analyses share: each rule and its words, for the formulas and the report alike.

Each function returns "" when its rule does not apply.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rocfunctions.stats.estimates import Estimate, Flags, Integers
from rocfunctions.stats.tally import Tally
from rocfunctions.wording.numbers import each_once, joined, percent, three, two

SMALL_GROUP = 10  # Kraemer's (1992) minimum for a margin of a 2×2 table
SMALL_EXPECTED = 5  # for a chi-square test
_FEWEST_MISRANKED = 2
_PAIRS_PER_PERSON = 3
_MANY_MISSING = 0.1  # of a group

BEST_OF_MANY = (
    "These markers were picked as the best of many, so their AUCs and cutoffs are too optimistic. Confirm "
    "them in new patients."
)


def small_group(cases: float, controls: float) -> str:
    """Where a patient has several rows, count the patients."""
    if min(cases, controls) >= SMALL_GROUP:
        return ""
    return f"A group has fewer than {SMALL_GROUP} people, too few for stable estimates (Kraemer's rule)."


def uneven_rows(patients: Integers, condition: Flags) -> str:
    """A group is worth as many patients as would weigh as evenly with equal numbers of rows (Kish 1965)."""
    for group in condition, ~condition:
        rows = np.bincount(patients[group]).astype(float)
        if rows.sum() ** 2 / (rows @ rows) < SMALL_GROUP <= np.count_nonzero(rows):
            return (
                "A few patients supply most of a group's rows, so the confidence intervals may be too narrow."
            )
    return ""


def unreliable_interval(auc: Estimate, cases: float, controls: float) -> str:
    """An AUC's SE is learnt from the people who are misranked, and in a small group there may be none."""
    misranked = min(cases, controls) * min(auc.estimate, 1 - auc.estimate)
    if not 0 < misranked < _FEWEST_MISRANKED or small_group(cases, controls):
        return ""
    return (
        "With an AUC this close to perfect in a group of this size, the confidence interval may be too "
        "narrow, because the sample may lack the few patients whom the test misses."
    )


def many_pairs(pairs: int, smaller_group: int) -> str:
    """Holm's correction takes p far into the tail, where a normal approximation needs larger groups."""
    if pairs <= _PAIRS_PER_PERSON * smaller_group:
        return ""
    return (
        "There are too many pairs of markers for groups of this size: even Holm's correction would find "
        "false differences too often. Compare fewer markers."
    )


def small_expected(count: float) -> str:
    if not count < SMALL_EXPECTED:
        return ""
    return (
        f"The smallest expected count is {two(count)}, below {SMALL_EXPECTED}, so the chi-square's p is only "
        "approximate."
    )


def below_chance(aucs: Mapping[str, float], advice: str, measure: str = "The AUC") -> str:
    """`aucs` are by name, where "" stands for the only one. `advice` says what to check."""
    low = {name: three(auc) for name, auc in aucs.items() if auc < 0.5}
    if not low:
        return ""
    if "" in low:
        return f"{measure} is {low['']}, below 0.5. {advice}"
    return f"{measure} is below 0.5 for {joined([f'{name} ({low[name]})' for name in low])}. {advice}"


def check_direction(sign: int) -> str:
    """The usual advice on an AUC below 0.5."""
    other = "lower" if sign > 0 else "higher"
    return (
        f'Nothing was reversed. If {other} scores indicate the condition, set the direction to "{other}"; '
        "otherwise check which label is positive."
    )


def about_markers(tallies: Mapping[str, Tally]) -> list[str]:
    """The cautions on markers that are constant, below chance or perfect. A lone marker is not named."""
    if len(tallies) == 1:
        tallies = {"": next(iter(tallies.values()))}
    cautions = []
    if constant := [name for name, tally in tallies.items() if tally.n_levels == 1]:
        cautions.append(f"Every score{_of(constant)} is the same, so it cannot tell cases from controls.")
    for sign in (1, -1):
        aucs = {name: tally.auc for name, tally in tallies.items() if tally.sign == sign}
        cautions.append(below_chance(aucs, check_direction(sign)))
    if perfect := [name for name, tally in tallies.items() if tally.auc == 1]:
        cautions.append(
            f"The scores{_of(perfect)} do not overlap at all between cases and controls. That seldom holds "
            "in new patients: check that the diagnosis was made without them."
        )
    return each_once(cautions)


def many_missing(shares: Mapping[str, Sequence[float]]) -> str:
    """`shares` are those of the cases and of the controls who lack each variable."""
    many = [
        f"{name} ({percent(cases)} of cases, {percent(controls)} of controls)"
        for name, (cases, controls) in shares.items()
        if max(cases, controls) > _MANY_MISSING
    ]
    return f"Many values are missing for {joined(many)}, which can bias the results." if many else ""


def by_marker(cautions: Iterable[tuple[str, Sequence[str]]], markers: int) -> list[str]:
    """Each caution once, after the names of the markers that have it, unless all `markers` do."""
    names: dict[str, dict[str, None]] = {}
    for name, texts in cautions:
        for text in filter(None, texts):
            names.setdefault(text, {})[name] = None
    return [text if len(who) >= markers else f"{joined(list(who))}: {text}" for text, who in names.items()]


def _of(names: list[str]) -> str:
    return f" of {joined(names)}" if any(names) else ""
