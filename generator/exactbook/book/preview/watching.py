"""When to build again."""

from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from exactbook.book.builder import Builder
from exactbook.book.lessons.shelf import in_view

# An editor's save can be several writes. They count as one change once this many ms pass quietly.
SETTLE_MS = 10
OUTSIDE_MS = 250


def changes(builder: Builder) -> Iterator[None]:
    """Yield once the watch is set, so that no save is missed, and then after every change."""
    root = builder.folder.resolve()

    def matters(_: object, name: str) -> bool:
        file = Path(name)
        # What a cell writes must not set off the build that writes it again.
        return in_view(file, root) and not name.endswith("~") and file not in builder.shelf.written

    events = watch(
        root,
        watch_filter=matters,
        step=SETTLE_MS,
        rust_timeout=OUTSIDE_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for count, changed in enumerate(events):
        if count == 0 or changed or builder.shelf.unwatched_changed():
            yield
