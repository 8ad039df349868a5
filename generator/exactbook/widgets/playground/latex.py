"""The exact optimum as a LaTeX table."""

import re
from fractions import Fraction

from exactbook.widgets.numbers import decimal, is_long, tex
from exactbook.widgets.playground.methods import CRITERIA, Solution

ROWS_A_PAGE = 30
# Curly brackets stop -- and ?` from joining up, and [ and * from being read as options of \\.
ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "{}$&#%_"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
        "-": "-{}",
    }
)


def latex_text(name: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", name).translate(ESCAPES)


def latex_table(solution: Solution) -> str:
    proof, model = solution.proof, solution.model
    columns = {"Gain": proof.gain, "Bias": proof.values} if proof.gain else {"Value": proof.values}
    rows = [
        [
            latex_text(state),
            "--" if state in model.terminal else latex_text(proof.policy[state]),
            *(_number(vector[state]) for vector in columns.values()),
        ]
        for state in model.states
    ]
    is_long_table = len(rows) > ROWS_A_PAGE
    environment = "longtable" if is_long_table else "tabular"
    lines = [
        f"% {latex_text(model.name or 'The model')}: {_question(solution)}",
        *([r"% This needs \usepackage{longtable}."] if is_long_table else []),
        r"{\renewcommand{\arraystretch}{1.3}%",
        rf"\begin{{{environment}}}{{ll{'r' * len(columns)}}}",
        r"\hline",
        " & ".join(["State", "Action", *columns]) + r" \\",
        r"\hline" + r"\endhead" * is_long_table,
        *(" & ".join(cells) + r" \\" for cells in rows),
        r"\hline",
        rf"\end{{{environment}}}}}",
    ]
    return "\n".join(lines) + "\n"


def _question(solution: Solution) -> str:
    asked = f"the exact optimum. {CRITERIA[solution.criterion]}"
    if stages := getattr(solution.run, "stages", None):
        asked += f", {len(stages)} steps left"
    if solution.criterion in ("discounted", "finite"):
        asked += f", discount {_number(solution.model.discount or Fraction(0))}"
    return f"{asked}."


def _number(value: Fraction) -> str:
    return rf"$\approx {tex(decimal(value))}$" if is_long(value) else f"${tex(value)}$"
