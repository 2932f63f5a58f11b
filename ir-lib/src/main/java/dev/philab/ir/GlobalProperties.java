package dev.philab.ir;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is said of a global for the linker and the back end. Analyses read little of it.
 *
 * @param qualifiers what follows the linkage, as written: {@code dso_local}, {@code fastcc}, …
 * @param clauses what follows the initializer or the parameters: {@code align 4}, {@code comdat}, …
 */
public record GlobalProperties(
    Linkage linkage, List<String> qualifiers, List<Clause> clauses, List<Attachment> attachments) {
  public static final GlobalProperties NONE =
      new GlobalProperties(Linkage.EXTERNAL, List.of(), List.of(), List.of());

  /** The qualifiers of a function that leave it C's calling convention. */
  private static final Set<String> NO_CONVENTION =
      Set.of(
          "ccc",
          "dso_local",
          "dso_preemptable",
          "default",
          "hidden",
          "protected",
          "dllimport",
          "dllexport",
          "unnamed_addr",
          "local_unnamed_addr");

  /**
   * A keyword with its argument.
   *
   * @param text the rest as written, with any leading space, if the argument is not a constant
   */
  public record Clause(String keyword, String text, @Nullable Constant constant) {}

  public GlobalProperties {
    qualifiers = List.copyOf(qualifiers);
    clauses = List.copyOf(clauses);
    attachments = List.copyOf(attachments);
  }

  public Optional<Clause> clause(String keyword) {
    for (Clause clause : clauses) {
      if (clause.keyword().equals(keyword)) {
        return Optional.of(clause);
      }
    }
    return Optional.empty();
  }

  /** Whether uses in this library or executable are sure to get a definition from within it. */
  boolean isDsoLocal() {
    return linkage.isLocal()
        || qualifiers.contains("dso_local")
        || qualifiers.contains("hidden")
        || qualifiers.contains("protected");
  }

  /** A function's calling convention as written, or empty for C's. */
  public String convention() {
    return qualifiers.stream()
        .filter(each -> !NO_CONVENTION.contains(each))
        .collect(Collectors.joining(" "));
  }

  /** In bytes; 0 if it is left to the data layout. */
  public long alignment() {
    return clause("align").map(clause -> Long.parseLong(clause.text().strip())).orElse(0L);
  }
}
