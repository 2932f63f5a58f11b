"""Asks the installed kernel and opt 22 whether small modules are valid, and compares the answers.

The modules call each intrinsic that PhiLab knows, with right signatures and with seeded changes to
them, and put attributes in right and wrong places.

Usage: verifier.py [--changes N] [--seed N]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import java_options
import running_kernel

LIST_INTRINSICS = """
var lines = new java.util.ArrayList<String>();
for (var intrinsic : dev.philab.ir.Intrinsic.values())
  for (var signature : intrinsic.signatures()) lines.add(intrinsic + " " + signature);
java.nio.file.Files.write(java.nio.file.Path.of("intrinsics"), lines);"""

JUDGE = """
var verdicts = new java.util.ArrayList<String>();
for (String text : java.nio.file.Files.readString(java.nio.file.Path.of("modules")).split("----")) {
  try {
    dev.philab.verify.Verifier.parse(text);
    verdicts.add("");
  } catch (dev.philab.text.SyntaxException | dev.philab.verify.InvalidIrException e) {
    verdicts.add(e.getMessage().lines().findFirst().get());
  }
}
java.nio.file.Files.write(java.nio.file.Path.of("verdicts"), verdicts);"""

# opt refuses these in a small function for reasons that the verifier does not claim to check: they
# need certain metadata, bundles or neighbours. For them only opt's verdict on the signature counts.
WITH_OWN_RULES = re.compile(
    r"llvm\.(experimental\.(constrained|gc|guard|deoptimize|noalias)|matrix|dbg|coro\.id|eh\.exception"
    r"|local(escape|recover)|stackprotector|init\.trampoline|.*\.element\.unordered|vector\.(partial|extract|insert))"
)
WRONG_SIGNATURE = re.compile(r"[Ii]ntrinsic (has incorrect|was not defined|signature)|not defined with variable")

# The first two are overloaded only from LLVM 23 on, and the older form of the last never was.
WITHOUT_SUFFIX = ("llvm.returnaddress", "llvm.clear_cache", "llvm.var.annotation")

TYPES = ["i1", "i8", "i32", "i64", "float", "double", "ptr", "ptr addrspace(1)", "<4 x i32>", "<2 x i1>", "<4 x float>"]
ATTRIBUTES = re.findall(
    r"align 4|\w+(?:\(.*?\))?",
    """noalias nonnull noundef nocapture captures(none) readonly readnone writeonly writable signext zeroext inreg
    returned nest nofree immarg dead_on_unwind dead_on_return allocptr allocalign byval(i32) sret(i32) align 4
    dereferenceable(4) range(i32 0, 9) nofpclass(nan) nounwind noinline alwaysinline optnone optsize minsize cold
    willreturn memory(none)""",
)


@dataclass(frozen=True)
class Call:
    name: str
    result: str
    parameters: tuple[str, ...]
    variadic: bool
    declared: bool
    is_changed: bool = False
    variable: int | None = None
    """The argument that is not a constant, if any."""


@dataclass(frozen=True)
class Case:
    text: str
    signature_only: bool = False
    changed_type: str | None = None
    """The parameters of a call that was changed from the right one."""


def instance(name: str, signature: str, dice: random.Random) -> Call:
    """A call that has the signature."""
    lanes = max(signature.count("part("), 1) * 4
    element = "float" if "reduce.f" in name else "i1" if "lane.mask" in name else "i32"
    vector = f"<{lanes} x {element}>"
    types = {
        "I": "i64",
        "J": "i32",
        "F": "float",
        "G": "double",
        "P": "ptr",
        "Q": "ptr",
        "T": "ptr" if name == "llvm.ptrmask" else "i64",
        "V": vector,
        "W": vector,
        "X": vector,
        "mask(I)": "i1",
        "mask(F)": "i1",
        "mask(V)": f"<{lanes} x i1>",
        "element(V)": element,
        "pointers(V)": f"<{lanes} x ptr>",
        "part(V)": f"<4 x {element}>",
    }
    text = re.sub(r"\w+\([A-Z]\)|\b[A-Z]\b", lambda found: types[found[0]], signature.replace(" immarg", ""))
    result, parameters = text[:-1].split(" (")
    fixed = tuple(each for each in parameters.split(", ") if each not in ("", "..."))
    # LLVM corrects the suffix of an overloaded name.
    suffix = ".i64" if re.search("[A-Z]", signature) and name not in WITHOUT_SUFFIX else ""
    return Call(name + suffix, result, fixed, "..." in parameters, declared=dice.random() < 0.5)


def changed(call: Call, dice: random.Random) -> Call:
    parameters = list(call.parameters)
    place = dice.randrange(len(parameters) or 1)
    other = dice.choice(TYPES)
    call = replace(call, is_changed=True)
    match dice.randrange(7) if parameters else dice.randrange(2):
        case 0:
            return replace(call, result=dice.choice([other, "void"]))
        case 1:
            parameters.insert(place, other)
        case 2:
            del parameters[place]
        case 3:
            parameters[place] = other
        case 4:
            return replace(call, variable=place)
        case 5:
            return replace(call, name=call.name.removesuffix(".i64"), declared=False)
        case _:
            old = parameters[place]
            parameters = [other if each == old else each for each in parameters]
            call = replace(call, result=other if call.result == old else call.result)
    return replace(call, parameters=tuple(parameters))


def call_case(call: Call) -> Case:
    def argument(index: int, kind: str) -> str:
        if kind in ("metadata", "token"):
            return "!{}" if kind == "metadata" else "none"
        if index == call.variable:
            return f"%a{index}"
        if kind == "ptr":
            return "%slot" if "lifetime" in call.name else "@local"
        return "1" if kind == "i32" else "zeroinitializer"

    plain = [(i, kind) for i, kind in enumerate(call.parameters) if kind not in ("metadata", "token")]
    parameters = ", ".join([*call.parameters, *["..."] * call.variadic])
    arguments = ", ".join(f"{kind} {argument(i, kind)}" for i, kind in enumerate(call.parameters))
    return Case(
        f"""@local = thread_local global i64 0
{f"declare {call.result} @{call.name}({parameters})" if call.declared else ""}
define void @f({"".join(f"{kind} %a{i}, " for i, kind in plain)}...) {{
  %slot = alloca i64
  call {call.result} ({parameters}) @{call.name}({arguments})
  ret void
}}""",
        signature_only=bool(WITH_OWN_RULES.match(call.name)),
        changed_type=f"({parameters})" if call.is_changed else None,
    )


def attribute_case(dice: random.Random) -> Case:
    places = ["", "", ""]
    places[dice.choice([0, 1, 1, 2])] = " ".join(dice.sample(ATTRIBUTES, dice.choice([1, 1, 2])))
    result, kind = (dice.choice(["i32", "ptr", "ptr", "float", "<2 x ptr>", "<2 x i32>"]) for _ in range(2))
    result = dice.choice([result, "void"])
    if dice.random() < 0.5:
        return Case(f"declare {places[0]} {result} @g({kind} {places[1]}) {places[2]}")
    call = f"call {places[0]} {result} %g({kind} {places[1]} %x) {places[2]}"
    return Case(f"define void @f(ptr %g, {kind} %x) {{\n  {call}\n  ret void\n}}")


def ask_opt(case: Case) -> subprocess.CompletedProcess[str]:
    command = ["opt-22", "-S", "-disable-symbolication", "-passes=verify"]
    return subprocess.run(command, input=case.text, capture_output=True, text=True, check=False)


def declared_types(module: str) -> list[str]:
    """The parameters of each declaration, without their attributes."""
    bare = re.sub(r" (immarg|captures\(none\)|noalias|readonly|writeonly|readnone|returned|noundef)", "", module)
    return re.findall(r"^declare .*@[\w.]+(\(.*\))", bare, re.MULTILINE)


def compare(case: Case, ours: str, theirs: subprocess.CompletedProcess[str]) -> str:
    if theirs.returncode < 0:
        return "opt crashes"
    # That opt refuses a call for another reason does not excuse refusing its signature.
    is_wrongly_refused = ours and case.signature_only and not case.changed_type
    if bool(ours) == bool(theirs.returncode) and not is_wrongly_refused:
        return "both refuse" if ours else "both accept"
    if case.signature_only and not ours and not WRONG_SIGNATURE.search(theirs.stderr):
        return "right signature, other rules unchecked"
    if ours and case.changed_type and case.changed_type not in declared_types(theirs.stdout):
        # No LLVM had such a signature, but opt's upgrade of an old one does not look at every type.
        return "wrong, but opt's upgrade replaces it"
    print(f"{case.text}\nPhiLab: {ours or 'valid'}\nopt: {theirs.stderr[:300] or 'valid'}\n")
    return "differ"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=1, help="wrong calls for each signature")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    dice = random.Random(options.seed)
    java_options.skip_optimizing_compiler()
    with tempfile.TemporaryDirectory() as name, running_kernel.started(Path(name)) as kernel:
        folder = Path(name)
        kernel.outputs(LIST_INTRINSICS)
        cases = [attribute_case(dice) for _ in range(150 * options.changes)]
        for line in (folder / "intrinsics").read_text().splitlines():
            right = instance(*line.split(" ", 1), dice)
            cases += map(call_case, [right, *(changed(right, dice) for _ in range(options.changes))])
        (folder / "modules").write_text("----".join(case.text for case in cases))
        kernel.outputs(JUDGE)
        ours = (folder / "verdicts").read_text().splitlines()
    with ThreadPoolExecutor(4) as pool:
        counts = Counter(compare(*each) for each in zip(cases, ours, pool.map(ask_opt, cases), strict=True))
    print(", ".join(f"{verdict}: {count}" for verdict, count in sorted(counts.items())))
    return int(counts["differ"] > 0 or not counts["both accept"] or not counts["both refuse"])


if __name__ == "__main__":
    sys.exit(main())
