"""Gives every formula its value, saved or new, or else the reason why it has none."""

from tqdm import tqdm

from rocfunctions.functions import CATALOGUE, CellError
from rocfunctions.recalc import sheets
from rocfunctions.recalc.built_ins import FORMS
from rocfunctions.recalc.evaluation import Operand, Run, Scope
from rocfunctions.recalc.failures import UncalculableError, UpstreamError
from rocfunctions.recalc.package import PROGRESS
from rocfunctions.recalc.sheets import CellFormula, ListTable, LoadedBook, NotReadyError, Region
from rocfunctions.recalc.syntax import Address, Name, Node, Operation, Unreadable
from rocfunctions.recalc.values import Matrix, as_matrix

_PASSES = 10  # for a spill to settle; two are usual
_BLOCKED = CellError("#SPILL!", "The result needs more cells than are empty below and beside it. Clear them.")


def calculate_book(book: LoadedBook, now: float) -> Run:
    """A spill that changes size may cover cells that were already read, so the pass is then repeated."""
    passes = 0
    while True:
        run, passes = Run(book, now, FORMS), passes + 1
        spills = {formula: formula.region for formula in book.formulas if formula.kind == "spill"}
        for formula in tqdm(book.formulas, "Calculating", unit=" formulas", **PROGRESS):
            _calculate(run, formula)
        if not (resized := {formula for formula, region in spills.items() if formula.region != region}):
            return run
        for formula in book.formulas:
            if passes >= _PASSES and formula in resized:
                formula.tree = Unreadable("the size of its result keeps changing")
            formula.problem, formula.upstream, formula.result = "", False, None
            formula.region.sheet.claim(formula)


def take_saved_values(book: LoadedBook, now: float) -> Run:
    """Every formula's result is the value that the file holds for it."""
    for formula in book.formulas:
        formula.kept = False
        formula.region.sheet.mark(formula.region, sheets.RENEWED)
    return Run(book, now, FORMS)


def _calculate(run: Run, wanted: CellFormula) -> None:
    """Depth first, without recursion: a formula that meets a cell with no value yet waits for it."""
    stack = [wanted]
    waiting: set[CellFormula] = set()
    while stack:
        formula = stack.pop()
        if not any(formula.region.sheet.find(sheets.WAITING, formula.region)):
            continue
        try:
            scope = Scope(run, formula, formula.kind != "plain")
            formula.kept = formula.kept and _reads_only_saved_values(scope)
            formula.result = None if formula.kept else scope.values(formula.tree)
        except NotReadyError as need:
            waiting.add(formula)
            if waiting.isdisjoint(need.args):
                stack += [formula, *reversed(need.args)]
                continue
            if unsure := [each for each in waiting if each.kept]:
                for each in unsure:  # a range that is named need not be read, so the circle may be none
                    each.kept = False
                stack, waiting = [wanted], set()
                continue
            formula.problem = "it is part of a circular reference"
        except UncalculableError as failure:
            formula.problem, formula.upstream = str(failure), isinstance(failure, UpstreamError)
        except RecursionError:
            formula.problem = "it is nested too deeply, or uses a name defined by itself"
        waiting.discard(formula)
        if not formula.kept:
            _store(formula)
        state = sheets.SAVED if formula.kept else sheets.FAILED if formula.problem else sheets.RENEWED
        formula.region.sheet.mark(formula.region, state)


def _reads_only_saved_values(scope: Scope) -> bool:
    """Whether the formula's saved value still holds. If that cannot be told, it does not."""
    try:
        for node in scope.mentions(scope.formula.tree, set()):
            is_ours = isinstance(node, Operation) and node.name in CATALOGUE
            if is_ours or (isinstance(node, Unreadable) and node.reads is None):
                return False
            for region in (each for each in _regions(scope, node) if isinstance(each, Region)):
                region.sheet.require(region, scope.formula)
                if any(region.sheet.find(sheets.RENEWED, region)):
                    return False
    except (UncalculableError, RecursionError):
        return False
    return True


def _regions(scope: Scope, node: Node) -> list[Operand]:
    if isinstance(node, Address) and node.sheet and ":" in node.sheet:
        tabs = list(scope.run.book.sheets.values())
        start, end = sorted(tabs.index(scope.run.book.sheet(name)) for name in node.sheet.split(":", 1))
        return [scope.evaluate(node._replace(sheet=tab.name)) for tab in tabs[start : end + 1]]
    is_table = isinstance(node, Name) and isinstance(scope.look_up(node), ListTable)
    is_made = isinstance(node, Operation) and node.name in ("OFFSET", "INDIRECT", ":", "#")
    return [scope.evaluate(node)] if isinstance(node, Address) or is_table or is_made else []


def _store(formula: CellFormula) -> None:
    if formula.kind == "spill" and not formula.problem:
        _fit_spill(formula, as_matrix(formula.result))
    top, left, result = formula.region.top, formula.region.left, formula.result
    for row, column in formula.region.cells():
        value = result.at(row - top, column - left) if isinstance(result, Matrix) else result
        formula.region.sheet.put(row, column, 0.0 if value is None and not formula.problem else value)


def _fit_spill(formula: CellFormula, result: Matrix) -> None:
    old = formula.region
    is_allowed = result.height * result.width <= sheets.MAX_FORMULA_CELLS
    new = old.resized(result.height, result.width) if is_allowed else None
    if new is None or (new != old and _is_blocked(new, formula)):
        formula.result, new = _BLOCKED, old._replace(bottom=old.top, right=old.left)
    if new != old:
        for cell in old.cells():
            old.sheet.put(*cell, None)
            old.sheet.formulas.pop(cell, None)
        old.sheet.mark(old, sheets.RENEWED)
        formula.region = new
        old.sheet.claim(formula)


def _is_blocked(region: Region, formula: CellFormula) -> bool:
    sheet = region.sheet
    others = (cell for cell in region.cells() if sheet.formulas.get(cell) is not formula)
    merged = not region.is_cell and any(map(region.overlap, sheet.no_spill))
    return merged or any(cell in sheet.formulas or sheet.get(*cell) is not None for cell in others)
