package dev.philab.transform.dse;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AccessTags;
import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.ir.Atomicity;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Load;
import dev.philab.ir.LocalValue;
import dev.philab.ir.PointerType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Store;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemoryPhi;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUseOrDef;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a write only puts into memory what is there already. It goes up MemorySSA, and
 * every path must come to a <i>source</i> of the same bytes before it comes to a write of others:
 * the load that gave the value, a store of the same value, a memset, or calloc.
 */
final class NoOpSearch {
  /** How many accesses one search may look at. */
  private static final int LIMIT = 100;

  private static final int NO_BYTE = -1;

  private final Write write;
  private final Value value;
  private final MemorySsa ssa;
  private final AliasAnalysis aliases;
  private final DominatorTree dominators;
  private final Effects effects;
  private final Writes writes;

  /** What is written, less the noalias scopes, as they may begin anew in each iteration. */
  private final MemoryLocation place;

  // The limit keeps these short.
  private final List<MemoryAccess> stack = new ArrayList<>();
  private final List<MemoryAccess> seen = new ArrayList<>();
  private final List<Instruction> sources = new ArrayList<>();

  private NoOpSearch(
      Write write, Value value, MemorySsa ssa, AliasAnalysis aliases, Writes writes) {
    this.writes = writes;
    this.write = write;
    this.value = value;
    this.ssa = ssa;
    this.aliases = aliases;
    this.dominators = ssa.dominators();
    this.effects = aliases.effects();
    MemoryLocation written = write.location();
    this.place =
        written.tags().isEmpty()
            ? written
            : new MemoryLocation(
                write.pointer(),
                written.extent(),
                new AccessTags(written.tags().type(), null, null));
  }

  /** The instructions that have put the same bytes there or found them there; none if unknown. */
  static List<Instruction> sources(
      Write write, MemorySsa ssa, AliasAnalysis aliases, Writes writes) {
    Value value = valueOf(write.instruction());
    return value == null || !mayHaveSource(value)
        ? List.of()
        : new NoOpSearch(write, value, ssa, aliases, writes).run();
  }

  /** What is computed for this write alone cannot be in memory yet. */
  private static boolean mayHaveSource(Value value) {
    return !(value instanceof LocalValue local)
        || local instanceof Load
        || requireNonNull(local.firstUse()).nextUse() != null;
  }

  /** What a store writes, or the byte that a memset repeats. */
  private static @Nullable Value valueOf(Instruction instruction) {
    if (instruction instanceof Store store) {
      return store.value();
    }
    return instruction instanceof Call call && Transfer.of(call).orElse(null) == Transfer.MEMSET
        ? call.argument(1)
        : null;
  }

  private List<Instruction> run() {
    MemoryUseOrDef own = ssa.access(write.instruction()).orElseThrow();
    MemoryUseOrDef loaded = loadFromHere();
    if (loaded != null
        && ssa.walker().clobber(own) == ssa.walker().clobber(loaded)
        && (!ssa.aliases().hasHiddenSynchronization()
            || ssa.walker().whySynchronized(loaded, own).isEmpty())) {
      return List.of(loaded.instruction());
    }
    stack.add(own.definingAccess());
    while (!stack.isEmpty()) {
      MemoryAccess at = stack.remove(stack.size() - 1);
      if (loaded != null && (at == loaded || at == loaded.definingAccess())) {
        addSource(loaded.instruction());
      } else if (!seen.contains(at)) {
        seen.add(at);
        if (seen.size() > LIMIT || !advance(at)) {
          return List.of();
        }
      }
    }
    return sources;
  }

  private void addSource(Instruction source) {
    if (!sources.contains(source)) {
      sources.add(source);
    }
  }

  /** The access of the load that gave the value, if it loaded from the address that is written. */
  private @Nullable MemoryUseOrDef loadFromHere() {
    return write.instruction() instanceof Store
            && value instanceof Load load
            && !load.isStrongerThan(Atomicity.Ordering.UNORDERED)
            && aliases.alias(aliases.location(load).orElseThrow(), write.location()).isMust()
        ? ssa.access(load).orElse(null)
        : null;
  }

  /** Takes one path a step further, unless memory may hold something else on it. */
  private boolean advance(MemoryAccess at) {
    if (at instanceof MemoryPhi phi && phi.incomingCount() <= LIMIT) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        if (dominators.isReachable(phi.incomingBlock(i))) {
          if (mayRename(phi.incomingBlock(i), phi.block())) {
            return false;
          }
          stack.add(phi.incomingAccess(i));
        }
      }
      return true;
    }
    if (!(at instanceof MemoryDef def)) {
      return false;
    }
    Instruction earlier = def.instruction();
    if (!earlier.equals(write.instruction())) {
      if (isSource(earlier)) {
        addSource(earlier);
        return true;
      }

      if (aliases.modRefWithThreads(earlier, place).effect().writes()) {
        return false;
      }
    }
    stack.add(def.definingAccess());
    return true;
  }

  /** Whether an edge closes a cycle in which an operand of the write may have been another. */
  private boolean mayRename(BasicBlock from, BasicBlock to) {
    FlowGraph graph = dominators.graph();
    if (graph.reversePostorderIndex(from) < graph.reversePostorderIndex(to)) {
      return false;
    }
    // An irreducible cycle has no header, so only what is computed above it is sure to be outside.
    boolean isNatural = dominators.dominates(to, from);
    for (int i = 0; i < write.instruction().operandCount(); i++) {
      if (write.instruction().operand(i) instanceof Instruction made
          && (dominators.dominates(to, made.block())
              || (!isNatural && !dominators.dominates(made.block(), to)))) {
        return true;
      }
    }
    return false;
  }

  private boolean isSource(Instruction earlier) {
    if (earlier instanceof Call call && effects.allocatesZeros(call)) {
      return aliases.underlyingObject(write.pointer()).equals(call) && repeatedByte(value) == 0;
    }
    Write source = writes.of(earlier);
    if (source == null || !source.isExact() || source.whyPinned(effects).isPresent()) {
      return false;
    }
    // A later load may rely on the type that this write gives the memory.
    AccessTags tags = source.location().tags();
    if (!tags.isEmpty() && !tags.equals(write.location().tags())) {
      return false;
    }
    Value held = valueOf(earlier);
    if (held == null || !hasSameBytes(earlier, held)) {
      return false;
    }
    OptionalLong offset = aliases.alias(source.location(), write.location()).offset();
    ByteInterval bytes =
        offset.isEmpty()
            ? null
            : ByteInterval.of(offset.getAsLong(), write.location().extent()).orElse(null);
    return bytes != null && source.span().contains(bytes);
  }

  private boolean hasSameBytes(Instruction earlier, Value held) {
    if (held.equals(value) && earlier.opcode() == write.instruction().opcode()) {
      return true;
    }
    int own = repeatedByte(value);
    return own != NO_BYTE && own == repeatedByte(held);
  }

  /** The byte that a constant consists of, as 0x0707 does of 7. */
  private static int repeatedByte(Value value) {
    if (value instanceof IntConstant number && !number.isZero()) {
      int bits = number.type().bits();
      boolean repeats = bits % Byte.SIZE == 0;
      for (int bit = Byte.SIZE; repeats && bit < bits; bit++) {
        repeats = number.value().testBit(bit) == number.value().testBit(bit - Byte.SIZE);
      }
      return repeats ? number.value().intValue() & 0xff : NO_BYTE;
    }
    // The zero of <4 x i1> says nothing of the rest of its byte.
    Type lane = value.type().scalar();
    boolean plain =
        lane instanceof PointerType
            || lane instanceof FloatType
            || (lane instanceof IntType integer && integer.bits() % Byte.SIZE == 0);
    return plain && SpecialConstant.isZero(value) ? 0 : NO_BYTE;
  }
}
