package dev.philab.transform.dse;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Call;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Flag;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.PointerType;
import dev.philab.ir.Value;
import dev.philab.semantics.ValueAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Cuts the bytes that nobody needs off the ends of a memset, memcpy or memmove. As in LLVM, it cuts
 * only at multiples of the alignment, so that what is left is as fast to write.
 */
final class Shortening {
  /** These describe the bytes by where they are, or link the write to a whole variable. */
  private static final Set<String> OUTDATED = Set.of("tbaa.struct", "DIAssignID");

  /** These count bytes from where a pointer was, or promise that they are written. */
  private static final Set<AttributeKind> SIZES =
      Set.of(
          AttributeKind.DEREFERENCEABLE,
          AttributeKind.DEREFERENCEABLE_OR_NULL,
          AttributeKind.INITIALIZES);

  private Shortening() {}

  static boolean appliesTo(Write write) {
    return write.isExact() && write.length().isPresent();
  }

  /** The bytes that must still be written if these are needed, unless that is all of them. */
  static Optional<ByteInterval> remainder(Write write, ByteInterval needed) {
    if (!appliesTo(write)) {
      return Optional.empty();
    }
    Call call = (Call) write.instruction();
    long unit = 1;
    for (int pointer : pointerArguments(call)) {
      unit = Math.max(unit, ValueAttributes.of(call.attributes().parameter(pointer)).alignment());
    }
    // Before LLVM 7 the alignment was an argument, as the size of an atomic element still is.
    if (call.argumentCount() > Transfer.LENGTH + 1
        && call.argument(Transfer.LENGTH + 1) instanceof IntConstant bytes
        && bytes.type().equals(IntType.I32)) {
      unit = Math.max(unit, bytes.unsigned().longValue());
    }
    long end = Math.min(write.span().end(), (needed.end() + unit - 1) / unit * unit);
    ByteInterval kept = new ByteInterval(needed.start() / unit * unit, end);
    return kept.equals(write.span()) ? Optional.empty() : Optional.of(kept);
  }

  static void apply(Call call, ByteInterval kept, DataLayout layout) {
    IntType lengthType = (IntType) call.argument(Transfer.LENGTH).type();
    call.use(Transfer.LENGTH).set(IntConstant.of(lengthType, kept.size()));
    call.setAttachments(
        call.attachments().stream().filter(each -> !OUTDATED.contains(each.kind())).toList());
    AttributeList old = call.attributes();
    call.setAttributes(
        new AttributeList(
            old.function(),
            old.result(),
            old.parameters().stream().map(Shortening::withoutSize).toList()));
    if (kept.start() == 0) {
      return;
    }
    for (int argument : pointerArguments(call)) {
      Value pointer = call.argument(argument);
      IntType indexType = new IntType(layout.indexBits((PointerType) pointer.type()));
      GetElementPtr moved =
          IrBuilder.before(call)
              .getElementPtr("rest", IntType.I8, pointer, IntConstant.of(indexType, kept.start()));
      moved.setFlags(List.of(Flag.INBOUNDS));
      call.use(argument).set(moved);
    }
  }

  private static List<Integer> pointerArguments(Call call) {
    return Transfer.of(call).orElseThrow() == Transfer.MEMSET ? List.of(0) : List.of(0, 1);
  }

  private static AttributeSet withoutSize(AttributeSet parameter) {
    return parameter.without(SIZES);
  }
}
