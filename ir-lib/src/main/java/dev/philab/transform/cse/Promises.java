package dev.philab.transform.cse;

import dev.philab.ir.Attachment;
import dev.philab.ir.Flag;
import dev.philab.ir.Instruction;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Flags and metadata that make a result poison if they are broken.
 *
 * <pre>
 * %a = add nsw i32 %x, 1     ; poison on overflow
 * %b = add i32 %x, 1         ; wraps
 * </pre>
 *
 * <p>%a can stand in for %b only once it has lost its {@code nsw}.
 */
final class Promises {
  /** Other metadata describes the instruction where it stands, and stays true. */
  private static final Set<String> ON_RESULT =
      Set.of("range", "nonnull", "align", "nofpclass", "fpmath");

  private Promises() {}

  /** Leaves {@code kept} with the promises that both make, and names those that it lost. */
  static List<String> keepShared(Instruction kept, Instruction replaced) {
    if (kept.attachments().isEmpty() && replaced.flags().containsAll(kept.flags())) {
      return List.of();
    }
    List<Flag> lostFlags =
        kept.flags().stream()
            .filter(flag -> flag != Flag.VOLATILE && !implies(replaced, flag))
            .toList();
    if (!lostFlags.isEmpty()) {
      kept.setFlags(
          Stream.of(Flag.values())
              .filter(flag -> kept.has(flag) || replaced.has(flag))
              .filter(flag -> implies(kept, flag) && implies(replaced, flag))
              .toList());
    }
    List<Attachment> lost =
        kept.attachments().stream().filter(each -> isLost(each, kept, replaced)).toList();
    if (!lost.isEmpty()) {
      kept.setAttachments(
          kept.attachments().stream().filter(each -> !lost.contains(each)).toList());
    }
    return Stream.concat(
            lostFlags.stream().map(Flag::toString), lost.stream().map(each -> "!" + each.kind()))
        .toList();
  }

  private static boolean implies(Instruction instruction, Flag flag) {
    return instruction.has(flag)
        || (flag.isFastMath() && instruction.has(Flag.FAST))
        || (flag == Flag.NUSW && instruction.has(Flag.INBOUNDS));
  }

  /** With {@code !noundef}, a broken promise is undefined behaviour before any use sees it. */
  private static boolean isLost(Attachment attachment, Instruction kept, Instruction replaced) {
    return ON_RESULT.contains(attachment.kind())
        && !replaced.attachments().contains(attachment)
        && kept.attachment("noundef").isEmpty();
  }
}
