"""The linear equations of practice problems, set up rightly or with a slip."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ..bellman import expected
from ..linear.elimination import Elimination, Row, eliminate
from ..markov.chains import distributions
from ..model import Action, Model, Policy, State, Values, discount_of
from ..policies import follow
from .slips import Slip, terms

STEP: Action = "step"


def constraint(model: Model, state: State, action: Action, slip: Slip | None = None) -> Row:
    """The coefficients of V(s) − γ Σ P(s′) V(s′), and then the reward."""
    reward, discount, chances = terms(model, state, action, slip)
    return *(Fraction(t == state) - discount * chances.get(t, 0) for t in model.states), reward


def slipped_values(model: Model, policy: Policy, slip: Slip) -> Values:
    chain = _chain(model, policy)
    solved = eliminate(constraint(chain, state, STEP, slip) for state in model.states)
    return _by_state(model, solved.solution)


def occupancy(model: Model, policy: Policy, start: Values, slip: Slip | None = None) -> Elimination:
    """Solves λ = μ + γλP. It reads P by columns, so here the slip is to read it by rows."""
    chain, reading = _chain(model, policy), None if slip is Slip.TRANSPOSED else Slip.TRANSPOSED
    return eliminate((*constraint(chain, s, STEP, reading)[:-1], start[s]) for s in model.states)


def visits(model: Model, policy: Policy, start: Values, slip: Slip | None = None) -> Values:
    """The discounted number of visits to each state."""
    counts = _by_state(model, occupancy(model, policy, start, slip).solution)
    if slip is Slip.NORMALISED:
        return {state: (1 - discount_of(model)) * x for state, x in counts.items()}
    if slip is Slip.START_LEFT_OUT:
        return {state: x - start[state] for state, x in counts.items()}
    return counts


def earned(model: Model, policy: Policy, counts: Values) -> Fraction:
    """Σ λ R."""
    return expected(counts, {state: it.reward for state, it in follow(model, policy).items()})


def balance(chain: Model) -> Elimination:
    """Solves d = dP for the other states, with the first state's share taken as 1."""
    whole = chain.with_discount(1)
    rows = (constraint(whole, state, STEP, Slip.TRANSPOSED) for state in chain.states[1:])
    return eliminate((*others, -first) for first, *others, _ in rows)


def slipped_steady_state(chain: Model, slip: Slip) -> Values:
    even = dict.fromkeys(chain.states, Fraction(1, len(chain.states)))
    by_slip: Mapping[Slip, Values] = {
        Slip.TRANSPOSED: even,  # rows sum to 1, so Pd = d holds for any constant d
        Slip.ONE_STEP: distributions(chain, even, 1)[-1],
        Slip.NOT_NORMALISED: _by_state(chain, (Fraction(1), *balance(chain).solution)),
    }
    return by_slip[slip]


def _chain(model: Model, policy: Policy) -> Model:
    return Model({s: {STEP: it} for s, it in follow(model, policy).items()}, model.discount)


def _by_state(model: Model, numbers: Sequence[Fraction]) -> Values:
    return dict(zip(model.states, numbers, strict=True))
