package dev.philab.kernel.command.laboratory;

import dev.philab.experiment.Equivalence;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The bodies that a run may enter, which have to be valid for it to mean anything. */
final class Callees {
  private static final Pattern GLOBAL = Pattern.compile("@(?:\"[^\"]*\"|[\\w.$-]+)");

  private Callees() {}

  /** All that the function leads to, or a global that the input names, or a constructor. */
  static List<Function> reachable(IrModule module, Function function, String input) {
    List<String> roots = new ArrayList<>(List.of(function.toString()));
    GLOBAL.matcher(input).results().forEach(name -> roots.add(name.group()));
    if (function.name().equals("main")) {
      roots.add("llvm.global_ctors");
    }
    return roots.stream()
        .distinct()
        .flatMap(name -> module.find(name).stream())
        .flatMap(root -> Equivalence.reachable(module, root.symbol()).stream())
        .distinct()
        .toList();
  }
}
