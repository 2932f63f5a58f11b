package dev.philab.proof.encoding;

import dev.philab.ir.Alloca;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.Call;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.LandingPad;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.Access;
import dev.philab.semantics.IntrinsicAttributes;
import dev.philab.semantics.LibraryFunction;
import dev.philab.semantics.MemoryEffects;
import dev.philab.semantics.MemoryEffects.Location;
import dev.philab.semantics.NonLocalJumps;
import dev.philab.semantics.ValueAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A call. The callee's body is never looked at: a call that only computes is an uninterpreted
 * function, and any other is an {@link Effect}, after which all that it may write is unknown.
 */
final class CallTerms {
  private final Execution at;
  private final Call call;
  private final World world;
  private final Terms terms;
  private final State state;
  private final IrModule module;
  private final CallEffects effects;
  private final List<List<Scalar>> arguments = new ArrayList<>();

  CallTerms(Execution at, Call call) {
    this.at = at;
    this.call = call;
    this.world = at.world();
    this.terms = world.terms();
    this.state = at.state();
    this.module = at.version().module();
    this.effects = CallEffects.of(call, module);
  }

  void execute() {
    if (call.opcode() == Opcode.CALLBR) {
      throw new NotModelled(call.opcode());
    } else if (NonLocalJumps.returnsTwice(call, module)) {
      throw new NotModelled("a call that returns twice");
    } else if (call.calleeName().startsWith("llvm.dbg.")) {
      return;
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      arguments.add(argument(i));
    }
    new CalleeTerms(at, call).requireListed();
    Optional<List<Scalar>> modelled =
        call.intrinsic()
            .flatMap(intrinsic -> new IntrinsicTerms(at, call).execute(intrinsic, arguments))
            .or(() -> library().execute());
    if (modelled.isPresent()) {
      requireOwnPromises();
    }
    List<Scalar> result =
        modelled.orElseGet(
            () -> effects.isPure() ? library().narrow(compute()) : performIfNeeded());
    if (effects.attributes().has(AttributeKind.NORETURN)) {
      at.require(terms.truth(false));
    }
    ValueAttributes promised =
        effects.attributes().result().and(ValueAttributes.ofMetadata(call, module.metadata()));
    at.define(ValueChecks.apply(at, promised, call.type(), result));
    if (call.opcode() == Opcode.INVOKE) {
      at.stretch().follow(at, call.successors().get(0), terms.truth(true));
    }
  }

  private LibraryTerms library() {
    return new LibraryTerms(at, call, arguments.stream().flatMap(List::stream).toList());
  }

  /** What the call of a modelled function promises beyond what every such call does. */
  private void requireOwnPromises() {
    Promises usual = Promises.of(List.of(effects.attributes().declared()));
    Promises given =
        Promises.of(List.of(effects.attributes().site(), effects.attributes().declared()));
    List<Object> own = new ArrayList<>(MetadataPromises.of(call, module));
    given.made().stream()
        .filter(
            each -> !usual.made().contains(each) && !each.equals(AttributeKind.NOUNWIND.toString()))
        .forEach(own::add);
    if (!given.memory().equals(usual.memory())) {
      own.add(given.memory());
    }
    if (!given.convention().equals(usual.convention()) || !hasDeclaredConvention()) {
      own.add(List.of(given.convention(), call.signature().convention()));
    }
    if (!call.calls(Intrinsic.ASSUME)) {
      call.bundles().forEach(bundle -> own.add(bundle.tag()));
    }
    own.forEach(promise -> at.requirePromise(List.of(call.calleeName(), promise), operands()));
  }

  private boolean hasDeclaredConvention() {
    return module
        .function(call.callee())
        .map(callee -> callee.properties().convention())
        .orElse("")
        .equals(call.signature().convention());
  }

  private List<Scalar> argument(int index) {
    Value given = call.argument(index);
    if (given instanceof MetadataValue) {
      return List.of();
    }
    List<Scalar> value =
        ValueChecks.apply(at, effects.attributes().argument(index), given.type(), at.value(given));
    Optional<Type> copied = effects.attributes().parameter(index).byValue();
    if (copied.isPresent()) {
      Term size = at.requireDefined(value.get(0)).like(world.layout().allocSize(copied.get()));
      at.require(size.eq(0).or(ValueChecks.isDereferenceable(at, value.get(0), size)));
    } else if (effects.library().filter(each -> each.sizeFactors().contains(index)).isPresent()) {
      at.requireDefined(value.get(0));
    }
    return value;
  }

  /** All of the call that must be the same in both versions, apart from values. */
  private String kind() {
    List<Object> parts =
        new ArrayList<>(List.of(call.signature().type(), call.signature().convention()));
    parts.add(
        call.callee() instanceof InlineAsm || call.callsIntrinsic()
            ? call.callee().reference()
            : "");
    call.arguments()
        .forEach(
            each ->
                parts.add(
                    each instanceof MetadataValue node
                        ? MetadataPromises.text(node.metadata(), module)
                        : each.type()));
    call.bundles()
        .forEach(
            bundle -> parts.add(bundle.tag() + bundle.inputs().stream().map(Value::type).toList()));
    if (catches() && call.successors().get(1).firstNonPhi() instanceof LandingPad pad) {
      parts.add(pad.isCleanup());
      pad.operands().forEach(clause -> parts.add(clause.typedReference(module)));
      parts.add(
          at.version()
              .function()
              .properties()
              .clause("personality")
              .map(GlobalProperties.Clause::constant));
    }
    return parts.toString();
  }

  private boolean catches() {
    return call.opcode() == Opcode.INVOKE && effects.mayUnwind();
  }

  private Promises promises() {
    List<String> more = new ArrayList<>(MetadataPromises.of(call, module));
    if (effects.isSureNotToUnwind()) {
      more.add(AttributeKind.NOUNWIND.toString());
    }
    call.flags().forEach(flag -> more.add(flag.toString()));
    // A tail call promises to leave the caller's slots alone.
    if (call.isTail() && at.version().origins().showsSlot()) {
      more.add("tail");
    }
    return Promises.of(List.of(effects.attributes().site(), effects.attributes().declared()))
        .with(more);
  }

  /** The callee's address, the arguments and the inputs of the bundles. */
  private List<Scalar> operands() {
    List<Scalar> operands = new ArrayList<>();
    if (!(call.callee() instanceof InlineAsm) && !call.callsIntrinsic()) {
      operands.add(Scalar.of(at.requireDefined(at.scalar(call.callee()))));
    }
    arguments.forEach(operands::addAll);
    call.bundles()
        .forEach(bundle -> bundle.inputs().forEach(input -> operands.addAll(at.value(input))));
    return operands;
  }

  /** The arguments through which the callee may read or write. */
  private List<Integer> pointers(Predicate<MemoryEffects> test) {
    List<Integer> indices = new ArrayList<>();
    for (int i = 0; i < call.argumentCount(); i++) {
      if (!at.version().origins().of(call.argument(i)).isEmpty() && test.test(effects.through(i))) {
        indices.add(i);
      }
    }
    return indices;
  }

  private List<Term> objectsOf(List<Integer> indices) {
    return indices.stream().flatMap(i -> arguments.get(i).stream()).map(Scalar::object).toList();
  }

  private Map<Term, MemoryTerm> memoriesOf(List<Integer> indices) {
    Map<Term, MemoryTerm> memories =
        new LinkedHashMap<>(Map.of(world.shared(), state.memory(world.shared())));
    indices.forEach(
        i ->
            new AccessTerms(at)
                .memoriesOf(call.argument(i))
                .forEach(key -> memories.put(key, state.memory(key))));
    return memories;
  }

  private boolean reaches(Location location) {
    return !effects.memory().only(location).equals(MemoryEffects.NONE);
  }

  /** Equal calls give equal results, if the memory that they read has the same history. */
  private List<Scalar> compute() {
    List<Scalar> operands = operands();
    List<Object> key = new ArrayList<>(List.of(kind(), call.flags()));
    // A function of the bits would not tell one set of them from another.
    operands.stream().filter(Scalar::mayBeUndef).forEach(key::add);
    if (key.size() > 2) {
      // Each call may see other bits.
      key.add(at.stretch().runOf(List.copyOf(key)));
    }
    List<Integer> read = pointers(each -> each.allows(Access.READ));
    if (reaches(Location.OTHER) || reaches(Location.ERRNO)) {
      key.add(memoriesOf(read));
    } else if (!read.isEmpty()) {
      memoriesOf(read)
          .values()
          .forEach(memory -> key.add(world.memories().restrictedTo(memory, objectsOf(read))));
    }
    if (reaches(Location.INACCESSIBLE)
        || reaches(Location.OTHER)
        || !world.objects().globals().keySet().containsAll(objectsOf(read))) {
      key.add(state.heap());
    }
    if (reaches(Location.INACCESSIBLE)) {
      key.add(state.get(StateVariable.HIDDEN));
    }
    List<Term> inputs =
        operands.stream()
            .flatMap(each -> Stream.of(each.base(), each.poison(), each.object()))
            .toList();
    Terms.Extent extent = key.size() == 2 ? Terms.Extent.CALL : Terms.Extent.STRETCH;
    if (!isAlwaysDefined()) {
      String name = "defined" + terms.numberOf(List.of(key, promises()));
      at.require(terms.symbol(name, Term.BOOLEAN, extent, inputs));
    }
    return returned(world.unknown("pure" + terms.numberOf(key), call.type(), extent, inputs));
  }

  /** Even a {@code speculatable} callee may break what the call promises about its accesses. */
  private boolean isAlwaysDefined() {
    AttributeList declared = effects.attributes().declared();
    Promises usual = Promises.of(List.of(declared));
    return declared.function().has(AttributeKind.SPECULATABLE)
        && (usual.memory().equals(MemoryEffects.NONE) || promises().equals(usual))
        && isDeclaredByFirst(usual);
  }

  /** What only the second's declaration says is a new promise, unless LLVM says so itself. */
  private boolean isDeclaredByFirst(Promises declared) {
    return IntrinsicAttributes.of(call).isPresent()
        || world
            .first()
            .module()
            .function(call.callee())
            .filter(
                callee ->
                    declared.beyond(Promises.of(List.of(callee.header().attributes()))).isEmpty())
            .isPresent();
  }

  /** Leaves out {@code free} of null, and a call that would only repeat what one has just done. */
  private List<Scalar> performIfNeeded() {
    if (effects.library().filter(LibraryFunction.FREE::equals).isPresent()) {
      Scalar freed = arguments.get(0).get(0);
      at.onlyIf(
          at.requireDefined(freed).eq(0).not(),
          () -> {
            perform();
            if (at.version().isFirst()) {
              at.require(world.objects().isLive(state.heap(), freed.object()).not());
            }
          });
      return List.of();
    } else if (!effects.isIdempotent() || catches()) {
      return perform();
    }
    // With undef, or with a write, the second run may do otherwise. Only the first may rule that
    // out.
    boolean isSure = effects.isRepeatable() && operands().stream().noneMatch(Scalar::mayBeUndef);
    Optional<List<Scalar>> earlier = at.stretch().earlierResult(inputs(), state);
    if (earlier.isPresent()
        && (isSure || !at.version().isOpen(List.of(kind(), call.calleeName())))) {
      return earlier.get();
    }
    List<Scalar> result = perform();
    at.stretch().noteResult(inputs(), state, result);
    return result;
  }

  private List<Object> inputs() {
    return List.of(
        kind(),
        promises(),
        operands(),
        memoriesOf(pointers(each -> each.allows(Access.READ))),
        state.heap(),
        state.get(StateVariable.HIDDEN));
  }

  private List<Scalar> perform() {
    List<Integer> given = pointers(each -> !each.equals(MemoryEffects.NONE));
    List<Scalar> operands = operands();
    for (int index : given) {
      for (Object origin : at.version().origins().of(call.argument(index))) {
        if (origin instanceof Alloca slot && at.version().isPrivate(slot)) {
          operands.addAll(
              state
                  .values()
                  .getOrDefault(
                      StateVariable.lifetime(slot), List.of(Scalar.of(terms.constant(1, 1)))));
        }
      }
    }
    List<Term> objects = new ArrayList<>(objectsOf(given));
    if (reaches(Location.ERRNO)) {
      objects.add(world.objects().errno());
    }
    // After an exception or a longjmp, a caller sees all memory.
    boolean mayLeave = effects.mayUnwind() || (!effects.willReturn() && !call.callsIntrinsic());
    boolean seesAll =
        reaches(Location.OTHER) || mayLeave || (reaches(Location.ERRNO) && namesErrno());
    OutsideTerms outside = new OutsideTerms(at);
    Term number =
        outside.begin(
            kind(),
            promises(),
            operands,
            memoriesOf(given),
            seesAll ? Effect.Reach.ALL : new Effect.Reach(Effect.Reach.Extent.GIVEN, objects));
    overwrite(outside, number, given);
    if (catches()) {
      Term throwsHere = outside.answer("throws", Term.BOOLEAN, number);
      outside.mayNotReturn(number);
      at.stretch().follow(at, call.successors().get(1), throwsHere);
      state.path = state.path.and(throwsHere.not());
    } else if (effects.mayUnwind() || !effects.willReturn()) {
      outside.mayNotReturn(number);
    }
    List<Scalar> result = returned(outside.result(number));
    return effects.allocates() && call.type() instanceof PointerType
        ? List.of(allocated(result.get(0), number))
        : result;
  }

  /** Whether errno may be a variable that the module declares. */
  private boolean namesErrno() {
    return module.globals().stream()
        .anyMatch(
            global ->
                global instanceof GlobalVariable variable
                    && variable.initializer() == null
                    && variable.valueType().equals(IntType.I32));
  }

  private void overwrite(OutsideTerms outside, Term number, List<Integer> given) {
    MemoryTerm written = outside.memory(number);
    Memories memories = world.memories();
    boolean writesErrno = effects.memory().allows(Location.ERRNO, Access.WRITE);
    if (effects.memory().allows(Location.OTHER, Access.WRITE) || (writesErrno && namesErrno())) {
      outside.overwriteShared(written);
    } else if (writesErrno) {
      at.fill(world.objects().errno(), written);
    }
    for (int index : given) {
      for (Scalar pointer :
          effects.through(index).allows(Access.WRITE) ? arguments.get(index) : List.<Scalar>of()) {
        new AccessTerms(at)
            .write(
                call.argument(index),
                memory -> memories.replaced(memory, ByteRegion.whole(pointer.object()), written));
      }
    }
    if (effects.mayFree()) {
      outside.change(StateVariable.HEAP, number);
    }
    if (effects.memory().allows(Location.INACCESSIBLE, Access.WRITE)) {
      outside.change(StateVariable.HIDDEN, number);
    }
  }

  private List<Scalar> returned(List<Scalar> unknown) {
    for (int i = 0; i < call.argumentCount(); i++) {
      if (effects.attributes().argumentHas(i, AttributeKind.RETURNED)
          && call.argument(i).type().equals(call.type())) {
        return arguments.get(i);
      }
    }
    return new CalleeTerms(at, call).result(arguments, unknown);
  }

  private Scalar allocated(Scalar result, Term number) {
    Term object = world.objects().allocated(at.stretch().name(), number);
    if (effects.givesZeros()) {
      at.fill(
          object,
          world.memories().of(new MemoryTerm.Repeated(Scalar.of(terms.constant(Byte.SIZE, 0)))));
    }
    if (effects.library().filter(LibraryFunction::allocates).isEmpty()) {
      return result.withObject(object);
    }
    Scalar pointer = result.withObject(object).asDefined();
    List<Integer> factors = effects.library().get().sizeFactors();
    // Only the first version may state facts on an answer, since the second's call may be another.
    if (at.version().isFirst() && factors.size() == 1) {
      Scalar size = arguments.get(factors.get(0)).get(0);
      Term isWhole =
          world
              .objects()
              .start(object)
              .eq(pointer.base())
              .and(world.objects().size(object).eq(size.base()))
              .and(world.objects().isLive(state.heap(), object))
              .and(world.objects().isWritable(state.heap(), object))
              .and(isAlignedByMalloc(pointer, size));
      at.require(pointer.base().eq(0).or(isWhole));
    }
    return pointer;
  }

  /** C aligns a block for each type that fits into it, and so for a pointer. */
  private Term isAlignedByMalloc(Scalar pointer, Scalar size) {
    Term holdsPointer =
        size.base().like(world.layout().storeSize(PointerType.PTR)).ule(size.base());
    return effects.library().filter(LibraryFunction.MALLOC::equals).isPresent()
        ? holdsPointer.implies(
            ValueChecks.isAligned(pointer.base(), world.layout().alignment(PointerType.PTR)))
        : terms.truth(true);
  }
}
