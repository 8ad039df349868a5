"""Models for the solver's tests: classics with known answers, and random ones."""

from fractions import Fraction

from hypothesis import strategies as st

from exactbook.mdp import Choice, Model, all_policies, evaluation_steps


def model(table, discount=None, **options):
    """From {state: {action: (reward, next)}}, where next is a state or a row of probabilities."""
    actions = {
        state: {
            action: Choice(reward, {ahead: 1} if isinstance(ahead, str) else ahead)
            for action, (reward, ahead) in row.items()
        }
        for state, row in table.items()
    }
    return Model(actions, discount, **options)


def row(states, *chances):
    return dict(zip(states, chances, strict=True))


MACHINE = model(
    {
        "good": {
            "idle": (1, {"good": "1/2", "worn": "1/2"}),
            "tend": (2, {"good": "3/4", "worn": "1/4"}),
        },
        "worn": {
            "push": (3, {"good": "1/4", "worn": "3/4"}),
            "mend": (1, {"good": "1/2", "worn": "1/2"}),
        },
    },
    "9/10",
    name="Machine",
)

# Howard's toymaker and taxicab (Dynamic Programming and Markov Processes, 1960).
TOYMAKER = model(
    {
        "1": {"1": (6, row("12", "1/2", "1/2")), "2": (4, row("12", "4/5", "1/5"))},
        "2": {"1": (-3, row("12", "2/5", "3/5")), "2": (-5, row("12", "7/10", "3/10"))},
    }
)
TAXICAB = model(
    {
        "A": {
            "cruise": (8, row("ABC", "1/2", "1/4", "1/4")),
            "stand": ("11/4", row("ABC", "1/16", "3/4", "3/16")),
            "radio": ("17/4", row("ABC", "1/4", "1/8", "5/8")),
        },
        "B": {
            "cruise": (16, row("ABC", "1/2", 0, "1/2")),
            "stand": (15, row("ABC", "1/16", "7/8", "1/16")),
        },
        "C": {
            "cruise": (7, row("ABC", "1/4", "1/4", "1/2")),
            "stand": (4, row("ABC", "1/8", "3/4", "1/8")),
            "radio": ("9/2", row("ABC", "3/4", "1/16", "3/16")),
        },
    }
)

DISCOUNTS = st.sampled_from(
    [Fraction(9, 10), Fraction(1, 2), Fraction(0), Fraction(37, 41), Fraction(99, 100)]
)


@st.composite
def models(draw, discounts=DISCOUNTS, rewards=range(-2, 3), most_states=4, terminal=()):
    """Few rewards and short rows, so that ties, cycles and separate chains are common."""
    rng = draw(st.randoms(use_true_random=True))
    states = [f"s{i}" for i in range(rng.randint(1, most_states))]

    def choice():
        targets = rng.choices([*states, *terminal], k=rng.choice([1, 1, 2, 3]))
        return rng.choice(rewards), {s: Fraction(targets.count(s), len(targets)) for s in targets}

    table = {state: {action: choice() for action in "abc"[: rng.randint(1, 3)]} for state in states}
    return model(table, draw(discounts), terminal=terminal)


def textbook_values(model, policy):
    return dict(zip(model.states, evaluation_steps(model, policy).solution, strict=True))


def brute_force(model):
    """The best value of each state over every policy, by textbook elimination."""
    every = [textbook_values(model, policy) for policy in all_policies(model)]
    return {state: max(values[state] for values in every) for state in model.states}
