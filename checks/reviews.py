"""Gives each example of LLVM's five reviews to the kernel, and expects the outcome that its review reports.

The options are those in the table that opens the review's notebook, notebooks/reviews/NAME.ipynb. The IR, and what
the review says of it, are read from FOLDER/NAME.txt, as they are other people's work. Two reviews have no IR, only a
drawing and some pseudocode; their shapes are written out here.

Usage: reviews.py FOLDER
"""

import re
import sys
import unittest
from pathlib import Path
from typing import ClassVar

import nbformat

import java_options
import lessons
import running_kernel
from running_kernel import CellError, Kernel

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks/reviews"
FUNCTION = re.compile(r"^(?:%\S+ = type [^\n]*\n.*?)?define .*?^}", re.MULTILINE | re.DOTALL)
PHI = re.compile(r"^ *(%\S+) = phi ", re.MULTILINE)
LISTS_OF_PHIS = re.compile(r"(?:^%\S+ = phi .*\n)+", re.MULTILINE)

kernel: Kernel


def run(code: str) -> str:
    return "\n".join(kernel.texts(code))


def added_lines(text: str) -> str:
    return "".join(line[1:] for line in text.splitlines(keepends=True) if line.startswith("+"))


def phi_lines(function: str) -> list[tuple[str, str]]:
    """Each PHI's line, after the label of its block."""
    blocks = re.split(r"^([\w.]+):.*\n", function, flags=re.MULTILINE)[1:]
    pairs = zip(blocks[::2], blocks[1::2], strict=True)
    return [(label, line) for label, body in pairs for line in body.splitlines() if PHI.match(line)]


def homes(function: str) -> dict[str, str]:
    """The block of each PHI, by the PHI's name."""
    return {line.split()[0]: label for label, line in phi_lines(function)}


def shape(function: str) -> list[tuple[str, list[tuple[str, str]]]]:
    """The PHIs with their entries, each called after its block. Today's poison is the undef of the reviews."""
    names = homes(function) | {"poison": "undef"}
    return sorted(
        (label, sorted((edge, names.get(value, value)) for value, edge in re.findall(r"\[ (\S+), (\S+) \]", line)))
        for label, line in phi_lines(function)
    )


class Review(unittest.TestCase):
    folder: ClassVar[Path]
    name: ClassVar[str]
    options: ClassVar[dict[str, str]]

    def setUp(self) -> None:
        cells = nbformat.read(NOTEBOOKS / f"{self.name}.ipynb", as_version=4).cells
        self.assertEqual(lessons.recreations(cells), self.options, "the notebook names other options")
        self.text = (self.folder / f"{self.name}.txt").read_text()

    def after(self, state: str, function: str) -> str:
        """The function as the LLVM of this state leaves it."""
        run(f"%%ir --quiet\n{function}\n%opt {self.options[state]},verify --quiet")
        return run("%ir")


class DeferredRemoval(Review):
    name = "dse-deferred-removal"
    options: ClassVar = {
        "LLVM as it was": "dse<removal=eager;no-phi-translation>",
        "PHI translation without the patch": "dse<removal=eager>",
        "PHI translation with the patch": "dse<removal=deferred>",
    }

    def assert_only_eager_translation_crashes(self, function: str) -> None:
        address = re.findall(r"(%\S+) = getelementptr", function)[0]
        with self.assertRaisesRegex(CellError, f"{re.escape(address)} is used after it was erased"):
            self.after("PHI translation without the patch", function)
        stores = function.count("store ")
        self.assertEqual(self.after("LLVM as it was", function).count("store "), stores)
        patched = self.after("PHI translation with the patch", function)
        self.assertEqual(patched.count("store "), stores - 1)
        self.assertNotIn(address, patched)

    def test_the_example_crashes_until_removal_is_deferred(self) -> None:
        [function] = FUNCTION.findall(self.text)
        self.assert_only_eager_translation_crashes(function)

    def test_so_it_does_with_an_argument_as_its_index(self) -> None:
        [function] = FUNCTION.findall(self.text)
        indexed, geps = re.subn(r"(getelementptr .*, i64 )0,", r"\1%index,", function)
        self.assertEqual(geps, 2)
        self.assert_only_eager_translation_crashes(indexed.replace("()", "(i64 %index)"))


class SharedUpdater(Review):
    name = "lcssa-shared-updater"
    options: ClassVar = {
        "Before the patch": "lcssa<updater=fresh;no-single-phi-shortcut;cleanup=forward;candidates=unused>",
        "With the patch": "lcssa<updater=shared;no-single-phi-shortcut;cleanup=forward;candidates=unused>",
    }

    def counts_after(self, state: str) -> dict[str, int]:
        """How many PHIs there are in each block for which the test's CHECK lines ask for exactly one."""
        test = added_lines(self.text)
        [function] = FUNCTION.findall(test)
        checked = re.findall(r"CHECK: (\S+):\n; CHECK: +phi\n; CHECK-NOT: phi", test)
        self.assertEqual(len(checked), test.count("CHECK-NOT"))
        blocks = list(homes(self.after(state, function)).values())
        return {label: blocks.count(label) for label in checked}

    def test_a_second_phi_in_the_reported_block_breaks_the_form(self) -> None:
        [reported] = re.findall(r"phi-node to (\S+) block", self.text)
        counts = self.counts_after("Before the patch")
        self.assertEqual(counts, dict.fromkeys(counts, 1) | {reported: 2})
        self.assertRegex(run("%verify --lcssa"), rf"not in LCSSA form: 1 fault\.\s+in \S+ block %{reported}:")

    def test_the_patch_passes_its_test(self) -> None:
        self.assertEqual(set(self.counts_after("With the patch").values()), {1})
        self.assertIn("valid, and in LCSSA form", run("%verify --lcssa"))


class PhiRemoval(Review):
    name = "lcssa-phi-removal"
    options: ClassVar = {
        "Before the patch": "lcssa<cleanup=assert;no-single-phi-shortcut;unreachable-uses=rewrite>",
        "Just before the cleanup": "lcssa<cleanup=none;no-single-phi-shortcut;unreachable-uses=rewrite>",
        "The first patch": "lcssa<cleanup=fixpoint;no-single-phi-shortcut;unreachable-uses=rewrite>",
        "Erasing at once": "lcssa<cleanup=eager;no-single-phi-shortcut>",
        "The accepted patch": "lcssa<cleanup=forward;candidates=unused;no-single-phi-shortcut;unreachable-uses=rewrite>",
    }

    def setUp(self) -> None:
        super().setUp()
        [self.function] = FUNCTION.findall(added_lines(self.text))
        marked = FUNCTION.findall(self.text)[0]
        self.dump = re.sub(r" *<-+", "", marked)
        self.removable = {label for label, line in phi_lines(marked) if "<--" in line}
        self.homes = homes(self.dump)
        lists = [PHI.findall(each) for each in LISTS_OF_PHIS.findall(self.text)]
        self.created, self.first_pass, _, self.second_pass, *_, self.rpo, self.second_rpo = lists

    def blocks(self, phis: list[str]) -> list[str]:
        return [self.homes[phi] for phi in phis]

    def remove(self, policy: str, order: list[str]) -> list[str]:
        """What one cleanup erases from the review's dump, in that order."""
        said = run(f"%%ir --quiet\n{self.dump}\n%remove-phis {' '.join(order)} --policy {policy}")
        return re.findall(r"%[\w.]*\w", re.findall(r"removed \d+ PHIs?: (.*)", said)[0])

    def test_the_assertion_fails_on_the_phi_that_gains_a_use(self) -> None:
        [(used, user)] = re.findall(r"^(%\S+) is for example .* (%\S+) = phi", self.text, re.MULTILINE)
        with self.assertRaisesRegex(CellError, f"in %{self.homes[used]} was unused .* in %{self.homes[user]} has taken"):
            self.after("Before the patch", self.function)

    def test_the_phis_before_the_cleanup_are_those_of_the_dump_in_the_reported_order(self) -> None:
        ours = self.after("Just before the cleanup", self.function)
        self.assertEqual(shape(ours), shape(self.dump))
        turns = re.findall(r"(?:kept|erased) +(%\S+)", run("%remove-phis --explain --quiet"))
        self.assertEqual([homes(ours)[phi] for phi in turns], self.blocks(self.created))

    def test_the_first_patch_removes_the_marked_phis_in_two_passes(self) -> None:
        left = homes(self.after("The first patch", self.function)).values()
        self.assertEqual(set(self.homes.values()) - set(left), self.removable)
        self.assertEqual(self.remove("forward", self.created), self.first_pass)
        self.assertEqual(self.remove("fixpoint", self.created), self.first_pass + self.second_pass)

    def test_a_pass_backward_misses_the_reported_phi(self) -> None:
        [missed] = set(re.findall(r"node defining (%\S+) instead", self.text))
        self.assertEqual(self.removable - set(self.blocks(self.remove("reverse", self.created))), {self.homes[missed]})

    def test_reverse_postorder_removes_them_in_both_reported_orders(self) -> None:
        for start, reported in ((self.created, self.rpo), (self.rpo, self.second_rpo)):
            expected = [phi for phi in reported if self.homes[phi] in self.removable]
            self.assertEqual(self.remove("rpo", start), expected)

    def test_erasing_at_once_leaves_an_unused_phi_of_the_updater(self) -> None:
        [reported] = re.findall(r"we get an unused .* in (\S+)\. ", self.text)
        ours = self.after("Erasing at once", self.function)
        words = re.findall(r"%[\w.]+", ours)
        new = {phi: block for phi, block in homes(ours).items() if phi not in homes(self.function)}
        self.assertEqual([block for phi, block in new.items() if words.count(phi) == 1], [reported])

    def test_the_accepted_patch_survives_and_leaves_some(self) -> None:
        left = homes(self.after("The accepted patch", self.function)).values()
        self.assertTrue(set() < self.removable & set(left) < self.removable)


class OptimizePhis(Review):
    name = "memoryssa-optimize-phis"
    options: ClassVar = {
        "The first patch": "--optimize-phis=unchecked --recursion first-patch",
        "The reviewer's filter": "--optimize-phis=prefilter --recursion first-patch",
        "The filter with tryRemoveTrivialPhi": "--optimize-phis=prefilter --recursion llvm",
        "Tracking handles": "--optimize-phis=tracking --recursion llvm",
        "The accepted patch": "--optimize-phis=weak --recursion llvm",
    }
    DRAWN = "args p\nA: -> B, C, D\nB: *p = 7 -> D, E\nC: -> E, F\nD: -> F\nE: -> D\nF: return *p"

    def remove(self, state: str, order: str = "") -> str:
        run(f"%%sketch drawn --quiet\n{self.DRAWN}\n%check memory-phis = 3")
        return run(f"%mssa-remove B:0 {self.options[state]} {order}")

    def test_the_first_patch_uses_an_erased_phi_in_the_reported_order(self) -> None:
        with self.assertRaisesRegex(CellError, "is used after it was erased"):
            self.remove("The first patch", "--order E,D")

    def test_the_filter_and_the_accepted_patch_remove_all_three(self) -> None:
        self.assertIn("0 MemoryPhis left", self.remove("The reviewer's filter"))
        self.assertIn("0 MemoryPhis left", self.remove("The filter with tryRemoveTrivialPhi"))
        for order in ("--order E,D", "--order D,E"):
            self.assertIn("0 MemoryPhis left", self.remove("The accepted patch", order))


class NoPhiCreation(Review):
    name = "ssaupdater-no-phi-creation"
    options: ClassVar = {
        "The proposed mode": "--no-new-phis",
        "The walk that a reviewer proposed": "--no-new-phis --algorithm braun",
        "Following the PHIs of the address": "sink-address",
    }
    ONE_BLOCK = """define i32 @f(ptr %a, ptr %b, i1 %c) {
entry:
  %in.a = getelementptr i8, ptr %a, i64 40
  %in.b = getelementptr i8, ptr %b, i64 40
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %field = phi ptr [ %in.a, %entry ], [ %in.b, %other ]
  %v = load i32, ptr %field
  ret i32 %v
}"""

    def test_no_updater_can_be_told_of_two_bases_in_one_block(self) -> None:
        run(f"%%ir --quiet\n{self.ONE_BLOCK}")
        for state in ("The proposed mode", "The walk that a reviewer proposed"):
            with self.assertRaisesRegex(CellError, "%entry has two definitions"):
                run(f"%ssa-update --def entry=%a --def entry=%b --live-in join {self.options[state]}")

    def test_following_the_phi_merges_them(self) -> None:
        sunk = self.after("Following the PHIs of the address", self.ONE_BLOCK)
        self.assertEqual(shape(sunk), [("join", [("%entry", "%a"), ("%other", "%b")])])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    Review.folder = Path(sys.argv[1])
    java_options.skip_optimizing_compiler()
    with running_kernel.started() as kernel:
        unittest.main(argv=sys.argv[:1])
