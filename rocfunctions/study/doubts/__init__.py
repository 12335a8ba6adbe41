"""The signs that a file has two readings which give different numbers, and the question that each raises.

The rules that the formulas share, for missing-value codes and for units, are in `inputs.missing_codes`.
Those that find the table itself, by its sheet and header, are in `datafiles`.
"""
