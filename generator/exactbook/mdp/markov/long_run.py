"""What a chain earns with no discount: its gain each step, and the bias on top of that."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..bellman import expected
from ..errors import ModelError, quoted
from ..frozen import FrozenDict
from ..linear.systems import fixed_point
from ..model import Chain, State, StochasticPolicy, Values
from ..numbers import brief_text
from .loops import Loop, closed_loops, inflows, loop_text, phases


class LongRun:
    """A chain's recurrent classes, and the share of its time that each spends in each state."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.rewards = {state: choice.reward for state, choice in chain.items()}
        self.shares = {loop: self._shares(loop) for loop in closed_loops(chain)}
        recurrent = {state for loop in self.shares for state in loop}
        self.transient = [state for state in chain if state not in recurrent]

    def gain(self) -> Values:
        """The reward per step in the long run: g = Pg, and in a loop the average of r."""
        known: dict[State, Fraction] = {}
        for loop, shares in self.shares.items():
            known |= dict.fromkeys(loop, expected(shares, self.rewards))
        if len(gains := set(known.values())) == 1:
            return FrozenDict(dict.fromkeys(self.chain, gains.pop()))
        return self._extend(known, dict.fromkeys(self.transient, Fraction(0)))

    def bias(self, rewards: Values, gain: Values) -> Values:
        """The total excess over the gain: g + h = r + Ph, and in each loop h averages 0."""
        excess = {state: rewards[state] - gain[state] for state in self.chain}
        known: dict[State, Fraction] = {}
        for loop, shares in self.shares.items():
            relative = {loop[0]: Fraction(0), **fixed_point(self._rows(loop[1:]), excess)}
            average = expected(shares, relative)
            known |= {state: value - average for state, value in relative.items()}
        return self._extend(known, excess)

    def gain_and_bias(self) -> tuple[Values, Values]:
        gain = self.gain()
        return gain, self.bias(self.rewards, gain)

    def total(self, policy: StochasticPolicy) -> Values:
        """The expected sum of all rewards, or an error that names a loop where there is none."""
        gains = {loop: expected(shares, self.rewards) for loop, shares in self.shares.items()}
        # Name a loop that earns before one that loses, and either before one that only swings.
        for loop in sorted(gains, key=lambda loop: (not gains[loop], -gains[loop])):
            if not self.settles(loop):
                raise self._endless(loop, policy)
        return self.bias(self.rewards, dict.fromkeys(self.chain, Fraction(0)))

    def settles(self, loop: Loop) -> bool:
        """Whether the expected reward dies away. A gain of 0 is not enough: +1, −1, +1, ..."""
        shares = self.shares[loop]
        return not any(
            expected({state: shares[state] for state in phase}, self.rewards)
            for phase in phases(self.chain, loop)
        )

    def _endless(self, loop: Loop, policy: StochasticPolicy) -> ModelError:
        gain = expected(self.shares[loop], self.rewards)
        actions = {s: action for s in loop if isinstance(action := policy.get(s), str)}
        through = loop_text(
            quoted(s) + (f" (action {quoted(actions[s])})" if s in actions else "") for s in loop
        )
        fault = "pays and charges in turn, so its total never settles"
        if gain:
            fault = f"{'earns' if gain > 0 else 'loses'} {brief_text(abs(gain))} a step for ever"
        return ModelError(
            f"there is no total reward: the loop through {through} {fault}; "
            "use a discount below 1, a horizon or the average reward",
            ("actions", loop[0], actions.get(loop[0], "")),
        )

    def _shares(self, loop: Loop) -> Values:
        """π = πP, from the visits to each state between two visits to the first."""
        first, *others = loop
        inflow = inflows(self.chain, loop)
        direct = {state: inflow[state].get(first, Fraction(0)) for state in others}
        visits = {first: Fraction(1), **fixed_point({s: inflow[s] for s in others}, direct)}
        total = sum(visits.values())
        return FrozenDict({state: count / total for state, count in visits.items()})

    def _extend(self, known: Values, rewards: Values) -> Values:
        """Carry values from the recurrent states back to the transient ones: x = r + Px."""
        rows = self._rows(self.transient)
        constants = {
            state: rewards[state] + expected({s: p for s, p in row.items() if s in known}, known)
            for state, row in rows.items()
        }
        solved = {**known, **fixed_point(rows, constants)}
        return FrozenDict({state: solved[state] for state in self.chain})

    def _rows(self, states: Iterable[State]) -> dict[State, Mapping[State, Fraction]]:
        return {state: self.chain[state].next for state in states}
