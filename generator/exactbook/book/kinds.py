"""The kinds of thing that a lesson can set apart from its prose."""

STATEMENTS = {
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prp",
    "definition": "def",
    "example": "exm",
    "exercise": "exr",
}
PREFIXES = {**STATEMENTS, "equation": "eq", "figure": "fig", "table": "tbl", "section": "sec"}
"""How labels begin, in Quarto's spelling."""

FOLDED = ("proof", "solution", "answer", "hint", "details")
ASIDES = (
    *("note", "tip", "important", "warning", "caution", "mistake", "remark", "summary", "recap"),
    *("abstract", "info", "success", "failure", "danger", "bug", "quote", "question"),
)
COLOURS = ("blue", "red")

NAMED = (*PREFIXES, *FOLDED, *ASIDES, "of")
"""The words that a build writes into lessons, which `course.toml` can translate."""
