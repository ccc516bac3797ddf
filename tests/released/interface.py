"""What programs can rely on, as plain data: the command tree and the public names of `rules`."""

import ast
import dataclasses
import inspect
import json
import pkgutil
from importlib import import_module
from pathlib import Path

import rules
from rules.limits import Span

RELEASES = ("1.0", "1.1")


def folder(release):
    return Path(__file__).parents[1] / "fixtures" / f"release-{release}"


def recorded(release, name):
    return json.loads((folder(release) / f"{name}.json").read_text("utf-8"))


def command_tree(bot):
    """Each command's options, by its full name."""

    def leaves(declared, path):
        path, options = [*path, declared["name"]], declared.get("options", [])
        if any(option["type"] in (1, 2) for option in options):
            return {name: own for one in options for name, own in leaves(one, path).items()}
        return {" ".join(path): {option["name"]: _option(option) for option in options}}

    roots = (command.to_dict(bot.tree) for command in bot.tree.get_commands())
    return {name: options for root in roots for name, options in leaves(root, []).items()}


def _option(declared):
    kept = ("type", "required", "min_value", "max_value", "min_length", "max_length")
    option = {key: declared[key] for key in kept if key in declared}
    if "choices" in declared:
        option["choices"] = [choice["value"] for choice in declared["choices"]]
    return option


def public_names():
    """Each name that a module of `rules` defines or exports, and each member of its classes."""
    found = {}
    for module in (import_module(m.name) for m in pkgutil.walk_packages(rules.__path__, "rules.")):
        for name in [*_defined_in(module), *getattr(module, "__all__", ())]:
            if not name.startswith("_"):
                found[f"{module.__name__}:{name}"] = describe(getattr(module, name))
    return found


def _defined_in(module):
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))


def describe(thing):
    if isinstance(thing, Span):
        return {"span": [thing.least, thing.most]}
    if inspect.isclass(thing) and thing.__module__.startswith("rules"):
        return _describe_class(thing)
    if inspect.isroutine(thing):
        return {"parameters": _parameters(thing)}
    return {"value": thing} if type(thing) in (int, str) else {}


def _describe_class(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("rules")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    members = {name: describe_member(cls, name) for name in sorted(names)}
    if dataclasses.is_dataclass(cls):
        members |= {field.name: {} for field in dataclasses.fields(cls)}
    described = {"members": members, "abstract": sorted(getattr(cls, "__abstractmethods__", ()))}
    if inspect.isfunction(cls.__init__) or inspect.isfunction(cls.__new__):
        described["parameters"] = _parameters(cls)
    return described


def describe_member(cls, name):
    member = getattr(cls, name)
    callable_ = inspect.isfunction(member) or inspect.ismethod(member)
    return {"parameters": _parameters(member)} if callable_ else {}


def _parameters(function):
    """Such as "table", "bonus=", "*hint" (by keyword only) or "...faces"."""
    marks = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "*..."}
    return [
        f"{marks.get(p.kind.name, '')}{p.name}{'' if p.default is p.empty else '='}"
        for p in inspect.signature(function).parameters.values()
    ]
