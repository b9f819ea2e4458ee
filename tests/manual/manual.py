"""Reads the manual's pages, and the commands that they show.

Each line of an `sh` block is a command, which goes on after a closing backslash or `|`. In a `console` block a command
follows `$ `, what is typed to it follows `(gdb) `, and the other lines are its output. Its status is 0 unless
`$ echo $?` shows another.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

BLOCK = re.compile(r"^ *```(.*)\n((?s:.*?))^ *```$", re.MULTILINE)
# Any other language is an error, so that no command escapes as `bash` or `shell`.
NOT_COMMANDS = {"", "cmake", "cpp", "text", "toml"}


@dataclass
class Command:
    text: str
    typed: str = ""
    output: list[str] = field(default_factory=list)
    status: int = 0


def script(block: str) -> list[Command]:
    return [Command(line.strip()) for line in re.split(r"(?<![\\|])\n", block) if line.strip()]


def transcript(block: str) -> list[Command]:
    commands: list[Command] = []
    lines = filter(None, map(str.strip, block.splitlines()))
    for line in lines:
        if line == "$ echo $?":
            commands[-1].status = int(next(lines))
        elif line.startswith("$ "):
            commands.append(Command(line.removeprefix("$ ")))
        elif line.startswith("(gdb) "):
            commands[-1].typed += line.removeprefix("(gdb) ") + "\n"
        else:
            commands[-1].output.append(line)
    return commands


def commands_of(page: Path) -> list[Command]:
    commands: list[Command] = []
    for language, block in BLOCK.findall(page.read_text()):
        if language == "sh":
            commands += script(block)
        elif language == "console":
            commands += transcript(block)
        elif language not in NOT_COMMANDS:
            raise ValueError(f"{page} has a block of `{language}`; commands go in `sh` or `console`")
    return commands


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text())
