package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AtomicUpdate;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.CompareExchange;
import dev.philab.ir.Fence;
import dev.philab.ir.Instruction;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.PointerType;
import dev.philab.ir.Value;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the rest of the program is shown at an {@link Effect}, and what it does in answer. */
final class OutsideTerms {
  private final Execution at;
  private final World world;
  private final State state;
  private final String stretch;

  OutsideTerms(Execution at) {
    this.at = at;
    this.world = at.world();
    this.state = at.state();
    this.stretch = at.stretch().name();
  }

  /** Records an effect, and gives its number. */
  Term begin(
      String kind,
      Promises promises,
      List<Scalar> operands,
      Map<Term, MemoryTerm> memories,
      Effect.Reach reach) {
    Term number = state.effects;
    List<Scalar> all = new ArrayList<>(operands);
    all.addAll(state.get(StateVariable.HEAP));
    at.stretch()
        .add(
            new Effect(
                at.instruction(), state.when(), number, kind, promises, all, memories, reach));
    state.effects = number.plus(1);
    return number;
  }

  Term answer(String question, int width, Term number) {
    return world
        .terms()
        .symbol(stretch + "." + question, width, Terms.Extent.STRETCH, List.of(number));
  }

  List<Scalar> result(Term number) {
    return at.stretch().result(at.instruction().type(), number);
  }

  MemoryTerm memory(Term number) {
    return world.memories().unknown(stretch + ".memory", number);
  }

  /** The run goes on only if the effect with this number returns. */
  void mayNotReturn(Term number) {
    state.isRunning = state.isRunning.and(answer("ends", Term.BOOLEAN, number));
  }

  void change(StateVariable variable, Term number) {
    state
        .values()
        .put(
            variable,
            List.of(Scalar.of(answer(variable.kind().name(), Scalar.OBJECT_BITS, number))));
  }

  /** An alloca in a loop or of variable size. Both versions must make it, and get one pointer. */
  void allocate(Alloca alloca) {
    String kind =
        List.of(alloca.allocatedType(), alloca.count().type(), alloca.alignment(), alloca.flags())
            .toString();
    Effect.Reach nothing = new Effect.Reach(Effect.Reach.Extent.GIVEN, List.of());
    Term number = begin(kind, Promises.NONE, at.value(alloca.count()), Map.of(), nothing);
    at.define(
        List.of(
            result(number)
                .get(0)
                .withObject(world.objects().allocated(stretch, number))
                .asDefined()));
  }

  /** All may change, but for what a noalias argument points to, if nobody else has that pointer. */
  void overwriteShared(MemoryTerm written) {
    MemoryTerm result = written;
    for (Argument argument : world.first().function().arguments()) {
      boolean isApart =
          argument.attributes().hasAny(List.of(AttributeKind.NOALIAS, AttributeKind.BYVAL));
      if (isApart
          && argument.type() instanceof PointerType
          && !world.first().origins().escapes(argument)
          && !world
              .second()
              .origins()
              .escapes(world.second().function().argument(argument.index()))) {
        ByteRegion own = ByteRegion.whole(world.input(argument.index()).get(0).object());
        result = world.memories().replaced(result, own, state.memory(world.shared()));
      }
    }
    state.memories().put(world.shared(), result);
  }

  /**
   * A volatile or atomic access, a fence or {@code va_arg}. A volatile access touches only its own
   * object; at the others, other threads may read and write all.
   */
  void access() {
    Instruction access = at.instruction();
    List<Object> kind = new ArrayList<>(List.of(access.opcode(), access.type(), access.flags()));
    kind.addAll(access.operands().stream().map(Value::type).toList());
    if (access instanceof MemoryInstruction memory) {
      kind.addAll(List.of(memory.atomicity(), memory.alignment()));
    }
    kind.add(
        access instanceof Fence fence
            ? fence.atomicity()
            : access instanceof AtomicUpdate update
                ? update.operation()
                : access instanceof CompareExchange exchange ? exchange.failureOrdering() : "");
    Promises promises = Promises.NONE.with(MetadataPromises.of(access, at.version().module()));
    List<Scalar> operands =
        access.operands().stream().flatMap(each -> at.value(each).stream()).toList();
    Optional<Term> own =
        access instanceof MemoryInstruction memory && !memory.atomicity().isAtomic()
            ? Optional.of(at.scalar(memory.address()).object())
            : Optional.empty();

    Effect.Reach reach =
        own.map(object -> new Effect.Reach(Effect.Reach.Extent.GIVEN, List.of(object)))
            .orElse(Effect.Reach.ALL);
    Term number =
        begin(
            kind.toString(),
            promises,
            operands,
            Map.of(world.shared(), state.memory(world.shared())),
            reach);
    if (own.isEmpty()) {
      overwriteShared(memory(number));
      change(StateVariable.HEAP, number);
    } else if (!(access instanceof Load)) {
      at.fill(own.get(), memory(number));
    }
    change(StateVariable.HIDDEN, number);
    mayNotReturn(number);
    ValueAttributes promised = ValueAttributes.ofMetadata(access, at.version().module().metadata());
    at.define(ValueChecks.apply(at, promised, access.type(), result(number)));
  }
}
