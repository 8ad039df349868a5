"""TeX to HTML and MathML, by KaTeX in an embedded JavaScript engine."""

import html
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from py_mini_racer import MiniRacer

from exactbook.book.errors import suggest
from exactbook.book.markup.pieces import Formula

KATEX = Path(__file__).parents[1] / "vendor" / "katex" / "katex.min.js"
BATCH = 500

# Each formula gets its own copy of the macros, or a \gdef would reach into other lessons.
_TYPESET = r"""
function typeset(request) {
  const [formulas, macros] = JSON.parse(request);
  const refuse = ({command}) => { throw new Error(`${command} is not allowed in a formula`); };
  return JSON.stringify(formulas.map(([tex, displayMode]) => {
    try {
      const options = {displayMode, macros: {...macros}, strict: "ignore", trust: refuse};
      return [katex.renderToString(tex, options), "", 0];
    } catch (error) {
      return ["", error.rawMessage ?? error.message, error.position ?? 0];
    }
  }));
}
"""
_MENDS = {
    r"\label": "Label a formula after its closing dollars: $$ … $$ {#eq-name}",
    r"\eqref": "Cite a formula in prose, as @eq-name.",
    r"\ref": "Cite a formula in prose, as @eq-name.",
    r"\DeclareMathOperator": "Define it under [macros] in course.toml.",
}


class Typeset(NamedTuple):
    html: str
    error: str
    position: int

    @property
    def text(self) -> str:
        """The symbols alone, for titles and for search."""
        mathml = self.html[: self.html.find("<annotation")]
        mathml = re.sub(r"<mfrac>(<m[ni]>[^<]*</m[ni]>)", r"\1/", mathml)
        return html.unescape(re.sub(r"<[^>]*>|[\u2061-\u2064]", "", mathml))


class Typesetter:
    """Typesets each formula once, however many lessons or rebuilds have it."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self.macros = dict(macros)
        self._done: dict[tuple[str, bool], Typeset] = {}

    def __getitem__(self, formula: Formula) -> Typeset:
        return self._done[formula.tex, formula.display]

    def prepare(self, formulas: Iterable[Formula]) -> None:
        wanted = dict.fromkeys((formula.tex, formula.display) for formula in formulas)
        new = [key for key in wanted if key not in self._done]
        if not new:
            return
        with MiniRacer() as engine:
            engine.eval(_katex() + _TYPESET)
            for start in range(0, len(new), BATCH):
                batch = new[start : start + BATCH]
                request = json.dumps(
                    [[(_unnumbered(tex), mode) for tex, mode in batch], self.macros]
                )
                answers = json.loads(str(engine.eval(f"typeset({json.dumps(request)})")))
                self._done.update(zip(batch, map(Typeset._make, answers), strict=True))

    def fault(self, formula: Formula) -> tuple[int, str, str]:
        """The line, message and mend for a formula that KaTeX refused."""
        _, error, position = self[formula]
        mend = ""
        if unknown := re.match(r"Undefined control sequence: (\\\w+)", error):
            known = {*re.findall(r'"\\(\\[A-Za-z]+)"', _katex()), *self.macros}
            otherwise = "Define it under [macros] in course.toml."
            mend = _MENDS.get(unknown[1]) or suggest(unknown[1], known, otherwise, cutoff=0.75)
        return formula.line + formula.tex.count("\n", 0, position), f"bad TeX: {error}", mend


def _unnumbered(tex: str) -> str:
    """KaTeX would number these rows itself, and its numbers would clash with the lesson's."""
    return re.sub(r"(\\(?:begin|end)\{(?:align|alignat|equation|gather))\}", r"\1*}", tex)


@cache
def _katex() -> str:
    return KATEX.read_text("utf-8")
