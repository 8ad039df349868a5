"""The proof that an answer is right. It shares no code with the algorithms that it judges."""

from .errors import ModelError
from .model import Model, Policy, Values


def is_optimal(model: Model, values: Values, policy: Policy) -> bool:
    """Whether V solves the Bellman optimality equation, and the policy attains its maximum.

    Below a discount of 1 the equation has only one solution, so nothing more is needed.
    """
    if model.discount is None or model.discount == 1:
        raise ModelError("the Bellman equation alone is a proof only for a discount below 1")
    if any(state not in values or state not in policy for state in model.states):
        return False
    for state, choices in model.actions.items():
        q = {
            action: c.reward + model.discount * sum(p * values[s] for s, p in c.next.items())
            for action, c in choices.items()
        }
        if not values[state] == max(q.values()) == q.get(policy[state]):
            return False
    return True
