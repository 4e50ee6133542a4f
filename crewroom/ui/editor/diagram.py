"""A crew's tasks as a Graphviz diagram."""

from crewroom.crewfile.spec import CrewSpec, TaskSpec

_STYLES = [
    "bgcolor=transparent",
    'edge [color="#888888"]',
    'node [shape=box, style="rounded,filled", color="#888888", fontname="sans-serif", fontsize=13]',
]


def diagram(crew: CrewSpec) -> str:
    """The diagram's source. Solid arrows carry results, and dotted ones only give the order."""
    lines = []
    previous = None
    for name, task in crew.tasks.items():
        lines.append(_box(name, task))
        needed = crew.needs_of(name)
        lines += [f'"{source}" -> "{name}"' for source in crew.tasks if source in needed]
        if previous and previous not in needed:
            lines.append(f'"{previous}" -> "{name}" [style=dotted]')
        previous = name
    return "\n".join(["digraph {", *_STYLES, *lines, "}"])


def _box(name: str, task: TaskSpec) -> str:
    notes = [task.agent]
    if task.run:
        notes.append("tool step")
    if task.for_each:
        notes.append("for each")
    if task.when:
        notes.append("conditional")
    label = f"{name}\\n{', '.join(notes)}"  # Valid names need no escaping.
    colour = "#eeeeee" if task.run else "#cdeeee"
    return f'"{name}" [label="{label}", fillcolor="{colour}"]'
