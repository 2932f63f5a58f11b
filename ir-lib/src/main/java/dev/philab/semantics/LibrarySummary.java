package dev.philab.semantics;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What LLVM may assume of a C library function that it knows by name. Passes add attributes to such
 * a declaration and rely on them, so the function reads only what its arguments point to, keeps no
 * pointer, and writes only where this table says.
 *
 * <p>This is not merged with {@link LibraryFunction}, as the two must err on opposite sides. That
 * table says what our passes may rely on, so it demands a prototype and obeys {@code nobuiltin}.
 * This one says what any LLVM might rely on, so that the interpreter reports no difference where a
 * pass has done so: it is wider and coarser, and goes by the name alone. Being apart also lets
 * {@code %equiv} find a wrong entry in the other. No transformation may rest on it.
 *
 * @param written the numbers of the arguments that it fills, from 0; a final + means all later
 *     ones, and a - that it only reads
 * @param folding when a pass may replace a call by its effect or by another call
 */
public record LibrarySummary(String written, Folding folding) {
  /** When LLVM may rewrite a call. */
  public enum Folding {
    NEVER,
    ON_CONSTANTS,
    ALWAYS
  }

  private static final String NOTHING = "-";

  private static final String ANNOTATED =
      """
      access chmod chown clearerr closedir ctermid:0 fclose fdopen feof fflush fgetc fgetpos:1
      fgets:0 fileno flockfile fopen fread:0 fseek fseeko fsetpos fstat:1 fstatvfs:1 ftell ftello
      ftrylockfile funlockfile getc getchar getitimer:1 getlogin_r:0 getpwnam gets:0
      gettimeofday:0 lchown lstat:1 mkdir mktime:0 open opendir pclose perror popen pread:1 pwrite
      qsort:0 read:1 readlink:1 realpath:1 remove rename rewind rmdir scanf:1+ fscanf:2+ sscanf:2+
      setbuf setitimer:2 setvbuf stat:1 statvfs:1 strtok:0 strtok_r:2 strxfrm:0 system
      times:0 tmpfile uname:0 ungetc unlink unsetenv utime utimes vfscanf vprintf vfprintf vscanf
      vsscanf write posix_memalign:0 execl execle execlp execv execve execvp fork atexit
      cxa_atexit cxa_guard_acquire:0 cxa_guard_release:0 cxa_guard_abort getenv:- ferror:-
      """;

  private static final String FOLDED_ON_CONSTANTS =
      """
      strtold:1 vsprintf:0 vsnprintf:0 wcslen nan nanf nanl
      """;

  private static final String FOLDED =
      """
      strlcpy:0 strlcat:0 stpncpy:0 memccpy:0 memset_pattern4:0 memset_pattern8:0 memset_pattern16:0
      iprintf siprintf:0 fiprintf small_printf small_sprintf:0 small_fprintf fputc fputs fwrite putc
      putchar htonl htons ntohl ntohs fls flsl flsll reallocf reallocarray valloc pvalloc memalign
      memcpy:0 memmove:0 memset:0 mempcpy:0 strcpy:0 stpcpy:0 strncpy:0 strcat:0 strncat:0 strlen
      sprintf:0 snprintf:0 printf fprintf
      """;

  /** With a suffix for the type. Those that the interpreter runs come here only for long double. */
  private static final String MATHS =
      """
      acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh cospi erf erfc exp exp10
      exp2 expm1 fabs fdim floor fma fmax fmin fmaximum_num fminimum_num fmod frexp:1 hypot ilogb
      ldexp log log10 log1p log2 logb modf:1 nearbyint nextafter nexttoward pow remainder remquo:2
      rint round roundeven scalbln scalbn sin sincos:12 sincospi_stret sinh sinpi sqrt tan tanh tgamma trunc
      """;

  private static final Pattern DECORATION =
      Pattern.compile("^(__isoc\\d\\d_|_IO_|__)|(64|_unlocked|_chk|_finite)$");
  private static final Map<String, LibrarySummary> ENTRIES = new HashMap<>();

  static {
    add(ANNOTATED, Folding.NEVER, "");
    add(FOLDED_ON_CONSTANTS, Folding.ON_CONSTANTS, "");
    add(FOLDED, Folding.ALWAYS, "");
    Stream.of("", "f", "l").forEach(suffix -> add(MATHS, Folding.ALWAYS, suffix));
  }

  private static void add(String table, Folding folding, String suffix) {
    for (String word : table.strip().split("\\s+", -1)) {
      String[] parts = (word + ":").split(":", -1);
      ENTRIES.put(parts[0] + suffix, new LibrarySummary(parts[1], folding));
    }
  }

  public static Optional<LibrarySummary> find(String name) {
    return Optional.ofNullable(ENTRIES.get(DECORATION.matcher(name).replaceAll("")));
  }

  /** Whether passes take it to write nothing at all, not even the library's own state. */
  public boolean onlyReads() {
    return written.equals(NOTHING);
  }

  public boolean writes(int argument) {
    return (argument < 10 && written.indexOf('0' + argument) >= 0)
        || (written.endsWith("+") && '0' + argument > written.charAt(written.length() - 2));
  }

  public boolean reads(int argument) {
    return !writes(argument) || folding == Folding.NEVER;
  }
}
