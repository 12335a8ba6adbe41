"""Numbers and lists as they stand in a sentence."""

from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from math import isinf, isnan

from rocfunctions.stats.estimates import Estimate

NO_VALUE = "–"
SIGNIFICANT = 0.05
SMALLEST_P = 0.001
MOST_NAMED = 6

Spelling = Callable[[float], str]


def fixed(number: float, decimals: int) -> str:
    """Rounded as a spreadsheet rounds, halves away from zero, so that text and table agree."""
    if isnan(number):
        return NO_VALUE
    if isinf(number):
        return "∞" if number > 0 else "−∞"
    rounded = Decimal(f"{number:.15g}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP, Context(prec=400))
    return f"{rounded or abs(rounded):,f}".replace("-", "−")


def whole(number: float) -> str:
    return fixed(number, 0)


def two(number: float) -> str:
    return fixed(number, 2)


def three(number: float) -> str:
    return fixed(number, 3)


def four_digits(number: float) -> str:
    """For a quantity of any size."""
    return NO_VALUE if isnan(number) else f"{Decimal(f'{number:.4g}'):,f}".replace("-", "−")


def percent(share: float) -> str:
    """To one decimal. Only none is 0% and only all is 100%."""
    if isnan(share):
        return NO_VALUE
    if round(share, 14) in (0, 1):
        return f"{whole(100 * share)}%"
    text = f"{fixed(100 * share, 1)}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < share < 1 else text


def points(share: float) -> str:
    """A difference of two percentages."""
    return fixed(100 * share, 1)


def fraction(count: float, total: float) -> str:
    return f"{whole(count)}/{whole(total)}"


def count_and_share(count: float, total: float) -> str:
    return f"{whole(count)} ({percent(count / total)})" if total else NO_VALUE


def rate(share: float) -> str:
    """A prevalence or a level that the user gave, to three digits."""
    return percent(share) if 0.999 < share < 1 else f"{Decimal(f'{100 * share:.3g}'):f}%"


def p_value(p: float) -> str:
    if p > 1 - SMALLEST_P:
        return f"p > {1 - SMALLEST_P}"
    return f"p < {SMALLEST_P}" if p < SMALLEST_P else f"p = {three(p)}"


def interval(estimate: Estimate, spell: Spelling = three) -> str:
    """Such as "0.692 to 0.774", or a dash."""
    return " to ".join(map(spell, estimate.limits)) if estimate.has_interval else NO_VALUE


def with_ci(
    estimate: Estimate,
    spell: Spelling = three,
    confidence: float = 0.95,
    also: str = "",
    *,
    before: str = "",
    named: bool = True,
    unit: str = "",
) -> str:
    """Such as "0.735 (95% CI 0.692 to 0.774)". `before` and `also` join the interval inside the brackets.

    Only a sentence's first interval need be `named` as "95% CI".
    """
    name = f"{100 * confidence:g}% CI " if named else ""
    inside = "; ".join(
        filter(None, [before, name + interval(estimate, spell) if estimate.has_interval else "", also])
    )
    return spell(estimate.estimate) + unit + (f" ({inside})" if inside else "")


def each_with_ci(
    estimates: Iterable[tuple[Estimate, str]], confidence: float = 0.95, spell: Spelling = three
) -> str:
    """A list of estimates, each followed by its own words, such as "for men"."""
    each = (
        sentences(with_ci(estimate, spell, confidence, named=not at), words)
        for at, (estimate, words) in enumerate(estimates)
    )
    return joined(list(each))


def joined(names: Sequence[str], conjunction: str = "and") -> str:
    """Such as "a, b and c". A long list ends in a count."""
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def counted(count: float, noun: str, plural: str = "") -> str:
    return f"{whole(count)} {noun if count == 1 else plural or noun + 's'}"


def sentences(*parts: str) -> str:
    """A paragraph of the parts that are not empty."""
    return " ".join(filter(None, parts))


def each_once(texts: Iterable[str]) -> list[str]:
    """Each text that is not empty, once."""
    return list(dict.fromkeys(filter(None, texts)))


def capitalised(text: str) -> str:
    """Unless it has a capital already, as "pH" does."""
    return text[:1].upper() + text[1:] if text.split(" ")[0].islower() else text


def uncapitalised(text: str) -> str:
    """A sentence or title of ours, to go on after other words."""
    return text[:1].lower() + text[1:]
