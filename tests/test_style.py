"""Plain lines, as far as ruff has no rule for them."""

import ast
import re

import pytest
from conftest import ROOT

RELEASED_MIGRATIONS = {"0001_runs.py"}
SOURCES = [
    path
    for path in [*ROOT.glob("*.py"), *ROOT.glob("tools/*.py"), *ROOT.glob("crewroom/**/*.py")]
    if path.name not in RELEASED_MIGRATIONS
]


def faults_in(source):
    nodes = ast.walk(ast.parse(source))
    return sorted({(node.lineno, fault) for node in nodes if (fault := fault_of(node))})


def fault_of(node):
    match node:
        case ast.Assign(targets=[ast.Tuple()], value=ast.Tuple()):
            return "packed assignment"
        case ast.Call() if any(holds(ast.NamedExpr, argument) for argument in [*node.args, *node.keywords]):
            return "walrus in an argument"
        case ast.IfExp() if any(holds(ast.IfExp, part) for part in ast.iter_child_nodes(node)):
            return "nested conditional"
        case ast.BinOp(op=ast.Mult()) if is_bool(node.left) or is_bool(node.right):
            return "multiplication by a bool"
    return None


def holds(kind, node):
    """A comprehension is its own small scope, and may name a value in its `if`."""
    if isinstance(node, ast.comprehension):
        return False
    return isinstance(node, kind) or any(holds(kind, child) for child in ast.iter_child_nodes(node))


def is_bool(node):
    is_a_test = isinstance(node, ast.Compare | ast.BoolOp | ast.UnaryOp) and not ast.unparse(node).startswith("-")
    return is_a_test or bool(re.match(r"(\w+\.)*_?(bool\(|is_|has_|was_|may_)", ast.unparse(node)))


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("a, b = 1, 2", "packed assignment"),
        ("f([a := 1])", "walrus in an argument"),
        ("a if b else c if d else e", "nested conditional"),
        ("'s' * (count > 1)", "multiplication by a bool"),
        ("[note] * story.is_old", "multiplication by a bool"),
    ],
)
def test_each_fault_is_found(source, fault):
    assert faults_in(source) == [(1, fault)]


def test_the_source_has_plain_lines():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in SOURCES
        for line, fault in faults_in(path.read_text(encoding="utf-8"))
    ]

    assert not found, "\n".join(found)
