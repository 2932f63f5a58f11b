#!/usr/bin/env bash
# Runs the conformance suite on its sets of inputs, and fails if a share has dropped.
# Usage: run-all.sh CORPUS_DIR [OPTION]...    (the options go to checks/conformance/run)
set -euo pipefail
corpus=$1
shift
here=$(dirname "$0")
inputs=$here/inputs
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

real=$("$here/../real-modules.sh" "$corpus")
"$inputs/generate.sh" "$scratch/generated"
mkdir "$scratch/loops"
for seed in $(seq 1 10); do
  python3 "$inputs/loops.py" "$seed" >"$scratch/loops/loops$seed.ll"
done

status=0
TIMEFORMAT='took %0R s, and %0U + %0S s of processor time'
measure() {
  printf '\n-- %s\n' "$1"
  time "$here/run" "@$inputs/$1.options" "${@:2}" || status=1
}
measure real "$@" "$real"
measure csmith "$@" "$real"/csmith*.{ssa,O2g}.ll
measure behaviour "$@" "$real"/csmith*.O0.ll

# The other sets are too short to repay the optimizing compiler, or spend their time in Z3.
export JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1
measure llvm-tests "$@" "$corpus/llvm-tests"
measure dse "$@" "$corpus/llvm-tests/Transforms/DeadStoreElimination"
measure gvn "$@" "$corpus/llvm-tests/Transforms/GVN"
measure jump-threading "$@" "$corpus/llvm-tests/Transforms/JumpThreading"
measure ssa "$@" "$real"/*.ssa.ll
measure generated "$@" "$scratch/generated"
measure loops "$@" "$scratch/loops"
# The runs above have built the jar.
java -cp "$here/target/conformance.jar" dev.philab.conformance.RandomProgramFiles "$scratch/kit" 10
measure kit "$@" "$scratch/kit"
measure equiv-wrong "$@" "$corpus/alive2-tests/wrong"
measure equiv-right "$@" --overruled "$inputs/equiv-overruled.txt" "$corpus/alive2-tests/right"
measure prove-wrong "$@" "$corpus/alive2-tests/wrong"
measure prove-right "$@" --overruled "$inputs/equiv-overruled.txt" "$corpus/alive2-tests/right"
measure prove-passes "$@" "$real"/{stb_image,stb_vorbis,enough,gun}.O0.ll
java -cp "$here/target/conformance.jar" dev.philab.conformance.RunnableProgramFiles "$scratch/runnable" 4
measure prove-mutants "$@" "$scratch/runnable"
exit "$status"
