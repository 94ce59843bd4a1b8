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
        ([], 2, "linreg_pure data.csv"),
        (["absent.csv"], 1, f"no such file in the folder {ROOT}."),
        (["data"], 1, "Cannot read"),
        (["data/flats.csv", "--target", "rnet"], 2, "Did you mean 'rent'"),
        (["data/flats.csv", "--traget", "rent"], 2, "Did you mean '--target'"),
        (["data/flats.csv", "--degree", "two"], 2, "whole number"),
        (["data/flats.csv", "--encoding", "runes"], 2, "unknown"),
        (["data/flats.csv", "--model", "data/flats.csv"], 1, "not a saved model"),
        (["data/flats.csv", "--model", "m.json", "--robust"], 2, "--robust"),
        (["--model", "m.json"], 2, "--predict"),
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


@pytest.mark.parametrize("flags", [(), ("-I",)])
@pytest.mark.parametrize("path", ["linreg_pure", "linreg_pure/__main__.py"])
def test_the_folder_and_its_main_file_run(flags, path, tmp_path):
    done = command(DATA / "five_points.csv", "--json", launcher=(*flags, "-B", ROOT / path), cwd=tmp_path)
    assert json.loads(done.stdout)["coefficients"]["x"]["estimate"] == 0.4


def test_a_host_that_outlives_the_command_keeps_its_collector():
    code = "import gc, runpy\ntry: runpy.run_module('linreg_pure', run_name='__main__')\n"
    code += "except SystemExit: print(gc.isenabled(), gc.get_freeze_count())"
    assert command("data/salary.csv", launcher=("-c", code)).stdout.endswith("True 0\n")


def test_a_saved_model_answers_without_a_file(tmp_path):
    command(DATA / "five_points.csv", "--save", model := tmp_path / "m.json")
    assert "For x = 7: y = 5.2" in command("--model", model, "--predict", "x=7", "--no-plot").stdout
    found = json.loads(command("--model", model, "--predict", "4", "--inverse", "4", "--json").stdout)
    assert (found["predictions"][0]["value"], found["inverse"][0]["value"]) == (4, 4)


def test_a_drive_that_numbers_every_file_zero(tmp_path, monkeypatch):
    def stat(*arguments, real=os.stat, **more):
        mode, _, *rest = real(*arguments, **more)
        return os.stat_result([mode, 0, *rest])

    data = shutil.copy(DATA / "five_points.csv", tmp_path)
    monkeypatch.setattr(os, "stat", stat)
    statuses = [cli.main([data, "--output", str(path)]) for path in (tmp_path / "out.csv", tmp_path / "out.csv", data)]
    assert statuses == [0, 0, 2]


@pytest.mark.parametrize("separator, mark", [(";", ","), ("\t", "."), (",", ".")])
def test_a_csv_follows_the_separator_of_a_file_of_whole_numbers(separator, mark, tmp_path):
    text = (DATA / "five_points.csv").read_text().replace(",", separator)
    command("-", "--output", tmp_path / "e.csv", "--save", tmp_path / "m.json", input=text)
    assert f"\nx{separator}0{mark}4{separator}" in (tmp_path / "e.csv").read_text()
    assert (
        f"\n1{separator}3{separator}2{mark}8{separator}"
        in command("-", "--model", tmp_path / "m.json", input=text).stdout
    )


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("name", ["floor area", "driver's age", "price ($)", "2020"])
def test_advice_has_only_the_quotes_that_every_shell_knows(name):
    text = f"{name},y\n0,1\n1,2\n10,4\n100,7\n"
    formula = "y ~ log('{}')".format(name.replace("'", "''"))
    advice = command("-", "--header", "--formula", formula, input=text).stderr.partition("--where ")[2].rstrip(".\n")
    assert advice[0] == advice[-1] == '"' and "`" not in advice
    typed = subprocess.run(["bash", "-c", f"printf %s {advice}"], capture_output=True, text=True).stdout
    assert "(3 rows)" in command("-", "--header", "--formula", formula, "--where", typed, input=text).stdout
