"""The package's modules stand in layers."""

import ast
import graphlib
from importlib.util import resolve_name


def imported_by(file, package):
    """Also what is imported inside functions, or only for types."""
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from [module] if node.module else (f"{module}.{name.name}" for name in node.names)


def test_no_modules_import_one_another(root):
    imports = {}
    for file in (root / "python" / "taleweft").rglob("*.py"):
        package = ".".join(file.parent.relative_to(root / "python").parts)
        imports[f"{package}.{file.stem}".removesuffix(".__init__")] = set(imported_by(file, package))
    assert {"taleweft._jobs", "taleweft._native"} <= imports["taleweft.spark._reading"]
    # It raises an error that names the circle.
    graphlib.TopologicalSorter(imports).prepare()
