package dev.philab.ssa;

import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.Metadata;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stack slot that is being promoted: the "variable" of the textbooks, and LLVM's {@code
 * AllocaInfo}.
 */
final class PromotedSlot {
  /** An entry of a slot's stack. */
  record Definition(PromotedSlot slot, Value value, @Nullable Definition below) {}

  final Alloca alloca;

  /** The reachable blocks that store to it. */
  final List<BasicBlock> definingBlocks = new ArrayList<>(2);

  /** The reachable blocks that load it before any store of their own. */
  final List<BasicBlock> exposedUses = new ArrayList<>(2);

  /**
   * While {@link RenamePass} runs, the top of its stack of the definitions that dominate the place
   * at hand.
   */
  @Nullable Definition top;

  private final List<DebugRecord> declarations;
  private int versions;

  PromotedSlot(Alloca alloca) {
    this.alloca = alloca;
    List<DebugRecord> records = alloca.debugUsers();
    this.declarations =
        records.isEmpty()
            ? records
            : records.stream().filter(record -> record.kind().equals("declare")).toList();
  }

  /** Takes note of a load or store. Those of one block must come together, in their order. */
  void noteAccess(Instruction access) {
    BasicBlock block = access.block();
    List<BasicBlock> blocks = access instanceof Store ? definingBlocks : exposedUses;
    if (!endsWith(definingBlocks, block) && !endsWith(blocks, block)) {
      blocks.add(block);
    }
  }

  private static boolean endsWith(List<BasicBlock> blocks, BasicBlock block) {
    return !blocks.isEmpty() && blocks.get(blocks.size() - 1).equals(block);
  }

  /** The values on its stack, the oldest first. */
  List<Value> stack() {
    List<Value> values = new ArrayList<>();
    for (Definition at = top; at != null; at = at.below) {
      values.add(at.value);
    }
    Collections.reverse(values);
    return values;
  }

  /** What a load finds before any store. */
  Value initialValue() {
    return SpecialConstant.undef(alloca.allocatedType());
  }

  /** Inserts a PHI with no entries, named as LLVM names it: {@code %x.0}, {@code %x.1}, … */
  Phi newPhi(Instruction next) {
    return IrBuilder.before(next)
        .insert(alloca.name() + "." + versions++, new Phi(alloca.allocatedType()));
  }

  /** Tells a debugger that from {@code position} on, the source variable is {@code value}. */
  void describe(Value value, Instruction position) {
    for (int i = 0; i < declarations.size(); i++) {
      DebugRecord declaration = declarations.get(i);
      if (isAboutWholeSlot(declaration)) {
        List<Metadata> arguments = new ArrayList<>(declaration.arguments());
        arguments.set(0, new Metadata.OfValue(value));
        position.addDebugRecord(new DebugRecord("value", arguments));
      }
    }
  }

  /** An expression that computes with the slot's address would be wrong about its contents. */
  private static boolean isAboutWholeSlot(DebugRecord declaration) {
    if (declaration.arguments().size() < 3
        || !(declaration.arguments().get(2) instanceof Metadata.Node expression)) {
      return false;
    }
    List<Metadata> operations = expression.elements();
    return operations.isEmpty()
        || operations.equals(List.of(new Metadata.Literal("DW_OP_deref")))
        || operations.get(0).equals(new Metadata.Literal("DW_OP_LLVM_fragment"));
  }

  void forgetDeclarations() {
    for (int i = 0; i < declarations.size(); i++) {
      declarations.get(i).erase();
    }
  }

  @Override
  public String toString() {
    return alloca.toString();
  }
}
