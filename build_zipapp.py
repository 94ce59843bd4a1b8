"""Build linreg_pure.pyz, the whole package in one file: python3 build_zipapp.py [TARGET]

Bytecode goes beside each source file, since a zip cannot cache it. The Python that builds the
file starts from the bytecode, and any other passes over it and reads the source.
"""

import shutil
import subprocess
import sys
import tempfile
import zipapp
from pathlib import Path

# These are left as source alone, to save room. Each takes a few milliseconds to compile when its option is given.
SELDOM_USED = r"(explain|working|markdown|html|svg|comparison|diagnostics|describe|means|analysis|spreadsheet|estimator"
SELDOM_USED += r"|textbook.(__main__|table|recipe))\.py$"


def build(target: str) -> None:
    package = Path(__file__).resolve().parent / "linreg_pure"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(package, Path(folder, package.name), ignore=shutil.ignore_patterns("__pycache__"))
        # A zip's source never changes, so it need not be checked. Without columns for tracebacks, bytecode is smaller.
        compiler = [sys.executable, "-X", "no_debug_ranges", "-m", "compileall", "-q", "-b", "-s", folder]
        compiler += ["-f", "--invalidation-mode", "unchecked-hash", "-x", SELDOM_USED]
        public = [str(Path(folder, package.name, name)) for name in ("__init__.py", "api", "textbook")]
        subprocess.run([*compiler, "-o", "2", folder], check=True)
        subprocess.run([*compiler, *public], check=True)  # again, with the docstrings that help() shows
        zipapp.create_archive(folder, target, "/usr/bin/env python3", "linreg_pure.cli.command:run", compressed=True)


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else "linreg_pure.pyz"
    build(path)
    print(f"Wrote {path} ({Path(path).stat().st_size // 1000} KB)")
