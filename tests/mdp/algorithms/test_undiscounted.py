"""Average and total reward. The oracle is every policy's value at a discount very near 1."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactbook import mdp
from exactbook.mdp import limits
from exactbook.mdp.examples.gridworld import gridworld
from exactbook.mdp.policies import homing_policy
from tests.mdp.examples import TAXICAB, TOYMAKER, brute_force, model, models, textbook_values

SMALL = Fraction(1, 10**30)
ONE = st.just(1)


def limit(values, scale=1):
    return {state: (scale * x).limit_denominator(10**10) for state, x in values.items()}


def any_policy(data, m):
    return {state: data.draw(st.sampled_from(list(row))) for state, row in m.actions.items()}


def test_howards_gains_round_by_round():
    assert [r.gain["1"] for r in mdp.average_reward(TOYMAKER).rounds] == [1, 2]
    gains = [r.gain["A"] for r in mdp.average_reward(TAXICAB).rounds]
    assert gains == [Fraction(46, 5), Fraction(434, 33), Fraction(1588, 119)]


def test_a_better_gain_beats_any_reward_on_the_way():
    table = {
        "start": {"grab": (1000, "poor"), "wait": (0, "rich")},
        "poor": {"stay": (1, "poor")},
        "rich": {"stay": (2, "rich")},
    }
    assert mdp.average_reward(model(table)).gain == {"start": 2, "poor": 1, "rich": 2}


@given(models(ONE), st.data())
def test_average_reward_matches_brute_force(m, data):
    run, near = mdp.average_reward(m, any_policy(data, m)), m.with_discount(1 - SMALL)
    assert run.gain == limit(brute_force(near), SMALL)
    assert mdp.average_proof(m, run.gain, run.bias, run.policy).holds
    for round_ in run.rounds:
        values = textbook_values(near, round_.policy)
        assert round_.gain == limit(values, SMALL)
        assert round_.bias == limit({s: values[s] - round_.gain[s] / SMALL for s in m.states})
        assert mdp.average_proof(m, round_.gain, round_.bias, round_.policy).holds != bool(
            round_.switched
        )


@settings(max_examples=3 * settings().max_examples)
@given(
    models(ONE, [-2, -1, 0, 0, 0, 1], terminal=["end"]) | models(ONE, [-1, 0, 1], most_states=3),
    st.data(),
)
def test_total_reward_matches_brute_force_or_rightly_refuses(m, data):
    near, start = m.with_discount(1 - SMALL), any_policy(data, m)
    best = brute_force(near)

    def earns_the_best(policy):
        if limit(textbook_values(near, policy)) != limit(best):
            return False
        steps = mdp.iterative_evaluation(m, policy, sweeps=250, places=12)
        return mdp.distance(steps.values, limit(best)) < Fraction(1, 1000) > steps.sweeps[-1].change

    if any(limit(best, SMALL).values()):
        with pytest.raises(mdp.ModelError, match="a step for ever"):
            mdp.total_reward(m, start)
    elif not any(map(earns_the_best, mdp.all_policies(m))):
        with pytest.raises(mdp.ModelError, match="never settles"):
            mdp.total_reward(m, start)
    else:
        run = mdp.total_reward(m, start)
        assert run.values == limit(best) == mdp.evaluate(m, run.policy)
        assert mdp.total_proof(m, run.values, run.policy, run.certificate).holds
        assert [r.improved for r in run.rounds] == [r.policy for r in run.rounds[1:]] + [run.policy]


def waiting(exit_reward):
    return model({"s": {"wait": (0, "s"), "leave": (exit_reward, "end")}}, 1, terminal=["end"])


@pytest.mark.parametrize("start", ["wait", "leave"])
@pytest.mark.parametrize(("reward", "action", "value"), [(1, "leave", 1), (-1, "wait", 0)])
def test_a_loop_that_pays_nothing(start, reward, action, value):
    run = mdp.total_reward(waiting(reward), {"s": start})
    assert (run.policy["s"], run.values["s"]) == (action, value)


@pytest.mark.parametrize(("reward", "action"), [(1, "wait"), (-1, "leave")])
@given(numbers=st.tuples(*[st.integers(-3, 3)] * 4))
def test_no_certificate_proves_a_false_solution_of_the_bellman_equation(reward, action, numbers):
    certificate = {"s": numbers[0], "end": numbers[1]}, {"s": numbers[2], "end": numbers[3]}
    values, policy = {"s": reward, "end": 0}, {"s": action, "end": "stay"}
    assert not mdp.total_proof(waiting(reward), values, policy, certificate).holds


def swing(exit_reward):
    table = {"up": {"on": (1, "down"), "off": (exit_reward, "end")}, "down": {"on": (-1, "up")}}
    return model(table, 1, terminal=["end"])


def test_a_swinging_loop_is_left_if_that_costs_nothing_and_else_named():
    run = mdp.total_reward(swing("1/2"))
    assert (run.policy["up"], run.values["up"]) == ("off", Fraction(1, 2))
    with pytest.raises(mdp.ModelError, match=r"'up' \(action 'on'\), 'down' .* never settles"):
        mdp.total_reward(swing(0))


@pytest.mark.parametrize("start", ["swing", "toss"])
def test_a_swinging_loop_gives_way_to_a_tied_one_that_settles(start):
    # Tossing pays 1 and then, on average, nothing. Swinging has the same mean.
    table = {
        "up": {"swing": (2, "down"), "toss": (1, {"up": "1/2", "low": "1/2"})},
        "down": {"swing": (-2, "up")},
        "low": {"toss": (-1, {"up": "1/2", "low": "1/2"})},
    }
    run = mdp.total_reward(m := model(table, 1), {"up": start})
    assert (run.policy["up"], run.values) == ("toss", {"up": 1, "down": -1, "low": -1})
    assert mdp.total_proof(m, run.values, run.policy, run.certificate)


def test_a_policy_that_swings_has_no_proof_of_a_total():
    run = mdp.total_reward(m := swing("1/2"))
    quarter = Fraction(1, 4)
    w = {"up": -quarter, "down": quarter, "end": 0}
    assert not mdp.total_proof(m, run.values, {**run.policy, "up": "on"}, (run.certificate[0], w))


def test_the_search_among_swinging_loops_has_a_limit():
    def side(own, other, reward):
        pairs = {f"{i}{j}": [f"{other}{i}", f"{other}{j}"] for i, j in combinations(range(6), 2)}
        row = {action: (reward, dict.fromkeys(ends, "1/2")) for action, ends in pairs.items()}
        return {f"{own}{k}": row for k in range(6)}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "TIED_LOOPS", 100)
        with pytest.raises(mdp.ModelError, match="whose total settles are too many"):
            mdp.total_reward(model(side("a", "b", 1) | side("b", "a", -1), 1))


def test_a_losing_loop_is_named_before_one_that_only_swings():
    table = {"up": {"on": (1, "down")}, "down": {"on": (-1, "up")}, "pit": {"on": (-1, "pit")}}
    with pytest.raises(mdp.ModelError, match=r"'pit'.* loses 1 a step"):
        mdp.solve(model(table, 1))


def test_a_long_corridor_takes_one_round_from_a_homing_start():
    corridor = gridworld("." * 300 + "G", 1)
    assert len(mdp.total_reward(corridor, homing_policy(corridor)).rounds) == 1
    assert mdp.solve(corridor).values["r1c1"] == -300


def test_a_fair_game_that_never_ends_has_a_total():
    coin = {"won": "1/2", "lost": "1/2"}
    m = model({"won": {"play": (1, coin)}, "lost": {"play": (-1, coin)}}, 1)
    assert mdp.solve(m).values == {"won": 1, "lost": -1}


@pytest.mark.parametrize(("reward", "why"), [(2, "earns 2 a step"), (-2, "loses 2 a step")])
def test_endless_reward_or_loss_names_the_loop(reward, why):
    m = model({"start": {"go": (0, "trap")}, "trap": {"spin": (reward, "trap")}}, 1)
    with pytest.raises(mdp.ModelError, match=rf"through 'trap' \(action 'spin'\) {why}"):
        mdp.solve(m)


def test_a_random_walk_takes_k_times_n_minus_k_steps():
    table = {str(k): {"left": (-1, str(k - 1)), "right": (-1, str(k + 1))} for k in range(1, 7)}
    m = model(table, 1, terminal=["0", "7"])
    assert mdp.evaluate(m, mdp.uniform_policy(m)) == {str(k): -k * (7 - k) for k in range(8)}
