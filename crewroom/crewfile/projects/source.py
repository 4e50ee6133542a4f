"""What a CrewAI project's Python says about its agents, tasks and tools. It is parsed, and never run."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crewroom.errors import InputError
from crewroom.workspace import read_text

NOT_LITERAL: Any = object()  # Stands for a value that only running the code would give.
_FIELD_TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list[str]": "list"}
_HOOKS = ("before_kickoff", "after_kickoff")
_MAX_HOPS = 20  # From one variable to the next, which may go round in a circle.


@dataclass
class Definition:
    """A call of Agent or Task."""

    name: str  # Of the method or variable that holds it.
    call: ast.Call
    yaml_key: str | None
    is_decorated: bool  # With @agent or @task.

    @property
    def keywords(self) -> dict[str, ast.expr]:
        """The call's arguments, less those that only pass on the YAML."""
        given = keywords_of(self.call)
        return {name: value for name, value in given.items() if name != "config" and not _yaml_key(value)}


class Source:
    """One parsed Python file. With no path it is empty."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        try:
            tree = ast.parse(read_text(path) if path else "")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = getattr(error, "lineno", None) or 1
            reason = getattr(error, "msg", "too deep")
            raise InputError(f"{path}, line {line}: this is not valid Python ({reason}).") from None

        self._nodes = sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0))
        self._calls = [node for node in self._nodes if isinstance(node, ast.Call)]
        self._parents = {child: node for node in self._nodes for child in ast.iter_child_nodes(node)}
        # What each name holds or returns: by its function, or None for anywhere, and the name.
        self._bindings: dict[tuple[ast.AST | None, str], ast.expr] = {}
        for node in self._nodes:
            self._record_binding(node)

    def definitions(self, kind: str) -> list[Definition]:
        """Each "Agent" or "Task", in the order written. A subclass usually has a name that ends the same."""
        calls = [call for call in self._calls if name_of(call).endswith(kind) and self.resolve(call) is call]
        return [self._definition(call, kind.lower()) for call in calls]

    def hooks(self) -> list[str]:
        """What the crew runs before or after its kickoff."""
        functions = [node for node in self._nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
        decorated = [(name_of(mark), function.name) for function in functions for mark in function.decorator_list]
        hooks = [f"{function} (@{mark})" for mark, function in decorated if mark in _HOOKS]
        given = self.crew_keywords().items()
        return hooks + [f"{key}={ast.unparse(node)}" for key, node in given if key.removesuffix("_callbacks") in _HOOKS]

    def crew_keywords(self) -> dict[str, ast.expr]:
        """The arguments of the first call of Crew."""
        crews = [call for call in self._calls if name_of(call) == "Crew"]
        return keywords_of(crews[0]) if crews else {}

    def resolve(self, node: ast.expr) -> ast.expr:
        """What a variable holds, or a function of this file returns, as far as can be told."""
        for _ in range(_MAX_HOPS):
            bound = self._binding_of(node)
            if bound is None or bound is node:
                break
            node = bound
        return node

    def elements(self, node: ast.expr) -> list[ast.expr] | None:
        """The elements of a list or tuple, or None if it is neither."""
        node = self.resolve(node)
        return node.elts if isinstance(node, ast.List | ast.Tuple) else None

    def literal(self, node: ast.expr) -> Any:
        """The expression's value, or NOT_LITERAL."""
        node = self.resolve(node)
        if isinstance(node, ast.Call) and name_of(node) == "dedent" and node.args:
            node = node.args[0]
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError, RecursionError):
            return NOT_LITERAL

    def fields_of(self, node: ast.expr) -> dict[str, str] | None:
        """A pydantic model of this file as a task's `output`, if all its fields are simple."""
        for found in self._nodes:
            if isinstance(found, ast.ClassDef) and found.name == name_of(node):
                fields = [line for line in found.body if isinstance(line, ast.AnnAssign)]
                types = {name_of(line.target): ast.unparse(line.annotation).lower() for line in fields}
                if types and all(kind in _FIELD_TYPES for kind in types.values()):
                    return {name: _FIELD_TYPES[kind] for name, kind in types.items()}
        return None

    def example_inputs(self) -> dict[str, str]:
        """The plain values in the first `inputs = {...}` or `kickoff(inputs={...})`."""
        candidates = [value for (_function, name), value in self._bindings.items() if name == "inputs"]
        candidates += [keyword.value for call in self._calls for keyword in call.keywords if keyword.arg == "inputs"]
        first = next((node for node in candidates if isinstance(node, ast.Dict)), ast.Dict([], []))

        examples = {}
        for key, node in zip(first.keys, first.values, strict=True):
            value = self.literal(node)
            if key and isinstance(value, str | int | float):
                examples[str(self.literal(key))] = str(value)
        return examples

    def _definition(self, call: ast.Call, decorator: str) -> Definition:
        function = self._function_of(call)
        is_decorated = function is not None and decorator in map(name_of, function.decorator_list)

        parent = self._parents[call]
        variables = parent.targets if isinstance(parent, ast.Assign) else []
        if function and (is_decorated or not variables):
            name = function.name
        else:
            name = "".join(map(name_of, variables)) or decorator

        yaml_keys = [_yaml_key(self.resolve(keyword.value)) for keyword in call.keywords]
        return Definition(name, call, next(filter(None, yaml_keys), None), is_decorated)

    def _record_binding(self, node: ast.AST) -> None:
        if isinstance(node, ast.Return) and node.value and (function := self._function_of(node)):
            self._bindings[None, function.name] = node.value
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for target in targets:
                scope = self._function_of(node) if isinstance(target, ast.Name) else None
                self._bindings[scope, name_of(target)] = node.value

    def _binding_of(self, node: ast.expr) -> ast.expr | None:
        name = name_of(node)
        if not name:
            return None
        if isinstance(node, ast.Name) and (local := self._bindings.get((self._function_of(node), name))):
            return local
        return self._bindings.get((None, name))

    def _function_of(self, node: ast.AST | None) -> ast.FunctionDef | None:
        while node and not isinstance(node, ast.FunctionDef):
            node = self._parents.get(node)
        return node if isinstance(node, ast.FunctionDef) else None


def name_of(node: ast.expr) -> str:
    """The last name in `a`, `self.a` or `self.a()`, and "" for any other expression."""
    match node.func if isinstance(node, ast.Call) else node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def keywords_of(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}


def _yaml_key(node: ast.expr) -> str | None:
    """The "writer" in `agents_config["writer"]`, `agents_config["writer"]["role"]` or `agents_config.get("writer")`."""
    mapping, keys = _split_lookups(node)
    if not any(word in name_of(mapping).lower() for word in ("config", "agent", "task", "yaml")):
        return None
    texts = [key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)]
    return next((text for text in texts if text not in ("agents", "tasks")), None)


def _split_lookups(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`a[b].get(c)` as `a` and `[b, c]`."""
    match node:
        case ast.Subscript(value=inner, slice=key) | ast.Call(func=ast.Attribute(inner, "get"), args=[key, *_]):
            mapping, keys = _split_lookups(inner)
            return mapping, [*keys, key]
    return node, []
