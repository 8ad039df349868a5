"""Many small files of the package, joined into the few that a page asks for."""

from exactbook.book.site.assets import THEME, VENDOR, Assets
from exactbook.book.site.runtime import python_licences

SCRIPTS = {
    # These run before the first paint, so that a dark page never flashes white.
    "early": ("page", "store", "preferences"),
    "reading": (
        "navigation",
        "scroll",
        "code",
        "numbers",
        "questions",
        "progress",
        "notes",
        "transfer",
        "search",
        "offline",
    ),
}


def add_scripts(assets: Assets) -> dict[str, str]:
    return {
        bundle: assets.add(f"{bundle}.js", "\n".join(map(script, names)).encode())
        for bundle, names in SCRIPTS.items()
    }


def script(name: str) -> str:
    return (THEME / "scripts" / f"{name}.js").read_text("utf-8")


def add_licences(assets: Assets) -> str:
    """One text file. Its byte-order mark tells the encoding to a browser that no server tells."""
    licences = {file.name: file.read_bytes() for file in (VENDOR / "licences").glob("*.txt")}
    notices = [
        f"{'=' * 72}\n{name.removesuffix('.txt')}\n{'=' * 72}\n\n{text.decode().strip()}\n"
        for name, text in sorted((licences | python_licences()).items())
    ]
    text = "\n\n".join(["This site carries the following software and typefaces.\n", *notices])
    return assets.add("licences.txt", text.encode("utf-8-sig"))
