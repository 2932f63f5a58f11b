package dev.philab.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code call}, or one of the two calls that end a block: {@code invoke}, whose successors are the
 * normal and the unwind destination, and {@code callbr}.
 *
 * <p>The operands are the arguments, the inputs of the operand bundles, the successors and the
 * callee, in that order.
 */
public final class Call extends Instruction {
  /** An operand bundle. The tag keeps its quotes. */
  public record Bundle(String tag, List<Value> inputs) {
    public Bundle {
      inputs = List.copyOf(inputs);
    }
  }

  /**
   * All of a call that is not an operand.
   *
   * @param tailMarker {@code tail}, {@code musttail}, {@code notail} or empty
   * @param convention the calling convention as written, or empty for C's
   */
  public record Signature(
      FunctionType type, AttributeList attributes, String tailMarker, String convention) {
    /** A plain call of this type. */
    public static Signature of(FunctionType type) {
      return new Signature(type, AttributeList.EMPTY, "", "");
    }
  }

  private record BundleShape(String tag, int size) {}

  private record IntrinsicLookup(GlobalSymbol callee, Optional<Intrinsic> result) {}

  private Signature signature;
  private final int argumentCount;
  private List<BundleShape> bundleShapes;

  /** The last answer of {@link #intrinsic}, which holds while the callee is the same. */
  private @Nullable IntrinsicLookup lookup;

  /** A plain {@code call}. */
  public Call(FunctionType type, Value callee, List<? extends Value> arguments) {
    this(Opcode.CALL, Signature.of(type), callee, arguments, List.of(), List.of());
  }

  public Call(
      Opcode opcode,
      Signature signature,
      Value callee,
      List<? extends Value> arguments,
      List<Bundle> bundles,
      List<BasicBlock> successors) {
    super(
        require(
            opcode,
            opcode == Opcode.CALL || opcode == Opcode.INVOKE || opcode == Opcode.CALLBR,
            "a call"),
        signature.type().result(),
        flatten(arguments, bundles, successors, callee));
    this.signature = signature;
    this.argumentCount = arguments.size();
    this.bundleShapes = shapes(bundles);
  }

  private Call(Call original) {
    super(original);
    signature = original.signature;
    argumentCount = original.argumentCount;
    bundleShapes = original.bundleShapes;
    lookup = original.lookup;
  }

  private static List<Value> flatten(
      List<? extends Value> arguments,
      List<Bundle> bundles,
      List<BasicBlock> successors,
      Value callee) {
    List<Value> values = new ArrayList<>(arguments.size() + successors.size() + 1);
    values.addAll(arguments);
    bundles.forEach(bundle -> values.addAll(bundle.inputs()));
    values.addAll(successors);
    values.add(callee);
    return values;
  }

  public Signature signature() {
    return signature;
  }

  /** Whether it is marked {@code tail} or {@code musttail}, and so uses no slot of the caller's. */
  public boolean isTail() {
    return signature.tailMarker().equals("tail") || isMustTail();
  }

  public boolean isMustTail() {
    return signature.tailMarker().equals("musttail");
  }

  /** The attributes written at this call. The callee's declaration may have more. */
  public AttributeList attributes() {
    return signature.attributes();
  }

  public void setAttributes(AttributeList attributes) {
    beginEdit();
    signature =
        new Signature(signature.type(), attributes, signature.tailMarker(), signature.convention());
  }

  public Value callee() {
    return operand(operandCount() - 1);
  }

  /** The arguments now serve another function, which for a stack slot is like a new use. */
  void noteNewCallee() {
    for (Value argument : arguments()) {
      if (argument instanceof Alloca slot) {
        slot.usesGained++;
      }
    }
  }

  /** The name of the global that is called, or empty for a call through a pointer. */
  public String calleeName() {
    return callee() instanceof GlobalSymbol symbol ? symbol.name() : "";
  }

  /** The intrinsic that is called, if it is one of those that are listed. */
  public Optional<Intrinsic> intrinsic() {
    if (!(callee() instanceof GlobalSymbol symbol)) {
      return Optional.empty();
    }
    IntrinsicLookup known = lookup;
    if (known == null || !known.callee.spelling().equals(symbol.spelling())) {
      known = new IntrinsicLookup(symbol, Intrinsic.named(symbol.name()));
      lookup = known;
    }
    return known.result;
  }

  /** Whether it calls this intrinsic, with any types and in any spelling. */
  public boolean calls(Intrinsic intrinsic) {
    return intrinsic().orElse(null) == intrinsic;
  }

  /** Whether it calls any intrinsic, listed or not. */
  public boolean callsIntrinsic() {
    return Intrinsic.isReserved(calleeName());
  }

  /** Whether it calls {@code llvm.lifetime.start} or {@code llvm.lifetime.end}. */
  public boolean isLifetimeMarker() {
    return calls(Intrinsic.LIFETIME_START) || calls(Intrinsic.LIFETIME_END);
  }

  public int argumentCount() {
    return argumentCount;
  }

  public Value argument(int index) {
    return operand(Objects.checkIndex(index, argumentCount));
  }

  public List<Value> arguments() {
    return operands(0, argumentCount);
  }

  public List<Bundle> bundles() {
    if (bundleShapes.isEmpty()) {
      return List.of();
    }
    List<Bundle> bundles = new ArrayList<>();
    int start = argumentCount;
    for (BundleShape shape : bundleShapes) {
      bundles.add(new Bundle(shape.tag(), operands(start, start + shape.size())));
      start += shape.size();
    }
    return bundles;
  }

  /** Replaces all the operand bundles. */
  public void setBundles(List<Bundle> bundles) {
    List<Value> rest = flatten(List.of(), bundles, successors(), callee());
    rest.forEach(this::checkOperand);
    while (operandCount() > argumentCount) {
      removeOperand(operandCount() - 1);
    }
    rest.forEach(this::addOperand);
    bundleShapes = shapes(bundles);
  }

  private static List<BundleShape> shapes(List<Bundle> bundles) {
    return bundles.isEmpty()
        ? List.of()
        : bundles.stream().map(each -> new BundleShape(each.tag(), each.inputs().size())).toList();
  }

  @Override
  public Instruction duplicate() {
    return new Call(this);
  }
}
