"""Holds that the installed kernel works with versions of LLVM other than 22, and with opt as a stage.

It needs the programs that install-tools.sh installs. CLANGS and OPTS in the environment name other
versions to try, as in OPTS="16 17".

Usage: other_llvms.py
"""

import os
import re
import subprocess
import tempfile
import unittest
from itertools import product
from pathlib import Path
from unittest import mock

from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

import java_options
from end_to_end import blocks, output_of, run_cells

CLANGS = os.environ.get("CLANGS", "18 23").split()
OPTS = os.environ.get("OPTS", "15 18 22").split()
PROGRAMS = sorted((Path(__file__).resolve().parent / "programs").iterdir())
MISCOMPILED = Path(__file__).resolve().parent / "miscompiled" / "replay.c"
PASSES = "mem2reg,sccp,early-cse,loop-rotate,licm,dse,dce"


def text_of(outputs: list[NotebookNode]) -> str:
    return "".join(each.get("text") or each.data["text/plain"] for each in outputs)


def as_read_by(clang: str, module: Path) -> str:
    """The module as that clang prints it, after verifying it."""
    command = [clang, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-x", "ir", "-o", "-", "-"]
    if int(clang.split("-")[1]) >= 18:
        command.append("-fverify-intermediate-code")
    read = subprocess.run(command, input=module.read_text(), capture_output=True, text=True, check=False)
    if read.returncode or read.stderr:
        raise AssertionError(f"{clang} finds fault with {module.name}:\n{read.stderr[:1000]}")
    return re.sub(r" *; preds.*|tail (?=call void @llvm.dbg)", "", read.stdout)


def behaviour(clang: str, module: Path) -> str:
    """What the program prints, if that clang compiles it."""
    output_of(clang, "-w", "-fPIE", "-c", module, "-o", module.with_suffix(".o"))
    output_of("g++", module.with_suffix(".o"), "-o", module.with_suffix(".exe"))
    return output_of(module.with_suffix(".exe"))


class OtherLlvms(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def compile(self, clang: str, program: Path, flags: str) -> Path:
        module = self.folder / f"{program.stem}-{clang}{flags.replace(' ', '')}.ll"
        output_of(clang, "-w", "-S", "-emit-llvm", "-fno-exceptions", "-fno-rtti", *flags.split(), program, "-o", module)
        return module

    def test_the_clang_that_wrote_a_module_reads_what_is_saved(self) -> None:
        made = [
            (f"clang-{version}", self.compile(f"clang-{version}", program, flags))
            for version, program, flags in product(CLANGS, PROGRAMS, ["-O0 -g", "-O2 -g"])
        ]
        cells = []
        for _, module in made:
            cells += [f"%load {module.name}", f"%save same-{module.name}", f"%opt {PASSES} --quiet"]
            cells.append(f"%save passed-{module.name}")
        run_cells(cells, self.folder)
        for clang, module in made:
            with self.subTest(module.name):
                same, passed = (self.folder / f"{kind}-{module.name}" for kind in ("same", "passed"))
                # Older C++ has constants that are read as instructions, so only its behaviour is the same.
                if module.name.startswith("numbers") or clang in ("clang-22", "clang-23"):
                    self.assertEqual(as_read_by(clang, same), as_read_by(clang, module))
                as_read_by(clang, passed)
                self.assertEqual(behaviour(clang, passed), behaviour(clang, module))

    def test_each_opt_takes_what_newer_clangs_wrote(self) -> None:
        made = [
            self.compile(clang, program, flags)
            for clang, program, flags in product(["clang-22", "clang-23"], PROGRAMS, ["-O2"])
        ]
        cells = []
        for module in made:
            cells.append(f"%load {module.name} --as given")
            for version in OPTS:
                cells.append(f"%llvm default<O1> --tool opt-{version} --from given --quiet")
                cells.append(f"%save {version}-{module.name}")
        run_cells(cells, self.folder)
        for module in made:
            expected = behaviour("clang-23", module)
            for version in OPTS:
                with self.subTest(f"opt-{version} on {module.name}"):
                    self.assertEqual(behaviour("clang-23", self.folder / f"{version}-{module.name}"), expected)

    def test_the_manuals_example_runs_with_each_pair(self) -> None:
        compile_cell, opt_cell = blocks("llvm.md")
        cells = []
        for clang, opt in product([*CLANGS, "22"], OPTS):
            cells.append(compile_cell.replace("%%c ", f"%%c --tool clang-{clang} "))
            cells.append(opt_cell.replace("%llvm ", f"%llvm --tool opt-{opt} "))
            cells += ["%check loads = 0 --from theirs", "%ir --from theirs"]
        for outputs in run_cells(cells, self.folder)[3::4]:
            self.assertIn("#dbg_value(i32 %x", text_of(outputs))

    def test_each_opt_is_followed_pass_by_pass(self) -> None:
        flags = "-O2 -g -Xclang -disable-llvm-passes"
        runs = list(product([self.compile("clang-18", program, flags) for program in PROGRAMS], OPTS))
        cells = []
        for module, version in runs:
            pipeline = f"%llvm default<O2> --tool opt-{version} --from given"
            cells.append(f"%load {module.name} --as given")
            cells.append(f"{pipeline} --fn main")
            cells.append(f"%save walked-{version}-{module.name}\n{pipeline} --quiet\n%save quiet-{version}-{module.name}")
        for (module, version), outputs in zip(runs, run_cells(cells, self.folder)[1::3], strict=True):
            with self.subTest(f"opt-{version} on {module.name}"):
                walked, quiet = (self.folder / f"{kind}-{version}-{module.name}" for kind in ("walked", "quiet"))
                self.assertEqual(walked.read_text(), quiet.read_text())
                page = "".join(each.get("data", {}).get("text/html", "") for each in outputs)
                *labels, total = re.findall(r"<summary[^>]*><b>(.*?)</b>", page)
                self.assertEqual(total, "total")
                self.assertEqual(len(set(labels)), len(labels))
                passes = {name for label in labels for name in label.split(" #")[0].split(", ")}
                self.assertLessEqual({"sroa", "inline", "instcombine"}, passes)
                listed = re.findall(r"^  ([\w-]+)", output_of(f"opt-{version}", "-print-passes"), re.MULTILINE)
                self.assertLessEqual(passes, set(listed))
                self.assertNotIn("second run of opt", page)

    def test_a_program_survives_opt_as_a_stage(self) -> None:
        made = [self.compile("clang-22", program, "-O2 -g -Xclang -disable-llvm-passes") for program in PROGRAMS]
        cells = [
            f"%load {module.name}\n%opt mem2reg,llvm<default<O2>>,dse --quiet\n%save staged-{module.name}" for module in made
        ]
        run_cells(cells, self.folder)
        for module in made:
            with self.subTest(module.name):
                staged = self.folder / f"staged-{module.name}"
                self.assertIn("tail call", as_read_by("clang-22", staged))
                self.assertEqual(behaviour("clang-22", staged), behaviour("clang-22", module))

    def test_a_function_that_opt_22_miscompiles_is_reduced_to_a_dozen_instructions(self) -> None:
        flags = "-O0 -Xclang -disable-O0-optnone"
        # That it is a miscompilation does not rest on our interpreter.
        large = self.compile("clang-22", MISCOMPILED, f"{flags} -DPAGES=1048576")
        for passes, crashes in [("mem2reg", False), ("mem2reg,loop-mssa(licm)", True)]:
            text = output_of("opt-22", "-S", f"-passes={passes}", large)
            ran = subprocess.run(["lli-22"], input=text, capture_output=True, text=True, check=False, cwd=self.folder)
            self.assertEqual(ran.returncode != 0, crashes, passes)

        module = self.compile("clang-22", MISCOMPILED, flags)
        cells = [f"%load {module.name}\n%opt llvm<mem2reg> --quiet", "%reduce llvm<licm> --while miscompiles --fn replay"]
        with mock.patch.dict(os.environ, PHILAB_OPT="opt-22"):
            outputs = run_cells([*cells, "%save small.ll"], self.folder)
        sizes = re.search(r"from (\d+) instructions .* to (\d+) instructions", text_of(outputs[1]))
        assert sizes is not None
        self.assertGreater(int(sizes[1]), 40)
        self.assertLessEqual(int(sizes[2]), 12)
        hoisted = output_of("opt-22", "-S", "-passes=licm", self.folder / "small.ll")
        self.assertRegex(hoisted, r"call void @free.*\n(  .*\n)*  .* = load ")

    def test_an_opt_before_15_is_called_too_old(self) -> None:
        with (
            mock.patch.dict(os.environ, PHILAB_OPT="opt-14"),
            self.assertRaisesRegex(CellExecutionError, "from LLVM 14, which is too old"),
        ):
            run_cells(["%%sketch\nentry: return 1", "%llvm mem2reg"], self.folder)

    def test_optnone_is_named_as_why_nothing_changed(self) -> None:
        module = self.compile("clang-18", PROGRAMS[0], "-O0")
        outputs = run_cells([f"%load {module.name}", "%llvm mem2reg --tool opt-18"], self.folder)
        self.assertRegex(text_of(outputs[1]), "opt left @weigh.* optnone")


if __name__ == "__main__":
    java_options.skip_optimizing_compiler()
    unittest.main()
