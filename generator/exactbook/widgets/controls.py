"""Controls: each keeps one parameter as text, reads it as a value, and draws a labelled field."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

import htpy as h
from htpy import Node

from exactbook.mdp import digits, exact, fraction_text, plain

if TYPE_CHECKING:
    from exactbook.widgets.widget import Widget

T = TypeVar("T")
Exact = Fraction | int | str
MOST_STOPS = 200
# Exact iteration multiplies these digits by the number of steps.
MOST_DIGITS = 40


class ControlError(ValueError):
    """What a control holds cannot be read. Its field is marked."""

    def __init__(self, control: "Control[Any]", why: object) -> None:
        super().__init__(f"{control.label}: {why}" if control.label else str(why))
        self.control = control


class Control(ABC, Generic[T]):
    """Declared in a widget's class body. On an instance, the attribute is the value read."""

    name = ""
    linked = True
    """Whether a shared link carries it."""
    in_address = False
    """Whether `page.html?NAME=…` sets it."""

    def __init__(self, label: str, default: str) -> None:
        self.label, self.default = label, default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, widget: None, owner: type) -> Self: ...
    @overload
    def __get__(self, widget: "Widget[Any]", owner: type) -> T: ...
    def __get__(self, widget: "Widget[Any] | None", owner: type) -> Any:
        if widget is None:
            return self
        if self.name not in widget.readings:
            try:
                widget.readings[self.name] = self.read(self.text(widget), widget)
            except ControlError:
                raise
            except ValueError as error:
                raise ControlError(self, error) from error
        return widget.readings[self.name]

    def text(self, widget: "Widget[Any]") -> str:
        return widget.parameters[self.name]

    @abstractmethod
    def read(self, text: str, widget: "Widget[Any]") -> T:
        """The value, or a `ValueError` that says what to type instead."""

    def write(self, value: Any) -> str:
        return str(value)

    def edit(self, widget: "Widget[Any]", part: str, value: str) -> str:
        """The new text, after the field or button `NAME` or `NAME/part` has given `value`."""
        return value

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        return None

    def describe(self, widget: "Widget[Any]") -> str:
        """The setting in words, for paper. Empty if there is nothing to say."""
        return ""

    def labelled(self, field: Node) -> Node:
        return h.label(".field")[h.span(".field-label")[self.label], field]


class Given(Control[Any]):
    """Data that the lesson supplies and the reader does not edit: anything that JSON can hold."""

    linked = False

    def __init__(self, default: object = None) -> None:
        super().__init__("", self.write(default))

    def read(self, text: str, widget: "Widget[Any]") -> Any:
        return json.loads(text)

    def write(self, value: Any) -> str:
        return json.dumps(plain(value), ensure_ascii=False)


class Slider(Control[T]):
    """A slider joined to a text field, which also takes what lies between the stops."""

    def __init__(
        self, label: str, default: Exact, low: Exact, high: Exact, stops: Iterable[Exact]
    ) -> None:
        super().__init__(label, self.write(default))
        self.low, self.high = exact(low), exact(high)
        self.stops = {self.write(stop): exact(stop) for stop in stops}

    def write(self, value: Any) -> str:
        return value if isinstance(value, str) else fraction_text(exact(value))

    def within_range(self, text: str) -> Fraction:
        value = exact(text)
        if max(digits(value.numerator), digits(value.denominator)) > MOST_DIGITS:
            raise ValueError(f"the limit is {MOST_DIGITS} digits")
        if not self.low <= value <= self.high:
            low, high = fraction_text(self.low), fraction_text(self.high)
            raise ValueError(f"give a number from {low} to {high}")
        return value

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        text = self.text(widget)
        slider = h.input(
            type="range",
            min=0,
            max=len(self.stops) - 1,
            value=self._nearest_stop(text),
            aria_label=f"{self.label}, slider",
            aria_valuetext=text,
            data_for=self.name,
            data_stops=json.dumps(list(self.stops), separators=(",", ":")),
        )
        box = text_box(self.name, text, invalid)
        return h.div(".slider")[self.labelled(box), slider]

    def describe(self, widget: "Widget[Any]") -> str:
        return f"{self.label}: {self.text(widget)}"

    def _nearest_stop(self, text: str) -> int:
        try:
            value = exact(text)
        except ValueError:
            value = exact(self.default)
        gaps = [abs(stop - value) for stop in self.stops.values()]
        return gaps.index(min(gaps))


class Number(Slider[Fraction]):
    """An exact number from `low` to `high`. The slider moves by `step`, or along `stops`."""

    def __init__(
        self,
        label: str,
        default: Exact,
        low: Exact,
        high: Exact,
        step: Exact | None = None,
        stops: Sequence[Exact] = (),
    ) -> None:
        first, span = exact(low), exact(high) - exact(low)
        stride = span / 20 if step is None else exact(step)
        if not 0 < span <= stride * MOST_STOPS:
            raise ValueError(f"{label}: a slider runs upward, in at most {MOST_STOPS} steps")
        evenly = (first + stride * k for k in range(span // stride + 1))
        super().__init__(label, default, low, high, stops or evenly)

    def read(self, text: str, widget: "Widget[Any]") -> Fraction:
        return self.within_range(text)


class Integer(Slider[int]):
    def __init__(self, label: str, default: int, low: int, high: int, step: int = 1) -> None:
        stride = step * -((low - high) // (step * MOST_STOPS)) or step
        super().__init__(label, default, low, high, [*range(low, high, stride), high])

    def read(self, text: str, widget: "Widget[Any]") -> int:
        value = self.within_range(text)
        if value.denominator != 1:
            raise ValueError("give a whole number")
        return value.numerator


Options = Mapping[str, str] | Sequence[str]


class Select(Control[str]):
    """One of a list of options, or of a mapping from value to label; the first by default.

    Options that depend on other controls are given as a function of the widget. A choice that is
    no longer among those falls back to the first.
    """

    def __init__(
        self, label: str, options: Options | Callable[[Any], Options], default: str = ""
    ) -> None:
        super().__init__(label, default)
        self._options = options

    def options(self, widget: "Widget[Any]") -> Mapping[str, str]:
        options = self._options(widget) if callable(self._options) else self._options
        return options if isinstance(options, Mapping) else {it: it for it in options}

    def read(self, text: str, widget: "Widget[Any]") -> str:
        options = self.options(widget)
        if text in options:
            return text
        if text and not callable(self._options):
            raise ValueError(f"choose one of {', '.join(options)}")
        return next(iter(options), "")

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        try:
            options = self.options(widget)
        except ValueError:
            # The control that they depend on is marked instead.
            options = {}
        return self.labelled(menu(self.name, options, self.text(widget)))

    def describe(self, widget: "Widget[Any]") -> str:
        chosen = self.options(widget).get(self.read(self.text(widget), widget))
        return f"{self.label}: {chosen}" if chosen else ""


class Checkbox(Control[bool]):
    def __init__(self, label: str, default: bool = False) -> None:
        super().__init__(label, self.write(default))

    def read(self, text: str, widget: "Widget[Any]") -> bool:
        return bool(text)

    def write(self, value: Any) -> str:
        return "on" if value else ""

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        box = h.input(type="checkbox", name=self.name, value="on", checked=bool(self.text(widget)))
        return h.label(".field.checkbox")[box, self.label]

    def describe(self, widget: "Widget[Any]") -> str:
        return self.label if self.text(widget) else ""


class Text(Control[str]):
    """Free text, on one line or several."""

    def __init__(self, label: str, default: str = "", lines: int = 1) -> None:
        super().__init__(label, default)
        self.lines = lines

    def read(self, text: str, widget: "Widget[Any]") -> str:
        return text

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        if self.lines == 1:
            return self.labelled(text_box(self.name, self.text(widget), invalid))
        area = h.textarea(
            name=self.name, rows=self.lines, spellcheck="false", aria_invalid=invalid and "true"
        )
        # HTML drops a line break that opens a text area, so the reader's own needs one before it.
        return self.labelled(area["\n", self.text(widget)])


class Button(Control[bool]):
    """True during the one update that pressing it asks for. With `submit`, Enter presses it."""

    linked = False

    def __init__(self, label: str, submit: bool = False) -> None:
        super().__init__(label, "")
        self.submit = submit

    def read(self, text: str, widget: "Widget[Any]") -> bool:
        return widget.pressed == self.name

    def edit(self, widget: "Widget[Any]", part: str, value: str) -> str:
        widget.pressed = self.name
        return ""

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        return h.button(type="submit" if self.submit else "button", name=self.name)[self.label]


class Upload(Control[tuple[str, str] | None]):
    """A text file that the reader opens: its name and text, for `react` to put somewhere."""

    linked = False

    def __init__(self, label: str, accept: str) -> None:
        super().__init__(label, "")
        self.accept = accept

    def read(self, text: str, widget: "Widget[Any]") -> tuple[str, str] | None:
        filename, _, content = text.partition("/")
        return (filename, content) if text else None

    def edit(self, widget: "Widget[Any]", part: str, value: str) -> str:
        return f"{part}/{value}"

    def field(self, widget: "Widget[Any]", invalid: bool) -> Node:
        return self.labelled(h.input(type="file", name=self.name, accept=self.accept))


def text_box(name: str, text: str, invalid: bool = False, **attributes: h.Attribute) -> Node:
    return h.input(
        type="text",
        name=name,
        value=text,
        spellcheck="false",
        autocapitalize="off",
        aria_invalid=invalid and "true",
        **attributes,
    )


def menu(name: str, options: Mapping[str, str], chosen: str) -> Node:
    shown = chosen if chosen in options else next(iter(options), "")
    return h.select(name=name)[
        (h.option(value=value, selected=value == shown)[text] for value, text in options.items())
    ]
