"""The base of widgets that follow a Markov chain from one state."""

from exactbook.widgets.controls import Select
from exactbook.widgets.decisions.controls import ModelWidget, PolicyChoice
from exactbook.widgets.widget import Trace


class ChainWidget(ModelWidget[Trace]):
    """A model that leaves choices open gets menus for the policy that makes it a chain."""

    start = Select("Start in", lambda widget: widget.model.states)
    policy = PolicyChoice("Policy")
