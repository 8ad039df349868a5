"""The `exactbook` command. Each subcommand imports its machinery only when it runs."""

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


for command in (new, serve, build, solve, worksheet):
    main.add_command(command)
