"""What programs can rely on, as plain data: the command tree."""

import json
from pathlib import Path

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
