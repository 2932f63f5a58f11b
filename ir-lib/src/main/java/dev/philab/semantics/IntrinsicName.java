package dev.philab.semantics;

import dev.philab.ir.Call;
import dev.philab.ir.Intrinsic;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the name of an intrinsic says, for the many that {@link Intrinsic} does not list.
 *
 * @param base the name without {@code llvm.} and the overload's types; empty if it is no
 *     intrinsic's
 */
record IntrinsicName(String base, boolean isSimd, boolean hasCachePolicy, boolean mayBeConvergent) {
  /**
   * The start of the types that an overloaded name ends with, as in {@code llvm.memcpy.p0.p0.i64}.
   */
  private static final Pattern OVERLOAD =
      Pattern.compile("\\.((nx)?v\\d|[pifa]\\d|bf16|ppcf128|sl?_)");

  /** In these families, whatever makes a value from values, with no pointer, is arithmetic. */
  private static final Pattern SIMD =
      Pattern.compile("(x86\\.(ss?se\\d*|avx2?|fma)|(arm|aarch64)\\.neon)\\.");

  /** The last argument of these holds cache policies, and its sign bit means volatile. */
  private static final Pattern WITH_CACHE_POLICY =
      Pattern.compile("amdgcn\\.((raw|struct)\\..*buffer\\..*|image\\..*|.*load\\.(to\\.)?lds)");

  /** A module need not declare what LLVM knows of an intrinsic, so any for a GPU is suspect. */
  private static final Pattern MAYBE_CONVERGENT =
      Pattern.compile("is\\.constant|(experimental\\.convergence|amdgcn|nvvm|dx|spv)\\..*");

  private static final DecodedTexts<IntrinsicName> NAMES =
      new DecodedTexts<>(IntrinsicName::decode);

  static IntrinsicName of(Call call) {
    return NAMES.get(call.callsIntrinsic() ? call.calleeName() : "");
  }

  private static IntrinsicName decode(String name) {
    String base = baseOf(name);
    return new IntrinsicName(
        base,
        SIMD.matcher(base).lookingAt(),
        WITH_CACHE_POLICY.matcher(base).matches(),
        MAYBE_CONVERGENT.matcher(base).matches());
  }

  private static String baseOf(String name) {
    if (!Intrinsic.isReserved(name)) {
      return "";
    }
    int start = "llvm.".length();
    Matcher overload = OVERLOAD.matcher(name);
    for (int dot = name.indexOf('.', start); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      if (overload.region(dot, name.length()).lookingAt()) {
        return name.substring(start, dot);
      }
    }
    return name.substring(start);
  }
}
