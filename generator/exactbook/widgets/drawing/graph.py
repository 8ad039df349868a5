"""Any small directed graph, and a decision process as one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import htpy as h
from htpy import Node

from exactbook.mdp import Model, Policy, Values
from exactbook.widgets.drawing.routing import Curve, route
from exactbook.widgets.layout import remark
from exactbook.widgets.numbers import approximate, brief

MOST_STATES = 10
MOST_EDGES = 16
MOST_LETTERS = 10


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    label: str = ""
    strong: bool = True
    """Solid and coloured, where the others are dashed and grey."""
    width: float | None = None
    """In pixels, to show a flow."""


def graph(
    nodes: Mapping[str, str],
    edges: Sequence[Edge],
    description: str,
    places: Mapping[str, tuple[float, float]] | None = None,
    marked: Sequence[str] = (),
) -> Node:
    """Draw nodes, each a name and a caption under it, in a ring or at `places`, in pixels."""
    index = {name: k for k, name in enumerate(nodes)}
    radius = max(29, 4 + 7 * max(len(_clipped(name)) for name in nodes) // 2)
    drawing = route(
        len(nodes),
        radius,
        tuple((index[it.source], index[it.target], len(it.label)) for it in edges),
        tuple(complex(*places[name]) for name in nodes) if places else (),
    )
    width, height = round(drawing.size.real), round(drawing.size.imag)
    picture = h.svg(
        ".graph",
        role="img",
        aria_label=description,
        viewBox=f"{_at(drawing.corner)} {width} {height}",
        style=f"--width:{width}px",
    )[
        [_arrow(*it) for it in zip(edges, drawing.curves, drawing.labels, strict=True)],
        [
            _node(name, caption, place, radius, name in marked)
            for (name, caption), place in zip(nodes.items(), drawing.nodes, strict=True)
        ],
    ]
    return h.div(".scroll")[picture]


def model_graph(
    model: Model,
    policy: Policy | None = None,
    values: Values | None = None,
    places: Mapping[str, tuple[float, float]] | None = None,
    marked: Sequence[str] = (),
) -> Node:
    """A model's transitions, those of `policy` standing out, with each state's value inside it."""
    moves = [
        (state, action, successor, p)
        for state in model.states
        if state not in model.terminal
        for action, choice in model.actions[state].items()
        for successor, p in choice.next.items()
    ]
    certain = all(p == 1 for *_, p in moves)
    measure = "reward" if certain else "probability"
    key = f"An arrow names its action and its {measure}."
    only_policy = policy is not None and len(moves) > MOST_EDGES
    if policy and only_policy:
        moves = [move for move in moves if policy[move[0]] == move[1]]
        key = f"Only the policy’s arrows are drawn, each with its {measure}."
    elif policy:
        key += " Solid arrows are the policy’s."
    if len(model.states) > MOST_STATES or len(moves) > 3 * MOST_EDGES:
        return remark(
            f"With {len(model.states):,} states and its many arrows, this model is not drawn."
        )
    labelled = len(moves) <= MOST_EDGES

    def label(state: str, action: str, p: Fraction) -> str:
        amount = model.actions[state][action].reward if certain else p
        sign = "+" if certain and amount > 0 else ""
        name = "" if only_policy else f"{_clipped(action)}: "
        return f"{name}{sign}{brief(amount)}" if labelled else ""

    edges = [
        Edge(state, successor, label(state, action, p), not policy or policy[state] == action)
        for state, action, successor, p in moves
    ]
    said = [f"{s} to {t} by {a}, probability {brief(p)}" for s, a, t, p in moves]
    chosen = [f"{a} in {s}" for s, a in (policy or {}).items() if s not in model.terminal]
    description = f"Transitions: {'; '.join(said)}." + f" Policy: {', '.join(chosen)}." * bool(
        chosen
    )
    actions = policy if policy and only_policy else {}
    captions = {
        s: approximate(values[s]) if values else _clipped(actions.get(s, "")) for s in model.states
    }
    return h.div[graph(captions, edges, description, places, marked), labelled and remark(key)]


def _arrow(edge: Edge, curve: Curve, place: complex) -> Node:
    width = edge.width or (2.2 if edge.strong else 1.1)
    along = curve.heading(1) * (7 + 1.3 * width)
    base = curve.end - along
    head = f"M{_at(curve.end)}L{_at(base + along * 0.42j)}L{_at(base - along * 0.42j)}Z"
    shaft = f"M{_at(curve.start)}C{_at(curve.leaving)} {_at(curve.arriving)} {_at(base)}"
    return h.g(class_=["edge", {"strong": edge.strong}])[
        h.path(".shaft", d=shaft, stroke_width=f"{width:.1f}"),
        h.path(".head", d=head),
        edge.label and _text(edge.label, place + 4.5j),
    ]


def _node(name: str, caption: str, place: complex, radius: int, marked: bool) -> Node:
    return h.g(class_=["node", {"marked": marked}])[
        h.title[name],
        h.circle(cx=f"{place.real:z.1f}", cy=f"{place.imag:z.1f}", r=radius),
        _text(_clipped(name), place + (-2j if caption else 5j)),
        caption and _text(caption, place + 14j, "caption"),
    ]


def _text(words: str, place: complex, kind: str | None = None) -> Node:
    return h.text(class_=kind, x=f"{place.real:z.1f}", y=f"{place.imag:z.1f}")[words]


def _clipped(name: str) -> str:
    return name if len(name) <= MOST_LETTERS else f"{name[: MOST_LETTERS - 1]}…"


def _at(point: complex) -> str:
    return f"{point.real:z.1f} {point.imag:z.1f}"
