"""Policy iteration with one part broken on purpose, to give the witness something to catch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..bellman import best_actions, greedy, improve, q_values
from ..checks.witness import Row
from ..evaluation import evaluate
from ..model import Model, Policy, Values, discount_below_one
from ..policies import checked_policy, first_policy, follow


@dataclass(frozen=True)
class Machine:
    """The parts of policy iteration. Left as they are, they make the honest method."""

    evaluate: Callable[[Model, Policy], Values] = evaluate
    improve: Callable[[Model, Policy, Values], Policy] = improve
    most_rounds: int | None = None

    def run(self, model: Model, start: Policy | None = None) -> tuple[Row, ...]:
        """The table of rounds. A run that would never halt ends on the first policy to return."""
        discount_below_one(model, "policy iteration")
        policy = checked_policy(model, start or first_policy(model))
        table: list[Row] = []
        while True:
            table.append(Row(policy, self.evaluate(model, policy)))
            improved = self.improve(model, policy, table[-1].values)
            if improved == policy or cycle_start(table) or len(table) == self.most_rounds:
                return tuple(table)
            policy = improved


def cycle_start(table: Sequence[Row]) -> int | None:
    """The earlier round, counted from 1, whose policy the last round repeats."""
    return next((k for k, row in enumerate(table[:-1], 1) if row.policy == table[-1].policy), None)


def take_the_worst(model: Model, policy: Policy, values: Values) -> Policy:
    """argmin in place of argmax."""
    q = q_values(model, values)
    return greedy({s: {a: -x for a, x in row.items()} for s, row in q.items()}, policy)


def subtract_the_future(model: Model, policy: Policy, values: Values) -> Policy:
    """Greedy for R − γPV in place of R + γPV."""
    return improve(model, policy, {state: -value for state, value in values.items()})


def switch_on_ties(model: Model, policy: Policy, values: Values) -> Policy:
    """Greedy, but it leaves the current action whenever another is as good."""
    return {
        state: next((a for a in best_actions(row) if a != policy[state]), policy[state])
        for state, row in q_values(model, values).items()
    }


def sweep_once(model: Model, policy: Policy) -> Values:
    """One backup from zero in place of the solve, which leaves just the rewards."""
    return {state: choice.reward for state, choice in follow(model, policy).items()}


MACHINES: Mapping[str, Machine] = {
    "none": Machine(),
    "argmin": Machine(improve=take_the_worst),
    "early": Machine(most_rounds=2),
    "sign": Machine(improve=subtract_the_future),
    "sweep": Machine(evaluate=sweep_once),
    "ties": Machine(improve=switch_on_ties),
}
