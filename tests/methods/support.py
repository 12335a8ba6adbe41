"""Seeded studies, and R as a peer."""

import json
import shutil
import subprocess

import numpy as np

from rocfunctions.functions import call
from tests.programs import require


def study(seed, rows=80, markers=2, decimals=None):
    """Correlated markers, a row each, and the status."""
    generator = np.random.default_rng(seed)
    status = generator.permutation(np.arange(rows) < 0.4 * rows)
    shifts = np.outer(np.linspace(1.2, 0.5, markers), status)
    scores = generator.normal(size=(markers, rows)) + generator.normal(size=rows) / 2 + shifts
    return scores if decimals is None else scores.round(decimals), status


def cells(*columns):
    """Columns side by side, as a sheet passes them."""
    return [
        list(row)
        for row in zip(*(np.array(column, dtype=object).tolist() for column in columns), strict=True)
    ]


def rows_of(name, *arguments):
    """A formula's table, by the labels of its first column."""
    table = call(name, *arguments)
    assert isinstance(table, list), table.reason
    rows = {label: rest for label, *rest in table[1:]}
    assert len(rows) == len(table) - 1
    return rows


def in_r(package, body, datasets):
    """The value of `body` for each dict of columns."""
    libraries = f"suppressMessages({{library(jsonlite); library({package})}})"
    check = ["Rscript", "-e", f"quit(status = !all(c('jsonlite', '{package}') %in% .packages(TRUE)))"]
    installed = shutil.which("Rscript") and not subprocess.run(check, capture_output=True).returncode
    require(installed, f"needs R with {package} and jsonlite")
    script = (
        f"{libraries}; set.seed(1); sets <- fromJSON(file('stdin'), simplifyDataFrame = FALSE); "
        f"cat(toJSON(lapply(sets, function(d) with(d, {{{body}}})), digits = NA))"
    )
    given = json.dumps(
        [{name: np.asarray(x).tolist() for name, x in columns.items()} for columns in datasets]
    )
    done = subprocess.run(["Rscript", "-e", script], input=given, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout.splitlines()[-1])
