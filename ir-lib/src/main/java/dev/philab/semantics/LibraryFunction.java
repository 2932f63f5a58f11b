package dev.philab.semantics;

import static dev.philab.semantics.LibraryParameter.DOUBLE;
import static dev.philab.semantics.LibraryParameter.EXTENDS_STRING;
import static dev.philab.semantics.LibraryParameter.FLOAT;
import static dev.philab.semantics.LibraryParameter.FREED;
import static dev.philab.semantics.LibraryParameter.INT;
import static dev.philab.semantics.LibraryParameter.READS_BYTES;
import static dev.philab.semantics.LibraryParameter.READS_N;
import static dev.philab.semantics.LibraryParameter.READS_STRING;
import static dev.philab.semantics.LibraryParameter.READS_UP_TO_N;
import static dev.philab.semantics.LibraryParameter.SIZE;
import static dev.philab.semantics.LibraryParameter.UPDATED;
import static dev.philab.semantics.LibraryParameter.VARIADIC;
import static dev.philab.semantics.LibraryParameter.WRITES_N;
import static dev.philab.semantics.LibraryParameter.WRITES_STRING;
import static dev.philab.semantics.LibraryParameter.WRITES_UP_TO_N;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionType;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The C library functions that are known by name, and what each does. None of them unwinds, and
 * none keeps a pointer that it is given, other than in its result or as a variadic argument.
 *
 * <p>LLVM has the names and prototypes in {@code TargetLibraryInfo}, and the effects in {@code
 * inferLibFuncAttributes}, which writes them into the module as attributes. This table is asked
 * instead, and the module stays as it is.
 */
public enum LibraryFunction {
  // <string.h>
  MEMCPY(Family.STRINGS, Result.FIRST_ARGUMENT, WRITES_N, READS_N, SIZE),
  MEMMOVE(Family.STRINGS, Result.FIRST_ARGUMENT, WRITES_N, READS_N, SIZE),
  MEMSET(Family.STRINGS, Result.FIRST_ARGUMENT, WRITES_N, INT, SIZE),
  MEMCMP(Family.STRINGS, Result.INT, READS_N, READS_N, SIZE),
  MEMCHR(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, READS_UP_TO_N, INT, SIZE),
  MEMCCPY(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, WRITES_UP_TO_N, READS_UP_TO_N, INT, SIZE),
  STRLEN(Family.STRINGS, Result.SIZE, READS_STRING),
  STRNLEN(Family.STRINGS, Result.SIZE, READS_UP_TO_N, SIZE),
  STRCMP(Family.STRINGS, Result.INT, READS_STRING, READS_STRING),
  STRNCMP(Family.STRINGS, Result.INT, READS_UP_TO_N, READS_UP_TO_N, SIZE),
  STRSPN(Family.STRINGS, Result.SIZE, READS_STRING, READS_STRING),
  STRCSPN(Family.STRINGS, Result.SIZE, READS_STRING, READS_STRING),
  STRCHR(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, READS_STRING, INT),
  STRRCHR(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, READS_STRING, INT),
  STRSTR(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, READS_STRING, READS_STRING),
  STRPBRK(Family.STRINGS, Result.INTO_FIRST_ARGUMENT, READS_STRING, READS_STRING),
  STRCPY(Family.STRINGS, Result.FIRST_ARGUMENT, WRITES_STRING, READS_STRING),
  STRNCPY(Family.STRINGS, Result.FIRST_ARGUMENT, WRITES_N, READS_UP_TO_N, SIZE),
  STRCAT(Family.STRINGS, Result.FIRST_ARGUMENT, EXTENDS_STRING, READS_STRING),
  STRNCAT(Family.STRINGS, Result.FIRST_ARGUMENT, EXTENDS_STRING, READS_UP_TO_N, SIZE),

  // Those of POSIX, BSD and GNU.
  BCMP(Family.UNIX_STRINGS, Result.INT, READS_N, READS_N, SIZE),
  BCOPY(Family.UNIX_STRINGS, Result.VOID, READS_N, WRITES_N, SIZE),
  BZERO(Family.UNIX_STRINGS, Result.VOID, WRITES_N, SIZE),
  MEMPCPY(Family.UNIX_STRINGS, Result.INTO_FIRST_ARGUMENT, WRITES_N, READS_N, SIZE),
  MEMRCHR(Family.UNIX_STRINGS, Result.INTO_FIRST_ARGUMENT, READS_UP_TO_N, INT, SIZE),
  STPCPY(Family.UNIX_STRINGS, Result.INTO_FIRST_ARGUMENT, WRITES_STRING, READS_STRING),
  STPNCPY(Family.UNIX_STRINGS, Result.INTO_FIRST_ARGUMENT, WRITES_N, READS_UP_TO_N, SIZE),

  // Apple's, which repeat a pattern of 4, 8 or 16 bytes.
  MEMSET_PATTERN4(Family.DARWIN_STRINGS, Result.VOID, WRITES_N, READS_BYTES, SIZE),
  MEMSET_PATTERN8(Family.DARWIN_STRINGS, Result.VOID, WRITES_N, READS_BYTES, SIZE),
  MEMSET_PATTERN16(Family.DARWIN_STRINGS, Result.VOID, WRITES_N, READS_BYTES, SIZE),

  // The last parameter of these is the room at the destination.
  MEMCPY_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, WRITES_N, READS_N, SIZE, SIZE),
  MEMMOVE_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, WRITES_N, READS_N, SIZE, SIZE),
  MEMPCPY_CHK(Family.FORTIFIED, Result.INTO_FIRST_ARGUMENT, WRITES_N, READS_N, SIZE, SIZE),
  MEMSET_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, WRITES_N, INT, SIZE, SIZE),
  STRCPY_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, WRITES_STRING, READS_STRING, SIZE),
  STPCPY_CHK(Family.FORTIFIED, Result.INTO_FIRST_ARGUMENT, WRITES_STRING, READS_STRING, SIZE),
  STRNCPY_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, WRITES_N, READS_UP_TO_N, SIZE, SIZE),
  STRCAT_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, EXTENDS_STRING, READS_STRING, SIZE),
  STRNCAT_CHK(Family.FORTIFIED, Result.FIRST_ARGUMENT, EXTENDS_STRING, READS_UP_TO_N, SIZE, SIZE),

  // <stdlib.h>
  MALLOC(Family.HEAP, Result.NEW_MEMORY, SIZE),
  CALLOC(Family.HEAP, Result.NEW_ZEROS, SIZE, SIZE),
  ALIGNED_ALLOC(Family.HEAP, Result.NEW_MEMORY, SIZE, SIZE),
  REALLOC(Family.HEAP, Result.NEW_MEMORY, UPDATED, SIZE),
  FREE(Family.HEAP, Result.VOID, FREED),

  // These call malloc or look at the locale.
  STRDUP(Family.OPAQUE, Result.NEW_MEMORY, READS_STRING),
  ATOI(Family.OPAQUE, Result.INT, READS_STRING),
  ATOF(Family.OPAQUE, Result.DOUBLE, READS_STRING),

  // C++'s operator delete, which a program may replace.
  DELETE(Family.OPAQUE, Result.VOID, FREED),
  DELETE_ARRAY(Family.OPAQUE, Result.VOID, FREED),
  DELETE_SIZED(Family.OPAQUE, Result.VOID, FREED, SIZE),
  DELETE_ARRAY_SIZED(Family.OPAQUE, Result.VOID, FREED, SIZE),

  // <stdio.h>
  PUTS(Family.OPAQUE, Result.INT, READS_STRING),
  FPUTS(Family.OPAQUE, Result.INT, READS_STRING, UPDATED),
  PUTCHAR(Family.OPAQUE, Result.INT, INT),
  FWRITE(Family.OPAQUE, Result.SIZE, READS_BYTES, SIZE, SIZE, UPDATED),
  FREAD(Family.OPAQUE, Result.SIZE, UPDATED, SIZE, SIZE, UPDATED),
  PRINTF(Family.OPAQUE, Result.INT, READS_STRING, VARIADIC),
  FPRINTF(Family.OPAQUE, Result.INT, UPDATED, READS_STRING, VARIADIC),
  SPRINTF(Family.OPAQUE, Result.INT, WRITES_STRING, READS_STRING, VARIADIC),
  SNPRINTF(Family.OPAQUE, Result.INT, WRITES_UP_TO_N, SIZE, READS_STRING, VARIADIC),
  SSCANF(Family.OPAQUE, Result.INT, READS_STRING, READS_STRING, VARIADIC),

  // <math.h>
  SQRT(Family.MATH, Result.DOUBLE, DOUBLE),
  SQRTF(Family.MATH, Result.FLOAT, FLOAT),
  EXP(Family.MATH, Result.DOUBLE, DOUBLE),
  EXPF(Family.MATH, Result.FLOAT, FLOAT),
  LOG(Family.MATH, Result.DOUBLE, DOUBLE),
  LOGF(Family.MATH, Result.FLOAT, FLOAT),
  SIN(Family.MATH, Result.DOUBLE, DOUBLE),
  SINF(Family.MATH, Result.FLOAT, FLOAT),
  COS(Family.MATH, Result.DOUBLE, DOUBLE),
  COSF(Family.MATH, Result.FLOAT, FLOAT),
  TAN(Family.MATH, Result.DOUBLE, DOUBLE),
  TANF(Family.MATH, Result.FLOAT, FLOAT),
  POW(Family.MATH, Result.DOUBLE, DOUBLE, DOUBLE),
  POWF(Family.MATH, Result.FLOAT, FLOAT, FLOAT),
  FMOD(Family.MATH, Result.DOUBLE, DOUBLE, DOUBLE),
  FMODF(Family.MATH, Result.FLOAT, FLOAT, FLOAT);

  /** What a function returns. */
  public enum Result {
    VOID(CType.VOID),
    INT(CType.INT),
    SIZE(CType.SIZE),
    FLOAT(CType.FLOAT),
    DOUBLE(CType.DOUBLE),
    FIRST_ARGUMENT(CType.POINTER),
    /** Null, or a pointer into the object of the first argument. */
    INTO_FIRST_ARGUMENT(CType.POINTER),
    NEW_MEMORY(CType.POINTER),
    NEW_ZEROS(CType.POINTER);

    private final CType type;

    Result(CType type) {
      this.type = type;
    }
  }

  /** What a function does besides using its arguments. */
  private enum Family {
    STRINGS,
    /** Like {@link #STRINGS}, but the names are not reserved on Windows. */
    UNIX_STRINGS,
    /** Like {@link #STRINGS}, but only on Apple's systems. */
    DARWIN_STRINGS,
    /** Aborts where the plain function would overflow its destination. */
    FORTIFIED,
    /** Keeps lists of its own, and may set errno. */
    HEAP,
    /** May set errno. */
    MATH,
    /** May run any code. */
    OPAQUE
  }

  private static final DecodedTexts<Boolean> HAS_LIBRARY =
      new DecodedTexts<>(triple -> !triple.matches("(?s)(amdgcn|r600|nvptx|spir|dxil).*"));
  private static final Pattern WINDOWS = Pattern.compile("windows|win32|mingw");
  private static final Pattern DARWIN = Pattern.compile("-(darwin|macos|ios|tvos|watchos|xros)");

  private static final Map<String, LibraryFunction> BY_NAME =
      Stream.of(values()).collect(Collectors.toMap(LibraryFunction::toString, each -> each));

  private final Family family;
  private final Result result;

  @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
  private final List<LibraryParameter> parameters;

  LibraryFunction(Family family, Result result, LibraryParameter... parameters) {
    this.family = family;
    this.result = result;
    this.parameters = List.of(parameters);
  }

  /**
   * The function that a call is sure to reach. A name is not enough: the target must have the
   * function, the call must have its prototype, the module must have no definition of its own, and
   * no attribute may say {@code nobuiltin}, {@code "no-builtins"} or {@code "no-builtin-NAME"}.
   */
  public static Optional<LibraryFunction> calledBy(Call call, IrModule module) {
    LibraryFunction named = BY_NAME.get(call.calleeName());
    Function callee = named == null ? null : builtinCallee(call, module);
    if (named == null || callee == null) {
      return Optional.empty();
    }
    boolean isExternal =
        callee.isDeclaration() || callee.properties().linkage() == Linkage.AVAILABLE_EXTERNALLY;
    // Under strictfp a math function also uses the rounding mode and the exception flags.
    boolean isStrict =
        named.family == Family.MATH && call.attributes().function().has(AttributeKind.STRICTFP);
    return isExternal
            && !isStrict
            && named.existsOn(module)
            && callee.type().equals(named.prototype(module))
        ? Optional.of(named)
        : Optional.empty();
  }

  private boolean existsOn(IrModule module) {
    String triple = module.preamble().triple();
    return !(family == Family.UNIX_STRINGS && WINDOWS.matcher(triple).find())
        && (family != Family.DARWIN_STRINGS || DARWIN.matcher(triple).find());
  }

  /**
   * The function that is called with its own type, unless the target or an attribute rules out that
   * it is the library's.
   */
  static @Nullable Function builtinCallee(Call call, IrModule module) {
    Function callee = module.function(call.callee()).orElse(null);
    if (callee == null || !callee.type().equals(call.signature().type()) || !hasLibrary(module)) {
      return null;
    }
    AttributeSet site = call.attributes().function();
    AttributeSet caller = call.function().header().attributes().function();
    boolean isMarked =
        site.has(AttributeKind.NOBUILTIN)
            || callee.header().attributes().function().has(AttributeKind.NOBUILTIN);
    String key = "no-builtin-" + call.calleeName();
    return (isMarked && !site.has(AttributeKind.BUILTIN))
            || forbids(site, key)
            || forbids(caller, key)
        ? null
        : callee;
  }

  private static boolean forbids(AttributeSet attributes, String key) {
    return attributes.getString("no-builtins").isPresent() || attributes.getString(key).isPresent();
  }

  private static boolean hasLibrary(IrModule module) {
    return module.dataLayout().isKnown() && HAS_LIBRARY.get(module.preamble().triple());
  }

  /** Its type on the module's target, whose layout must be known. */
  public FunctionType prototype(IrModule module) {
    List<Type> types = new ArrayList<>(parameters.size());
    for (LibraryParameter parameter : parameters) {
      if (parameter != VARIADIC) {
        types.add(parameter.type().in(module));
      }
    }
    return new FunctionType(result.type.in(module), types, parameters.contains(VARIADIC));
  }

  public Result result() {
    return result;
  }

  public List<LibraryParameter> parameters() {
    return parameters;
  }

  /** The parameter that takes an argument of a call. */
  public LibraryParameter parameter(int argument) {
    return parameters.get(Math.min(argument, parameters.size() - 1));
  }

  /** The index of the first parameter that is a size, or -1. */
  public int countParameter() {
    return parameters.indexOf(SIZE);
  }

  /** What it may do to each kind of memory. */
  public MemoryEffects effects() {
    MemoryEffects arguments = MemoryEffects.NONE;
    for (int i = 0; i < parameters.size(); i++) {
      arguments = arguments.or(parameters.get(i).access().and(MemoryEffects.ARGUMENTS));
    }
    MemoryEffects errno = MemoryEffects.WRITE_ONLY.only(MemoryEffects.Location.ERRNO);
    return switch (family) {
      case STRINGS, UNIX_STRINGS, DARWIN_STRINGS, FORTIFIED -> arguments;
      case HEAP -> arguments.or(MemoryEffects.INACCESSIBLE).or(errno);
      case MATH -> arguments.or(errno);
      case OPAQUE -> MemoryEffects.ANY;
    };
  }

  /** Where the pointer that is given as an argument may end up. */
  public Capture captureOf(int argument) {
    if (parameter(argument) == VARIADIC) {
      return Capture.ANYWHERE;
    }
    boolean isReturned = result == Result.FIRST_ARGUMENT || result == Result.INTO_FIRST_ARGUMENT;
    return argument == 0 && isReturned ? Capture.IN_RESULT : Capture.NONE;
  }

  /** Whether its result is an object that nobody else has a pointer to. */
  public boolean allocates() {
    return result == Result.NEW_MEMORY || result == Result.NEW_ZEROS;
  }

  /** The parameters whose product is the size of what it {@link #allocates}. */
  public List<Integer> sizeFactors() {
    if (!allocates() || countParameter() < 0) {
      return List.of();
    }
    return this == CALLOC ? List.of(0, 1) : List.of(parameters.size() - 1);
  }

  /** Whether it may run code of the program or take a lock, and so jump, exit or synchronize. */
  public boolean isOpaque() {
    return family == Family.OPAQUE;
  }

  /** Whether every call comes back. */
  public boolean willReturn() {
    return family != Family.OPAQUE && family != Family.FORTIFIED;
  }

  /** The name that the linker knows it by. */
  @Override
  public String toString() {
    return switch (this) {
      case DELETE -> "_ZdlPv";
      case DELETE_ARRAY -> "_ZdaPv";
      case DELETE_SIZED -> "_ZdlPvm";
      case DELETE_ARRAY_SIZED -> "_ZdaPvm";
      default -> (family == Family.FORTIFIED ? "__" : "") + name().toLowerCase(Locale.ROOT);
    };
  }
}
