package dev.philab.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.trace.Action;
import java.util.List;

/** Runs {@code dse} on a function in which each write that must go is marked {@code ; dead}. */
final class MarkedStores {
  private static final String DECLARATIONS =
      """
      @g = global i32 0
      declare void @any()
      declare void @keep(ptr)
      declare void @throws() memory(none)
      declare void @fill(ptr captures(none)) nounwind willreturn memory(argmem: write)
      declare i32 @personality(...)
      declare noalias ptr @malloc(i64) allocsize(0) memory(inaccessiblemem: readwrite)
      declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") memory(inaccessiblemem: readwrite)
      declare void @free(ptr allocptr captures(none)) allockind("free")
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
      declare void @llvm.lifetime.end.p0(ptr)
      """;

  private MarkedStores() {}

  static String dse(String pipeline, String function) {
    return Passes.run(pipeline, function + DECLARATIONS);
  }

  static void assertRemoved(String function) {
    List<String> unmarked =
        writes(function).stream().filter(line -> !line.endsWith("; dead")).toList();
    assertThat(writes(dse("dse", function))).isEqualTo(unmarked);
  }

  static List<String> writes(String text) {
    return text.lines()
        .map(String::strip)
        .filter(line -> line.matches("(store|call void @(llvm.mem|fill)).*"))
        .toList();
  }

  /** What {@code --explain} would say. */
  static List<String> decisions(String pipeline, String function) {
    return Passes.sentences(pipeline, function + DECLARATIONS, Action::isDecision);
  }
}
