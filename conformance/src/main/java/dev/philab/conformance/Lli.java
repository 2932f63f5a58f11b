package dev.philab.conformance;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** LLVM's {@code lli}, or a stand-in for it in tests. */
interface Lli {
  /** What a program wrote to its standard output, and its exit status. */
  record Ending(String output, int status) {}

  /** Runs the {@code main} of a module. Empty if it did not finish in time. */
  Optional<Ending> run(String text);

  /** How a run differs from the ending that was expected, if it does. */
  default Optional<String> difference(Ending expected, String text) {
    Optional<Ending> actual = run(text);
    return actual.isEmpty()
        ? Optional.of("lli does not finish in time")
        : actual
            .filter(ending -> !ending.equals(expected))
            .map(ending -> "lli gives another result");
  }

  /** The real program. Native code that runs for ten seconds is beyond any interpreter. */
  static Lli of(String command) {
    // Checks ask in turn about a file's own text, and one that never ends costs the whole limit.
    Set<String> endless = ConcurrentHashMap.newKeySet();
    return text -> {
      Optional<Subprocess.Result> result =
          endless.contains(text)
              ? Optional.empty()
              : new Subprocess(command, 10).run(text, List.of("-O0"));
      if (result.isEmpty()) {
        endless.add(text);
      }
      return result.map(ended -> new Ending(ended.out(), ended.status()));
    };
  }
}
