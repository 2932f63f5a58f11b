package dev.philab.semantics;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Call;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Type;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of common intrinsics. LLVM ignores what a module declares for an intrinsic and
 * uses its own, so these hold even for one that is declared bare or not at all.
 */
public final class IntrinsicAttributes {
  private static final String RETURNS = "nounwind willreturn nosync nofree ";
  private static final String SOURCE = "nocapture readonly";
  private static final String TARGET = "nocapture writeonly";

  private static final AttributeList ARITHMETIC = list(RETURNS + "readnone");

  private static final Set<Intrinsic> CONSTRAINED =
      EnumSet.range(
          Intrinsic.EXPERIMENTAL_CONSTRAINED_SQRT, Intrinsic.EXPERIMENTAL_CONSTRAINED_MAXIMUM);

  private static final List<Set<Intrinsic>> SPECULATABLE_FAMILIES =
      List.of(
          EnumSet.range(Intrinsic.SADD_SAT, Intrinsic.USHL_SAT),
          EnumSet.range(Intrinsic.SADD_WITH_OVERFLOW, Intrinsic.UMUL_WITH_OVERFLOW),
          EnumSet.range(Intrinsic.VECTOR_REDUCE_ADD, Intrinsic.VECTOR_REDUCE_FMUL));

  private static final Map<Intrinsic, AttributeList> LISTED = new EnumMap<>(Intrinsic.class);

  /**
   * Those of one target, by name. A name that ends with a dot stands for all that begin with it.
   */
  private static final Map<String, AttributeList> OF_TARGETS = new HashMap<>();

  private static final DecodedTexts<Optional<AttributeList>> BY_BASE_NAME =
      new DecodedTexts<>(IntrinsicAttributes::ofTarget);

  static {
    for (Intrinsic intrinsic : Intrinsic.values()) {
      attributesOf(intrinsic).ifPresent(attributes -> LISTED.put(intrinsic, attributes));
    }
    define(
        """
        arm.neon.vld1 arm.neon.vld2 arm.neon.vld3 arm.neon.vld4 x86.avx.maskload. x86.avx2.maskload.
        aarch64.neon.ld2 aarch64.neon.ld3 aarch64.neon.ld4
        """,
        RETURNS + "argmemonly readonly");
    define(
        """
        arm.neon.vst1 arm.neon.vst2 arm.neon.vst3 arm.neon.vst4
        aarch64.neon.st2 aarch64.neon.st3 aarch64.neon.st4
        """,
        RETURNS + "argmemonly writeonly");
    define("x86.avx2.gather. x86.avx512.mask.gather.", RETURNS + "readonly");
    define("aarch64.neon.fp8.", RETURNS + "inaccessiblememonly readonly");
  }

  private IntrinsicAttributes() {}

  private static Optional<AttributeList> attributesOf(Intrinsic intrinsic) {
    if (isLanewiseArithmetic(intrinsic)
        || EnumSet.range(Intrinsic.VSCALE, Intrinsic.MATRIX_TRANSPOSE).contains(intrinsic)) {
      return Optional.of(ARITHMETIC);
    }
    if (isConstrained(intrinsic)) {
      return Optional.of(list(RETURNS + "inaccessiblememonly"));
    }
    return Optional.ofNullable(withoutMemory(intrinsic))
        .or(() -> Optional.ofNullable(ofAccess(intrinsic)))
        .or(() -> Optional.ofNullable(ofOtherEffect(intrinsic)));
  }

  /** Whether it computes each lane of its result from that lane of its numbers. */
  static boolean isLanewiseArithmetic(Intrinsic intrinsic) {
    // The enum lists the operations on integers and floating point first.
    return intrinsic.compareTo(Intrinsic.CONVERT_TO_FP16) <= 0;
  }

  /** For one that is no arithmetic, but touches no memory. */
  private static @Nullable AttributeList withoutMemory(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case EXPECT,
          EXPECT_WITH_PROBABILITY,
          IS_CONSTANT,
          OBJECTSIZE,
          SSA_COPY,
          DONOTHING,
          PTRMASK,
          STRIP_INVARIANT_GROUP,
          THREADLOCAL_ADDRESS,
          THREAD_POINTER,
          TYPE_TEST,
          FRAMEADDRESS,
          RETURNADDRESS,
          ADDRESSOFRETURNADDRESS,
          LOCALADDRESS,
          LOCALRECOVER,
          EH_RECOVERFP,
          EXPERIMENTAL_GC_RELOCATE,
          EXPERIMENTAL_GC_RESULT,
          EXPERIMENTAL_CONVERGENCE_ANCHOR,
          EXPERIMENTAL_CONVERGENCE_ENTRY,
          EXPERIMENTAL_CONVERGENCE_LOOP,
          DBG_ADDR,
          DBG_DECLARE,
          DBG_VALUE,
          DBG_ASSIGN,
          DBG_LABEL ->
          ARITHMETIC;
      case EH_TYPEID_FOR, EH_EXCEPTIONCODE, EH_EXCEPTIONPOINTER -> list("nounwind readnone");
      default -> null;
    };
  }

  /** For one that is about the memory at its pointers. */
  private static @Nullable AttributeList ofAccess(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case MEMCPY,
          MEMCPY_INLINE,
          MEMMOVE,
          MEMCPY_ELEMENT_UNORDERED_ATOMIC,
          MEMMOVE_ELEMENT_UNORDERED_ATOMIC ->
          list(RETURNS + "argmemonly", TARGET, SOURCE);
      case MEMSET, MEMSET_INLINE, MEMSET_ELEMENT_UNORDERED_ATOMIC, EXPERIMENTAL_MEMSET_PATTERN ->
          list(RETURNS + "argmemonly writeonly", TARGET);
      case LIFETIME_START, LIFETIME_END -> list(RETURNS + "argmemonly", "nocapture", "nocapture");
      case INVARIANT_START -> list(RETURNS + "argmemonly", "", "nocapture");
      case INVARIANT_END -> list(RETURNS + "argmemonly", "", "", "nocapture");
      case INIT_TRAMPOLINE -> list(RETURNS + "argmemonly", TARGET, "readnone", "readnone");
      case ADJUST_TRAMPOLINE, LOAD_RELATIVE -> list(RETURNS + "argmemonly readonly");
      case MASKED_LOAD, MATRIX_COLUMN_MAJOR_LOAD ->
          list(RETURNS + "argmemonly readonly", "nocapture");
      case MASKED_STORE, MASKED_COMPRESSSTORE, MATRIX_COLUMN_MAJOR_STORE ->
          list(RETURNS + "argmemonly writeonly", "", "nocapture");
      case MASKED_GATHER, MASKED_EXPANDLOAD, READ_REGISTER -> list(RETURNS + "readonly");
      case MASKED_SCATTER -> list(RETURNS + "writeonly");
      case PREFETCH -> list(RETURNS + "inaccessiblemem_or_argmemonly", SOURCE);
      default -> null;
    };
  }

  /** For a hint, or one that is about the stack or the machine. */
  private static @Nullable AttributeList ofOtherEffect(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ASSUME -> list(RETURNS + "inaccessiblememonly writeonly");
      case TRAP, UBSANTRAP -> list("nounwind noreturn inaccessiblememonly writeonly");
      case SIDEEFFECT,
          PSEUDOPROBE,
          FAKE_USE,
          LAUNDER_INVARIANT_GROUP,
          ALLOW_RUNTIME_CHECK,
          ALLOW_UBSAN_CHECK,
          ALLOW_SANITIZE_ADDRESS,
          ALLOW_SANITIZE_HWADDRESS,
          ALLOW_SANITIZE_MEMORY,
          ALLOW_SANITIZE_THREAD,
          EXPERIMENTAL_NOALIAS_SCOPE_DECL,
          EXPERIMENTAL_WIDENABLE_CONDITION,
          ANNOTATION,
          VAR_ANNOTATION,
          PTR_ANNOTATION,
          CODEVIEW_ANNOTATION,
          GET_ROUNDING,
          SET_ROUNDING ->
          list(RETURNS + "inaccessiblememonly");
      case VA_START,
          VA_END,
          VA_COPY,
          STACKSAVE,
          STACKRESTORE,
          STACKPROTECTOR,
          STACKGUARD,
          LOCALESCAPE,
          READCYCLECOUNTER,
          READSTEADYCOUNTER ->
          list(RETURNS);
      case DEBUGTRAP,
          READ_VOLATILE_REGISTER,
          WRITE_REGISTER,
          CLEAR_CACHE,
          INSTRPROF_COVER,
          INSTRPROF_INCREMENT,
          INSTRPROF_TIMESTAMP,
          INSTRPROF_INCREMENT_STEP,
          INSTRPROF_CALLSITE,
          INSTRPROF_VALUE_PROFILE,
          INSTRPROF_MCDC_PARAMETERS,
          INSTRPROF_MCDC_TVBITMAP_UPDATE ->
          list("nounwind");
      case EXPERIMENTAL_GUARD, EXPERIMENTAL_DEOPTIMIZE -> list("nosync");
      case EXPERIMENTAL_GC_STATEPOINT -> list("");
      default -> null;
    };
  }

  /** Whether it has no effect and no undefined behaviour, whatever its arguments are. */
  public static boolean isSpeculatable(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case ABS,
          SMAX,
          SMIN,
          UMAX,
          UMIN,
          SCMP,
          UCMP,
          BITREVERSE,
          BSWAP,
          CTLZ,
          CTPOP,
          CTTZ,
          FSHL,
          FSHR,
          PTRMASK,
          VSCALE,
          THREADLOCAL_ADDRESS ->
          true;
      case SQRT,
          POW,
          POWI,
          EXP,
          EXP2,
          EXP10,
          LOG,
          LOG2,
          LOG10,
          SIN,
          COS,
          FMA,
          FMULADD,
          FABS,
          COPYSIGN,
          FLOOR,
          CEIL,
          TRUNC,
          RINT,
          NEARBYINT,
          ROUND,
          ROUNDEVEN,
          MINNUM,
          MAXNUM,
          MINIMUM,
          MAXIMUM,
          IS_FPCLASS,
          FPTOSI_SAT,
          FPTOUI_SAT ->
          true;
      default -> SPECULATABLE_FAMILIES.stream().anyMatch(family -> family.contains(intrinsic));
    };
  }

  /** Whether it is floating-point arithmetic with a rounding mode and exceptions. */
  public static boolean isConstrained(Intrinsic intrinsic) {
    return CONSTRAINED.contains(intrinsic);
  }

  /** Whether it is a form of memcpy, memmove or memset, whose third argument counts the bytes. */
  public static boolean isTransfer(Intrinsic intrinsic) {
    return switch (intrinsic) {
      case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE -> true;
      default -> isAtomicTransfer(intrinsic);
    };
  }

  /** Whether it is a form of memcpy, memmove or memset that accesses each element atomically. */
  public static boolean isAtomicTransfer(Intrinsic intrinsic) {
    return intrinsic == Intrinsic.MEMCPY_ELEMENT_UNORDERED_ATOMIC
        || intrinsic == Intrinsic.MEMMOVE_ELEMENT_UNORDERED_ATOMIC
        || intrinsic == Intrinsic.MEMSET_ELEMENT_UNORDERED_ATOMIC;
  }

  /** The attributes of the intrinsic that is called, if they are known. */
  public static Optional<AttributeList> of(Call call) {
    if (!call.callsIntrinsic()) {
      return Optional.empty();
    }
    AttributeList listed = LISTED.get(call.intrinsic().orElse(null));
    if (listed != null) {
      return Optional.of(listed);
    }
    IntrinsicName name = IntrinsicName.of(call);
    Optional<AttributeList> named = BY_BASE_NAME.get(name.base());
    return named.isEmpty() && name.isSimd() && mapsValuesToValue(call.signature().type())
        ? Optional.of(ARITHMETIC)
        : named;
  }

  private static Optional<AttributeList> ofTarget(String baseName) {
    AttributeList found = OF_TARGETS.get(baseName);
    int dot = baseName.lastIndexOf('.');
    for (; found == null && dot >= 0; dot = baseName.lastIndexOf('.', dot - 1)) {
      found = OF_TARGETS.get(baseName.substring(0, dot + 1));
    }
    return Optional.ofNullable(found);
  }

  private static boolean mapsValuesToValue(FunctionType type) {
    for (int i = 0; i < type.parameters().size(); i++) {
      if (type.parameters().get(i).scalar() instanceof PointerType) {
        return false;
      }
    }
    return type.result() != SimpleType.VOID;
  }

  /** Whether it is a call of an intrinsic that may work together with other threads. */
  public static boolean mayBeConvergent(Call call) {
    return IntrinsicName.of(call).mayBeConvergent();
  }

  /** The type of the one value that an intrinsic of a target loads or stores, if that is known. */
  public static Optional<Type> accessedType(Call call) {
    return switch (IntrinsicName.of(call).base()) {
      case "arm.neon.vld1" -> Optional.of(call.type());
      case "arm.neon.vst1" -> Optional.of(call.argument(1).type());
      default -> Optional.empty();
    };
  }

  /** Whether it is constrained arithmetic whose exceptions need not be raised. */
  public static boolean mayDropExceptions(Call call) {
    return call.arguments().stream()
        .anyMatch(each -> each.reference().matches("!\"fpexcept\\.(ignore|maytrap)\""));
  }

  /** Whether it is a call of an intrinsic that asks for a volatile access. */
  public static boolean isVolatile(Call call) {
    if (!call.callsIntrinsic() || call.argumentCount() == 0) {
      return false;
    }
    int last = call.argumentCount() - 1;
    Optional<Intrinsic> listed = call.intrinsic();
    if (listed.isPresent()) {
      return switch (listed.get()) {
        case MEMCPY, MEMCPY_INLINE, MEMMOVE, MEMSET, MEMSET_INLINE, EXPERIMENTAL_MEMSET_PATTERN ->
            isSet(call, last);
        case MATRIX_COLUMN_MAJOR_LOAD -> isSet(call, 2);
        case MATRIX_COLUMN_MAJOR_STORE -> isSet(call, 3);
        default -> false;
      };
    }
    IntrinsicName name = IntrinsicName.of(call);
    return switch (name.base()) {
      case "amdgcn.ds.append", "amdgcn.ds.consume", "bpf.getelementptr.and.load" -> isSet(call, 1);
      case "bpf.getelementptr.and.store" -> isSet(call, 2);
      case "amdgcn.ds.ordered.add", "amdgcn.ds.ordered.swap" -> isSet(call, 4);
      default ->
          call.argument(last) instanceof IntConstant policy
              && policy.value().signum() < 0
              && name.hasCachePolicy();
    };
  }

  private static boolean isSet(Call call, int flag) {
    return flag < call.argumentCount() && call.argument(flag).equals(IntConstant.TRUE);
  }

  private static void define(String names, String function) {
    words(names).forEach(name -> OF_TARGETS.put(name, list(function)));
  }

  private static AttributeList list(String function, String... parameters) {
    List<AttributeSet> sets = Arrays.stream(parameters).map(IntrinsicAttributes::set).toList();
    return new AttributeList(set(function), AttributeSet.EMPTY, sets);
  }

  private static AttributeSet set(String keywords) {
    return new AttributeSet(
        words(keywords)
            .map(word -> Attribute.of(AttributeKind.named(word).orElseThrow()))
            .toList());
  }

  private static Stream<String> words(String text) {
    return Arrays.stream(text.split("\\s+")).filter(word -> !word.isEmpty());
  }
}
