"""The controls of a decision process, and the base of widgets that take one."""

import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node

from exactbook.mdp import Model, Policy, from_dict, to_dict
from exactbook.widgets.controls import Control, Exact, Number, menu
from exactbook.widgets.widget import Trace, Widget

TWENTIETHS = tuple(Fraction(k, 20) for k in range(20))


class Discount(Number):
    """From 0 to just under 1, unless `stops` includes 1."""

    def __init__(self, default: Exact = "9/10", stops: Sequence[Exact] = TWENTIETHS) -> None:
        super().__init__("Discount γ", default, 0, 1, stops=stops)

    def read(self, text: str, widget: Widget[Any]) -> Fraction:
        discount = super().read(text, widget)
        if discount == 1 and 1 not in self.stops.values():
            raise ValueError("it must be below 1 here, or a policy’s value may be endless")
        return discount


class GivenModel(Control[Model]):
    """The lesson's model, which the reader does not edit."""

    linked = False

    def __init__(self) -> None:
        super().__init__("", "")

    def read(self, text: str, widget: Widget[Any]) -> Model:
        return _model(text)

    def write(self, value: Model) -> str:
        return json.dumps(to_dict(value), ensure_ascii=False, separators=(",", ":"))

    def choices(self, widget: Widget[Any]) -> Mapping[str, Sequence[str]]:
        """Each state's actions."""
        model = self.read(self.text(widget), widget)
        return {state: list(row) for state, row in model.actions.items()}


@lru_cache(maxsize=16)
def _model(text: str) -> Model:
    return from_dict(json.loads(text))


class PolicyChoice(Control[Policy]):
    """A menu for each state of the widget's `model` that has a choice. The first by default."""

    def __init__(self, label: str) -> None:
        super().__init__(label, "{}")

    def read(self, text: str, widget: Widget[Any]) -> Policy:
        chosen = json.loads(text)
        return {
            state: chosen[state] if chosen.get(state) in actions else actions[0]
            for state, actions in self._choices(widget).items()
            if actions
        }

    def write(self, value: Policy) -> str:
        return json.dumps(dict(value), ensure_ascii=False)

    def edit(self, widget: Widget[Any], part: str, value: str) -> str:
        return self.write(json.loads(self.text(widget)) | {part: value})

    def field(self, widget: Widget[Any], invalid: bool) -> Node:
        chosen = self.read(self.text(widget), widget)
        menus = [
            h.label[state, menu(f"{self.name}/{state}", {a: a for a in actions}, chosen[state])]
            for state, actions in self._choices(widget).items()
            if len(actions) > 1
        ]
        return (
            bool(menus)
            and h.fieldset(".policy-choice")[h.legend(".field-label")[self.label], menus]
        )

    def describe(self, widget: Widget[Any]) -> str:
        chosen = self.read(self.text(widget), widget)
        open_states = [s for s, actions in self._choices(widget).items() if len(actions) > 1]
        said = ", ".join(f"{chosen[state]} in {state}" for state in open_states)
        return said and f"{self.label}: {said}"

    def _choices(self, widget: Widget[Any]) -> Mapping[str, Sequence[str]]:
        model = widget.controls["model"]
        assert isinstance(model, GivenModel)
        return model.choices(widget)


class ModelWidget(Widget[Trace]):
    """A widget that takes the author's model first: `PolicyLab(machine, discount="1/2")`."""

    model = GivenModel()
    discount = Discount()

    most_states = 12
    """A larger model is refused, since it could not be shown."""

    def __init__(self, model: Model, **settings: Any) -> None:
        if not isinstance(model, Model):
            raise ValueError(f'{type(self).__name__} takes a model, such as load("machine.toml")')
        if len(model.states) > self.most_states:
            raise ValueError(
                f"{type(self).__name__} shows at most {self.most_states:,} states, "
                f"and this model has {len(model.states):,}"
            )
        super().__init__(**self.settings_for(model) | settings)

    def settings_for(self, model: Model) -> dict[str, Any]:
        """The settings that put a model in this widget."""
        has_discount = model.discount is not None
        return {"model": model} | ({"discount": model.discount} if has_discount else {})

    @property
    def discounted(self) -> Model:
        """The model under the reader's discount."""
        return self.model.with_discount(self.discount)

    def downloads(self) -> Mapping[str, Callable[[], str]]:
        return {"model.toml": lambda: model_file(self.discounted)}


def model_file(model: Model) -> str:
    # Imported here so that a page that never downloads does not load the file formats.
    from exactbook.mdp import dumps

    return dumps(model, "toml")
