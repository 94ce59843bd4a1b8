"""Time whole processes against the usual tools: python3 tests/bench/run.py [--wide] [--file CSV TARGET]

The peers are installed into a throwaway environment on the same Python. R is timed if Rscript is on the path.
Each contender runs in turn, several times, and the table gives its median time and its peak memory.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEERS = ("pandas", "scikit-learn", "statsmodels")


def write_table(path, n, style="plain"):
    """Write ten predictors and a target, to three decimals unless the style says otherwise."""
    rng = random.Random(n)
    with open(path, "w") as file:
        separator = ";" if style == "decimal commas" else ","
        print(*(f"x{j}" for j in range(1, 11)), "y", sep=separator, file=file)
        for _ in range(n):
            row = [rng.gauss(10 * j, 5 + j) for j in range(10)]
            row.append(sum(x * (j - 4) for j, x in enumerate(row)) + rng.gauss(0, 20))
            cells = [repr(x) if style == "17 digits" else f"{x:.3f}" for x in row]
            if style == "trimmed zeros":
                cells = [repr(float(cell)) for cell in cells]
            if style == "gaps":
                cells[:10] = ["" if rng.random() < 0.03 else cell for cell in cells[:10]]
            if style == "categories":
                cells[:3] = [f"level {rng.randrange(size)}" for size in (3, 8, 20)]
            line = separator.join(cells)
            print(line.replace(".", ",") if separator == ";" else line, file=file)
    return path


def measure(command, environment):
    """Return the seconds and the peak megabytes of one process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=HERE.parent.parent, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def race(label, commands, rounds, environment):
    runs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            runs[name].append(measure(list(map(str, command)), environment))
    medians = {name: statistics.median(seconds for seconds, _ in own) for name, own in runs.items()}
    print(f"\n{label}")
    for name, own in runs.items():
        ratio = medians[name] / next(iter(medians.values()))
        print(f"  {name:24}{medians[name]:8.3f} s{ratio:8.2f}x{max(peak for _, peak in own):8.0f} MB", flush=True)


def contenders(python, path, target, peers=PEERS, separator=","):
    commands = {"linreg_pure": [python, "-m", "linreg_pure", path, "--target", target]}
    commands |= {peer: [python, HERE / "peers.py", peer, path, target, separator] for peer in peers}
    if shutil.which("Rscript"):
        commands["R"] = ["Rscript", HERE / "peer.R", path, target, separator]
    return commands


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="*", default=[30, 1000, 10_000, 100_000, 1_000_000])
    parser.add_argument("--wide", action="store_true", help="also time other kinds of file, and the options")
    parser.add_argument("--file", nargs=2, action="append", default=[], metavar=("CSV", "TARGET"))
    parser.add_argument("--python", help="an environment that has the peers already")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        python = args.python or f"{scratch}/venv/bin/python"
        if not args.python:
            subprocess.run([sys.executable, "-m", "venv", f"{scratch}/venv"], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", *PEERS], check=True)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        model = f"{scratch}/model.json"
        measure([python, "-m", "linreg_pure", "data/flats.csv"], environment)  # compiles it, as installing does

        for n in args.rows:
            path = write_table(f"{scratch}/table.csv", n)
            commands = contenders(python, path, "y")
            commands["csv.reader and float"] = [python, HERE / "peers.py", "floor", path]
            race(f"{n:,} rows", commands, 3 if n > 100_000 else 7, environment)
        for path, target in args.file:
            race(Path(path).name, contenders(python, Path(path).resolve(), target, PEERS[1:]), 3, environment)
        if args.wide:
            for style in ("trimmed zeros", "gaps", "categories", "17 digits", "decimal commas"):
                path = write_table(f"{scratch}/table.csv", 100_000, style)
                commands = contenders(python, path, "y", PEERS[:1], ";" if style == "decimal commas" else ",")
                race(f"100,000 rows, {style}", commands, 3, environment)
            ours = [python, "-m", "linreg_pure", write_table(f"{scratch}/table.csv", 100_000)]
            options = ("--degree 2", "--diagnostics", "--robust", "--explain")
            commands = {"--save": [*ours, "--save", model], "--model": [*ours, "--model", model]}
            race("100,000 rows, options", commands | {o: ours + o.split() for o in options}, 3, environment)
            subprocess.run([python, "-m", "tests.bench.library"], cwd=HERE.parent.parent, env=environment, check=True)


if __name__ == "__main__":
    main()
