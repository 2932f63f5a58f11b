package dev.philab.proof;

import dev.philab.ir.BasicBlock;
import java.util.List;

/**
 * What holds whenever the two versions of a function are at a pair of blocks, after their PHIs.
 *
 * @param relations such as {@code "*%i.addr = %i.0"}, with the first version on the left
 */
public record Invariant(BasicBlock first, BasicBlock second, List<String> relations) {
  public Invariant {
    relations = List.copyOf(relations);
  }
}
