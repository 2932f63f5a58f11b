package dev.philab.verify;

import dev.philab.internal.Spelling;
import dev.philab.ir.Alloca;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IntrinsicSignature;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A call of an intrinsic has the type that it is declared with, and the signature that LLVM gives
 * it. Some intrinsics ask more of their arguments. As in LLVM, a declaration that nothing calls may
 * have any type.
 */
record IntrinsicRules(IrModule module, Call call, Faults faults) {
  private static final Set<Intrinsic> MAY_BE_INVOKED =
      EnumSet.of(Intrinsic.DONOTHING, Intrinsic.EXPERIMENTAL_GC_STATEPOINT);

  private static final int ALL_FLOAT_CLASSES = 0x3FF;

  /** The call's arguments must fit the type that is written at it. */
  void check() {
    for (int i = 0; i < call.argumentCount(); i++) {
      Value argument = call.argument(i);
      require(
          argument.type() != SimpleType.X86_AMX || argument instanceof LocalValue,
          i,
          "computed, as an x86_amx cannot be a constant");
    }
    Optional<Function> declared = module.function(call.callee());
    if (declared.isPresent() && !checkDeclaration(declared.get())) {
      return;
    }
    String name = call.calleeName();
    Optional<Intrinsic> intrinsic = call.intrinsic();
    if (intrinsic.isPresent()) {
      check(intrinsic.get());
    } else if (declared.isEmpty() && !Intrinsic.isUnlisted(name)) {
      List<String> known = Stream.of(Intrinsic.values()).map(Intrinsic::toString).toList();
      String withoutTypes = name.replaceFirst("\\.(nxv|[vpif])\\d.*", "");
      faults.at(
          call.use(call.operandCount() - 1),
          "%s is not declared, and is no intrinsic of LLVM 23 or older%s"
              .formatted(call.callee(), Spelling.hint(withoutTypes, known)));
    }
  }

  private boolean checkDeclaration(Function declared) {
    if (!declared.type().equals(call.signature().type())) {
      faults.at(
          call,
          "the intrinsic %s is declared as %s, but called as %s"
              .formatted(declared, declared.type(), call.signature().type()));
      return false;
    }
    // LLVM replaces the attributes of an intrinsic that it knows by its own.
    for (int i = 0; i < call.argumentCount() && call.intrinsic().isEmpty(); i++) {
      if (declared.header().attributes().parameter(i).has(AttributeKind.IMMARG)) {
        checkLiteral(i);
      }
    }
    return true;
  }

  private void check(Intrinsic intrinsic) {
    List<IntrinsicSignature> allowed = intrinsic.signaturesUnder(call.calleeName());
    IntrinsicSignature signature =
        allowed.stream()
            .filter(each -> each.matches(call.signature().type()))
            .findFirst()
            .orElse(null);
    if (signature == null) {
      faults.at(call, wrongSignature(intrinsic, allowed));
      return;
    }
    if (call.opcode() != Opcode.CALL && !MAY_BE_INVOKED.contains(intrinsic)) {
      faults.at(call, intrinsic + " needs a plain call, not " + call.opcode());
    }
    boolean hasLiterals = true;
    for (int i = 0; i < call.argumentCount(); i++) {
      hasLiterals &= !signature.isImmediate(i) || checkLiteral(i);
    }
    if (hasLiterals) {
      checkTypes(intrinsic);
      checkValues(intrinsic);
    }
  }

  private String wrongSignature(Intrinsic intrinsic, List<IntrinsicSignature> allowed) {
    int given = call.signature().type().parameters().size();
    IntrinsicSignature wanted =
        allowed.stream()
            .filter(each -> each.parameterCount() == given)
            .findFirst()
            .orElse(allowed.get(0));
    int count = wanted.parameterCount();
    String problem =
        count == given
            ? "cannot have the type " + call.signature().type()
            : "takes %d argument%s, not %d".formatted(count, count == 1 ? "" : "s", given);
    return "%s %s; its type is %s".formatted(intrinsic, problem, wanted.describe());
  }

  private boolean checkLiteral(int index) {
    Value argument = call.argument(index);
    boolean isLiteral =
        argument.type() instanceof IntType
            ? argument instanceof IntConstant
            : !(argument instanceof LocalValue) && !SpecialConstant.isUndefined(argument);
    return require(isLiteral, index, "a literal number");
  }

  /** What a signature cannot say. */
  private void checkTypes(Intrinsic intrinsic) {
    Type result = call.type();
    switch (intrinsic) {
      case BSWAP -> require(bits(result) % 16 == 0, 0, "an even number of bytes wide");
      case SCMP, UCMP -> {
        requireLanesOf(result, 0);
        if (bits(result) < 2) {
          faults.at(call, intrinsic + " gives -1, 0 or 1, which an i1 cannot hold");
        }
      }
      case LRINT, LLRINT, LROUND, LLROUND, FPTOSI_SAT, FPTOUI_SAT -> requireLanesOf(result, 0);
      case PTRMASK -> {
        if (result.scalar() instanceof PointerType pointer) {
          if (module.dataLayout().isKnown()) {
            Type mask = result.withScalar(new IntType(module.dataLayout().indexBits(pointer)));
            require(call.argument(1).type().equals(mask), 1, mask + ", as wide as an address");
          }
        } else {
          require(false, 0, "a pointer or a vector of them");
        }
      }
      case VECTOR_REDUCE_ADD,
          VECTOR_REDUCE_MUL,
          VECTOR_REDUCE_AND,
          VECTOR_REDUCE_OR,
          VECTOR_REDUCE_XOR,
          VECTOR_REDUCE_SMAX,
          VECTOR_REDUCE_SMIN,
          VECTOR_REDUCE_UMAX,
          VECTOR_REDUCE_UMIN ->
          require(result instanceof IntType, 0, "a vector of integers");
      case VECTOR_REDUCE_FADD, VECTOR_REDUCE_FMUL, VECTOR_REDUCE_FMAX, VECTOR_REDUCE_FMIN ->
          require(result instanceof FloatType, call.argumentCount() - 1, "a vector of floats");
      case VECTOR_EXTRACT, VECTOR_INSERT -> {
        int other = call.argumentCount() - 2;
        boolean fits = call.argument(other).type().scalar().equals(result.scalar());
        require(fits, other, "a vector of " + result.scalar());
      }
      case GET_ACTIVE_LANE_MASK -> requireResult(result.scalar().equals(IntType.I1), "i1");
      case STEPVECTOR -> requireResult(bits(result) >= Byte.SIZE, "i8 or wider integers");
      default -> {}
    }
  }

  private void checkValues(Intrinsic intrinsic) {
    switch (intrinsic) {
      case LIFETIME_START, LIFETIME_END -> checkLifetimeMarker();
      case VA_START -> {
        if (!faults.function().type().isVariadic()) {
          faults.at(call, intrinsic + " needs a function whose parameters end with ...");
        }
      }
      case THREADLOCAL_ADDRESS ->
          require(isThreadLocal(call.argument(0)), 0, "a thread_local global");
      case PREFETCH -> {
        requireAtMost(1, 1);
        requireAtMost(2, 3);
        requireAtMost(3, 1);
      }
      case IS_FPCLASS -> requireAtMost(1, ALL_FLOAT_CLASSES);
      case SMUL_FIX, SMUL_FIX_SAT, SDIV_FIX, SDIV_FIX_SAT ->
          requireAtMost(2, bits(call.type()) - 1);
      case UMUL_FIX, UMUL_FIX_SAT, UDIV_FIX, UDIV_FIX_SAT -> requireAtMost(2, bits(call.type()));
      default -> {}
    }
  }

  /** The older form, with a size, may mark any pointer: LLVM drops what it cannot upgrade. */
  private void checkLifetimeMarker() {
    Value marked = call.argument(0);
    if (call.argumentCount() == 1
        && !(marked instanceof Alloca)
        && !marked.equals(SpecialConstant.poison(marked.type()))) {
      faults.at(
          call.use(0),
          "a lifetime marker must name an alloca, and " + marked.reference() + " is not one");
    }
  }

  private boolean isThreadLocal(Value address) {
    return address instanceof GlobalSymbol symbol
        && module.global(symbol).stream()
            .flatMap(global -> global.properties().qualifiers().stream())
            .anyMatch(word -> word.startsWith("thread_local"));
  }

  /** Of an integer or a lane; 0 for other types. */
  private static int bits(Type type) {
    return type.scalar() instanceof IntType integer ? integer.bits() : 0;
  }

  private void requireLanesOf(Type result, int index) {
    Type type = call.argument(index).type();
    require(type.equals(result.withScalar(type.scalar())), index, "of the same shape as " + result);
  }

  private void requireAtMost(int index, int most) {
    BigInteger number = ((IntConstant) call.argument(index)).unsigned();
    require(number.compareTo(BigInteger.valueOf(most)) <= 0, index, "from 0 to " + most);
  }

  private void requireResult(boolean holds, String lanes) {
    if (!holds) {
      faults.at(call, call.callee() + " must give a vector of " + lanes);
    }
  }

  private boolean require(boolean holds, int index, String wanted) {
    if (!holds) {
      faults.at(
          call.use(index),
          "argument %d of %s must be %s".formatted(index + 1, call.callee(), wanted));
    }
    return holds;
  }
}
