"""Gives %prove each transformation that the lessons and their solutions make.

Those are the passes, the edits by command or by lab.edit, and the pairs of %equiv and %prove. An edit
that leaves invalid IR counts together with the steps that repair it. Each must be Proved or, where a
lesson shows a mistake, Refuted; the exceptions are listed below. One kernel runs all lessons, without
the commands that only show things.

Usage: lesson_proofs.py [--times] [NOTEBOOK...]     Default: all of the course.
With --times, each lesson gets a new kernel, and each verdict is listed with its time.
"""

import contextlib
import re
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import nbformat

import lessons
import running_kernel

COURSE = Path(__file__).resolve().parent.parent / "notebooks"
GOAL_SECONDS = 2
READS = ("%%ir", "%%sketch", "%%c", "%load")
FINDS = ("%search", "%reduce")
CHANGES = (
    *("%opt", "%ssa-update", "%mssa-remove", "%remove-phis", "%insert", "%erase", "%move", "%replace"),
    *("%set-incoming", "%rename", "%split-edge", "%redirect", "%fold-branch", "%merge", "%clone"),
)
# A command starts a line; what is indented or is no command belongs to the body above it.
COMMAND = re.compile(r"^(?=%%?[a-z][a-z-]*(?:\s(?!\s*=)|$))", re.MULTILINE)
# Changes that are not meant to be right, and that the prover does not refute. None may be proved.
UNREFUTED = {
    "%redirect entry pong after --from tangled": "It skips a cycle, to show another dominator tree.",
    "%insert entry call void @watch(ptr %secret) --from calls --quiet": "It adds a call, to let a slot escape.",
    "%equiv ssa late.ssa": "The two differ only in round 1,000,000.",
    "%prove ssa late.ssa": "The same pair.",
}
# Right changes that the prover does not prove yet, and so miss the goal.
UNPROVED = {
    "%opt gvn --from series --as carried --explain --quiet": "A PHI stands for a load whose address moves.",
    "%equiv series carried": "The same pair.",
}


class Result(NamedTuple):
    command: str
    verdict: str
    grounds: str
    seconds: float

    def is_fault(self):
        if self.command in UNPROVED:
            return self.verdict not in ("Proved", "Bounded")
        return self.verdict not in (("Bounded", "Unknown") if self.command in UNREFUTED else ("Proved", "Refuted"))


def option(command, name):
    found = re.search(rf" --{name} (\S+)", command.splitlines()[0])
    return found and found[1]


class Lesson:
    """Runs commands, and remembers for each snapshot the last valid one that it was made from."""

    def __init__(self, kernel):
        self.kernel = kernel
        self.trusted = {}
        self.current = None
        self.steps = 0
        self.may_fail = False
        self.results = []

    def send(self, code):
        reply, _ = self.kernel.send(code)
        return reply

    def succeeds(self, code):
        """A failure is a fault unless the lesson expects one, so that no change is skipped unseen."""
        reply = self.send(code)
        if reply["status"] != "ok" and not self.may_fail:
            self.results.append(Result(code, reply["ename"], reply["evalue"], 0))
        return reply["status"] == "ok"

    def prove(self, command, code):
        began = time.perf_counter()
        reply = self.send(code)
        verdict, grounds = reply.get("ename", "Proved"), reply.get("evalue", "")
        # A command that only asks a question leaves the snapshot as it is, and an exercise may start broken.
        if not grounds.startswith("both sides are the snapshot") and not (verdict == "VerifyError" and self.may_fail):
            self.results.append(Result(command, verdict, grounds, time.perf_counter() - began))

    def keep(self, name, before=None):
        """Notes a new current snapshot, and tells whether it is valid."""
        self.steps += 1
        step = f"step-{self.steps}"
        is_valid = self.send(f"%use --as {step} --quiet\n%stats")["status"] == "ok"
        self.current = self.trusted[name] = step if is_valid else before
        return is_valid

    def run(self, command):
        word, *words = command.splitlines()[0].split()
        plain = [each for each in words[:1] if not each.startswith("-")]
        if word in READS and self.succeeds(command):
            self.keep(plain[0] if plain else None)
        elif word in FINDS and option(command, "as") and self.succeeds(command):
            self.keep(option(command, "as"))
        elif word == "%use" and self.succeeds(command) and plain:
            self.current = self.trusted.get(plain[0])
        elif word in CHANGES:
            self.change(command)
        elif word in ("%equiv", "%prove"):
            self.prove(command, re.sub(r" --(runs|seed|max-steps|allow) \S+", "", command.replace("%equiv", "%prove")))

    def change(self, command):
        origin = option(command, "from")
        before = self.trusted.get(origin) if origin else self.current
        quiet = re.sub(r" --(trace|explain|quiet|prove|allow \S+)\b", "", command) + " --quiet"
        if self.succeeds(quiet) and self.keep(option(command, "as"), before) and before:
            self.prove(command, f"%prove {before}")

    def run_java(self, cell):
        if self.succeeds(cell) and re.search(r"lab\.(edit|keep|use)\(", cell):
            if "lab.edit(" in cell:
                self.prove("lab.edit", "%prove")
            names = re.findall(r'lab\.keep\("([^"]+)"', cell)
            self.keep(names[-1] if names else None)


def results_of(path, kernel):
    lesson = Lesson(kernel)
    for cell in nbformat.read(path, as_version=4).cells + [cell for _, cell in lessons.solutions(path)]:
        lesson.may_fail = "raises-exception" in cell.metadata.get("tags", [])
        if cell.cell_type == "code" and not cell.source.startswith("%"):
            lesson.run_java(cell.source)
        elif cell.cell_type == "code":
            for command in filter(str.strip, COMMAND.split(cell.source)):
                lesson.run(command.strip())
    return lesson.results


def check(paths, timed):
    """Prints the faults and a summary, and tells whether there was none."""
    results = []
    with contextlib.ExitStack() as stack:
        kernel = None
        for path in paths:
            if timed or not kernel:
                stack.close()
                kernel = stack.enter_context(running_kernel.started())
            results += [(path.stem, each) for each in results_of(path, kernel)]
    for name, each in results:
        if timed or each.is_fault():
            grounds = each.grounds.partition("\n")[0]
            print(f"{name}: {each.seconds:.2f} s {each.verdict}: {each.command}  {grounds}".rstrip())
    counts = Counter(each.verdict for _, each in results)
    print("Of the lessons' changes:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    if timed:
        times = [each.seconds for _, each in results if each.verdict == "Proved"]
        in_time = sum(each <= GOAL_SECONDS for each in times)
        print(f"{in_time} were proved within {GOAL_SECONDS} s; the slowest took {max(times, default=0):.2f} s.")
    # This also fails a run of the whole course that has found nothing to prove.
    is_whole = {path.resolve() for path in paths} >= set(COURSE.glob("*.ipynb"))
    stale = (UNREFUTED | UNPROVED).keys() - {each.command for _, each in results} if is_whole else set()
    for command in sorted(stale):
        print(f"No lesson has this listed change: {command}")
    return not stale and not any(each.is_fault() for _, each in results)


def main():
    names = [word for word in sys.argv[1:] if word != "--times"]
    if any(name.startswith("-") for name in names):
        sys.exit(__doc__)
    paths = [Path(name) for name in names] or sorted(COURSE.glob("*.ipynb"))
    sys.exit(0 if check(paths, "--times" in sys.argv) else 1)


if __name__ == "__main__":
    main()
