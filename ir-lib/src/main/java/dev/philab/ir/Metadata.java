package dev.philab.ir;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Facts beside the code, such as debug information and TBAA. It is immutable. */
public sealed interface Metadata {
  /** LLVM's syntax; the module serves as for {@link Value#reference(IrModule)}. */
  String text(@Nullable IrModule module);

  /** {@code !7}: a node in the module's {@link MetadataTable}. */
  record Reference(int number) implements Metadata {
    @Override
    public String text(@Nullable IrModule module) {
      return "!" + number;
    }
  }

  /** {@code !"text"}, with its quotes and escapes. */
  record Text(String quoted) implements Metadata {
    @Override
    public String text(@Nullable IrModule module) {
      return "!" + quoted;
    }
  }

  /** {@code i32 4}: a constant or, in a debug record, any value. */
  record OfValue(Value value) implements Metadata {
    @Override
    public String text(@Nullable IrModule module) {
      return value.typedReference(module);
    }
  }

  /** {@code null}, or a number, string or keywords in a specialized node, as written. */
  record Literal(String spelling) implements Metadata {
    @Override
    public String text(@Nullable IrModule module) {
      return spelling;
    }
  }

  /** {@code line: 3} in a specialized node. */
  record Field(String name, Metadata value) implements Metadata {
    @Override
    public String text(@Nullable IrModule module) {
      return name + ": " + value.text(module);
    }
  }

  /**
   * A tuple {@code !{…}} or a specialized node such as {@code !DILocation(…)}.
   *
   * @param kind the specialized node's name, or empty for a tuple
   */
  record Node(String kind, List<Metadata> elements, boolean isDistinct) implements Metadata {
    public Node {
      elements = List.copyOf(elements);
    }

    @Override
    public String text(@Nullable IrModule module) {
      String head = (isDistinct ? "distinct !" : "!") + kind + (kind.isEmpty() ? "{" : "(");
      StringJoiner text = new StringJoiner(", ", head, kind.isEmpty() ? "}" : ")");
      elements.forEach(element -> text.add(element.text(module)));
      return text.toString();
    }
  }

  /** Visits each part that has no parts itself. References are not followed. */
  default void forEachLeaf(Consumer<Metadata> action) {
    if (this instanceof Node node) {
      node.elements().forEach(element -> element.forEachLeaf(action));
    } else if (this instanceof Field field) {
      field.value().forEachLeaf(action);
    } else {
      action.accept(this);
    }
  }
}
