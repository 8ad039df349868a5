"""The library's standing entries. Links name them by key, so a key must never change."""

from collections.abc import Callable
from dataclasses import dataclass

from exactbook.mdp import Choice, Model
from exactbook.mdp.examples import classics


@dataclass(frozen=True)
class Classic:
    title: str
    model: Callable[[], Model]
    story: str
    horizon: int | None = None


def _exits_named(model: Model, otherwise: str = "", **words: str) -> Model:
    """An exit's reward is paid on the way in, so only its name can tell a hole from a goal."""
    names = {
        s: f"{s} {words.get(s, otherwise)}" if s in model.terminal else s for s in model.states
    }
    actions = {
        state: {
            action: Choice(it.reward, {names[to]: p for to, p in it.next.items()})
            for action, it in model.actions[state].items()
        }
        for state in model.active
    }
    ends = [names[state] for state in model.terminal]
    return Model(actions, model.discount, name=model.name, states=names.values(), terminal=ends)


CLASSICS = {
    "forest": Classic(
        "Forest",
        classics.forest,
        "Each year a stand of trees is cut for timber or left to age, and one year in ten it "
        "burns. An old stand pays most if it is left for its wildlife. From the MDP Toolbox.",
    ),
    "inventory": Classic(
        "Inventory",
        classics.inventory,
        "A store holds up to three units, which sell for 8. An order costs 4, and 2 a unit, and "
        "each unit costs 1 a month to hold. Demand is 0, 1 or 2. Martin Puterman’s example.",
        horizon=3,
    ),
    "gambler": Classic(
        "Gambler",
        classics.gambler,
        "A gambler stakes whole coins on tosses that she wins two times in five, until she has "
        "100 or nothing. A value is her chance of reaching 100. Sutton and Barto’s example.",
    ),
    "4x3": Classic(
        "The 4×3 world",
        lambda: _exits_named(classics.four_by_three(), r1c4="+1", r2c4="−1"),
        "A robot pays 0.04 a move, and one move in five slips to the side. The exit at the top "
        "right pays 1, and the one below it costs 1. Russell and Norvig’s example.",
    ),
    "frozen-lake": Classic(
        "FrozenLake",
        lambda: _exits_named(classics.frozen_lake(), "hole", r4c4="goal"),
        "Cross the ice from the top left to the bottom right, which pays 1, past four holes. "
        "Two moves in three slip to the side. The 4×4 lake of Gymnasium.",
    ),
}
