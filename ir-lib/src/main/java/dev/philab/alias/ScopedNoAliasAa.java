package dev.philab.alias;

import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Scoped noalias, which is what remains of {@code noalias} arguments after inlining. Each scope has
 * a domain. Two accesses are apart if, in some domain, one avoids every scope that the other is in.
 */
final class ScopedNoAliasAa {
  private final MetadataTable table;
  private final Facts facts;

  ScopedNoAliasAa(Facts facts) {
    this.table = facts.module.metadata();
    this.facts = facts;
  }

  Optional<Reason> whyApart(AccessTags a, AccessTags b, Iterations when) {
    return whyAvoided(a.scopes(), b.avoidedScopes(), when)
        .or(() -> whyAvoided(b.scopes(), a.avoidedScopes(), when));
  }

  private Optional<Reason> whyAvoided(
      @Nullable Metadata scopes, @Nullable Metadata avoided, Iterations when) {
    if (scopes == null || avoided == null) {
      return Optional.empty();
    }
    Map<Metadata, List<Metadata>> byDomain = new LinkedHashMap<>();
    for (Metadata scope : table.elements(scopes)) {
      List<Metadata> parts = table.elements(scope);
      if (parts.size() > 1) {
        byDomain.computeIfAbsent(parts.get(1), domain -> new ArrayList<>()).add(scope);
      }
    }
    for (List<Metadata> inDomain : byDomain.values()) {
      if (table.elements(avoided).containsAll(inDomain)
          && (when == Iterations.SAME || inDomain.stream().noneMatch(this::isRepeated))) {
        return Optional.of(
            Reason.of("the !noalias list of one names the !alias.scope of the other"));
      }
    }
    return Optional.empty();
  }

  /** The promise of a scope that is declared in a loop holds only within one iteration. */
  private boolean isRepeated(Metadata scope) {
    return facts.repeatedScopes().stream().anyMatch(list -> table.elements(list).contains(scope));
  }
}
