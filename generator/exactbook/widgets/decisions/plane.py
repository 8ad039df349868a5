"""Plots whose axes are the values of two states."""

from htpy import Node

from exactbook.mdp import State
from exactbook.mdp.analysis.plane import Point, Polygon
from exactbook.widgets.drawing.axes import Axis
from exactbook.widgets.drawing.marks import Dots, Note, Series
from exactbook.widgets.drawing.plot import plot


def plane_plot(
    *marks: Series, states: tuple[State, ...], window: Polygon, optimum: Point, description: str
) -> Node:
    (left, low), _, (right, high), _ = window
    return plot(
        *marks,
        Dots([optimum], style="large", colour="ink"),
        Note(optimum, "V*", "right"),
        x=Axis(f"V({states[0]})", left, right),
        y=Axis(f"V({states[1]})", low, high),
        description=description,
        height=320,
    )
