package dev.philab.kernel.command.study;

import static dev.philab.kernel.command.study.StudyReport.flat;

import dev.philab.experiment.orders.MemoryOrders;
import dev.philab.experiment.orders.Orders;
import dev.philab.kernel.command.AccessNames;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.view.Chart;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Listing;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.view.Table;
import dev.philab.kernel.view.draw.Plot;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemoryDef;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.OptimizePhisPolicy;
import dev.philab.pass.Analyses;
import dev.philab.pipeline.Pipeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * {@code %orders --mssa --files}: which policies of OptimizePhis survive the removal of each
 * MemoryDef. Only a MemoryDef that several MemoryPhis merge leaves a choice of order.
 */
final class MemoryOrderStudy {
  private final Pipeline after;
  private final OrderOptions options;
  private final List<OptimizePhisPolicy> policies;
  private final Orders orders;

  /**
   * One policy on the removal of one MemoryDef.
   *
   * @param left how many MemoryPhis the safe orders leave
   * @param witness an order that fails, if one does
   */
  private record Row(
      FunctionSite site,
      String access,
      int queued,
      OptimizePhisPolicy policy,
      int orders,
      int failing,
      boolean exact,
      List<Integer> left,
      Optional<String> witness) {}

  MemoryOrderStudy(Pipeline after, OrderOptions options, Orders orders) {
    this.after = after;
    this.options = options;
    this.policies = options.memoryPolicies();
    this.orders = orders.atMostSamples();
  }

  StudyReport run(Corpus corpus) {
    Findings<Row> findings = corpus.study(batch -> batch.after(after, this::rows));
    List<Row> failing = findings.rows().stream().filter(row -> row.failing > 0).toList();
    Table summary = summary(findings);
    return new StudyReport(
        summary.figureSavedAs(saved(findings.rows())),
        () -> chart(findings.rows()).figure(),
        failing.isEmpty() ? List.of() : details(failing),
        findings.failures(),
        findings.functions(),
        findings.rows().size());
  }

  private List<Row> rows(FunctionSite site, Analyses analyses) {
    MemorySsa memory = analyses.memorySsa();
    List<Row> rows = new ArrayList<>();
    for (MemoryAccess access : memory.accesses()) {
      if (access instanceof MemoryDef def && def.mergingPhis().size() > 1) {
        for (OptimizePhisPolicy policy : policies) {
          rows.add(
              row(site, def, MemoryOrders.of(memory, def, policy, options.recursion(), orders)));
        }
      }
    }
    return rows;
  }

  private static Row row(FunctionSite site, MemoryDef def, MemoryOrders result) {
    List<MemoryOrders.Outcome> failures =
        result.outcomes().stream().filter(outcome -> !outcome.isSafe()).toList();
    return new Row(
        site,
        Operands.spelling(def.instruction()),
        def.mergingPhis().size(),
        result.policy(),
        result.total(),
        failures.stream().mapToInt(MemoryOrders.Outcome::orders).sum(),
        result.exact(),
        result.outcomes().stream()
            .filter(MemoryOrders.Outcome::isSafe)
            .map(MemoryOrders.Outcome::phisLeft)
            .toList(),
        failures.stream()
            .findFirst()
            .map(outcome -> AccessNames.spelling(outcome.witnesses().get(0))));
  }

  private Table summary(Findings<Row> findings) {
    List<Row> rows = findings.rows();
    OptimizePhisPolicy any = policies.get(0);
    Table table =
        new Table(
            "Removing each of %s that several MemoryPhis merge, in %s after %s"
                .formatted(
                    Prose.count(count(rows, any, row -> true), "MemoryDef"),
                    findings.subject(),
                    after),
            "policy",
            "never fails",
            "fails in some orders",
            "always fails");
    for (OptimizePhisPolicy policy : policies) {
      table.row(
          policy,
          count(rows, policy, row -> row.failing == 0),
          count(rows, policy, row -> row.failing > 0 && row.failing < row.orders),
          count(rows, policy, row -> row.failing == row.orders));
    }
    long sampled = count(rows, any, row -> !row.exact);
    if (sampled > 0) {
      table.note(
          "For %d of them that is said of a sample of %s, which can miss a rare outcome."
              .formatted(sampled, Prose.count(orders.samples(), "order")));
    }
    return table;
  }

  private Chart chart(List<Row> rows) {
    List<Plot.Bar> bars =
        policies.stream()
            .map(
                policy ->
                    Plot.Bar.of(
                        policy.toString(), (double) count(rows, policy, row -> row.failing > 0)))
            .toList();
    return Chart.titled("Removing " + Prose.count(rows.size() / policies.size(), "MemoryDef"))
        .with(new Plot.Bars("removals that fail in some order", bars));
  }

  private static Table saved(List<Row> rows) {
    Table table =
        new Table(
            "",
            "file",
            "function",
            "access",
            "queued",
            "policy",
            "orders",
            "failing",
            "exact",
            "fewest-left",
            "most-left",
            "witness",
            "open");
    for (Row row : rows) {
      table.row(
          row.site.file(),
          row.site.name(),
          row.access,
          row.queued,
          row.policy,
          row.orders,
          row.failing,
          row.exact,
          row.left.stream().min(Comparator.naturalOrder()),
          row.left.stream().max(Comparator.naturalOrder()),
          row.witness,
          row.site.open());
    }
    return table;
  }

  private List<Figure> details(List<Row> failing) {
    Figure table =
        StudyReport.firstRows(
            new Table(
                "The removals that fail",
                "function",
                "access",
                "policy",
                "orders",
                "failing",
                "witness",
                "open"),
            failing,
            row ->
                flat(
                    row.site.function(),
                    row.access,
                    row.policy,
                    row.orders,
                    row.failing,
                    row.witness,
                    row.site.open()));
    Row first = failing.get(0);
    List<String> lines = new ArrayList<>(List.of("To see the first failure:"));
    first.site.openAfter(after, "unremoved").forEach(line -> lines.add("  " + line));
    lines.add(
        "  %%mssa-remove %s --optimize-phis=%s --order %s%s --from unremoved --fn %s"
            .formatted(
                first.access,
                first.policy,
                first.witness.orElseThrow(),
                options.recursionOption(),
                first.site.function()));
    return List.of(table, Listing.ofCommands(lines));
  }

  private static long count(List<Row> rows, OptimizePhisPolicy policy, Predicate<Row> which) {
    return rows.stream().filter(row -> row.policy == policy).filter(which).count();
  }
}
