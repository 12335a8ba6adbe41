"""The conventional statistics that come before an ROC analysis: group comparisons and distributions."""

from dataclasses import dataclass
from math import ceil, floor, isinf, nan

import numpy as np

from rocfunctions.stats.estimates import Floats, Integers, chi_square_p, two_sided_p, welch_df
from rocfunctions.stats.tally import Tally, to_15_digits


@dataclass(frozen=True)
class Group:
    n: int
    mean: float
    sd: float
    skewness: float
    kurtosis: float
    quartiles: tuple[float, ...]


@dataclass(frozen=True)
class TTest:
    t: float
    df: float

    @property
    def p(self) -> float:
        return float(two_sided_p(self.t, self.df))


@dataclass(frozen=True)
class Comparison:
    """Each difference is the cases minus the controls. Levene's F is `levene.t` squared."""

    positives: Group
    negatives: Group
    welch: TTest
    student: TTest
    levene: TTest
    cohens_d: float
    point_biserial: float


def compare_groups(tally: Tally) -> Comparison:
    ascending = tally.ascending()
    unit = _unit(ascending.scores)
    ordered = [
        np.repeat(ascending.scores / unit, counts.astype(np.intp))
        for counts in (ascending.positives, ascending.negatives)
    ]
    first, second = map(_Moments, ordered)
    sizes, variances = (first.n, second.n), (first.variance / first.n, second.variance / second.n)
    student, difference = _student(first, second), first.mean - second.mean
    between = difference * (first.n * second.n / sum(sizes)) ** 0.5
    return Comparison(
        positives=_group(ordered[0], first, unit),
        negatives=_group(ordered[1], second, unit),
        welch=TTest(_ratio(difference, sum(variances) ** 0.5), welch_df(variances, sizes)),
        student=student,
        levene=_student(_Moments(np.abs(first.deviations)), _Moments(np.abs(second.deviations))),
        cohens_d=student.t * (1 / first.n + 1 / second.n) ** 0.5,
        point_biserial=_ratio(between, (between**2 + first.squares + second.squares) ** 0.5),
    )


def standard_deviation(values: Floats) -> float:
    return _Moments(values / _unit(values)).variance ** 0.5 * _unit(values)


def correlations(columns: list[Floats]) -> Floats:
    """Pearson's r for each pair; NaN beside a constant."""
    centred = np.array([_Moments(column / _unit(column)).deviations for column in columns])
    products = centred @ centred.T
    lengths = np.sqrt(products.diagonal())
    return np.clip(products / np.outer(lengths, lengths), -1, 1)


def correlation_p(r: float, n: int) -> float:
    return TTest(r * np.sqrt(np.divide(n - 2, 1 - r**2)), n - 2).p


@dataclass(frozen=True)
class PearsonTest:
    chi_square: float
    df: int
    p: float
    phi: float
    smallest_expected: float


def pearson_test(observed: Floats, expected: Floats, df: int) -> PearsonTest:
    """Pearson's chi-square, without continuity correction. A cell where 0 is rightly expected adds 0."""
    squares = (observed - expected) ** 2
    chi_square = float(np.divide(squares, expected, out=squares, where=squares > 0).sum())
    phi = (chi_square / observed.sum()) ** 0.5
    return PearsonTest(chi_square, df, chi_square_p(chi_square, df), phi, float(expected.min()))


def association(positives: Integers, negatives: Integers) -> PearsonTest:
    """Of categories with the two groups."""
    observed = np.array([positives, negatives], dtype=float)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return pearson_test(observed, expected, len(positives) - 1)


def all_whole(scores: Floats) -> bool:
    return np.array_equal(scores, np.rint(scores))


def round_edges(distinct: Floats, most_bins: int) -> Floats:
    """Edges of at most `most_bins` equal bins that cover ascending scores, 1, 2 or 5 times 10ⁿ wide."""
    low, high = distinct[0], distinct[-1]
    narrowest = max(high / most_bins - low / most_bins, 1e-13 * max(-low, high), 1e-300)
    if low == high:
        narrowest = max(abs(low) / 10, narrowest) if low else 1
    if all_whole(distinct):
        narrowest = max(narrowest, 1)
    widths = 10 ** np.floor(np.log10(narrowest)) * np.array([1, 2, 5, 10, 20, 50, 100])
    for width in widths[widths >= narrowest]:
        first, last = (np.floor(to_15_digits(end / width)) for end in (low, high))
        if last - first < most_bins:
            break
    return np.array([to_15_digits(step * width) for step in np.arange(first, last + 2)])


def widening_edges(distinct: Floats, most_bins: int) -> Floats:
    """Edges such as 1, 2, 5, 10, 20 for ascending scores from 0 up. The first bin may reach down to 0."""
    low, high = to_15_digits(distinct[distinct > 0][0]), to_15_digits(distinct[-1])
    powers = range(int(np.log10(low)) - 1, int(np.log10(high)) + 2)
    edges = np.array([float(f"{step}e{power}") for power in powers for step in (1, 2, 5)])
    first, last = np.searchsorted(edges, [low, high], side="right")
    edges = edges[first - 1 : last + 1]
    if distinct[0] == 0:
        edges = np.append(0.0, edges)
    return edges if len(edges) <= most_bins + 1 else np.append(0, edges[-most_bins:])


def _unit(scores: Floats) -> float:
    """A power of two to divide by, so that squares neither overflow nor vanish."""
    largest = max(scores.max(), -scores.min())
    if np.isinf(largest):
        largest = np.abs(scores[np.isfinite(scores)]).max(initial=1)
    return float(np.ldexp(0.5, np.frexp(largest)[1]))


class _Moments:
    """All are undefined if a value is infinite."""

    def __init__(self, values: Floats) -> None:
        if np.isinf(values).any():
            values = np.full(len(values), nan)
        self.deviations = values - values[0]  # so that a constant gives exactly 0
        shift = self.deviations.mean()
        self.deviations -= shift
        self.n, self.mean = len(values), float(values[0] + shift)
        self.squares = float(np.square(self.deviations).sum())
        self.variance = _ratio(self.squares, self.n - 1)


def _ratio(top: float, bottom: float) -> float:
    return float(top / bottom) if bottom > 0 else nan


def _student(first: _Moments, second: _Moments) -> TTest:
    df = first.n + second.n - 2
    se = (_ratio(first.squares + second.squares, df) * (1 / first.n + 1 / second.n)) ** 0.5
    rounding_error = 1e-15 * max(abs(first.mean), abs(second.mean))
    return TTest(_ratio(first.mean - second.mean, se if se > rounding_error else 0), df)


def _group(ordered: Floats, moments: _Moments, unit: float) -> Group:
    """Skewness and kurtosis as in the spreadsheet's SKEW and KURT, quartiles as in QUARTILE."""
    n, sd = moments.n, moments.variance**0.5
    z = moments.deviations / sd
    cubes = z * z * z
    skewness = _ratio(n * cubes.sum(), (n - 1) * (n - 2))
    kurtosis = _ratio(n * (n + 1) * (cubes * z).sum() - 3 * (n - 1) ** 3, (n - 1) * (n - 2) * (n - 3))
    quartiles = tuple(quantile(ordered, share) * unit for share in (0.25, 0.5, 0.75))
    return Group(n, moments.mean * unit, sd * unit, skewness, kurtosis, quartiles)


def quantile(ordered: Floats, share: float) -> float:
    place = share * (len(ordered) - 1)
    below, above = float(ordered[floor(place)]), float(ordered[ceil(place)])
    if below == above or isinf(below) or isinf(above):
        return below if below == above else below + above
    return below + (place % 1) * (above - below)
