"""The `exactbook` command. Each subcommand imports its machinery only when it runs."""

import atexit
import gc

import click

from exactbook.cli.build import build
from exactbook.cli.new import new
from exactbook.cli.serve import serve
from exactbook.cli.solve import solve
from exactbook.cli.worksheet import worksheet


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exactbook")
def main() -> None:
    """Build interactive lessons, and solve Markov decision processes exactly."""
    # Most of what a command makes lives to its end, so looking for garbage often is time lost.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


for command in (new, serve, build, solve, worksheet):
    main.add_command(command)
