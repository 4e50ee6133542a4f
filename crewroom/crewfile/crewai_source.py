"""What a CrewAI project's Python says about its agents, tasks and tools. It is parsed, and never run."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crewroom.errors import InputError
from crewroom.workspace import read_text

NOT_LITERAL: Any = object()
_FIELD_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list[str]": "list"}
_MOST_HOPS = 20


@dataclass
class Made:
    """A call of Agent or Task."""

    name: str  # Of the method or variable that holds it.
    call: ast.Call
    key: str | None  # Its entry in the YAML file.
    is_decorated: bool

    @property
    def keywords(self) -> dict[str, ast.expr]:
        """Less those that only pass on the YAML."""
        given = {keyword.arg: keyword.value for keyword in self.call.keywords if keyword.arg}
        return {name: value for name, value in given.items() if name != "config" and not _config_key(value)}


class Source:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        try:
            self._tree = ast.parse(read_text(path) if path else "")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            place = f"{path}, line {getattr(error, 'lineno', None) or 1}"
            raise InputError(f"{place}: this is not valid Python ({getattr(error, 'msg', 'too deep')}).") from None
        self._parents = {child: node for node in ast.walk(self._tree) for child in ast.iter_child_nodes(node)}
        self._meanings: dict[tuple[ast.AST | None, str], ast.expr] = {}  # By function, or None for anywhere, and name.
        for node in sorted(ast.walk(self._tree), key=lambda node: getattr(node, "lineno", 0)):
            self._note_meaning(node)
        self._calls = sorted(
            (node for node in ast.walk(self._tree) if isinstance(node, ast.Call)), key=lambda call: call.lineno
        )

    def made(self, kind: str) -> list[Made]:
        """Each Agent or Task, in the order written. A subclass usually has a name that ends the same."""
        found = []
        for call in self._calls:
            if name_of(call).endswith(kind) and self.resolve(call) is call:
                parent, function = self._parents[call], self._function_of(call)
                targets = parent.targets if isinstance(parent, ast.Assign) else []
                decorators = [name_of(decorator) for decorator in function.decorator_list] if function else []
                is_decorated = kind.lower() in decorators
                own = function.name if function and (is_decorated or not targets) else "".join(map(name_of, targets))
                keys = (_config_key(self.resolve(keyword.value)) for keyword in call.keywords)
                found.append(Made(own or kind.lower(), call, next(filter(None, keys), None), is_decorated))
        return found

    def crew_keywords(self) -> dict[str, ast.expr]:
        crews = [call for call in self._calls if name_of(call) == "Crew"]
        return {keyword.arg: keyword.value for keyword in crews[0].keywords if keyword.arg} if crews else {}

    def resolve(self, node: ast.expr) -> ast.expr:
        """What a variable holds, or a function of this file returns, as far as can be told."""
        for _ in range(_MOST_HOPS):
            target = node.func if isinstance(node, ast.Call) else node
            if not isinstance(target, ast.Name | ast.Attribute):
                break
            local = self._meanings.get((self._function_of(node), name_of(node))) if isinstance(node, ast.Name) else None
            meaning = local or self._meanings.get((None, name_of(node)))
            if meaning is None or meaning is node:
                break
            node = meaning
        return node

    def entries(self, node: ast.expr) -> list[ast.expr] | None:
        """The elements of a list."""
        node = self.resolve(node)
        return node.elts if isinstance(node, ast.List | ast.Tuple) else None

    def literal(self, node: ast.expr) -> Any:
        node = self.resolve(node)
        if isinstance(node, ast.Call) and name_of(node) == "dedent" and node.args:
            node = node.args[0]
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError, RecursionError):
            return NOT_LITERAL

    def fields_of(self, node: ast.expr) -> dict[str, str] | None:
        """A pydantic model of this file as a task's `output`, if all its fields are simple."""
        for found in ast.walk(self._tree):
            if isinstance(found, ast.ClassDef) and found.name == name_of(node):
                fields = [line for line in found.body if isinstance(line, ast.AnnAssign)]
                types = {name_of(line.target): ast.unparse(line.annotation).lower() for line in fields}
                if types and set(types.values()) <= _FIELD_TYPES.keys():
                    return {name: _FIELD_TYPES[kind] for name, kind in types.items()}
        return None

    def example_inputs(self) -> dict[str, str]:
        """The plain values in the first `inputs = {...}` or `kickoff(inputs={...})`."""
        given = [meaning for (_, name), meaning in self._meanings.items() if name == "inputs"]
        given += [keyword.value for call in self._calls for keyword in call.keywords if keyword.arg == "inputs"]
        first = next((node for node in given if isinstance(node, ast.Dict)), ast.Dict([], []))
        pairs = [
            (self.literal(key), self.literal(value)) for key, value in zip(first.keys, first.values, strict=True) if key
        ]
        return {str(key): str(value) for key, value in pairs if isinstance(value, str | int | float)}

    def _note_meaning(self, node: ast.AST) -> None:
        if isinstance(node, ast.Return) and node.value and (function := self._function_of(node)):
            self._meanings[None, function.name] = node.value
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                scope = self._function_of(node) if isinstance(target, ast.Name) else None
                self._meanings[scope, name_of(target)] = node.value

    def _function_of(self, node: ast.AST | None) -> ast.FunctionDef | None:
        while node and not isinstance(node, ast.FunctionDef):
            node = self._parents.get(node)
        return node if isinstance(node, ast.FunctionDef) else None


def name_of(node: ast.expr) -> str:
    """The last name in `a`, `self.a` or `self.a()`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _config_key(node: ast.expr) -> str | None:
    """The "writer" in `agents_config["writer"]`, `agents_config["writer"]["role"]` or `agents_config.get("writer")`."""
    keys = []
    while isinstance(node, ast.Subscript) or (isinstance(node, ast.Call) and name_of(node) == "get" and node.args):
        key = node.slice if isinstance(node, ast.Subscript) else node.args[0]
        keys.append(key.value if isinstance(key, ast.Constant) else None)
        node = node.value if isinstance(node, ast.Subscript) else getattr(node.func, "value", node.func)
    is_config = any(word in name_of(node).lower() for word in ("config", "agent", "task", "yaml"))
    return (
        next((key for key in reversed(keys) if isinstance(key, str) and key not in ("agents", "tasks")), None)
        if is_config
        else None
    )
