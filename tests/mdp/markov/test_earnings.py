from fractions import Fraction

from exactbook.mdp import markov_chain
from exactbook.mdp.markov.earnings import earnings


def test_a_leaking_state_earns_a_geometric_series():
    chain = markov_chain({"on": {"on": "2/3", "off": "1/3"}, "off": {"off": 1}}, {"on": 6}, "3/4")
    terms = earnings(chain, "on", 10)
    assert [it.reward for it in terms] == [6 * Fraction(2, 3) ** t for t in range(11)]
    assert [it.discounted for it in terms] == [Fraction(6, 2**t) for t in range(11)]
    assert [it.total for it in terms] == [12 - Fraction(6, 2**t) for t in range(11)]
