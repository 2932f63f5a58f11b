package dev.philab.cfg;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Copies some blocks for one predecessor of the first, the <i>entry</i>. Edges between the blocks
 * lead from copy to copy, but those to the entry lead back to the original.
 *
 * <pre>
 * pre → head ⇄ body      for pre:   pre → head' → body' → head ⇄ body       peels the loop
 *                        for body:  pre → head → body → head' → body' → head   unrolls it
 * </pre>
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code CloneBasicBlock} and {@code RemapInstruction}.
 *
 * <p><b>Ours differs</b> in keeping the PHIs of the entry's copy, though they have one predecessor.
 * In a loop their operand may be a value of the region, from the iteration before, and that use has
 * to be repaired too.
 */
final class RegionCloner {
  private final List<BasicBlock> region;
  private final BasicBlock entry;
  private final BasicBlock predecessor;
  private final String suffix;
  private final Tracer tracer;
  private final Map<BasicBlock, BasicBlock> blocks = new LinkedHashMap<>();
  private final Map<Instruction, Instruction> twins = new LinkedHashMap<>();

  RegionCloner(List<BasicBlock> region, BasicBlock predecessor, String suffix, Tracer tracer) {
    this.suffix = suffix;
    this.region = region;
    this.entry = region.get(0);
    this.predecessor = predecessor;
    this.tracer = tracer;
  }

  /** Nothing branches to the copies yet, though the entry's has its PHI entries for that. */
  ClonedRegion copy() {
    return copyBelow(placeInText());
  }

  /** Like {@link #copy}, with the block that the copies follow in the text. */
  ClonedRegion copyBelow(BasicBlock place) {
    copyBlocks(place, Instruction::duplicate);
    Set<BasicBlock> exits = new LinkedHashSet<>();
    region.forEach(block -> exits.addAll(block.successors()));
    exits.stream()
        .filter(block -> !isInner(block))
        .forEach(exit -> exit.phis().forEach(this::addEntries));
    return new ClonedRegion(blocks, twins);
  }

  /** Like {@link #copy}, for one block whose copy is to go straight to one of its successors. */
  ClonedRegion copyWithJump(BasicBlock target) {
    copyBlocks(
        entry, each -> each.isTerminator() ? Branch.standingFor(each, target) : each.duplicate());
    target.phis().forEach(this::addEntries);
    // The original may have several edges to the target.
    Rewiring.removeEntries(target, Map.of(copyOf(entry), 1), tracer);
    return new ClonedRegion(blocks, twins);
  }

  private void copyBlocks(BasicBlock place, UnaryOperator<Instruction> copier) {
    // The names come first: asking for a number after each insertion could renumber each time.
    List<String> names =
        region.stream().map(block -> ClonedRegion.nameAfter(block, suffix)).toList();
    Map<Instruction, Instruction> duplicates = new LinkedHashMap<>();
    region.forEach(
        block ->
            block.instructions().forEach(each -> duplicates.put(each, duplicate(each, copier))));
    if (duplicates.keySet().stream().anyMatch(RegionCloner::declaresScope)) {
      duplicates.values().forEach(RegionCloner::dropScopes);
    }
    BasicBlock above = place;
    for (int i = 0; i < region.size(); i++) {
      BasicBlock copy = entry.function().addBlock(names.get(i));
      copy.moveAfter(above);
      above = copy;
      blocks.put(region.get(i), copy);
    }
    duplicates.forEach((original, duplicate) -> copyOf(original.block()).append(duplicate));
    duplicates.forEach(this::remap);
    blocks.forEach(
        (block, copy) ->
            tracer.report(
                Action.PLACED, () -> Event.about(copy, "%s is a copy of %s.", copy, block)));
  }

  private static boolean declaresScope(Instruction instruction) {
    return instruction instanceof Call call
        && call.calls(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL);
  }

  /**
   * A noalias scope that is declared in a loop holds for one round. If the copies kept it, it would
   * be read as a promise about two rounds. LLVM gives the copies new scopes instead.
   */
  private static void dropScopes(Instruction copy) {
    copy.setAttachments(
        copy.attachments().stream()
            .filter(each -> !each.kind().equals("alias.scope") && !each.kind().equals("noalias"))
            .toList());
  }

  /** The block that the copies follow. A round that is peeled off a loop reads best above it. */
  private BasicBlock placeInText() {
    boolean isPeeled = region.size() > 1 && !region.contains(predecessor);
    return isPeeled
        ? predecessor
        : Collections.max(region, Comparator.comparingInt(BasicBlock::index));
  }

  private Instruction duplicate(Instruction original, UnaryOperator<Instruction> copier) {
    Interrupts.poll();
    Instruction duplicate =
        original instanceof Phi phi && phi.block().equals(entry)
            ? copyForPredecessor(phi)
            : copier.apply(original);
    if (original.hasResult()) {
      duplicate.setName(ClonedRegion.nameAfter(original, suffix));
      twins.put(original, duplicate);
    }
    return duplicate;
  }

  /** A PHI of the entry may have thousands of other entries, which are not copied. */
  private Phi copyForPredecessor(Phi phi) {
    Phi copy = new Phi(phi.type());
    copy.setFlags(phi.flags());
    copy.setAttachments(phi.attachments());
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (phi.incomingBlock(i).equals(predecessor)) {
        copy.addIncoming(phi.incomingValue(i), predecessor);
      }
    }
    return copy;
  }

  private void remap(Instruction original, Instruction duplicate) {
    Interrupts.poll();
    // The entry's PHIs read their operands before the copies are entered.
    if (!(original instanceof Phi && original.block().equals(entry))) {
      if (duplicate instanceof Phi phi) {
        phi.removeIncomingIf(from -> !blocks.containsKey(from));
        for (int i = 0; i < phi.incomingCount(); i++) {
          phi.setIncomingBlock(i, copyOf(phi.incomingBlock(i)));
        }
      }
      for (int i = 0; i < duplicate.operandCount(); i++) {
        duplicate.use(i).set(mapped(duplicate.operand(i)));
      }
    }
    for (DebugRecord record : original.debugRecords()) {
      DebugRecord own = new DebugRecord(record.kind(), record.arguments());
      duplicate.addDebugRecord(own);
      own.mapValues(this::mapped);
    }
  }

  /** A PHI outside the copies takes from each copy what it takes from the original, as copied. */
  private void addEntries(Phi phi) {
    Map<BasicBlock, Value> added = new HashMap<>();
    for (int i = 0, count = phi.incomingCount(); i < count; i++) {
      BasicBlock copy = blocks.get(phi.incomingBlock(i));
      if (copy != null) {
        Value value = mapped(phi.incomingValue(i));
        phi.addIncoming(value, copy);
        if (added.put(copy, value) == null) {
          tracer.report(
              Action.PLACED,
              () -> Event.about(phi, "%s takes %s from the new edge out of %s.", phi, value, copy));
        }
      }
    }
  }

  private boolean isInner(BasicBlock block) {
    return blocks.containsKey(block) && !block.equals(entry);
  }

  private BasicBlock copyOf(BasicBlock block) {
    return requireNonNull(blocks.get(block));
  }

  private Value mapped(Value value) {
    if (value instanceof BasicBlock block) {
      return isInner(block) ? copyOf(block) : block;
    }
    return value instanceof Instruction instruction
        ? twins.getOrDefault(instruction, instruction)
        : value;
  }
}
