package dev.philab.ir;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A line such as {@code #dbg_value(…)}, which tells a debugger where a source variable is just
 * before some instruction. It is not a use: it follows its values when they are replaced, and says
 * {@code poison} once they are erased.
 */
public final class DebugRecord {
  private final String kind;
  private List<Metadata> arguments;
  @Nullable RecordRun run;

  /** The kind is what follows {@code #dbg_}: {@code value}, {@code declare}, and so on. */
  public DebugRecord(String kind, List<Metadata> arguments) {
    this.kind = kind;
    this.arguments = List.copyOf(arguments);
  }

  public String kind() {
    return kind;
  }

  public List<Metadata> arguments() {
    return arguments;
  }

  /** The instruction that this record stands just before, if there is one. */
  public @Nullable Instruction instruction() {
    return run == null ? null : run.position;
  }

  /** Takes this record out of its function. */
  public void erase() {
    if (run == null || run.position == null) {
      throw new IllegalStateException("this debug record stands before no instruction");
    }
    run.position.beginEdit();
    run.remove(this);
    untrack();
  }

  /** Replaces each value that the record mentions by what {@code mapping} gives for it. */
  public void mapValues(UnaryOperator<Value> mapping) {
    Instruction position = instruction();
    if (position != null) {
      position.beginEdit();
    }
    untrack();
    arguments = mapped(mapping);
    track();
  }

  List<Metadata> mapped(UnaryOperator<Value> mapping) {
    return mapped(arguments, mapping);
  }

  private static List<Metadata> mapped(List<Metadata> parts, UnaryOperator<Value> mapping) {
    return parts.stream().map(part -> mapped(part, mapping)).toList();
  }

  private static Metadata mapped(Metadata part, UnaryOperator<Value> mapping) {
    if (part instanceof Metadata.Node node) {
      return new Metadata.Node(node.kind(), mapped(node.elements(), mapping), node.isDistinct());
    }
    if (part instanceof Metadata.Field field) {
      return new Metadata.Field(field.name(), mapped(field.value(), mapping));
    }
    return part instanceof Metadata.OfValue of
        ? new Metadata.OfValue(mapping.apply(of.value()))
        : part;
  }

  void track() {
    forEachLocal(value -> value.addDebugUser(this));
  }

  void untrack() {
    forEachLocal(value -> value.removeDebugUser(this));
  }

  private void forEachLocal(Consumer<LocalValue> action) {
    for (Metadata argument : arguments) {
      argument.forEachLeaf(
          leaf -> {
            if (leaf instanceof Metadata.OfValue of && of.value() instanceof LocalValue local) {
              action.accept(local);
            }
          });
    }
  }
}
