package dev.philab.ir;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The attributes in one position, in the order written, with attribute groups expanded. */
public record AttributeSet(List<Attribute> all) {
  public static final AttributeSet EMPTY = new AttributeSet(List.of());

  public AttributeSet {
    all = List.copyOf(all);
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean has(AttributeKind kind) {
    return last(kind.toString()) != null;
  }

  public boolean hasAny(Collection<AttributeKind> kinds) {
    return kinds.stream().anyMatch(this::has);
  }

  /** The attribute of this kind; the last one, if it was written twice. */
  public Optional<Attribute> get(AttributeKind kind) {
    return Optional.ofNullable(last(kind.toString()));
  }

  /** The string attribute with this key, which is given without its quotes. */
  public Optional<Attribute> getString(String key) {
    for (int i = all.size() - 1; i >= 0; i--) {
      String name = all.get(i).name();
      if (name.length() == key.length() + 2 && name.startsWith("\"") && name.startsWith(key, 1)) {
        return Optional.of(all.get(i));
      }
    }
    return Optional.empty();
  }

  /** The same set, less the attributes of some kinds. */
  public AttributeSet without(Set<AttributeKind> kinds) {
    return new AttributeSet(
        all.stream().filter(each -> each.kind().filter(kinds::contains).isEmpty()).toList());
  }

  private @Nullable Attribute last(String name) {
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).name().equals(name)) {
        return all.get(i);
      }
    }
    return null;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    all.forEach(attribute -> text.add(attribute.toString()));
    return text.toString();
  }
}
