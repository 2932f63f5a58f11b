package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Compare;
import dev.philab.ir.Constant;
import dev.philab.ir.Exit;
import dev.philab.ir.Fence;
import dev.philab.ir.Funclet;
import dev.philab.ir.IndirectBranch;
import dev.philab.ir.Instruction;
import dev.philab.ir.LandingPad;
import dev.philab.ir.LocalValue;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.PointerType;
import dev.philab.ir.Switch;
import dev.philab.ir.Type;
import dev.philab.ir.VaArg;
import dev.philab.ir.Value;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Stretch} at one instruction. It takes the branches, and passes on the rest. */
final class Execution {
  private final Stretch stretch;
  private final World world;
  private final State state;
  private final @Nullable Instruction instruction;

  Execution(Stretch stretch, State state, @Nullable Instruction instruction) {
    this.stretch = stretch;
    this.world = stretch.version().world();
    this.state = state;
    this.instruction = instruction;
  }

  World world() {
    return world;
  }

  Stretch stretch() {
    return stretch;
  }

  Version version() {
    return stretch.version();
  }

  State state() {
    return state;
  }

  Instruction instruction() {
    return Objects.requireNonNull(instruction);
  }

  List<Scalar> value(Value value) {
    if (value instanceof Alloca slot && version().origins().isSlot(slot)) {
      return List.of(world.objects().pointerTo(slot));
    }
    return value instanceof LocalValue local
        ? state.get(StateVariable.of(local))
        : new ConstantTerms(stretch).of((Constant) value);
  }

  Scalar scalar(Value value) {
    return value(value).get(0);
  }

  /** Notes that the run has undefined behaviour unless a condition holds. */
  void require(Term condition) {
    require(condition, "");
  }

  /** Requires what some metadata promises, given as {@link MetadataPromises} gives it. */
  void requireMetadata(String promise, Term condition) {
    require(
        condition,
        ", where the first does not promise the same "
            + promise.substring(0, promise.indexOf(' ')));
  }

  private void require(Term condition, String remark) {
    Term when = state.when();
    for (Term part : condition.conjuncts()) {
      stretch.requirements().add(new Requirement(when, part, instruction, remark));
    }
    if (condition.isFalse()) {
      state.path = condition;
    }
  }

  /** Requires a value to be neither undef nor poison, and gives its bits. */
  Term requireDefined(Scalar value) {
    require(value.poison().not().and(value.sample().eq(value.base())));
    if (version().isFirst()) {
      // These follow from the same rule, but not from its formula for one sample.
      require(Undef.isUndefined(value).not().and(Undef.isEntirely(value.sample()).not()));
      require(Undef.varies(value.sample()).not());
    }
    return value.base();
  }

  /**
   * Requires something that is not modelled. It holds in the second where the first requires it.
   */
  void requirePromise(Object promise, List<Scalar> operands) {
    require(holds(promise, operands));
  }

  /** Whether a promise that is not modelled holds of some operands. */
  Term holds(Object promise, List<Scalar> operands) {
    Terms terms = world.terms();
    List<Term> inputs =
        operands.stream().flatMap(each -> Stream.of(each.object(), each.base())).toList();
    return terms.symbol(
        "promise" + terms.numberOf(promise), Term.BOOLEAN, Terms.Extent.CALL, inputs);
  }

  /** Changes the state only where a condition holds. The change may add no variable. */
  void onlyIf(Term condition, Runnable change) {
    State skipped = state.copy();
    skipped.path = state.path.and(condition.not());
    state.path = state.path.and(condition);
    if (!state.path.isFalse()) {
      change.run();
    }
    List<State> taken =
        Stream.of(state.copy(), skipped).filter(each -> !each.path.isFalse()).toList();
    if (!taken.isEmpty()) {
      state.become(Confluence.join(taken, world.memories()));
    }
  }

  /** Gives one object of the shared memory other contents. */
  void fill(Term object, MemoryTerm contents) {
    state
        .memories()
        .put(
            world.shared(),
            world
                .memories()
                .replaced(state.memory(world.shared()), ByteRegion.whole(object), contents));
  }

  State enter() {
    Terms terms = world.terms();
    state
        .values()
        .put(StateVariable.HEAP, List.of(Scalar.of(terms.function("heap", Scalar.OBJECT_BITS))));
    state
        .values()
        .put(
            StateVariable.HIDDEN, List.of(Scalar.of(terms.function("hidden", Scalar.OBJECT_BITS))));
    state.memories().put(world.shared(), world.initialMemory());
    new AccessTerms(this).allocateSlots();
    for (Argument argument : version().function().arguments()) {
      List<Scalar> given = world.input(argument.index());
      ValueAttributes promised = ValueAttributes.of(argument.attributes());
      state
          .values()
          .put(
              StateVariable.of(argument),
              ValueChecks.apply(this, promised, argument.type(), given));
      if (argument.attributes().has(AttributeKind.WRITABLE) && promised.dereferenceable() > 0) {
        require(world.objects().isWritable(state.heap(), given.get(0).object()));
      }
    }
    return state;
  }

  void execute() {
    Instruction current = instruction();
    if (current instanceof Branch branch) {
      branch(branch);
    } else if (current instanceof Switch choice) {
      choose(choice);
    } else if (current instanceof IndirectBranch jump) {
      jump(jump);
    } else if (current instanceof Exit exit) {
      exit(exit);
    } else if (current instanceof Call call) {
      new CallTerms(this, call).execute();
    } else if (current instanceof MemoryInstruction access && Origins.isPlain(access)) {
      new AccessTerms(this).execute(access);
    } else if (current instanceof MemoryInstruction
        || current instanceof Fence
        || current instanceof VaArg) {
      new OutsideTerms(this).access();
    } else if (current instanceof LandingPad) {
      define(
          world.unknown(
              stretch.name() + ".thrown",
              current.type(),
              Terms.Extent.STRETCH,
              List.of(state.effects)));
    } else if (current.opcode() == Opcode.FREEZE) {
      define(freeze(value(current.operand(0))));
    } else if (!(current instanceof Alloca slot)) {
      compute(current);
    } else if (!version().origins().isSlot(slot)) {
      new OutsideTerms(this).allocate(slot);
    }
  }

  /** Gives the instruction its value, which {@code !fpmath} makes inexact. */
  void define(List<Scalar> exact) {
    List<Scalar> result =
        instruction()
            .attachment("fpmath")
            .map(node -> MetadataPromises.text(node, version().module()))
            .map(
                accuracy ->
                    exact.stream()
                        .map(part -> new FloatTerms(stretch).inexact(accuracy, part))
                        .toList())
            .orElse(exact);
    if (version().isFirst()) {
      world.nans().note(instruction(), result);
    }
    state.values().put(StateVariable.of(instruction()), result);
  }

  private void compute(Instruction current) {
    if (current.isTerminator() || current instanceof Funclet) {
      throw new NotModelled(current.opcode());
    }
    List<List<Scalar>> operands = current.operands().stream().map(this::value).toList();
    if (EnumSet.of(Opcode.UDIV, Opcode.SDIV, Opcode.UREM, Opcode.SREM).contains(current.opcode())) {
      for (int i = 0; i < operands.get(0).size(); i++) {
        require(
            IntegerTerms.cannotDivide(
                    current.opcode(), operands.get(0).get(i), operands.get(1).get(i))
                .not());
      }
    }
    for (String promise : MetadataPromises.of(current, version().module())) {
      requirePromise(
          List.of(current.opcode(), promise), operands.stream().flatMap(List::stream).toList());
    }
    if (current instanceof Compare compare
        && compare.left().type() instanceof PointerType
        && version().isFirst()) {
      require(
          new AddressFacts(version()).at(compare, operands.get(0).get(0), operands.get(1).get(0)));
    }
    List<Scalar> result = new OperationTerms(stretch).of(current, operands);
    if (current.opcode() == Opcode.INTTOPTR) {
      result =
          ValueChecks.apply(
              this,
              ValueAttributes.ofMetadata(current, version().module().metadata()),
              current.type(),
              result);
    }
    define(result);
  }

  /** A PHI's value under its fast-math flags. */
  List<Scalar> flagged(Phi phi, List<Scalar> value) {
    return new OperationTerms(stretch).flagged(phi, value);
  }

  private List<Scalar> freeze(List<Scalar> parts) {
    List<Scalar> frozen = new ArrayList<>();
    List<ScalarLayout.Field> fields = world.fields().of(instruction().type());
    // Tied lanes are picked together, which a freeze of each lane does not do.
    int whole = UndefLanes.areTied(parts) ? world.terms().numberOf(parts) : -1;
    for (Scalar part : parts) {
      Type type = fields.get(frozen.size()).type();
      Object choice = List.of(stretch.name(), whole, part, stretch.occurrence(part));
      Scalar picked =
          version().isOpen(choice)
              ? world
                  .unknown(
                      "frozen" + world.terms().numberOf(choice),
                      type,
                      Terms.Extent.STRETCH,
                      List.of())
                  .get(0)
              : part;
      frozen.add(Scalar.ifElse(Undef.isUndefined(part), picked.asDefined(), part.asDefined()));
    }
    return frozen;
  }

  private void branch(Branch branch) {
    if (branch.isConditional()) {
      Term condition = requireDefined(scalar(branch.condition())).eq(1);
      if (!branch.ifTrue().equals(branch.ifFalse())) {
        for (ShortCircuit.Outcome each : ShortCircuit.of(condition)) {
          stretch.follow(this, each.isTrue() ? branch.ifTrue() : branch.ifFalse(), each.when());
        }
        return;
      }
    }
    stretch.follow(this, branch.successors().get(0), world.terms().truth(true));
  }

  private void choose(Switch choice) {
    Terms terms = world.terms();
    Term value = requireDefined(scalar(choice.condition()));
    Map<BasicBlock, List<Term>> cases = new LinkedHashMap<>();
    List<Term> misses = new ArrayList<>();
    for (Switch.Case each : choice.cases()) {
      if (!each.target().equals(choice.defaultTarget())) {
        Term hit = value.eq(scalar(each.value()).base());
        cases.computeIfAbsent(each.target(), unused -> new ArrayList<>()).add(hit);
        misses.add(hit.not());
      }
    }
    cases.forEach((target, hits) -> stretch.follow(this, target, terms.any(hits)));
    stretch.follow(this, choice.defaultTarget(), terms.all(misses));
  }

  private void jump(IndirectBranch jump) {
    Term address = requireDefined(scalar(jump.address()));
    Term isOther = world.terms().truth(true);
    for (BasicBlock target : new LinkedHashSet<>(jump.successors())) {
      Term isThis = address.eq(new ConstantTerms(stretch).addressOf(target));
      stretch.follow(this, target, isOther.and(isThis));
      isOther = isOther.and(isThis.not());
    }
    require(isOther.not());
  }

  private void exit(Exit exit) {
    AttributeList attributes = version().function().header().attributes();
    boolean returns = exit.opcode() == Opcode.RET;
    if (exit.opcode() == Opcode.UNREACHABLE
        || attributes.function().has(returns ? AttributeKind.NORETURN : AttributeKind.NOUNWIND)) {
      require(world.terms().truth(false));
      return;
    }
    List<Scalar> result = exit.value().map(this::value).orElse(List.of());
    if (returns && exit.value().isPresent()) {
      result =
          ValueChecks.apply(
              this, ValueAttributes.of(attributes.result()), exit.value().get().type(), result);
    }
    for (Argument argument : version().function().arguments()) {
      if (returns
          && argument.attributes().has(AttributeKind.RETURNED)
          && !result.equals(value(argument))) {
        requirePromise(List.of(AttributeKind.RETURNED, argument.index()), result);
      }
    }
    Map<Term, MemoryTerm> memories = Map.of(world.shared(), state.memory(world.shared()));
    stretch.add(
        new Effect(
            exit,
            state.when(),
            state.effects,
            exit.opcode().toString(),
            Promises.NONE,
            Stream.concat(result.stream(), state.get(StateVariable.HEAP).stream()).toList(),
            memories,
            Effect.Reach.CALLER));
  }
}
