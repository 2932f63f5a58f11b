package dev.philab.transform.licm;

import dev.philab.analysis.Loop;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Load;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Metadata;
import dev.philab.ir.Store;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The loads and stores with which a loop reaches one location. They have one type, and addresses
 * that are equal and invariant.
 */
record Location(Loop loop, List<MemoryInstruction> accesses) {
  /** It is asked for afresh, since it may be a load that another promotion has replaced. */
  Value address() {
    return accesses.get(0).address();
  }

  /**
   * The same with this access first, so that its address is the one used. Equal addresses may be
   * computed with different flags, and only one that the program uses is known not to be poison.
   */
  Location ledBy(MemoryInstruction leader) {
    return new Location(
        loop, Stream.concat(Stream.of(leader), accesses.stream()).distinct().toList());
  }

  Type type() {
    return accesses.get(0).accessType();
  }

  /** What every access promises. */
  long alignment(DataLayout layout) {
    return accesses.stream()
        .mapToLong(each -> each.alignment() == 0 ? layout.alignment(type()) : each.alignment())
        .min()
        .orElseThrow();
  }

  /** The {@code !tbaa} tag, if all have the same. */
  Optional<Metadata> typeTag() {
    Optional<Metadata> first = accesses.get(0).attachment("tbaa");
    return accesses.stream().allMatch(each -> each.attachment("tbaa").equals(first))
        ? first
        : Optional.empty();
  }

  List<Load> loads() {
    return accesses.stream().filter(Load.class::isInstance).map(Load.class::cast).toList();
  }

  List<Store> stores() {
    return accesses.stream().filter(Store.class::isInstance).map(Store.class::cast).toList();
  }
}
