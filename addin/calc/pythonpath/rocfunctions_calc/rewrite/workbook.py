"""Making formulas from other programs, and from the user's keyboard, calculate as they do in Excel."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import unohelper
from com.sun.star.document import XUndoAction
from com.sun.star.lang import IllegalArgumentException
from com.sun.star.sheet.CellFlags import FORMULA

from ..application import tell
from ..formulas.document import Formula, cell_formulas, defined_names, scopes
from ..recovery.index_cache import index_cache
from ..worker.link import link
from . import entering
from .tables import fitted, selected_tables


def rewrite_workbook(document: Any, opening: bool) -> None:
    """Rewrite every formula, without marking the workbook as changed or adding a step to undo."""
    with _unnoticed(document), _rewriting(document):
        sheets = scopes(document)
        for name, formula in defined_names(sheets):
            link.prepare()
            if entering.is_due(formula, name):
                entering.enter(formula, name)
        formulas = [formula for scope in sheets for formula in cell_formulas(scope)]
        if formulas:
            link.prepare()
        for formula in _within_reach(list(filter(entering.is_due, formulas))):
            entering.enter(_as_opened(formula) if opening and not formula.is_array else formula)
        # Calc passes no edit on through an array formula until it has calculated that formula once.
        for formula in formulas:
            if formula.is_array or formula.plan.needs_array or formula.plan.shape.table:
                formula.cell.getError()


def _as_opened(formula: Formula) -> Formula:
    """Excel takes a defined name, or a range within SUMPRODUCT, as an array without saving it as one."""
    formula = formula.as_array() if formula.plan.needs_array else formula
    return fitted(formula)[0] if formula.plan.shape.table else formula


def rewrite_edit(document: Any, cells: Any) -> None:
    """Rewrite the cells that the user has just changed, as a part of that step."""
    undo = document.UndoManager
    if not cells.queryContentCells(FORMULA).Count or undo.isLocked():  # as it is while a step is redone
        return
    formulas = list(cell_formulas(scopes(document)[cells.RangeAddress.Sheet], cells))
    is_new_table = len(formulas) == 1 and formulas[0].plan.shape.ours and not formulas[0].is_array
    if formulas:
        tell(document, None)
    due = formulas if is_new_table else list(filter(entering.is_due, formulas))
    if not (step := due and _Step(document, due, fit=is_new_table)) or document.RecordChanges:
        return
    if undo.isUndoPossible():
        undo.enterHiddenUndoContext()
        undo.addUndoAction(step)
        undo.leaveUndoContext()
    else:  # the user's step is still open
        undo.addUndoAction(step)


def refit(document: Any) -> None:
    """Give the selected table the size of its result."""
    tables = selected_tables(document)
    if not tables or tables[0].scope.sheet.isProtected():
        tell(document, "Click a cell of the table first. If its sheet is protected, unprotect it.")
    elif (step := _Step(document, tables[:1], fit=True)).changes != [(tables[0], tables[0])]:
        document.UndoManager.addUndoAction(step)


class _Step(unohelper.Base, XUndoAction):
    """Calc's own record will not do, because it cannot redo an array formula that a program entered."""

    Title = "Refit table"

    def __init__(self, document: Any, formulas: list[Formula], fit: bool) -> None:
        self._document, self._sheet = document, formulas[0].cell.RangeAddress.Sheet
        self.changes: list[tuple[Formula, Formula]] = []
        notice = ""
        with _rewriting(document):
            for before in _within_reach(formulas):
                after, message = fitted(before) if fit else (before, "")
                _replace(before, after)
                self.changes.append((before, after))
                notice = message or after.plan.refusal or notice
        tell(document, notice)

    def undo(self) -> None:
        self._apply([(after, before) for before, after in self.changes if before != after])

    def redo(self) -> None:
        self._apply(self.changes)

    def _apply(self, changes: list[tuple[Formula, Formula]]) -> None:
        """The sheet is found anew, since it may have been deleted and restored meanwhile."""
        scope = scopes(self._document)[self._sheet]
        with index_cache.paused(self._document):
            for number, old in enumerate(_within_reach([old._replace(scope=scope) for old, _ in changes])):
                _replace(old, changes[number][1]._replace(scope=scope))


def _replace(old: Formula, new: Formula) -> None:
    if old.size != new.size:
        entering.clear(old)
    entering.enter(new)


@contextmanager
def _rewriting(document: Any) -> Iterator[None]:
    """Calc tracks no change while undo is off. Switching it off empties the innermost list of steps."""
    undo, names = document.UndoManager, document.NamedRanges.Count
    untracked = document.RecordChanges and document.IsUndoEnabled and not undo.isLocked()
    with index_cache.paused(document):
        if untracked:
            undo.enterUndoContext("")
            document.IsUndoEnabled = False
        try:
            yield
        finally:
            if untracked:
                document.IsUndoEnabled = True
                undo.leaveUndoContext()
    if document.NamedRanges.Count != names:  # a new name has made Calc compile some formulas again
        rewrite_workbook(document, opening=False)


def _within_reach(formulas: list[Formula]) -> Iterator[Formula]:
    """Those on sheets without a password, each while its sheet's protection is lifted."""
    for scope, on_sheet in groupby(formulas, lambda formula: formula.scope):
        document, sheet = scope.document, scope.sheet
        protected = sheet.isProtected()
        try:
            if protected:
                entering.unrecorded(document, sheet.unprotect, "")
        except IllegalArgumentException:
            continue
        try:
            for formula in on_sheet:
                index_cache.forget()
                yield formula
        finally:
            if protected:
                entering.unrecorded(document, sheet.protect, "")


@contextmanager
def _unnoticed(document: Any) -> Iterator[None]:
    modified = document.isModified()
    before = document.IsChangeReadOnlyEnabled, document.IsAdjustHeightEnabled
    document.IsChangeReadOnlyEnabled = True  # attachments open read-only
    document.IsAdjustHeightEnabled = False  # which would calculate each row as it is rewritten
    try:
        yield
    finally:
        document.IsChangeReadOnlyEnabled, document.IsAdjustHeightEnabled = before
        if document.isModified() != modified:
            document.setModified(modified)
        if document.isModified() != modified:  # a chart whose cells were entered again counts as changed
            for chart in (chart for sheet in document.Sheets for chart in sheet.Charts):
                chart.EmbeddedObject.setModified(False)
            document.setModified(modified)
