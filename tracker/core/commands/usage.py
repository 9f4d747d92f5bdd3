"""A command's syntax and help, as the prompt, the help screen and the reference page show them."""

from tracker.core.commands.command import Command, Param
from tracker.core.commands.kinds import FLAG


def _argument(param: Param) -> str:
    label = param.kind.label + ("…" if param.repeats else "")
    return label if param.required else f"[{label}]"


def _option(param: Param) -> str:
    kind = param.kind
    if kind is FLAG:
        text = param.key
    elif kind.bare:
        text = "|".join(kind.bare)
    elif kind.implied is not None:
        text = f"{param.key}[={kind.label}]"
    elif kind.prefix:
        text = f"{kind.prefix}N|{param.key}={kind.label}"
    else:
        text = f"{param.key}={kind.label}"
    return text if param.required else f"[{text}]"


def usage(command: Command, *, brief: bool = False) -> str:
    """Writes out the syntax. With `brief`, the options that depend on the game are not listed one by one."""
    general = {"stats": "[STAT=…]", "options": "[OPTIONS]"} if brief else {}
    params = sorted(command.options.values(), key=lambda param: not param.required)
    options = dict.fromkeys(general.get(param.group) or _option(param) for param in params)
    return " ".join([command.verb, *map(_argument, command.arguments), *options])


def explain(command: Command) -> list[str]:
    lines = [usage(command), f"{command.summary}. {command.details}".strip()]
    lines += [f"  {example}" for example in command.examples]
    return lines
