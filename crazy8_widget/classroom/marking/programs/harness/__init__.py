"""The code that runs beside a student's program. It makes calls and reports them as plain data.

It knows no rules. Cards travel as numbers from 0 to 51, which are `rank * 4 + suit`.
"""
