import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from exactbook.cli import main
from exactbook.cli.tables import rounded_up
from exactbook.mdp import dumps, is_optimal, loads
from tests.benchmarks.solver import random_model
from tests.mdp.examples import MACHINE, TAXICAB, TOYMAKER, model

PATIENCE = model(
    {"start": {"wait": (0, "rich"), "grab": (98, "end")}, "rich": {"earn": (1, "rich")}},
    "99/100",
    terminal=["end"],
)


@pytest.fixture
def solve(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(m, options="", format="toml"):
        (tmp_path / f"m.{format}").write_text(dumps(m, format), encoding="utf-8")
        arguments = ["solve", f"m.{format}", *options.split()]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("m", "options", "field", "state", "figure"),
    [
        (MACHINE, "", "values", "good", "265/11"),
        (MACHINE, "--method lp", "values", "good", "265/11"),
        (MACHINE, "--discount 37/41 --trace", "values", "good", "8897/360"),
        (TOYMAKER, "--discount 90%", "values", "1", "2020/91"),
        (TOYMAKER, "--horizon 4", "values", "1", "6111/500"),
        (TAXICAB, "--average", "gain", "A", "1588/119"),
        (PATIENCE, "--average", "gain", "start", "1"),
        (model({"s": {"a": (0, "s"), "b": (7, "t")}}, 1, terminal="t"), "", "values", "s", "7"),
    ],
)
def test_each_exact_answer_as_json_and_as_tables(solve, m, options, field, state, figure):
    answer = json.loads(solve(m, options + " --json").stdout)
    assert answer[field][state] == figure
    assert answer["exact"]
    assert answer["optimal"]
    assert list(answer["policy"]) == list(m.states)
    assert f" {figure}" in solve(m, options).stdout.partition("Optimum")[2]


@pytest.mark.parametrize("method", ["value", "modified"])
def test_an_approximation_says_so_and_keeps_its_bound(solve, method):
    answer = json.loads(solve(PATIENCE, f"--method {method} --json").stdout)
    assert (answer["exact"], answer["optimal"], answer["policy"]["start"]) == (False, True, "wait")
    error = abs(Fraction(answer["values"]["start"]) - 99)
    assert error <= Fraction(answer["bound"]) <= Fraction(1, 10**6)
    assert "This is an approximation" in solve(MACHINE, f"--method {method}").stdout


def test_a_wrong_policy_is_never_given_in_silence(solve):
    assert "The policy is NOT optimal" in solve(PATIENCE, "--method value --tolerance 50").stdout


@pytest.mark.parametrize(
    ("x", "shown"), [("1/3", "0.334"), ("9.999e-7", "1.00e-6"), ("250", "250"), ("0", "0")]
)
def test_a_bound_is_rounded_up(x, shown):
    assert rounded_up(Fraction(x)) == shown


def test_ties_are_reported_and_names_cannot_command_the_terminal(solve):
    m = model({"\x1b[2J": {"a": (1, "\x1b[2J"), "b": (1, "\x1b[2J")}}, "1/2")
    assert "tied with\n  \\x1b[2J  a       2      b\n" in solve(m).stdout


def test_a_large_model_gets_a_summary(solve):
    m = random_model(60, 3)
    answer = json.loads(solve(m, "--json").stdout)
    assert is_optimal(m, {s: Fraction(x) for s, x in answer["values"].items()}, answer["policy"])
    assert len(solve(m).stdout.splitlines()) < 70


def test_export(solve):
    text = solve(MACHINE, "--export csv --discount 1/3").stdout
    assert loads(text, "csv") == MACHINE.with_discount("1/3")


@pytest.mark.parametrize(("format", "line"), [("toml", 13), ("json", 27), ("csv", 4)])
def test_endless_reward_points_at_the_loop_in_the_file(solve, format, line, tmp_path):
    result = solve(PATIENCE, "--discount 1", format)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"m.{format}:{line}: there is no total reward")
    assert "earn" in (tmp_path / f"m.{format}").read_text().splitlines()[line - 1]


@pytest.mark.parametrize(
    ("options", "status", "why"),
    [
        ("", 1, "m.toml:1: the model has no discount"),
        ("--discount 1 --method lp", 2, "needs a discount below 1"),
        ("--discount 0.9 --method value --tolerance 0", 2, "above 0"),
        ("--discount 0.9 --method modified --tolerance 1e-19999", 1, "the limit is 500"),
        ("--export csv --average", 2, "unsolved"),
        ("--discount 0.9999999 --method value", 1, "sweeps are too many"),
        ("--horizon 1000000000", 1, "the limit is 100,000"),
        ("--discount 2", 2, "from 0 to 1"),
        ("--discount 1e999999999", 2, "too many digits"),
        ("--average --horizon 3", 2, "takes no horizon"),
        ("--horizon 3 --method lp", 2, "backward induction"),
        ("--tolerance 1", 2, "this answer is exact"),
    ],
)
def test_refusals(solve, options, status, why):
    result = solve(TOYMAKER, options)
    assert (result.exit_code, result.stdout) == (status, "")
    assert why in result.stderr
