"""`exactbook.mdp.solve` beside policy iteration on python-flint and on sympy, and exact Storm.

Run `python -m tests.benchmarks.solver [PEER...]`. Times are CPU seconds, the best of a few runs.
Each side starts from the model already in its own data structures, and every peer's values must
equal ours. A peer is cut off after 30 seconds, and its time is then a lower bound.
"""

import multiprocessing
import os
import random
import signal
import sys
import time
from contextlib import suppress
from fractions import Fraction
from math import lcm

from exactbook.mdp import Choice, Model, solve

DISCOUNT = Fraction(19, 20)
CUT_OFF = 30


def random_model(size, successors, seed=0):
    rng = random.Random(seed)
    states = [str(i) for i in range(size)]

    def choice():
        weights = {state: rng.randint(1, 9) for state in rng.sample(states, successors)}
        total = sum(weights.values())
        return Choice(rng.randint(-10, 10), {s: Fraction(w, total) for s, w in weights.items()})

    return Model({state: {action: choice() for action in "abcd"} for state in states}, DISCOUNT)


def slippery_grid(side):
    """Each step costs 1 until the far corner, and slips to either side one time in ten."""

    def choice(x, y, dx, dy):
        chances = {}
        for (i, j), tenths in ((dx, dy), 8), ((dy, dx), 1), ((-dy, -dx), 1):
            cell = f"{x + i},{y + j}" if 0 <= x + i < side and 0 <= y + j < side else f"{x},{y}"
            chances[cell] = chances.get(cell, 0) + Fraction(tenths, 10)
        return Choice(-1, chances)

    moves = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
    *cells, goal = [(x, y) for y in range(side) for x in range(side)]
    actions = {f"{x},{y}": {a: choice(x, y, *move) for a, move in moves.items()} for x, y in cells}
    return Model(actions, DISCOUNT, terminal=["{},{}".format(*goal)])


MODELS = {
    "dense, 100 states": lambda: random_model(100, 100),
    "dense, 200 states": lambda: random_model(200, 200),
    "3 successors, 100 states": lambda: random_model(100, 3),
    "3 successors, 200 states": lambda: random_model(200, 3),
    "20×20 slippery grid": lambda: slippery_grid(20),
}


def integer_rows(model):
    """For each state, each action's row of (I − γP | r) in integers, with its scale."""
    index = {state: i for i, state in enumerate(model.states)}

    def scaled(state, choice):
        row = {index[s]: -model.discount * p for s, p in choice.next.items()}
        row[index[state]] = row.get(index[state], 0) + 1
        row[len(index)] = choice.reward
        scale = lcm(*(x.denominator for x in row.values()))
        return {j: int(x * scale) for j, x in row.items() if x}, scale

    return [[scaled(s, choice) for choice in row.values()] for s, row in model.actions.items()]


def howard(table, evaluate, residuals):
    """Policy iteration from the best immediate rewards, on a peer's linear algebra."""
    size = len(table)
    policy = [
        max(range(len(row)), key=lambda a: Fraction(row[a][0].get(size, 0), row[a][1]))
        for row in table
    ]
    while True:
        tops, bottom = evaluate(policy)
        slack, before = iter(residuals(tops, bottom)), list(policy)
        for i, row in enumerate(table):
            least, unit = 0, 1
            for action, (_, scale) in enumerate(row):
                if (this := next(slack)) * unit < least * scale:
                    least, unit, policy[i] = this, scale, action
        if policy == before:
            return [(top, bottom) for top in tops]


def flint(model):
    from flint import fmpz, fmpz_mat

    table, size = integer_rows(model), len(model.states)
    dense = [[[fmpz(r.get(j, 0)) for j in range(size + 1)] for r, _ in row] for row in table]
    everything = fmpz_mat([entries for row in dense for entries in row])

    def evaluate(policy):
        rows = [row[action] for row, action in zip(dense, policy, strict=True)]
        solution = fmpz_mat([r[:-1] for r in rows]).solve(fmpz_mat([r[-1:] for r in rows]))
        tops, bottom = solution.numer_denom()
        return tops.entries(), bottom

    def residuals(tops, bottom):
        return (everything * fmpz_mat(size + 1, 1, [*tops, -bottom])).entries()

    return lambda: howard(table, evaluate, residuals), lambda x: Fraction(*map(int, x))


def sympy(model):
    os.environ["SYMPY_GROUND_TYPES"] = "python"  # or it would be FLINT under another name
    from sympy import ZZ
    from sympy.polys.matrices import DomainMatrix

    table, size = integer_rows(model), len(model.states)

    def evaluate(policy):
        rows = {i: table[i][action][0] for i, action in enumerate(policy)}
        reduced, bottom, _ = DomainMatrix(rows, (size, size + 1), ZZ).rref_den()
        return reduced[:, size].to_list_flat(), bottom

    def residuals(tops, bottom):
        x = [*tops, -bottom]
        sign = 1 if bottom > 0 else -1
        return [sign * sum(a * x[j] for j, a in r.items()) for row in table for r, _ in row]

    return lambda: howard(table, evaluate, residuals), lambda x: Fraction(*x)


def storm(model):
    """The discount becomes a chance of ending, and the value the most reward until the end."""
    import stormpy
    from stormpy import Rational, datastructures, models

    def number(x):
        return Rational(str(x))

    index, end = {state: i for i, state in enumerate(model.states)}, len(model.states)
    # Storm wants no negative rewards. Adding c to them all adds c/(1−γ) to every value.
    shift = -min(0, *(c.reward for row in model.actions.values() for c in row.values()))
    builder = datastructures.SparseMatrixBuilder[Rational](
        force_dimensions=False, has_custom_row_grouping=True
    )
    rewards = []
    for row in model.actions.values():
        builder.new_row_group(len(rewards))
        for choice in row.values():
            for j, p in sorted((index[s], p) for s, p in choice.next.items()):
                builder.add_next_value(len(rewards), j, number(model.discount * p))
            builder.add_next_value(len(rewards), end, number(1 - model.discount))
            rewards.append(number(choice.reward + shift))
    builder.new_row_group(len(rewards))
    builder.add_next_value(len(rewards), end, number(1))
    labels = models.StateLabeling(end + 1)
    for label, state in ("init", 0), ("end", end):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    paid = models.SparseRewardModel[Rational](None, [*rewards, number(0)])
    parts = models.SparseModelComponents[Rational](builder.build(), labels, {"": paid})
    process = models.SparseMdp[Rational](parts)
    question = stormpy.parse_properties('Rmax=? [F "end"]')[0]
    return (
        lambda: map(stormpy.model_checking(process, question).get_value, range(end)),
        lambda x: Fraction(str(x)) - shift / (1 - model.discount),
    )


PEERS = {"python-flint": flint, "sympy": sympy, "stormpy": storm}


def best_times(*works):
    """The least time of each, and the last results. They take turns, so a busy spell hits all."""
    times, results = [[] for _ in works], []
    while len(times[0]) < 20 and sum(map(sum, times)) < 2:
        results.clear()
        for work, taken in zip(works, times, strict=True):
            start = time.process_time()
            results.append(work())
            taken.append(time.process_time() - start)
    return list(map(min, times)), results


def _race(peer, what, pipe):
    sys.set_int_max_str_digits(0)
    model = MODELS[what]()
    work, to_fraction = PEERS[peer](model)
    (ours,), _ = best_times(lambda: solve(model))
    pipe.send((ours, None))

    def limited():
        signal.setitimer(signal.ITIMER_PROF, CUT_OFF)  # ends this process, even inside C code
        result = work()
        signal.setitimer(signal.ITIMER_PROF, 0)
        return result

    (again, theirs), (optimum, values) = best_times(lambda: solve(model), limited)
    assert list(map(to_fraction, values)) == list(optimum.values.values()), "the values differ"
    pipe.send((again, theirs))


def race(peer, what):
    """Our seconds and the peer's, which are None if it was cut off."""
    context = multiprocessing.get_context("spawn")
    here, there = context.Pipe()
    process = context.Process(target=_race, args=(peer, what, there))
    process.start()
    there.close()
    with suppress(EOFError):
        while True:
            times = here.recv()
    process.join()
    assert process.exitcode in (0, -signal.SIGPROF), f"{peer} failed on {what}"
    return times


def rows(peers=tuple(PEERS)):
    """(what, our seconds, the peer's name, its seconds) for every model and peer."""
    for what in MODELS:
        for peer in peers:
            ours, theirs = race(peer, what)
            name = peer if theirs else f"{peer} (cut off: a lower bound)"
            yield f"solve, {what}", ours, name, theirs or CUT_OFF


if __name__ == "__main__":
    for what, ours, peer, theirs in rows(sys.argv[1:] or PEERS):
        print(
            f"{what:32} {ours:7.3f} s {theirs:8.3f} s  {ours / theirs:6.3f} of {peer}", flush=True
        )
