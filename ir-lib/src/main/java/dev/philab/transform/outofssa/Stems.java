package dev.philab.transform.outofssa;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.LocalValue;
import java.util.HashMap;
import java.util.Map;

/** What new blocks and values are named after. It is taken once, as each edit may renumber. */
final class Stems {
  private final Map<LocalValue, String> numbered = new HashMap<>();

  Stems(Function function) {
    for (BasicBlock block : function.blocks()) {
      add(block, "bb");
      block.phis().forEach(phi -> add(phi, "v"));
    }
  }

  private void add(LocalValue value, String prefix) {
    if (value.name().isEmpty()) {
      numbered.put(value, prefix + value.reference().substring(1));
    }
  }

  /** The name; or {@code v7} for the PHI {@code %7}, and {@code bb7} for the block. */
  String of(LocalValue value) {
    return numbered.getOrDefault(value, value.name());
  }
}
