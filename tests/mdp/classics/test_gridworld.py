"""Grids from text. The published figures are from Sutton and Barto's figure 4.1."""

from fractions import Fraction

import pytest

from exactbook.mdp import ModelError, evaluate, solve, uniform_policy
from exactbook.mdp.examples.gridworld import cell_name, grid_text, gridworld, read_grid

CORNERS = ["G...", "....", "....", "...G"]


def test_a_random_walk_has_the_published_values():
    model = gridworld(CORNERS, 1)
    assert list(evaluate(model, uniform_policy(model)).values()) == [
        *(0, -14, -20, -22),
        *(-14, -18, -20, -20),
        *(-20, -20, -18, -14),
        *(-22, -20, -14, 0),
    ]


def test_a_cell_is_worth_the_discounted_length_of_its_shortest_path():
    discount = Fraction(9, 10)
    values = solve(gridworld(CORNERS, discount)).values
    for row in range(4):
        for column in range(4):
            moves = min(row + column, 6 - row - column)
            assert values[cell_name(row, column)] == -(1 - discount**moves) / (1 - discount)


def test_a_move_slips_sideways_and_is_paid_where_it_ends():
    model = gridworld(["# G+10 .", "# . -5"], slip="1/5", move_reward="-1/25")
    up = model.actions["r2c2"]["up"]
    assert up.next == {"r1c2": Fraction(4, 5), "r2c2": Fraction(1, 10), "r2c3": Fraction(1, 10)}
    assert up.reward == Fraction(-1, 25) + 8 - Fraction(1, 2)
    assert (model.states, model.terminal) == (("r1c2", "r1c3", "r2c2", "r2c3"), ("r1c2",))


@pytest.mark.parametrize(
    "rows",
    [
        "G+10 . -1/2\n. # G",
        "\n   G+10 .  −0.5\r\n\n   .#G\n",
        "\ufeffG+10 . -1/2\n.#G",
        ["G+10 . -0.5", ".# G"],
    ],
)
def test_spellings_of_one_grid(rows):
    assert grid_text(read_grid(rows)) == "G+10 . -1/2\n. # G"


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("", "no rows"),
        ("G..\n..", "3 in row 1, and 2 in row 2"),
        ("##", "not a wall"),
        ("..x", "is not a cell"),
        (".5 G", "is not a cell"),
        ("." * 10_001, "the limit is 10,000"),
    ],
    ids=lambda it: it[:12],
)
def test_a_bad_grid_is_refused(rows, said):
    with pytest.raises(ModelError, match=said):
        gridworld(rows)


def test_slipping_is_a_probability():
    with pytest.raises(ModelError, match="from 0 to 1"):
        gridworld(CORNERS, slip=2)
