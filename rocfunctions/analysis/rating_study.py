"""The analysis of a table of rating counts: a marker like any other, and its two fitted curves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from rocfunctions.analysis.observed import Observed
from rocfunctions.analysis.single import MarkerFindings, examine
from rocfunctions.errors import NoAnswerError, RocError
from rocfunctions.inputs.counts import read_ratings
from rocfunctions.stats.binormal import BinormalFit, fit_binormal
from rocfunctions.stats.proper import ProperFit, fit_proper
from rocfunctions.stats.rating_table import RatingTable
from rocfunctions.stats.tally import tally_of_counts
from rocfunctions.study.design import ColumnKind, Marker, RatingStudy
from rocfunctions.wording import ratings as wording
from rocfunctions.wording.cautions import unreliable_interval
from rocfunctions.wording.numbers import each_once

MAX_CATEGORIES = 100

Fit = TypeVar("Fit")


@dataclass(frozen=True)
class RatingFindings:
    """A curve that cannot be fitted is None, and `curve_cautions` say why. Each category is one band."""

    study: RatingStudy
    table: RatingTable
    ratings: MarkerFindings
    binormal: BinormalFit | None
    proper: ProperFit | None
    curve_cautions: Sequence[str]

    @property
    def count_cautions(self) -> list[str]:
        narrow = unreliable_interval(self.ratings.auc, *self.ratings.observed.sizes)
        return each_once([*wording.count_cautions(self.table), narrow])


@np.errstate(all="ignore")
def analyse_ratings(study: RatingStudy) -> RatingFindings:
    counts = study.counts
    if len(counts.categories) > MAX_CATEGORIES:
        raise RocError(f"{counts.source} has over {MAX_CATEGORIES} categories. Merge some of them.")
    try:
        table = read_ratings(counts.negatives, counts.positives).table
    except RocError as error:
        raise RocError(f"{counts.source}: {error}") from error
    sign = 1 if counts.scores[-1] > counts.scores[0] else -1
    tally = tally_of_counts(counts.scores, counts.positives, counts.negatives, sign)
    names = dict(zip(counts.scores, counts.categories, strict=True))
    marker = Marker(
        "Rating",
        "Rating",
        np.empty(0),
        sign,
        bands=counts.scores[1:],
        score_names=names,
        kind=ColumnKind.GRADE,
    )
    ratings = examine(marker, Observed(tally, conventional=study.conventional), study)
    cautions: list[str] = []
    of_curves: list[list[str]] = []

    def fitted(
        fit: Callable[[RatingTable], Fit], about: Callable[[RatingTable, Fit], list[str]]
    ) -> Fit | None:
        try:
            curve = fit(table)
        except NoAnswerError as error:
            cautions.append(str(error))
            return None
        of_curves.append(each_once(about(table, curve)))
        return curve

    binormal = fitted(fit_binormal, wording.binormal_cautions)
    proper = fitted(fit_proper, wording.proper_cautions)
    cautions += next(filter(None, of_curves), [])  # the second curve's would say the same again
    return RatingFindings(study, table, ratings, binormal, proper, each_once(cautions))
