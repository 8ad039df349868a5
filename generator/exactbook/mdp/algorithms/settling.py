"""Among equally good policies, one whose total reward settles.

A loop that pays +1, −1, +1, ... has a bias but no total, so `total_reward` must avoid it if a tied
policy can. Such a policy ends in loops that settle, and elsewhere heads for one of them.
"""

from collections.abc import Iterator
from itertools import count

from .. import limits
from ..frozen import FrozenDict
from ..markov.long_run import LongRun
from ..model import Action, Options, Policy, State
from ..policies import leading_to


def settling_policy(policy: Policy, best: Options, lasting: Options) -> Policy:
    """The policy, changed where it ends in a swing. States that cannot escape one stay as they are.

    It may take any of the `best` actions on its way, but only `lasting` ones for ever.
    """
    own = {state: {action: best[state][action]} for state, action in policy.items()}
    settled = leading_to(_settled_loops(policy, best), own)
    tries = count(1)
    while len(settled := leading_to(settled, best)) < len(policy):
        left = {state: row for state, row in lasting.items() if state not in settled}
        loops = (_settled_loops(trial, left) for trial in _trials(left, tries))
        if not (found := next(filter(None, loops), None)):
            break
        settled |= found
    return FrozenDict({**policy, **settled})


def _settled_loops(policy: Policy, options: Options) -> dict[State, Action]:
    run = LongRun({state: options[state][action] for state, action in policy.items()})
    return {state: policy[state] for loop in run.shares if run.settles(loop) for state in loop}


def _trials(options: Options, tries: Iterator[int]) -> Iterator[Policy]:
    """Policies on sets of states that they never leave. If any loop settles, one of theirs does."""
    unpaid = {s: {a: it for a, it in row.items() if not it.reward} for s, row in options.items()}
    yield {state: next(iter(row)) for state, row in _closed(unpaid).items()}
    # A loop that pays can settle only by chance, so grow each one from an action with some.
    options = _closed(options)
    waiting = [{s: a} for s, row in options.items() for a, it in row.items() if len(it.next) > 1]
    while waiting:
        partial = waiting.pop()
        limits.within(next(tries), limits.TIED_LOOPS, "tries at a loop whose total settles")
        ahead = (state for s, a in partial.items() for state in options[s][a].next)
        if (state := next((it for it in ahead if it not in partial), None)) is None:
            yield partial
        else:
            waiting += ({**partial, state: action} for action in options[state])


def _closed(options: Options) -> Options:
    """The most states and actions that lead only to each other."""
    while True:
        kept = {
            state: inside
            for state, row in options.items()
            if (inside := {a: it for a, it in row.items() if it.next.keys() <= options.keys()})
        }
        if kept == options:
            return kept
        options = kept
