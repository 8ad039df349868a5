"""The shape of a Markov chain: the loops that it never leaves, and their rhythm."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import gcd

from ..model import Chain, State

Loop = tuple[State, ...]  # a recurrent class: its states all reach each other, and nothing else


def closed_loops(chain: Chain) -> tuple[Loop, ...]:
    """The recurrent classes, in the chain's order."""
    sources = inflows(chain, chain)
    # Search backwards from each state not yet found. Of the states that searches begin from,
    # one is recurrent unless it can reach a later one (as in Kosaraju's algorithm).
    found: set[State] = set()
    roots = [state for state in chain if _spread(state, sources, found)]
    found.clear()
    recurrent = [state for state in reversed(roots) if _spread(state, sources, found)]
    order = {state: i for i, state in enumerate(chain)}
    loops = (tuple(sorted(_distances(chain, root), key=order.__getitem__)) for root in recurrent)
    return tuple(sorted(loops, key=lambda loop: order[loop[0]]))


def phases(chain: Chain, loop: Loop) -> tuple[Loop, ...]:
    """The groups of states that a loop passes through in turn. Their number is its period."""
    steps = _distances(chain, loop[0])
    period = gcd(*(steps[s] + 1 - steps[t] for s in loop for t in chain[s].next))
    groups: list[list[State]] = [[] for _ in range(period)]
    for state in loop:
        groups[steps[state] % period].append(state)
    return tuple(map(tuple, groups))


def inflows(chain: Chain, states: Iterable[State]) -> dict[State, dict[State, Fraction]]:
    """The columns of P among some states that the chain never leaves."""
    columns: dict[State, dict[State, Fraction]] = {state: {} for state in states}
    for state in columns:
        for successor, p in chain[state].next.items():
            columns[successor][state] = p
    return columns


def loop_text(loop: Iterable[str]) -> str:
    names = list(loop)
    return ", ".join(names[:8]) + (f" and {len(names) - 8} more" if names[8:] else "")


def _spread(start: State, edges: Mapping[State, Iterable[State]], found: set[State]) -> bool:
    """Add all that can be reached from a new start to `found`, and say whether it was new."""
    if start in found:
        return False
    found.add(start)
    waiting = [start]
    while waiting:
        fresh = [state for state in edges[waiting.pop()] if state not in found]
        found.update(fresh)
        waiting += fresh
    return True


def _distances(chain: Chain, start: State) -> dict[State, int]:
    steps, queue = {start: 0}, [start]
    for state in queue:
        for successor in chain[state].next:
            if successor not in steps:
                steps[successor] = steps[state] + 1
                queue.append(successor)
    return steps
