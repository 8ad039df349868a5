"""The built-in widgets, one file each: `PolicyLab` is in `policy_lab.py`.

Each loads when it is first named, so that a page pays only for those that it shows.
"""

from importlib import import_module
from importlib.util import find_spec

from exactbook.widgets.widget import words_of


def __getattr__(name: str) -> object:
    module = f"{__name__}.{'_'.join(words_of(name))}"
    if not name[0].isupper() or find_spec(module) is None:
        raise AttributeError(f"there is no built-in widget called {name}")
    return getattr(import_module(module), name)
