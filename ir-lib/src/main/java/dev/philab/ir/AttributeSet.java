package dev.philab.ir;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The attributes in one position, in the order written, with attribute groups expanded. */
public record AttributeSet(List<Attribute> all) {
  public static final AttributeSet EMPTY = new AttributeSet(List.of());

  public AttributeSet {
    all = List.copyOf(all);
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public boolean has(String name) {
    return get(name).isPresent();
  }

  /** The attribute of this name; the last one, if it was written twice. */
  public Optional<Attribute> get(String name) {
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).name().equals(name)) {
        return Optional.of(all.get(i));
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    all.forEach(attribute -> text.add(attribute.toString()));
    return text.toString();
  }
}
