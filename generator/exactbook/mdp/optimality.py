"""The proof that an answer is right. It shares no code with the algorithms that it judges."""

from fractions import Fraction

from .errors import ModelError
from .model import Choice, Model, Policy, Values


def is_optimal(model: Model, values: Values, policy: Policy) -> bool:
    """Whether V solves the Bellman optimality equation, and the policy attains its maximum.

    Below a discount of 1 the equation has only one solution, so nothing more is needed.
    """
    if model.discount is None or model.discount == 1:
        raise ModelError("the Bellman equation alone is a proof only for a discount below 1")
    if any(state not in values or state not in policy for state in model.states):
        return False
    for state, choices in model.actions.items():
        q = {a: c.reward + model.discount * _mean(c, values) for a, c in choices.items()}
        if not values[state] == max(q.values()) == q.get(policy[state]):
            return False
    return True


def is_gain_optimal(model: Model, gain: Values, bias: Values, policy: Policy) -> bool:
    """Whether g and h solve Howard's two equations, and the policy attains both maxima."""
    for state, choices in model.actions.items():
        tests = {a: (_mean(c, gain), c.reward + _mean(c, bias)) for a, c in choices.items()}
        claimed = (gain[state], gain[state] + bias[state])
        if not claimed == max(tests.values()) == tests.get(policy[state]):
            return False
    return True


def is_total_optimal(
    model: Model, values: Values, policy: Policy, certificate: tuple[Values, Values]
) -> bool:
    """The proof at a discount of 1, where the Bellman equation has many solutions.

    The certificate (u, w) rules the others out. V + u ≥ Pu for every best action shows that V
    averages at least 0 in any loop of them, so no policy earns more. V + w = Pw for the policy
    shows that V averages 0 in its own loops, so it earns V.
    """
    upper, own = certificate
    for state, choices in model.actions.items():
        value = values[state]
        q = {action: c.reward + _mean(c, values) for action, c in choices.items()}
        if not value == max(q.values()) == q.get(policy[state]):
            return False
        if any(value + upper[state] < _mean(choices[a], upper) for a in q if q[a] == value):
            return False
        if value + own[state] != _mean(choices[policy[state]], own):
            return False
    return True


def _mean(choice: Choice, values: Values) -> Fraction:
    return sum((p * values[state] for state, p in choice.next.items()), Fraction(0))
