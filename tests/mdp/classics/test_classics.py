"""The library's problems against published values, and values derived another way."""

from fractions import Fraction

from exactbook import mdp
from exactbook.mdp.examples import classics


def texts(values):
    return [mdp.fraction_text(value) for value in values.values()]


def test_the_forest_has_the_values_of_the_toolbox():
    best = mdp.solve(classics.forest())
    assert list(best.values.values()) == [Fraction(it) for it in ("26.244", "29.484", "33.484")]
    assert set(best.policy.values()) == {"wait"}


def test_the_inventory_has_putermans_rewards_and_values():
    store = classics.inventory()
    rewards = [[choice.reward for choice in row.values()] for row in store.actions.values()]
    assert rewards == [[0, -1, -2, -5], [5, 0, -3], [6, -1], [5]]
    assert texts(mdp.backward_induction(store, 3).values) == ["67/16", "129/16", "97/8", "227/16"]


def test_the_gamblers_values_solve_the_recursion_of_bold_play():
    values = mdp.solve(classics.gambler()).values
    p = Fraction(2, 5)
    chance = [*(values[str(coins)] for coins in range(100)), 1]
    assert chance[0] == 0
    for coins in range(1, 100):
        stake = min(coins, 100 - coins)
        assert chance[coins] == p * chance[coins + stake] + (1 - p) * chance[coins - stake]
    assert [chance[25], chance[50], chance[75]] == [p * p, p, p + (1 - p) * p]


def test_a_gambler_with_a_kind_coin_has_the_closed_form_of_timid_play():
    values = mdp.solve(classics.gambler(10, "3/5")).values
    odds = Fraction(2, 3)
    assert all(values[str(k)] == (1 - odds**k) / (1 - odds**10) for k in range(10))


def test_the_four_by_three_world_has_its_published_utilities():
    world = classics.four_by_three()
    values = mdp.solve(world).values
    rounded = [mdp.decimal_text(values[s], 3) for s in world.states if s not in world.terminal]
    assert " ".join(rounded) == "0.812 0.868 0.918 0.762 0.660 0.705 0.655 0.611 0.388"
    assert values["r3c4"] == Fraction(3823, 9855)


def test_the_lake_has_the_values_of_gymnasiums_table():
    lake = classics.frozen_lake()
    assert mdp.solve(lake).values["r1c1"] == Fraction(868292016472811700, 1601938145778704383)
    seventeenths = [17 * it for it in mdp.solve(lake.with_discount(1)).values.values()]
    assert seventeenths == [14, 14, 14, 14, 14, 0, 9, 0, 14, 14, 13, 0, 0, 15, 16, 0]
