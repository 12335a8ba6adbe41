"""Logistic regression in many resamples at once. Unlike `logistic.fit`, it outlasts separation."""

import numpy as np

from rocfunctions.stats.estimates import Flags, Floats

_CONVERGED = 1e-6  # the deviance that a further step could still gain
_MAX_STEPS = 60
_SAFE_MOVE = 1.5  # a Newton step that moves no log odds further than this always improves the fit


def refit(design: Floats, condition: Flags, counts: Floats, start: Floats) -> tuple[Floats, Flags]:
    """Each replicate's coefficients, and whether it is separated.

    `design` is terms × people, or one of those for each replicate; `counts` is replicates × people. A
    separated fit stops where its likelihood stops rising. A term that nobody has keeps its `start`.
    """
    signed: Floats = design * np.where(condition, 1.0, -1.0)
    coefficients: Floats = np.tile(start, (len(counts), 1))
    separated = np.ones(len(counts), dtype=bool)
    active = np.arange(len(counts))
    margins = _combined(coefficients, signed)
    diagonal = np.arange(len(start))
    for _ in range(_MAX_STEPS):
        errors = chance_against(margins)
        pulls = counts * errors
        gradient = (signed @ pulls[:, :, None]) if signed.ndim > 2 else (pulls @ signed.T)[:, :, None]
        pulls *= 1 - errors
        information = (signed * pulls[:, None, :]) @ signed.swapaxes(-1, -2)
        information[:, diagonal, diagonal] = information[:, diagonal, diagonal] * (1 + 1e-12) + 1e-30
        steps = np.asarray(np.linalg.solve(information, gradient)[:, :, 0], dtype=np.float64)
        moves = _combined(steps, signed)
        reach = np.abs(moves * (counts > 0)).max(axis=1)
        promised = np.einsum("ij,ij->i", steps, gradient[:, :, 0])
        going = promised * np.minimum(reach, 1) ** 2 > _CONVERGED
        if len(bold := np.flatnonzero(going & (reach > _SAFE_MOVE))):
            lengths = _step_lengths(margins[bold], moves[bold], counts[bold], reach[bold])[:, None]
            steps[bold] *= lengths
            moves[bold] *= lengths
        coefficients[active] += steps
        margins += moves
        if not going.all():
            separated[active[~going]] = reach[~going] > 0.5  # on a flat likelihood, yet still moving
            if not going.any():
                break
            active, margins, counts = active[going], margins[going], counts[going]
            signed = signed[going] if signed.ndim > 2 else signed
    return coefficients, separated


def chance_against(log_odds: Floats) -> Floats:
    """expit(−log_odds), in half of scipy's time."""
    odds = np.minimum(log_odds, 700)
    np.exp(odds, out=odds)
    odds += 1
    return np.reciprocal(odds, out=odds)


def log_loss(margins: Floats, counts: Floats) -> Floats:
    """Minus each replicate's log likelihood. A margin is the log odds of a person's own status."""
    return np.einsum("ij,ij->i", counts, np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0))


def _combined(coefficients: Floats, design: Floats) -> Floats:
    return (coefficients[:, None, :] @ design)[:, 0] if design.ndim > 2 else coefficients @ design


def _step_lengths(margins: Floats, moves: Floats, counts: Floats, reach: Floats) -> Floats:
    """Halve each step until it worsens no fit."""
    before, lengths = log_loss(margins, counts), np.ones(len(margins))
    while True:
        after = log_loss(margins + lengths[:, None] * moves, counts)
        if not (worse := (after > before) & (lengths * reach > _SAFE_MOVE)).any():
            return lengths
        lengths[worse] /= 2
