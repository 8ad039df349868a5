"""Markov decision processes, solved in exact fractions. See docs/solver.md.

Every page imports this package as Python starts in the browser, so a module is loaded only
when one of its names is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "algorithms.policy_iteration": "PolicyIteration Round policy_iteration",
    "algorithms.value_iteration": "value_iteration Iteration Sweep shortfalls",
    "bellman": (
        "backup best_actions best_values distance greedy improve policy_backup q_values ties"
    ),
    "errors": "ModelError",
    "evaluation": "evaluate evaluation_steps",
    "formats.files": "dumps load loads",
    "formats.mapping": "from_dict to_dict",
    "linear.elimination": "Elimination Step",
    "model": "Action Choice Model Policy QValues State StochasticPolicy Values",
    "numbers": "Number decimal_text digits exact fraction_text",
    "optimality": "is_optimal",
    "optimum": "Optimum solve",
    "policies": "all_policies first_policy follow myopic_policy uniform_policy",
    "traces": "plain",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if TYPE_CHECKING:
    from .algorithms.policy_iteration import PolicyIteration as PolicyIteration
    from .algorithms.policy_iteration import Round as Round
    from .algorithms.policy_iteration import policy_iteration as policy_iteration
    from .algorithms.value_iteration import Iteration as Iteration
    from .algorithms.value_iteration import Sweep as Sweep
    from .algorithms.value_iteration import shortfalls as shortfalls
    from .algorithms.value_iteration import value_iteration as value_iteration
    from .bellman import backup as backup
    from .bellman import best_actions as best_actions
    from .bellman import best_values as best_values
    from .bellman import distance as distance
    from .bellman import greedy as greedy
    from .bellman import improve as improve
    from .bellman import policy_backup as policy_backup
    from .bellman import q_values as q_values
    from .bellman import ties as ties
    from .errors import ModelError as ModelError
    from .evaluation import evaluate as evaluate
    from .evaluation import evaluation_steps as evaluation_steps
    from .formats.files import dumps as dumps
    from .formats.files import load as load
    from .formats.files import loads as loads
    from .formats.mapping import from_dict as from_dict
    from .formats.mapping import to_dict as to_dict
    from .linear.elimination import Elimination as Elimination
    from .linear.elimination import Step as Step
    from .model import Action as Action
    from .model import Choice as Choice
    from .model import Model as Model
    from .model import Policy as Policy
    from .model import QValues as QValues
    from .model import State as State
    from .model import StochasticPolicy as StochasticPolicy
    from .model import Values as Values
    from .numbers import Number as Number
    from .numbers import decimal_text as decimal_text
    from .numbers import digits as digits
    from .numbers import exact as exact
    from .numbers import fraction_text as fraction_text
    from .optimality import is_optimal as is_optimal
    from .optimum import Optimum as Optimum
    from .optimum import solve as solve
    from .policies import all_policies as all_policies
    from .policies import first_policy as first_policy
    from .policies import follow as follow
    from .policies import myopic_policy as myopic_policy
    from .policies import uniform_policy as uniform_policy
    from .traces import plain as plain
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
