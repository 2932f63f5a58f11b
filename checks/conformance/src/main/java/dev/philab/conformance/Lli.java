package dev.philab.conformance;

import java.util.List;
import java.util.Optional;

/** LLVM's {@code lli}, or a stand-in for it in tests. */
interface Lli {
  /** What a program wrote to its standard output, and its exit status. */
  record Ending(String output, int status) {}

  /** Runs the {@code main} of a module. Empty if it did not finish in time. */
  Optional<Ending> run(String text);

  /** The real program. Native code that runs for ten seconds is beyond any interpreter. */
  static Lli of(String command) {
    // The default JIT ignores -O0, and compiling takes longer than most programs run.
    List<String> arguments = List.of("-O0", "-jit-kind=mcjit");
    return text ->
        new Subprocess(command, 10)
            .run(text, arguments)
            .map(ended -> new Ending(ended.out(), ended.status()));
  }
}
