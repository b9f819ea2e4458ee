"""Runs the commands that the manual shows, or those of some pages: commands_test.py [PAGE.md…]

A page's commands run in order, in a fresh copy of the stand-ins. Each line of output that it shows must end a line that
is printed, in that order. `...` is any text.
"""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import stand_ins
from command import STAGE, TIMEOUT, CommandTest
from manual import PAGES, ROOT, Command, commands_of
from run_example import LOCAL_MPI

BUILD = Path(os.environ["BUILD"])

# Why a command is not run, and the patterns of such commands.
NOT_RUN = {
    "It builds anywarp": [r"^scripts/run ", r"^cmake .* --prefix ~/anywarp$"],
    "It tests anywarp": [r"^scripts/test\b", r"^(build/)?tests/", r"--preset tsan", r"\bbuild-soak\b"],
    "It benchmarks anywarp": [r"^scripts/bench\b", r"^bench/compare\.py ", r"^nvcc .* bench/main\.cu"],
    "It needs a GPU": [r"--device gpu"],
    "scripts/packages does not install its program": [r"^perf ", r"-- clinfo\b"],
}
EXCUSES = [pattern for patterns in NOT_RUN.values() for pattern in patterns]


def is_run(command: Command) -> bool:
    return not any(re.search(pattern, command.text) for pattern in EXCUSES)


def pattern_of(shown: str) -> str:
    """gdb pads with tabs, which the manual shows as blanks."""
    return ".*".join(r"[ \t]+".join(map(re.escape, re.split(" +", part))) for part in shown.split("...")) + "$"


class CommandsThatAreNotRun(unittest.TestCase):
    def setUp(self) -> None:
        self.texts = [command.text for page in PAGES for command in commands_of(page) if not is_run(command)]

    def test_each_excuse_is_needed(self) -> None:
        unused = [pattern for pattern in EXCUSES if not any(re.search(pattern, text) for text in self.texts)]
        self.assertEqual(unused, [])

    def test_the_paths_that_they_name_exist(self) -> None:
        paths = r"(?:^|[\s\"=]|-I)((?:bench|examples|scripts|tests|build/stage|build/tests)\b/[\w./+-]+)"
        for text in self.texts:
            for path in re.findall(paths, text):
                with self.subTest(text, path=path):
                    built = path.removeprefix("build/")
                    self.assertTrue((ROOT / path if built == path else BUILD / built).exists())


class Commands(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["PATH"] = f"{STAGE / 'bin'}:{self.environment['PATH']}"
        self.environment["PKG_CONFIG_PATH"] = str(STAGE / "lib/pkgconfig")
        self.environment["COLUMNS"] = "200"  # Or gdb wraps its lines.
        self.environment["OMPI_MCA_rmaps_base_oversubscribe"] = "1"  # There may be fewer cores than ranks.
        self.environment |= LOCAL_MPI

        self.stand_ins = self.scratch / "stand-ins"
        for name, text in stand_ins.FILES.items():
            (self.stand_ins / name).parent.mkdir(parents=True, exist_ok=True)
            (self.stand_ins / name).write_text(text)
        self.check(Command(stand_ins.SETUP), self.stand_ins, ROOT=str(ROOT), STAGE=str(STAGE), BUILD=str(BUILD))

    def check(self, command: Command, directory: Path, **variables: str) -> None:
        result = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", command.text],
            cwd=directory,
            env=self.environment | variables,
            input=command.typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT,
        )
        report = f"\n$ {command.text}\n{result.stdout}"
        self.assertEqual(result.returncode, command.status, report)
        printed = iter(result.stdout.splitlines())
        for shown in command.output:
            self.assertTrue(any(re.search(pattern_of(shown), line) for line in printed), f"missing: {shown}{report}")

    def test_each_command_does_what_its_page_shows(self) -> None:
        for page in [Path(name) for name in sys.argv[1:]] or PAGES:
            if commands := list(filter(is_run, commands_of(page))):
                directory = shutil.copytree(self.stand_ins, self.scratch / page.stem, symlinks=True)
                for command in commands:
                    with self.subTest(page.name):
                        self.check(command, directory)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
