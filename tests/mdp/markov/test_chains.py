from fractions import Fraction

import pytest
from hypothesis import given

from exactbook import mdp
from tests.mdp.examples import model, models

RUIN = mdp.markov_chain(
    {"0": {"0": 1}, "1": {"0": "2/3", "2": "1/3"}, "2": {"1": "2/3", "3": "1/3"}, "3": {"3": 1}}
)


def test_a_distribution_steps_forward_as_the_closed_form_says():
    weather = mdp.markov_chain(
        {"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}
    )
    path = mdp.distributions(weather, "sun", 6)
    assert [d["sun"] for d in path] == [(5 + Fraction(2, 5) ** k) / 6 for k in range(7)]


def test_a_reducible_chain_needs_a_start():
    with pytest.raises(mdp.ModelError, match="2 stationary distributions"):
        mdp.stationary_distribution(RUIN)
    assert mdp.stationary_distribution(RUIN, start="1")["3"] == Fraction(2**1 - 1, 2**3 - 1)


def test_a_periodic_chain_with_rewards():
    ring = mdp.markov_chain({"a": {"b": 1}, "b": {"c": 1}, "c": {"a": 1}}, {"a": 3}, "1/2")
    assert mdp.periods(ring) == (3,)
    assert set(mdp.stationary_distribution(ring).values()) == {Fraction(1, 3)}
    assert mdp.evaluate(ring)["a"] == 3 / (1 - Fraction(1, 8))
    assert mdp.gain_and_bias(ring) == (dict.fromkeys("abc", 1), {"a": 1, "b": -1, "c": 0})


@pytest.mark.parametrize("start", [{"0": "1/2"}, {"0": 2, "1": -1}, "9"])
def test_the_start_must_be_a_distribution(start):
    with pytest.raises(mdp.ModelError):
        mdp.distributions(RUIN, start, 1)


@given(models(most_states=8))
def test_recurrent_classes_match_their_definition(m):
    policy = mdp.first_policy(m)
    reach = {s: {s, *m.actions[s][policy[s]].next} for s in m.states}
    for _ in m.states:
        reach = {s: set().union(*(reach[t] for t in reach[s])) for s in m.states}
    expected = {frozenset(reach[s]) for s in m.states if all(s in reach[t] for t in reach[s])}
    assert sorted(map(sorted, mdp.recurrent_classes(m, policy))) == sorted(map(sorted, expected))


@given(models(most_states=6))
def test_long_run_shares_are_stationary_and_are_the_limit_of_discounted_visits(m):
    policy, small = mdp.first_policy(m), Fraction(1, 10**20)
    shares = mdp.stationary_distribution(m, policy, start="s0")
    for d in shares, *mdp.stationary_distributions(m, policy):
        assert mdp.distributions(m, d, 1, policy)[1] == d
    for target in m.states:
        table = {
            s: {"go": (small * (s == target), c.next)} for s, c in mdp.follow(m, policy).items()
        }
        assert abs(mdp.evaluate(model(table, 1 - small))["s0"] - shares[target]) < 10**6 * small
