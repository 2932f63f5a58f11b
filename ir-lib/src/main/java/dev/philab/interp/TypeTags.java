package dev.philab.interp;

import dev.philab.ir.IntConstant;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code !tbaa} tags. It follows the Language Reference, and does not ask the alias analysis.
 */
final class TypeTags {
  /** A type and an offset in it. */
  private record Place(Metadata type, long offset) {}

  /** Metadata may be cyclic. */
  private static final int MAX_PATH = 64;

  private final MetadataTable metadata;

  TypeTags(MetadataTable metadata) {
    this.metadata = metadata;
  }

  /** Whether a tag says that its memory never changes. */
  boolean isConstant(Metadata tag) {
    List<Metadata> parts = metadata.elements(tag);
    return parts.size() > (isScalar(tag) ? 2 : 3) && number(parts.get(parts.size() - 1)) == 1;
  }

  /** Two accesses may alias if the path of one leads to the other, or if their roots differ. */
  boolean mayAlias(Metadata first, Metadata second) {
    List<Place> a = path(first);
    List<Place> b = path(second);
    return a.contains(b.get(0))
        || b.contains(a.get(0))
        || !a.get(a.size() - 1).type().equals(b.get(b.size() - 1).type());
  }

  /** From the base type through the fields at the offset to the access type, then to the root. */
  private List<Place> path(Metadata tag) {
    List<Metadata> parts = metadata.elements(tag);
    List<Place> path = new ArrayList<>();
    Place place =
        isScalar(tag) || parts.size() < 3
            ? new Place(tag, 0)
            : new Place(parts.get(0), number(parts.get(2)));
    while (place != null && path.size() < MAX_PATH) {
      path.add(place);
      place = field(place);
    }
    return path;
  }

  private @Nullable Place field(Place place) {
    List<Metadata> parts = metadata.elements(place.type());
    if (!parts.isEmpty() && !isScalar(place.type())) {
      // The format with sizes has the parent first, and from the fourth part on, fields in threes.
      Place found = new Place(parts.get(0), 0);
      for (int i = 3; i + 1 < parts.size() && number(parts.get(i + 1)) <= place.offset(); i += 3) {
        found = new Place(parts.get(i), place.offset() - number(parts.get(i + 1)));
      }
      return found;
    }
    Place found = parts.size() < 2 ? null : new Place(parts.get(1), 0);
    for (int i = 1; i + 1 < parts.size() && number(parts.get(i + 1)) <= place.offset(); i += 2) {
      found = new Place(parts.get(i), place.offset() - number(parts.get(i + 1)));
    }
    return found;
  }

  /** Whether a node begins with a name, as a type does. Old IR uses a type as a tag. */
  private boolean isScalar(Metadata node) {
    return metadata.elements(node).stream().limit(1).anyMatch(Metadata.Text.class::isInstance);
  }

  private static long number(Metadata element) {
    return element instanceof Metadata.OfValue held && held.value() instanceof IntConstant number
        ? number.value().longValue()
        : 0;
  }
}
