"""How kernels reach a program, from the cache or the compiler's process. STAGE is the tree, and STEPS is steps.cu."""

import os
import re
import select
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

STAGE = Path(os.environ["STAGE"])
STEPS = os.environ["STEPS"]
COMPILER = "libexec/anywarp/anywarp-jit"
TIMEOUT = 120


def change_build_id(compiler: Path) -> None:
    with compiler.open("r+b") as file:
        build_id_note = b"\3\0\0\0GNU\0"
        file.seek(file.read(4096).index(build_id_note) + len(build_id_note))
        file.write(b"another build")


class Loader(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="anywarp test ")))
        self.cache = self.scratch / "cache"
        # The compiler's process inherits this search path, which tells it from those of other tests.
        self.environment = {"ANYWARP_CACHE_DIR": str(self.cache), "LD_LIBRARY_PATH": str(self.scratch / "lib")}

    def start(self, steps: str, **variables: str) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        environment = self.environment | variables
        return subprocess.Popen(
            [STEPS, *steps.split()], env=environment, stdin=pipe, stdout=pipe, stderr=pipe, text=True
        )

    def finish(self, program: subprocess.Popen[str], expected: str) -> str:
        """Returns its stderr."""
        self.addCleanup(program.kill)
        output, errors = program.communicate(timeout=TIMEOUT)
        self.assertEqual((program.returncode, output.split()), (0, expected.split()), errors)
        return errors

    def check(self, steps: str, expected: str, **variables: str) -> str:
        return self.finish(self.start(steps, **variables), expected)

    def start_and_pause(self, later_steps: str) -> subprocess.Popen[str]:
        program = self.start("1 pause " + later_steps)
        self.assertEqual([program.stdout.readline(), program.stdout.readline()], ["right\n", "paused\n"])
        return program

    def entries(self) -> list[Path]:
        return list(self.cache.glob("kernels/*/*.so"))

    def compilers(self) -> list[int]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if (process / "comm").read_bytes() != b"anywarp-jit\n":
                    continue
                if bytes(self.scratch) in (process / "environ").read_bytes():
                    found.append(int(process.name))
            except OSError:
                continue
        return found

    def use_own_tree(self) -> Path:
        """Returns its compiler, which the test may spoil."""
        shutil.copytree(STAGE / "lib", self.scratch / "lib", symlinks=True)
        (self.scratch / COMPILER).parent.mkdir(parents=True)
        return Path(shutil.copy(STAGE / COMPILER, self.scratch / COMPILER))

    def test_a_warm_start_has_no_compiler_and_no_llvm(self) -> None:
        self.check("1", "right")
        self.environment["LD_LIBRARY_PATH"] = str(self.scratch / "warm")
        self.scratch /= "warm"
        program = self.start_and_pause("")
        self.assertEqual(self.compilers(), [])
        maps = Path(f"/proc/{program.pid}/maps").read_text()
        self.assertNotIn("LLVM", maps)
        self.assertIn(str(self.entries()[0]), maps)
        self.finish(program, "")

    def test_one_compiler_serves_every_miss_and_ends_with_the_program(self) -> None:
        program = self.start_and_pause("2 pause")
        [compiler] = self.compilers()
        ended = os.pidfd_open(compiler)
        self.addCleanup(os.close, ended)
        print(file=program.stdin, flush=True)
        self.assertEqual([program.stdout.readline(), program.stdout.readline()], ["right\n", "paused\n"])
        self.assertEqual(self.compilers(), [compiler])
        program.kill()
        program.communicate()
        self.assertTrue(select.select([ended], [], [], TIMEOUT)[0])

    def test_a_kernels_code_does_not_depend_on_what_was_compiled_before(self) -> None:
        self.check("2", "right")
        [entry] = self.entries()
        as_first = entry.read_bytes()
        entry.unlink()
        self.check("1 2", "right right")
        self.assertEqual(entry.read_bytes(), as_first)

    def test_each_setting_that_changes_the_code_changes_the_key(self) -> None:
        self.check("1 2 1", "right right right", ANYWARP_ISA="baseline")
        self.check("1", "right", ANYWARP_ISA="baseline", ANYWARP_THREADS="3")
        self.assertEqual(len(self.entries()), 2)
        self.check("1", "right", ANYWARP_ISA="baseline", ANYWARP_GANG_WIDTH="1")
        self.assertEqual(len(self.entries()), 3)
        self.check("1", "right")
        self.assertEqual(len(self.entries()), 4 if "avx2" in Path("/proc/cpuinfo").read_text() else 3)

    def test_the_key_has_the_compilers_build_and_not_its_place(self) -> None:
        self.check("1", "right")
        compiler = self.use_own_tree()
        self.check("1", "right")
        self.assertEqual(len(self.entries()), 1)
        change_build_id(compiler)
        self.check("1", "right")
        self.assertEqual(len(self.entries()), 2)

    def test_a_running_program_takes_no_code_from_another_build(self) -> None:
        self.check("1", "right")
        compiler = self.use_own_tree()
        program = self.start_and_pause("2 1")
        change_build_id(compiler)
        self.assertIn("has changed since this program started", self.finish(program, "refused right"))

    def test_the_cache_may_be_deleted_under_a_program(self) -> None:
        program = self.start_and_pause("1 2")
        shutil.rmtree(self.cache)
        self.finish(program, "right right")
        self.assertEqual(len(self.entries()), 1)

    def test_a_damaged_entry_is_compiled_again(self) -> None:
        self.check("1", "right")
        [entry] = self.entries()
        whole = entry.read_bytes()
        middle = len(whole) // 2
        for damaged in (whole[:middle], b"", whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]):
            entry.write_bytes(damaged)
            self.assertEqual(self.check("1", "right"), "")
            self.assertEqual(entry.read_bytes(), whole)

    def test_a_read_only_cache_gives_what_it_has(self) -> None:
        self.check("1", "right")
        [entry] = self.entries()
        for directory in (self.cache / "kernels", entry.parent):
            directory.chmod(0o500)
        self.assertEqual(self.check("drop-capabilities 1 2", "right right"), "")
        self.assertEqual(self.entries(), [entry])

    def test_a_read_only_or_missing_home_is_no_fault(self) -> None:
        self.scratch.chmod(0o500)
        for home in (self.scratch, self.scratch / "missing"):
            self.assertEqual(self.check("drop-capabilities 1", "right", ANYWARP_CACHE_DIR="", HOME=str(home)), "")
        self.assertEqual(list(self.scratch.iterdir()), [])

    def test_a_full_disk_or_one_that_allows_no_code_is_no_fault(self) -> None:
        in_own_mounts = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*in_own_mounts, "true"], check=False).returncode != 0:
            self.skipTest("user namespaces are not allowed here")
        self.cache.mkdir()
        script = """mount -t tmpfs -o "$1" none "$2" && echo >"$2/filler" && "$0" 1 2 && "$0" 1 &&
            find "$2" -mindepth 3 -type f | wc -l"""
        for options, files in {"size=4k": "0", "nr_inodes=2": "0", "noexec": "2"}.items():
            command = [*in_own_mounts, "sh", "-c", script, STEPS, options, self.cache]
            pipe = subprocess.PIPE
            program = subprocess.Popen(command, env=self.environment, stdout=pipe, stderr=pipe, text=True)
            self.assertEqual(self.finish(program, "right right right " + files), "")

    def test_kernels_run_with_no_cache(self) -> None:
        self.cache.write_text("not a directory")
        self.check("1 2 3 1", "right " * 4)
        self.check("1 2", "right right", ANYWARP_CACHE_DIR="")

    def test_an_untrusted_cache_is_warned_of_once(self) -> None:
        self.cache.mkdir()
        self.cache.chmod(0o777)
        self.assertEqual(self.check("1 2", "right right").count("can be written by other users"), 1)
        self.assertEqual(self.entries(), [])

    def test_processes_that_share_a_cold_cache_compile_each_kernel_once(self) -> None:
        programs = [self.start("pause 1 2 3 pause") for _ in range(64)]
        for program in programs:
            self.addCleanup(program.kill)
            self.assertEqual(program.stdout.readline(), "paused\n")
        for program in programs:
            print(file=program.stdin, flush=True)
        for program in programs:
            self.assertEqual([program.stdout.readline() for _ in range(4)], ["right\n"] * 3 + ["paused\n"])
        # A program that has compiled anything keeps its compiler.
        self.assertIn(len(self.compilers()), (1, 2, 3))
        self.assertEqual(len(self.entries()), 3)
        for program in programs:
            self.finish(program, "")

    def test_compiling_works_before_main_and_at_exit(self) -> None:
        self.check("", "right right", AROUND_MAIN="1")

    def test_compiling_works_in_threads_and_forked_children(self) -> None:
        self.check("1 fork 2", "right " * 13)

    def test_a_fork_may_interrupt_the_first_use_of_the_runtime(self) -> None:
        for _ in range(50):
            self.check("fork", "right " * 11)

    def test_the_program_never_meets_the_compiler_as_a_child(self) -> None:
        self.check("1 children", "right childless")

    def test_the_program_may_close_and_reuse_every_descriptor(self) -> None:
        self.check("1 reuse-descriptors 2", "right right")

    def test_a_compiler_that_has_crashed_is_started_again(self) -> None:
        program = self.start_and_pause("2")
        [compiler] = self.compilers()
        os.kill(compiler, signal.SIGSEGV)
        self.assertEqual(self.finish(program, "right"), "")

    def test_a_compiler_that_dies_of_a_kernel_fails_only_that_launch(self) -> None:
        self.check("1", "right")
        # The compiler inherits the limit, and SIGXFSZ ends it when it has made the kernel's object.
        errors = self.check("forbid-files 2 1 allow-files 3", "refused right right")
        self.assertRegex(errors, "cannot compile kernel .*count_threads")

    def test_a_missing_compiler_is_named(self) -> None:
        compiler = self.use_own_tree()
        compiler.unlink()
        self.assertIn(str(compiler), self.check("1", "refused"))

    def test_an_address_leads_to_its_line_however_the_kernel_was_loaded(self) -> None:
        lines = Path(__file__).with_name("steps.cu").read_text().splitlines()
        line = next(number for number, text in enumerate(lines, 1) if "the wild store" in text)
        for cache in [str(self.cache), str(self.cache), ""]:
            self.assertRegex(self.check("wild", "", ANYWARP_CACHE_DIR=cache), re.escape(f"steps.cu:{line}:"))

    def test_a_bad_setting_stops_the_program(self) -> None:
        program = self.start("1", ANYWARP_WARP_SIZE="7")
        message = "anywarp: error: ANYWARP_WARP_SIZE: '7' is not valid; use 4, 8, 16, 32 or 64\n"
        self.assertEqual(program.communicate(timeout=TIMEOUT), ("", message))
        self.assertEqual(program.returncode, 2)


if __name__ == "__main__":
    unittest.main()
