"""The shape of the package: what it may import, and in which direction."""

import ast
import sys
import sysconfig
from graphlib import TopologicalSorter
from importlib.util import find_spec, resolve_name

from helpers import ROOT, command

ORDER = "textbook errors running files exact reading prepare stats model"
ORDER += " options pipeline report render api cli"
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in (ROOT / "linreg_pure").rglob("*.py")
}


def imports(module):
    """Yield every module that this one imports, inside functions and for typing too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            base_module = f"{base}.__init__" if base == "linreg_pure.exact" else base
            yield from (name if (name := f"{base}.{alias.name}") in MODULES else base_module for alias in node.names)


def part(module):
    return module.split(".")[1]


def test_each_part_imports_only_from_those_above_it():
    rank = [*ORDER.split(), "__init__", "__main__"].index
    for module in MODULES:
        assert [name for name in imports(module) if name in MODULES and rank(part(name)) > rank(part(module))] == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports(module)) & MODULES.keys() for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_the_textbook_needs_nothing_of_ours():
    used = {
        part(name) for module in MODULES if part(module) == "textbook" for name in imports(module) if name in MODULES
    }
    assert used == {"textbook"}


def test_only_exact_sets_a_precision():
    setters = {part(module) for module, path in MODULES.items() if "context(" in path.read_text(encoding="utf-8")}
    assert setters == {"exact", "textbook"}


def test_the_package_imports_only_the_standard_library():
    names = {name.split(".")[0] for module in MODULES for name in imports(module)} - {"linreg_pure"}
    assert "csv" in names and not names & {"ctypes", "pickle", "subprocess", "threading"}
    for name in names - set(sys.builtin_module_names):
        origin = find_spec(name).origin
        assert origin == "frozen" or (origin.startswith(sysconfig.get_path("stdlib")) and "site-packages" not in origin)


def test_a_plain_run_leaves_the_optional_parts_unloaded():
    code = "import sys; from linreg_pure.cli.command import main; main(['data/flats.csv']); print(*sys.modules)"
    loaded = set(command(code, launcher=("-S", "-c")).stdout.splitlines()[-1].split())
    optional = {"difflib", "html", "statistics", "datetime", "linreg_pure.model", "linreg_pure.prepare.parser"}
    assert "linreg_pure.pipeline" in loaded and not loaded & optional


def test_the_package_is_small_enough_to_read():
    assert sum(path.read_text(encoding="utf-8").count("\n") for path in MODULES.values()) < 12_000
