package dev.philab.transform.dse;

import dev.philab.ir.Call;
import dev.philab.ir.Intrinsic;
import java.util.Locale;
import java.util.Optional;

/** The intrinsics that write as many bytes at their first argument as their third one says. */
enum Transfer {
  MEMSET,
  MEMCPY,
  MEMMOVE;

  /** The argument that gives the number of bytes. */
  static final int LENGTH = 2;

  /** Which of them a call is a form of. */
  static Optional<Transfer> of(Call call) {
    Intrinsic intrinsic = call.intrinsic().orElse(null);
    if (intrinsic == null || call.argumentCount() <= LENGTH) {
      return Optional.empty();
    }
    return switch (intrinsic) {
      case MEMSET, MEMSET_INLINE, MEMSET_ELEMENT_UNORDERED_ATOMIC -> Optional.of(MEMSET);
      case MEMCPY, MEMCPY_INLINE, MEMCPY_ELEMENT_UNORDERED_ATOMIC -> Optional.of(MEMCPY);
      case MEMMOVE, MEMMOVE_ELEMENT_UNORDERED_ATOMIC -> Optional.of(MEMMOVE);
      default -> Optional.empty();
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
