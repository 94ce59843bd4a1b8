"""The command, as a process."""

import errno
import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import DATA, ROOT, command

import build_zipapp
from linreg_pure import pipeline, running
from linreg_pure.cli import command as cli
from linreg_pure.options import REPEATABLE, SINGLE, flag


def test_json_from_standard_input():
    done = command("-", "--json", "--predict", "-1e1", "--na", "-200", input=(DATA / "five_points.csv").read_text())
    assert json.loads(done.stdout)["predictions"][0]["value"] == -1.6


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        ([], 2, "FILE"),
        (["absent.csv"], 1, "No such file"),
        (["data"], 1, "Cannot read"),
        (["data/flats.csv", "--target", "rnet"], 2, "Did you mean 'rent'"),
        (["data/flats.csv", "--traget", "rent"], 2, "Did you mean '--target'"),
        (["data/flats.csv", "--degree", "two"], 2, "whole number"),
        (["data/flats.csv", "--encoding", "runes"], 2, "unknown"),
        (["data/flats.csv", "--model", "data/flats.csv"], 1, "not a saved model"),
        (["data/flats.csv", "--model", "m.json", "--robust"], 2, "--robust"),
        (["data/flats.csv", "--colour", "red"], 2, "'--colour'. See --help"),
        (["data/flats.csv", "--level", "100"], 2, "under 100"),
        (["absent.csv", "--output", "report.pdf"], 2, ".html"),
        (["data/salary.csv", "--target", "Salary", "--predict", "Salary=5"], 2, "--inverse"),
    ],
)
def test_an_error_is_short_and_has_its_status(arguments, status, cause):
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr and len(done.stderr.splitlines()) <= 2


def test_help_is_one_screen_and_names_every_option():
    text = command("--help").stdout
    assert len(text.splitlines()) <= 24 and all(flag(name) in text for name in (*SINGLE, *REPEATABLE))


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "linreg_pure", "data/flats.csv"], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.stderr == b""


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capsys):
    def fail(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", fail)
    assert (cli.main([str(DATA / "flats.csv")]), capsys.readouterr().err) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="needs preexec_fn")
def test_closed_streams():
    no_out, no_err = (command("data/flats.csv", preexec_fn=lambda fd=fd: os.close(fd)) for fd in (1, 2))
    assert (no_out.returncode, no_out.stderr) == (1, "error: Cannot write the output: standard output is closed.\n")
    assert (no_err.returncode, no_err.stdout) == (0, command("data/flats.csv").stdout)


@pytest.mark.skipif(not shutil.which("pypy3"), reason="needs PyPy")
def test_pypy_prints_the_same_report():
    arguments = ["data/flats.csv", "--explain", "--diagnostics", "--anova"]
    done = subprocess.run(["pypy3", "-B", "-m", "linreg_pure", *arguments], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", command(*arguments).stdout)


def test_a_python_without_gc_freeze():
    code = "import gc; del gc.freeze; from linreg_pure.cli.command import run; run()"
    assert command("data/salary.csv", launcher=("-c", code)).stdout == command("data/salary.csv").stdout != ""


def test_ctrl_c_ends_quietly(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "run", interrupt)
    assert (cli.main(["any.csv"]), capsys.readouterr()) == (130, ("", ""))


@pytest.mark.parametrize("terminal, wait, shown", [(True, 0, True), (False, 0, False), (True, 999, False)])
def test_progress_needs_a_terminal_and_a_long_job(monkeypatch, capsys, terminal, wait, shown):
    monkeypatch.setattr(cli, "QUIET_SECONDS", wait)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert cli.main([str(DATA / "flats.csv")]) == 0
    assert ("reading" in capsys.readouterr().err, running.listeners) == (shown, [])


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_pipe_takes_any_name(encoding):
    done = command("-", input="\u8272,y\n1,2\n2,4\n3,3\n", env={**os.environ, "PYTHONIOENCODING": encoding})
    assert "\\u8272" in done.stdout


def test_the_single_file_runs_alone_and_can_be_imported(tmp_path):
    build_zipapp.build(tmp_path / "l.pyz")
    assert (tmp_path / "l.pyz").stat().st_size < 600_000
    alone = {"cwd": tmp_path, "env": {"LC_ALL": "C"}}
    arguments = (DATA / "flats.csv", "--explain", "--diagnostics")
    assert command(*arguments, launcher=("-I", "-S", "l.pyz"), **alone).stdout == command(*arguments).stdout != ""
    code = "import sys; sys.path.insert(0, 'l.pyz'); import linreg_pure; print(linreg_pure.rmse([0], [2]))"
    assert command(code, launcher=("-I", "-S", "-c"), **alone).stdout == "2.0\n"


def test_an_old_python_gets_one_sentence():
    done = command("import sys; sys.version_info = (3, 8); import linreg_pure", launcher=("-c",))
    assert done.stderr.startswith("linreg_pure needs Python 3.9") and done.stderr.count("\n") == 1
