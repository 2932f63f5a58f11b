package dev.philab.transform.dse;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.ModRef;
import dev.philab.alias.PhiTranslation;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.Value;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemoryPhi;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUseOrDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks up MemorySSA from one write, the <i>killer</i>, and offers each earlier write that it
 * overlaps as a candidate. At a MemoryPhi it takes every edge, with the name that the address has
 * in that predecessor.
 *
 * <pre>
 * then: %a4 = getelementptr i8, ptr %a, i64 4
 *       store i32 1, ptr %a4                   ; found with the address %a4
 * join: %p  = phi ptr [ %a, %then ], [ %b, %else ]
 *       %p4 = getelementptr i8, ptr %p, i64 4
 *       store i32 2, ptr %p4                   ; the killer
 * </pre>
 *
 * <p>The walk goes on above a candidate that has been erased, and still holds {@code %a4} then.
 * LLVM walks up in the first half of {@code getDomMemoryDef}, without renaming.
 */
final class KillerWalk {
  /** How many accesses one walk may look at. */
  private static final int LIMIT = 100;

  /** How many constant offsets are taken off an address in search of a PHI. */
  private static final int DEPTH = 6;

  /**
   * An earlier write, and which of its bytes the killer overwrites.
   *
   * @param isDirect whether it dominates the killer, and nothing between may write those bytes
   */
  record Candidate(Write write, KillingPath killingPath, boolean isDirect) {}

  /**
   * The killer's address after PHI translation into some block: {@code offset} bytes after a
   * pointer.
   */
  record Address(Value pointer, long offset) {
    @Override
    public String toString() {
      return pointer.reference()
          + (offset == 0 ? "" : offset > 0 ? " + " + offset : " - " + -offset);
    }
  }

  /** An address, and the edges on which it has changed its name, the upper one first. */
  private record Translation(Address address, List<KillingPath.Edge> edges) {
    boolean isLike(Translation other) {
      return address.pointer.equals(other.address.pointer)
          && address.offset == other.address.offset
          && edges.equals(other.edges);
    }
  }

  private final boolean translates;
  private final MemorySsa ssa;
  private final AliasAnalysis aliases;
  private final DominatorTree dominators;
  private final Writes writes;
  private final DseNarrator narrator;

  // The worklist: accesses, each with the address that it is reached with. It keeps the entries
  // that are done. None beyond the limit would get its turn.
  private final MemoryAccess[] accesses = new MemoryAccess[LIMIT];
  private final Translation[] translations = new Translation[LIMIT];
  private int count;

  private boolean isDirect;

  /** For one walk after another. */
  KillerWalk(
      DseOptions options,
      MemorySsa ssa,
      AliasAnalysis aliases,
      Writes writes,
      DseNarrator narrator) {
    this.translates = options.phiTranslation();
    this.ssa = ssa;
    this.aliases = aliases;
    this.dominators = ssa.dominators();
    this.writes = writes;
    this.narrator = narrator;
  }

  /** Offers the candidates, nearest first, until there are no more or the killer itself is gone. */
  void run(Write killer, Consumer<Candidate> taker) {
    count = 0;
    isDirect = true;
    MemoryUseOrDef own = ssa.access(killer.instruction()).orElseThrow();
    add(own.definingAccess(), new Translation(new Address(killer.pointer(), 0), List.of()));
    for (int done = 0; done < count && !killer.instruction().isErased(); done++) {
      MemoryAccess access = accesses[done];
      Translation at = translations[done];
      // OptimizePhis may have removed a MemoryPhi while it waited here.
      if (access.isRemoved()) {
        continue;
      }
      if (access instanceof MemoryPhi phi) {
        isDirect = false;
        for (int i = 0; phi.incomingCount() <= LIMIT && i < phi.incomingCount(); i++) {
          if (dominators.isReachable(phi.incomingBlock(i))) {
            add(phi.incomingAccess(i), cross(at, phi.incomingBlock(i), phi.block()));
          }
        }
      } else if (access instanceof MemoryDef def) {
        MemoryAccess above = def.definingAccess(); // The visit may remove the MemoryDef.
        if (visit(killer, at, def.instruction(), taker)) {
          add(above, at);
        }
      }
    }
  }

  private void add(MemoryAccess access, Translation at) {
    if (count == LIMIT) {
      return;
    }
    for (int i = 0; i < count; i++) {
      if (accesses[i] == access && translations[i].isLike(at)) {
        return;
      }
    }
    accesses[count] = access;
    translations[count++] = at;
  }

  /** Looks at the instruction of a MemoryDef, and tells whether the walk goes on above it. */
  private boolean visit(
      Write killer, Translation at, Instruction instruction, Consumer<Candidate> taker) {
    narrator.compared(instruction, at.address, killer.instruction());
    Write earlier = writes.of(instruction);
    ByteInterval covered = earlier == null ? null : overlap(killer, earlier, at.address);
    if (earlier != null && covered != null && !instruction.equals(killer.instruction())) {
      // The earlier write has made this walk from here on, unless it knew another address.
      boolean isLast = earlier.isExact() && earlier.span().contains(covered) && at.edges.isEmpty();
      taker.accept(
          new Candidate(
              earlier, new KillingPath(killer.instruction(), covered, at.edges), isDirect));
      isDirect &= instruction.isErased();
      return !isLast;
    }
    if (!isDirect && !(instruction instanceof Call)) {
      return true;
    }
    MemoryLocation location =
        at.address.offset == 0
            ? killer.location().withPointer(at.address.pointer)
            : MemoryLocation.around(at.address.pointer);
    ModRef effect = aliases.modRefWithThreads(instruction, location).effect();
    isDirect &= !effect.writes();
    // Whatever lies above such a call is read by it.
    return !(effect == ModRef.MOD_REF && instruction instanceof Call);
  }

  /** The killer's bytes, counted from the start of an earlier write, if the two overlap. */
  private @Nullable ByteInterval overlap(Write killer, Write earlier, Address address) {
    OptionalLong distance = distance(earlier.pointer(), address.pointer);
    if (distance.isEmpty() || !earlier.location().extent().isBounded()) {
      return null;
    }
    ByteInterval bytes =
        ByteInterval.of(distance.getAsLong() + address.offset, killer.location().extent())
            .orElse(null);
    return bytes != null && earlier.span().overlaps(bytes) ? bytes : null;
  }

  private OptionalLong distance(Value from, Value to) {
    // Alias analysis denies this of an undefined pointer. A write through one may well go.
    if (from.equals(to)) {
      return OptionalLong.of(0);
    }
    return aliases.distance(from, to);
  }

  private Translation cross(Translation at, BasicBlock from, BasicBlock to) {
    Address there =
        translates && comesFrom(to, at.address.pointer) ? translate(at.address, from, to) : null;
    if (there == null) {
      return at;
    }
    KillingPath.Edge edge = new KillingPath.Edge(from, to);
    narrator.translated(edge, at.address, there);
    List<KillingPath.Edge> edges = new ArrayList<>(at.edges.size() + 1);
    edges.add(edge);
    edges.addAll(at.edges);
    return new Translation(there, edges);
  }

  /**
   * Whether a block computes the pointer or one of its bases. If not, no edge into it renames it.
   */
  private static boolean comesFrom(BasicBlock block, Value pointer) {
    Value at = pointer;
    for (int depth = 0; depth < DEPTH && at instanceof Instruction made; depth++) {
      if (made.block().equals(block)) {
        return true;
      }
      if (!(made instanceof GetElementPtr || made instanceof Cast)) {
        break;
      }
      at = made.operand(0);
    }
    return false;
  }

  /**
   * The address at the other end of an edge, if it has a name of its own there. An existing {@code
   * getelementptr} is preferred; without one, a constant offset is carried along.
   */
  private @Nullable Address translate(Address address, BasicBlock from, BasicBlock to) {
    Address at = address;
    for (int depth = 0; depth < DEPTH; depth++) {
      if (at.pointer instanceof Instruction own && own.block().equals(to)) {
        Optional<Value> name = PhiTranslation.translateToExisting(own, to, from, dominators);
        if (name.isPresent()) {
          return new Address(name.get(), at.offset);
        }
      }
      if (!(at.pointer instanceof GetElementPtr || at.pointer instanceof Cast)) {
        break;
      }
      Value base = ((Instruction) at.pointer).operand(0);
      OptionalLong step =
          base.type().equals(at.pointer.type()) ? distance(base, at.pointer) : OptionalLong.empty();
      if (step.isEmpty()) {
        break;
      }
      at = new Address(base, at.offset + step.getAsLong());
    }
    return null;
  }
}
