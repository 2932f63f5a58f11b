package dev.philab.memoryssa;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Extent;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.ModRef;
import dev.philab.alias.ModRefResult;
import dev.philab.alias.PhiTranslation;
import dev.philab.alias.Reason;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.Atomicity;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Load;
import dev.philab.ir.Value;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The location whose clobber is being searched for, after PHI translation into the current block.
 * LLVM has the same name; {@link #clobberedBy} is its {@code instructionClobbersQuery}.
 *
 * @param instruction the access that the walk began at, or null for a query about a bare location
 * @param location null for a call or a fence, which have no one location
 */
record UpwardsMemoryQuery(
    @Nullable Instruction instruction, @Nullable MemoryLocation location, Age age) {
  /** Whether the walk may have entered another iteration of a loop. */
  enum Age {
    /** It has crossed no MemoryPhi, so it is still in the same iteration of every loop. */
    FRESH,
    /** It has crossed one, and so may be in an earlier iteration. */
    CARRIED,
    /** It has also passed the pointer's definition: translating would name a later value. */
    UNTRANSLATABLE
  }

  static UpwardsMemoryQuery of(Instruction instruction, AliasAnalysis aliases) {
    return new UpwardsMemoryQuery(
        instruction, aliases.location(instruction).orElse(null), Age.FRESH);
  }

  /** The queries of one walk differ only in their age, pointer and extent. */
  @Override
  public int hashCode() {
    return 31 * age.hashCode() + (location == null ? 0 : location.pointer().hashCode());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UpwardsMemoryQuery that
        && age == that.age
        && Objects.equals(instruction, that.instruction)
        && Objects.equals(location, that.location);
  }

  /** Why no write can matter, if it is a load of memory that never changes. */
  Optional<Reason> whyNeverClobbered(AliasAnalysis aliases) {
    return whyNeverClobbered(instruction, aliases);
  }

  static Optional<Reason> whyNeverClobbered(
      @Nullable Instruction instruction, AliasAnalysis aliases) {
    if (!(instruction instanceof Load load)) {
      return Optional.empty();
    }
    return load.attachment("invariant.load").isPresent()
        ? Optional.of(Reason.of("%s is marked !invariant.load", load))
        : aliases.whyConstant(aliases.location(load).orElseThrow());
  }

  /** The query at the end of a predecessor, for a walk that leaves {@code block} by its top. */
  UpwardsMemoryQuery translatedTo(
      BasicBlock block, BasicBlock predecessor, DominatorTree dominators) {
    if (age == Age.UNTRANSLATABLE) {
      return this;
    }
    if (location == null) {
      return age == Age.CARRIED ? this : new UpwardsMemoryQuery(instruction, null, Age.CARRIED);
    }
    Optional<Value> translated =
        PhiTranslation.translate(location.pointer(), block, predecessor, dominators);
    MemoryLocation there = location.withPointer(translated.orElse(location.pointer()));
    if (!PhiTranslation.isInvariant(there.pointer())) {
      // In another iteration the pointer may be anywhere in its object.
      there = there.withExtent(Extent.AROUND);
    }
    Age older = translated.isEmpty() ? Age.UNTRANSLATABLE : Age.CARRIED;
    return older == age
            && there.pointer().equals(location.pointer())
            && there.extent().kind() == location.extent().kind()
        ? this
        : new UpwardsMemoryQuery(instruction, there, older);
  }

  /**
   * The instruction of a MemoryDef is a clobber for this query if the answer says that it writes.
   */
  ModRefResult clobberedBy(Instruction writer, AliasAnalysis sameIteration) {
    AliasAnalysis aliases = age == Age.FRESH ? sameIteration : sameIteration.acrossIterations();
    if (writer instanceof Call call
        && (call.calls(Intrinsic.INVARIANT_START) || call.calls(Intrinsic.INVARIANT_END))) {
      return answer(false, Reason.of("it only marks memory as unchanging"));
    }
    if (instruction instanceof Call call) {
      ModRefResult result = aliases.modRef(writer, call);
      return result.effect() == ModRef.REF ? answer(true, result.reason()) : result;
    }
    if (location == null) {
      return answer(true, Reason.of("nothing is moved past %s", requireNonNull(instruction)));
    }
    if (instruction instanceof Load later && writer instanceof Load earlier) {
      return betweenLoads(earlier, later);
    }
    ModRefResult result = aliases.modRef(writer, location);
    if (result.effect().writes()
        && age != Age.FRESH
        && !PhiTranslation.isInvariant(location.pointer())) {
      return answer(
          true,
          Reason.of(
              "a loop might change %s, so above a MemoryPhi it stands for its whole object; %s",
              location.pointer(), result.reason()));
    }
    return result;
  }

  /**
   * A load is a MemoryDef if it is volatile or atomic. It writes nothing, but may keep its order.
   */
  private static ModRefResult betweenLoads(Load earlier, Load later) {
    if (earlier.isVolatile() && later.isVolatile()) {
      return answer(true, Reason.of("volatile loads keep their order"));
    }
    boolean ordered =
        earlier.atomicity().ordering().compareTo(Atomicity.Ordering.ACQUIRE) >= 0
            || later.atomicity().ordering() == Atomicity.Ordering.SEQ_CST;
    return answer(
        ordered,
        Reason.of(
            ordered
                ? "the atomic ordering keeps the two loads in order"
                : "it is a load, and the two may change places"));
  }

  private static ModRefResult answer(boolean clobbers, Reason reason) {
    return new ModRefResult(clobbers ? ModRef.MOD : ModRef.NONE, reason);
  }
}
