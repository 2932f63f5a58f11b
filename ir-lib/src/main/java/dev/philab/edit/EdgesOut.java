package dev.philab.edit;

import dev.philab.ir.BasicBlock;
import dev.philab.memoryssa.EdgeChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The edges out of some blocks before an edit, to tell afterwards which of them it has changed. */
record EdgesOut(Map<BasicBlock, List<BasicBlock>> successors) {
  static EdgesOut of(BasicBlock... blocks) {
    Map<BasicBlock, List<BasicBlock>> successors = new LinkedHashMap<>();
    Stream.of(blocks).forEach(block -> successors.put(block, block.successors()));
    return new EdgesOut(successors);
  }

  List<EdgeChange> changes() {
    List<EdgeChange> changes = new ArrayList<>();
    successors.forEach(
        (from, before) -> {
          Map<BasicBlock, Integer> growth = new LinkedHashMap<>();
          before.forEach(to -> growth.merge(to, -1, Integer::sum));
          from.successors().forEach(to -> growth.merge(to, 1, Integer::sum));
          growth.values().removeIf(count -> count == 0);
          growth.keySet().forEach(to -> changes.add(new EdgeChange(from, to)));
        });
    return changes;
  }
}
