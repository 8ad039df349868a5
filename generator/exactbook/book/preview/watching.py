"""When to build again."""

from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from exactbook.book.builder import Builder

# An editor's save can be several writes. They count as one change once this many ms pass quietly.
SETTLE_MS = 10
OUTSIDE_MS = 250


def changes(builder: Builder) -> Iterator[None]:
    """Yield once the watch is set, so that no save is missed, and then after every change."""
    root = builder.folder.resolve()

    def matters(_: object, name: str) -> bool:
        file = Path(name)
        steps = file.relative_to(root).parts if file.is_relative_to(root) else ()
        scratch = name.endswith("~") or any(s[0] == "." or s == "__pycache__" for s in steps)
        # What a cell writes must not set off the build that writes it again.
        return not scratch and file not in builder.written

    events = watch(
        root,
        watch_filter=matters,
        step=SETTLE_MS,
        rust_timeout=OUTSIDE_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for count, changed in enumerate(events):
        if count == 0 or changed or builder.unwatched_changed():
            yield
