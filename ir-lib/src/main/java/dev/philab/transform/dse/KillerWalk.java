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
import java.util.Objects;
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

  /** An address, and the edge along which it has got its name from the one below, if it has. */
  private record Translation(
      Address address,
      KillingPath.@Nullable Edge edge,
      @Nullable Translation below,
      int edgesHash) {
    @SuppressWarnings("ReferenceEquality") // All translations of a walk lead down to the same one.
    boolean isLike(Translation other) {
      Translation mine = this;
      Translation theirs = other;
      while (mine != theirs
          && mine != null
          && theirs != null
          && Objects.equals(mine.edge, theirs.edge)) {
        mine = mine.below;
        theirs = theirs.below;
      }
      return mine == theirs
          && address.pointer.equals(other.address.pointer)
          && address.offset == other.address.offset;
    }

    /** The upper one comes first. */
    List<KillingPath.Edge> edges() {
      List<KillingPath.Edge> edges = new ArrayList<>(0);
      for (Translation at = this; at != null && at.edge != null; at = at.below) {
        edges.add(at.edge);
      }
      return edges;
    }
  }

  private final boolean translates;
  private final MemorySsa ssa;
  private final AliasAnalysis aliases;
  private final DominatorTree dominators;
  private final Writes writes;
  private final DseNarrator narrator;

  // The worklist, which keeps the entries that are done. None beyond the limit would get its turn.
  private final List<MemoryAccess> accesses = new ArrayList<>();
  private final List<Translation> translations = new ArrayList<>();
  private final int[] hashes = new int[LIMIT];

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
    accesses.clear();
    translations.clear();
    isDirect = true;
    MemoryUseOrDef own = ssa.access(killer.instruction()).orElseThrow();
    add(own.definingAccess(), new Translation(new Address(killer.pointer(), 0), null, null, 0));
    for (int done = 0; done < accesses.size() && !killer.instruction().isErased(); done++) {
      MemoryAccess access = accesses.get(done);
      Translation at = translations.get(done);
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
        MemoryAccess above = def.definingAccess();
        if (visit(killer, at, def.instruction(), taker)) {
          add(above, at);
        }
      }
    }
  }

  private void add(MemoryAccess access, Translation at) {
    int count = accesses.size();
    if (count == LIMIT) {
      return;
    }
    int hash = 1021 * at.edgesHash + access.number();
    for (int i = 0; i < count; i++) {
      if (hashes[i] == hash && accesses.get(i) == access && translations.get(i).isLike(at)) {
        return;
      }
    }
    hashes[count] = hash;
    accesses.add(access);
    translations.add(at);
  }

  /** Looks at the instruction of a MemoryDef, and tells whether the walk goes on above it. */
  private boolean visit(
      Write killer, Translation at, Instruction instruction, Consumer<Candidate> taker) {
    narrator.compared(instruction, at.address, killer.instruction());
    Write earlier = writes.of(instruction);
    ByteInterval covered = earlier == null ? null : overlap(killer, earlier, at.address);
    if (earlier != null && covered != null && !instruction.equals(killer.instruction())) {
      // The earlier write has made this walk from here on, unless it knew another address.
      boolean isLast = earlier.isExact() && earlier.span().contains(covered) && at.edge == null;
      taker.accept(
          new Candidate(
              earlier, new KillingPath(killer.instruction(), covered, at.edges()), isDirect));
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
    long start = distance.getAsLong() + address.offset;
    long end = start + killer.span().size();
    return start <= end && start < earlier.span().end() && end > 0
        ? new ByteInterval(start, end)
        : null;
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
    return new Translation(there, edge, at, 31 * at.edgesHash + edge.hashCode());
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
