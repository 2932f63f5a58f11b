package dev.philab.kernel.view;

import dev.philab.dataflow.DataflowResult;
import dev.philab.dataflow.FactDisplay;
import dev.philab.dataflow.WorklistOrder;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.LocalValue;
import dev.philab.support.Interrupts;
import dev.philab.trace.Comments;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** IN and OUT of each block, as a table or on the CFG. */
public final class DataflowView {
  private static final String UNREACHABLE = "(unreachable)";

  private final String name;
  private final DataflowResult<?> result;
  private final FactDisplay display;
  private final Function function;
  private final Map<BasicBlock, FactDisplay.Sides> texts = new HashMap<>();

  public DataflowView(String name, DataflowResult<?> result, FactDisplay display) {
    this.name = name;
    this.result = result;
    this.display = display;
    this.function = result.graph().function();
  }

  /** Long facts are cut short, but saved whole. */
  public Figure table() {
    Table table =
        new Table(
            "%s of %s, %s".formatted(name, function, result.direction()), "block", "IN", "OUT");
    boolean isCut = false;
    for (BasicBlock block : function.blocks()) {
      FactDisplay.Sides sides = sides(block);
      table.row(Code.name(block), sides.in(), sides.out());
      isCut = isCut || sides.in().contains("…") || sides.out().contains("…");
    }
    if (isCut) {
      table.note(
          "Long facts are cut short. --only VARIABLE narrows them, --focus BLOCK lists those of one"
              + " block, and --out FILE.csv saves all.");
    }
    return table
        .figure()
        .savedAs(
            Map.of(".csv", () -> whole().export(".csv"), ".json", () -> whole().export(".json")));
  }

  private Figure whole() {
    Table table = new Table("", "block", "IN", "OUT");
    for (BasicBlock block : function.blocks()) {
      Interrupts.poll();
      if (result.covers(block)) {
        table.row(
            Code.name(block),
            display.select(result.describeIn(block)),
            display.select(result.describeOut(block)));
      } else {
        table.row(Code.name(block), Optional.empty(), Optional.empty());
      }
    }
    return table.figure();
  }

  /** The facts of one block, however long they are. */
  public String inFull(BasicBlock block) {
    if (!result.covers(block)) {
      return block + " is unreachable, so a forward analysis has no facts for it.";
    }
    return "IN of %s: %s\nOUT of %s: %s"
        .formatted(
            block, listed(result.describeIn(block)), block, listed(result.describeOut(block)));
  }

  private String listed(List<String> members) {
    return "{" + String.join(", ", display.select(members)) + "}";
  }

  /** The CFG with IN at the top of each block, and OUT at its foot. */
  public Figure on(CfgView cfg) {
    Comments comments =
        new Comments() {
          @Override
          public List<String> on(LocalValue place) {
            return place instanceof BasicBlock block && result.covers(block)
                ? List.of("IN: " + sides(block).in())
                : List.of();
          }

          @Override
          public List<String> after(BasicBlock block) {
            return result.covers(block) ? List.of("OUT: " + sides(block).out()) : List.of();
          }
        };
    return cfg.comments(comments).note(name + ", " + result.direction()).figure();
  }

  /** The work that the same problem takes in each order. */
  public static Figure orders(String name, List<DataflowResult<?>> results) {
    DataflowResult<?> first = results.get(0);
    Table table =
        new Table(
            "%s of %s, %s".formatted(name, first.graph().function(), first.direction()),
            "order",
            "visits",
            "rounds");
    for (DataflowResult<?> result : results) {
      table.row(
          result.order().toString(), result.visits(), result.rounds().stream().boxed().findAny());
    }
    int blocks = first.direction().blocks(first.graph()).size();
    return table
        .note(
            "Each order must visit %s at least once. The default is %s."
                .formatted(
                    Prose.count(blocks, "block"), WorklistOrder.following(first.direction())))
        .figure();
  }

  private FactDisplay.Sides sides(BasicBlock block) {
    Interrupts.poll();
    return texts.computeIfAbsent(
        block,
        unused ->
            result.covers(block)
                ? display.sides(
                    result.direction(), result.describeIn(block), result.describeOut(block))
                : new FactDisplay.Sides(UNREACHABLE, UNREACHABLE));
  }
}
