package dev.philab.alias;

import dev.philab.analysis.FlowGraph;
import dev.philab.ir.Argument;
import dev.philab.ir.Atomicity;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Funclet;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.Store;
import dev.philab.ir.VaArg;
import dev.philab.ir.Value;
import dev.philab.semantics.ByteRange;
import dev.philab.semantics.ParameterAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers, for one function, whether two locations overlap and what an instruction may do to a
 * location. Every answer has a {@link Reason}.
 *
 * <p>An answer compares the two sides as they are at one moment, so a name means one value on both.
 * To compare an access with one in another iteration of a loop, ask {@link #acrossIterations}.
 *
 * <p>The function must be valid. It and the module may be edited between questions: all that is
 * cached is dropped at the first question after any edit, except {@link #whileErasing}. A copy of
 * either needs an analysis of its own, which costs nothing to make. An analysis is for one thread.
 */
public final class AliasAnalysis {
  private final Facts facts;
  private final Iterations iterations;
  private final Reasons why;

  // Each is made when it is first needed.
  private @Nullable PointerQuery pointers;
  private @Nullable CallModRef calls;
  private @Nullable AliasAnalysis acrossIterations;
  private @Nullable AliasAnalysis withoutReasons;

  public AliasAnalysis(IrModule module, Function function) {
    this(module, function, null);
  }

  /** For the function of a graph, which it uses for as long as that is current. */
  public AliasAnalysis(IrModule module, FlowGraph graph) {
    this(module, graph.function(), graph);
  }

  private AliasAnalysis(IrModule module, Function function, @Nullable FlowGraph graph) {
    this(
        new Facts(function, new CallSites(module), new Repetition(function, graph), Set.of()),
        Iterations.SAME,
        Reasons.GIVEN);
  }

  private AliasAnalysis(Facts facts, Iterations iterations, Reasons why) {
    this.facts = facts;
    this.iterations = iterations;
    this.why = why;
  }

  public IrModule module() {
    return facts.module;
  }

  public Function function() {
    return facts.function;
  }

  /** The effects of this function's instructions, with this analysis's refinements. */
  public Effects effects() {
    return facts.effects;
  }

  /** An analysis whose answers hold even if the two sides belong to different iterations. */
  public AliasAnalysis acrossIterations() {
    if (acrossIterations == null) {
      acrossIterations = new AliasAnalysis(facts, Iterations.ANY, why);
    }
    return acrossIterations;
  }

  /** An analysis that gives the same answers sooner, since most of their reasons say nothing. */
  public AliasAnalysis withoutReasons() {
    if (withoutReasons == null) {
      withoutReasons = new AliasAnalysis(facts, iterations, Reasons.OMITTED);
    }
    return withoutReasons;
  }

  /** An analysis of the same function that also uses this knowledge. It has caches of its own. */
  public AliasAnalysis with(Refinement... more) {
    Set<Refinement> all = EnumSet.noneOf(Refinement.class);
    all.addAll(facts.refinements);
    Collections.addAll(all, more);
    return new AliasAnalysis(
        new Facts(facts.function, facts.sites, facts.repetition, all), iterations, why);
  }

  /** What a load, store, atomic operation or {@code va_arg} accesses. */
  public Optional<MemoryLocation> location(Instruction instruction) {
    return MemoryLocation.of(instruction, facts().layout);
  }

  /** What a call may access through one pointer argument, such as the bytes that a memset fills. */
  public MemoryLocation argumentLocation(Call call, int argument) {
    Objects.checkIndex(argument, call.argumentCount());
    return calls().locationOf(facts.site(call), argument);
  }

  /**
   * The object that a pointer points into, or else the load, call, PHI or the like that gave it.
   */
  public Value underlyingObject(Value pointer) {
    return facts().origin(pointer).object();
  }

  /** Whether only this function can reach an object: it is local, and no pointer to it escapes. */
  public boolean isUncaptured(Value object) {
    return facts().objects.kind(object).isLocal() && facts.captures.of(object).through() == null;
  }

  /**
   * Whether only this function can reach an object until an instruction has finished. Without
   * {@link Refinement#EARLIEST_ESCAPE} it is the same as {@link #isUncaptured}.
   */
  public boolean isUncapturedAt(Value object, Instruction place) {
    return facts().objects.kind(object).isLocal() && facts.isUncapturedAt(object, place);
  }

  /**
   * Whether {@code initializes} promises that a call, if it returns, has overwritten all of a
   * location without reading what it held.
   */
  public boolean initializes(Call call, MemoryLocation location) {
    CallSite site = facts().site(call);
    List<Integer> arguments = new ArrayList<>(0);
    for (int i = 0; i < call.argumentCount() && location.extent().isExact(); i++) {
      Value pointer = call.argument(i);
      List<ByteRange> ranges = site.initializedThrough(i);
      if (!ranges.isEmpty()
          && ranges.stream().anyMatch(range -> covers(pointer, range, location))) {
        arguments.add(i);
      }
    }
    return !arguments.isEmpty() && calls().readsOnlyThrough(site, arguments, location);
  }

  private boolean covers(Value pointer, ByteRange range, MemoryLocation location) {
    OptionalLong start =
        range.end() > 0 && pointer.type() instanceof PointerType
            ? alias(MemoryLocation.at(pointer, range.end()), location).offset()
            : OptionalLong.empty();
    return start.isPresent()
        && start.getAsLong() >= range.start()
        && start.getAsLong() <= range.end() - location.extent().bytes();
  }

  /**
   * Whether nobody can look at a location once the function has left in this way: by {@code ret},
   * or else by unwinding, for which {@code resume} stands.
   */
  public boolean diesAt(Opcode exit, MemoryLocation location) {
    Value object = underlyingObject(location.pointer());
    boolean returns = exit == Opcode.RET;
    return switch (facts().objects.kind(object)) {
      case STACK_SLOT, BYVAL_ARGUMENT -> true;
      case ALLOCATION ->
          isUncaptured(object) && !(returns && facts.captures.of(object).isReturned());
      default ->
          object instanceof Argument argument
              && ((!returns && argument.attributes().has(AttributeKind.DEAD_ON_UNWIND))
                  || (returns && ParameterAttributes.of(argument.attributes()).isBuiltInPlace())
                  || isDeadOnReturn(argument, location));
    };
  }

  /** {@code dead_on_return(8)} speaks only of the 8 bytes that begin at the argument. */
  private boolean isDeadOnReturn(Argument argument, MemoryLocation location) {
    long dead = ParameterAttributes.of(argument.attributes()).deadOnReturn();
    if (dead == ParameterAttributes.WHOLE_OBJECT) {
      return true;
    }
    if (dead <= 0 || !location.extent().isBounded()) {
      return false;
    }
    MemoryLocation whole = location.withExtent(Extent.exactly(location.extent().bytes()));
    long start = alias(MemoryLocation.at(argument, dead), whole).offset().orElse(-1);
    return start >= 0 && start <= dead - location.extent().bytes();
  }

  /** The size of an object in bytes, if it is known. */
  public OptionalLong objectSize(Value object) {
    long size = facts().objects.size(object);
    return size == MemoryObjects.UNKNOWN_SIZE ? OptionalLong.empty() : OptionalLong.of(size);
  }

  /** The one place that a call may write, if it writes through one pointer and nowhere else. */
  public Optional<MemoryLocation> writtenLocation(Call call) {
    return calls().writtenLocation(facts.site(call));
  }

  /**
   * Does some work during which the caches outlive edits, so that a pass which erases much does not
   * follow every use of an object again after each erasure. The work must not change what a pointer
   * is computed from, let an address escape or change the CFG. An object may count as escaped
   * although the instruction that let it escape is gone.
   */
  public void whileErasing(Runnable work) {
    facts().hold();
    try {
      work.run();
    } finally {
      facts.release();
    }
  }

  /**
   * Like {@link #whileErasing}, for work that may also replace a value by an equal one. Only what
   * is known of the escapes of stack slots, allocations and arguments outlives its edits.
   */
  public void whileSimplifying(Runnable work) {
    facts().captures.keepDuring(work);
  }

  /**
   * Like {@link #whileSimplifying}, for work that erases nothing, and adds only unordered loads and
   * instructions that just compute. All that is known of the function as a whole outlives its
   * edits, such as where memory may have been freed.
   */
  public void whileReplacing(Runnable work) {
    boolean outer = facts().keepsScans;
    facts.keepsScans = true;
    try {
      whileSimplifying(work);
    } finally {
      facts().keepsScans = outer;
    }
  }

  /** Why nothing writes a location while the function runs, if that is known. */
  public Optional<Reason> whyConstant(MemoryLocation location) {
    return location.tags().type() != null && facts().types().isConstant(location.tags().type())
        ? Optional.of(Reason.of("the !tbaa tag marks %s as constant", location))
        : facts().objects.whyConstant(location.pointer());
  }

  /**
   * Whether two locations overlap.
   *
   * @throws IllegalArgumentException if one of them is not at a pointer
   */
  public AliasResult alias(MemoryLocation a, MemoryLocation b) {
    return alias(a.pointer(), a.extent(), a.tags(), b.pointer(), b.extent(), b.tags());
  }

  /**
   * Like {@link #alias(MemoryLocation, MemoryLocation)} with the {@link #location} of an access.
   */
  public AliasResult alias(MemoryLocation a, MemoryInstruction b) {
    return alias(a.pointer(), a.extent(), a.tags(), b.address(), extentOf(b), AccessTags.of(b));
  }

  private AliasResult alias(
      Value a, Extent extentA, AccessTags tagsA, Value b, Extent extentB, AccessTags tagsB) {
    checkPointer(a);
    checkPointer(b);
    facts.refresh();
    if (pointers == null) {
      pointers = new PointerQuery(facts, why);
    }
    AliasResult result = pointers.ask(a, extentA, b, extentB, iterations);
    Reason apart = result.isMay() ? whyApart(tagsA, tagsB) : null;
    return apart == null ? result : AliasResult.no(apart);
  }

  private Extent extentOf(MemoryInstruction access) {
    return Extent.of(access.accessType(), facts().layout);
  }

  /** How many bytes after one pointer another is, if that is known and below a gigabyte. */
  public OptionalLong distance(Value from, Value to) {
    checkPointer(from);
    checkPointer(to);
    return facts().distances().between(from, to, iterations);
  }

  /** What an instruction may do to a location. */
  public ModRefResult modRef(Instruction instruction, MemoryLocation location) {
    ModRefResult result = ignoringConstancy(instruction, location);
    if (!result.effect().writes() || isOrdered(instruction)) {
      return result;
    }
    Reason constant = whyConstant(location).orElse(null);
    return constant == null ? result : ModRefResult.of(result.effect().and(ModRef.REF), constant);
  }

  /**
   * Like {@link #modRef(Instruction, MemoryLocation)}, which as in LLVM takes a declared {@code
   * memory(…)} to cover what other threads do meanwhile. This does not: a call that only touches a
   * lock still lets them change all that the lock guards, unless it is {@code nosync}. Ask this
   * before moving, reusing or erasing an access across the instruction.
   */
  public ModRefResult modRefWithThreads(Instruction instruction, MemoryLocation location) {
    ModRefResult own = modRef(instruction, location);
    return !(instruction instanceof Call)
            || isUncapturedAt(underlyingObject(location.pointer()), instruction)
            || whyConstant(location).isPresent()
        ? own
        : withThreads(own, instruction, location.tags());
  }

  /** Like {@link #modRef(Instruction, Call)}, with what other threads do meanwhile. */
  public ModRefResult modRefWithThreads(Instruction instruction, Call call) {
    ModRefResult own = modRef(instruction, call);
    return facts().site(call).onAnyMemory() == ModRef.NONE
        ? own
        : withThreads(own, instruction, AccessTags.of(call));
  }

  /**
   * Whether {@link #modRefWithThreads} may say more than {@code modRef} of any instruction here.
   */
  public boolean hasHiddenSynchronization() {
    return facts().hasHiddenSynchronization();
  }

  private ModRefResult withThreads(ModRefResult own, Instruction instruction, AccessTags tags) {
    if (!(instruction instanceof Call call) || own.effect() == ModRef.MOD_REF) {
      return own;
    }
    CallSite site = facts().site(call);
    return site.hidesSynchronization() && whyApart(AccessTags.of(call), tags) == null
        ? ModRefResult.of(ModRef.MOD_REF, why.of(CallModRef.SYNCHRONIZES, site.calleeName()))
        : own;
  }

  /** What an instruction may do to the memory that a call uses; nothing, if both only read it. */
  public ModRefResult modRef(Instruction instruction, Call call) {
    if (instruction instanceof Call first) {
      Reason apart = whyApart(tagsOf(first), tagsOf(call));
      return apart != null
          ? ModRefResult.none(apart)
          : calls().modRef(facts.site(first), facts.site(call));
    }
    ModRef own = facts.effects.onMemory(instruction);
    Optional<MemoryLocation> location = location(instruction);
    if (location.isEmpty() || isOrdered(instruction)) {
      return unlocated(instruction, own);
    }
    ModRefResult theirs = modRef(call, location.get());
    boolean conflict = theirs.effect().writes() || (theirs.effect().reads() && own.writes());
    return ModRefResult.of(conflict ? own : ModRef.NONE, theirs.reason());
  }

  @Override
  public String toString() {
    return "the alias analysis of " + facts.function;
  }

  private ModRefResult ignoringConstancy(Instruction instruction, MemoryLocation location) {
    if (instruction instanceof Call call) {
      ModRefResult result = calls().modRef(facts.site(call), location);
      Reason apart = result.isNone() ? null : whyApart(tagsOf(call), location.tags());
      return apart == null ? result : ModRefResult.none(apart);
    }
    AliasResult alias;
    if (instruction instanceof MemoryInstruction own && !isOrdered(own)) {
      alias =
          alias(
              own.address(),
              extentOf(own),
              AccessTags.of(own),
              location.pointer(),
              location.extent(),
              location.tags());
    } else if (instruction instanceof VaArg) {
      alias = alias(location(instruction).orElseThrow(), location);
    } else {
      return unlocated(instruction, facts.effects.onMemory(instruction));
    }
    ModRef effect =
        switch (instruction.opcode()) {
          case LOAD -> ModRef.REF;
          case STORE -> ModRef.MOD;
          default -> ModRef.MOD_REF;
        };
    return ModRefResult.of(alias.isNo() ? ModRef.NONE : effect, alias.reason());
  }

  /** The tags of a call say nothing of what others do between its two returns. */
  private AccessTags tagsOf(Call call) {
    return facts().site(call).returnsTwice() ? AccessTags.NONE : AccessTags.of(call);
  }

  private ModRefResult unlocated(Instruction instruction, ModRef effect) {
    if (effect == ModRef.NONE) {
      return ModRefResult.none(why.of("%s touches no memory", instruction));
    }
    return ModRefResult.of(
        effect,
        why.of(
            instruction instanceof Funclet
                ? "a %s runs the code that handles exceptions, which may touch any memory"
                : "an ordered %s may make the writes of other threads visible",
            instruction.opcode()));
  }

  /** Whether an access constrains accesses to other addresses too. */
  private static boolean isOrdered(Instruction instruction) {
    boolean isPlain = instruction instanceof Load || instruction instanceof Store;
    return instruction instanceof MemoryInstruction access
        && access.isStrongerThan(
            isPlain ? Atomicity.Ordering.UNORDERED : Atomicity.Ordering.MONOTONIC);
  }

  private @Nullable Reason whyApart(AccessTags a, AccessTags b) {
    if (a.isEmpty() || b.isEmpty()) {
      return null;
    }
    Optional<Reason> byScopes =
        a.scopes() == null && b.scopes() == null
            ? Optional.empty()
            : new ScopedNoAliasAa(facts()).whyApart(a, b, iterations);
    return (byScopes.isPresent() ? byScopes : facts().types().whyApart(a.type(), b.type()))
        .orElse(null);
  }

  private void checkPointer(Value value) {
    if (!(value.type() instanceof PointerType)) {
      throw new IllegalArgumentException(value.typedReference(null) + " is not a pointer");
    }
    if (value instanceof LocalValue local && !local.function().equals(facts.function)) {
      throw new IllegalArgumentException(local + " belongs to another function or to a copy");
    }
  }

  private CallModRef calls() {
    facts.refresh();
    if (calls == null) {
      calls = new CallModRef(this, facts, why);
    }
    return calls;
  }

  Facts facts() {
    facts.refresh();
    return facts;
  }
}
