"""Models as CSV: one transition a row, with the reward that is paid on it."""

import csv
import io
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, zip_longest

from .. import limits
from ..errors import ModelError, Place, quoted, suggestion
from ..model import Action, Choice, Model, State, describe
from .cells import cell_name, cell_number, decimal_mark, name_cell, number_cell

COLUMNS = ("state", "action", "next", "probability", "reward")
OPTIONAL = ("discount", "model")
ALIASES = {"from": "state", "to": "next", "nextstate": "next", "prob": "probability"}

Row = dict[str, str]
Transitions = dict[State, tuple[Fraction, Fraction | None]]  # the probability and the reward


def read(text: str) -> Model:
    limits.within(text.count("\n"), limits.TRANSITIONS, "rows")
    delimiter, rows = _table(text)
    numbers = (row.get(c, "") for _, row in rows for c in ("probability", "reward", "discount"))
    mark = decimal_mark(set(numbers), delimiter)
    actions: dict[State, dict[Action, Transitions]] = {}
    terminal = []
    settings: dict[str, Fraction | str] = {}
    limits.within(len({row.get("state") for _, row in rows}), limits.STATES, "states")
    for line, row in rows:
        try:
            state, action = _name(row, "state"), _name(row, "action")
            choices = actions.setdefault(state, {})
            if action.lower() == "terminal" and not any(map(row.get, COLUMNS[2:])):
                terminal.append(state)
            else:
                _add(choices.setdefault(action, {}), row, mark)
            for column in filter(row.get, OPTIONAL):
                given = _number(row, column, mark) if column == "discount" else _name(row, column)
                if settings.setdefault(column, given) != given:
                    raise ModelError(f"the {column} differs from the one given above")
        except ModelError as error:
            raise ModelError(error.message, line=line) from None
    try:
        return Model(
            {s: {a: _choice(s, a, actions) for a in choices} for s, choices in actions.items()},
            settings.get("discount"),
            name=str(settings.get("model", "")),
            terminal=terminal,
        )
    except ModelError as error:
        error.line = line_of(error.place, text)
        raise


def write(model: Model) -> str:
    rows = [list(COLUMNS)]
    ends = set(model.terminal)
    for state, choices in model.actions.items():
        if state in ends:
            rows.append([name_cell(state), "terminal", "", "", ""])
            continue
        rows += (
            [*map(name_cell, (state, action, successor)), number_cell(p), number_cell(c.reward)]
            for action, c in choices.items()
            for successor, p in c.next.items()
        )
    discount = "" if model.discount is None else number_cell(model.discount)
    for column, cell in zip(OPTIONAL, (discount, name_cell(model.name)), strict=True):
        if cell:
            for i, row in enumerate(rows):
                row.append(column if i == 0 else cell if i == 1 else "")
    return "".join(",".join(row) + "\n" for row in rows)


def line_of(place: Place, text: str) -> int:
    """The first row that is about a place in the model."""
    names = dict(zip(("state", "action", "", "next"), place[1:], strict=False))
    for line, row in _table(text)[1] if place else []:
        if place == ("discount",) and not row.get("discount"):
            continue
        if all(cell_name(row.get(column, "")) == name for column, name in names.items() if column):
            return line
    return 1


def _table(text: str) -> tuple[str, list[tuple[int, Row]]]:
    """The delimiter is the one that reveals the header. Anything above that is a title."""
    nearest = (0, 1, list(COLUMNS))
    for delimiter in ",;\t|":
        records = _records(text, delimiter)
        for line, cells in islice(records, 50):
            header = [ALIASES.get(word, word) for word in map(_word, cells)]
            missing = [column for column in COLUMNS if column not in header]
            if twice := [c for c in COLUMNS + OPTIONAL if not missing and header.count(c) > 1]:
                raise ModelError(f"there are two columns for {quoted(twice[0])}", line=line)
            if not missing:
                return delimiter, [
                    (line, _row(header, row, line))
                    for line, row in records
                    if row != cells and not (row[0].startswith("#") and not any(row[1:]))
                ]
            nearest = max(nearest, (len(COLUMNS) - len(missing), -line, missing))
    message = f"the header needs the columns {','.join(COLUMNS)}; it lacks {', '.join(nearest[2])}"
    raise ModelError(message, line=abs(nearest[1]))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if any(cells := [cell.strip() for cell in record]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ModelError("a cell is too long; is a quotation mark left open?", line=line) from None


def _word(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _row(header: list[str], cells: list[str], line: int) -> Row:
    if any(cell and not name for cell, name in zip_longest(cells, header)):
        raise ModelError(
            "this row has more cells than the header; a decimal comma needs quotes, or semicolons "
            "between the cells",
            line=line,
        )
    return dict(zip(header, cells, strict=False))


def _name(row: Row, column: str) -> str:
    if not row.get(column):
        raise ModelError(f"the {quoted(column)} cell is empty")
    return cell_name(row[column])


def _number(row: Row, column: str, mark: str | None) -> Fraction:
    try:
        return cell_number(row.get(column, ""), mark, at_most_one=column != "reward")
    except ModelError as error:
        where = describe(_name(row, "state"), _name(row, "action"))
        raise ModelError(f"{where}, the {column}: {error.message}") from None


def _add(transitions: Transitions, row: Row, mark: str | None) -> None:
    successor = _name(row, "next")
    if successor in transitions:
        where = describe(_name(row, "state"), _name(row, "action"))
        raise ModelError(f"{where}: the transition to {quoted(successor)} is given twice")
    reward = None if row.get("reward") == "" else _number(row, "reward", mark)
    transitions[successor] = _number(row, "probability", mark), reward


def _choice(
    state: State, action: Action, actions: dict[State, dict[Action, Transitions]]
) -> Choice:
    transitions = actions[state][action]
    pays = any(reward for _, reward in transitions.values())
    for successor, (p, reward) in transitions.items():
        place = ("actions", state, action, "next", successor)
        if successor not in actions:
            raise ModelError(
                f"{describe(state, action)}: it leads to {quoted(successor)}, an unknown state"
                f"{suggestion(successor, actions)}; if the process ends there, mark it terminal, "
                f"which makes it worth 0, with the row: {name_cell(successor)},terminal",
                place,
            )
        if reward is None and p and pays:  # was the other row's reward meant for both?
            message = "the reward is empty; each row has its own, so write 0 if there is none"
            raise ModelError(f"{describe(state, action)}: {message}", place)
    expected = sum((p * reward for p, reward in transitions.values() if reward), Fraction(0))
    return Choice(expected, {successor: p for successor, (p, _) in transitions.items()})
