"""What the commands that build say while they work, and when they fail."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from exactbook.widgets.words import counted

QUIET_SECONDS = 2.0


class Progress:
    """A line every few seconds, so that a quick build says nothing and a log stays short."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._spoke = time.monotonic()

    def __call__(self, done: int, total: int, doing: str) -> None:
        if time.monotonic() - self._spoke >= QUIET_SECONDS:
            click.echo(f"[{done}/{total}] {doing}", err=True)
            self.restart()


@contextmanager
def reporting() -> Iterator[None]:
    """End the command with the faults of a course, or the system's refusal, and no traceback."""
    from exactbook.book import BuildError

    try:
        yield
    except BuildError as error:
        click.echo(
            f"{error}\n{counted(len(error.faults), 'error')}. Nothing was written.", err=True
        )
        sys.exit(1)
    except UnicodeEncodeError as error:
        mend = "Rename the file, or set PYTHONUTF8=1."
        click.echo(f"{error.object!a}: this name is not in the system's encoding. {mend}", err=True)
        sys.exit(1)
    except OSError as error:
        click.echo(f"{error.filename or 'exactbook'}: {error.strerror or error}", err=True)
        sys.exit(1)
