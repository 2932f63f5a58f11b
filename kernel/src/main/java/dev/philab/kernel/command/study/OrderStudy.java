package dev.philab.kernel.command.study;

import static dev.philab.kernel.command.study.StudyReport.flat;
import static dev.philab.kernel.command.study.StudyReport.table;

import dev.philab.experiment.orders.Candidates;
import dev.philab.experiment.orders.Extremes;
import dev.philab.experiment.orders.Orders;
import dev.philab.ir.Phi;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.view.Chart;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Listing;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.view.Table;
import dev.philab.kernel.view.draw.Plot;
import dev.philab.pass.Analyses;
import dev.philab.pass.PendingPhis;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * {@code %orders --files}: how much the order of its candidates matters to one policy, and what
 * each policy removes in the order in which the pass left them.
 */
final class OrderStudy {
  private static final List<String> FIXED_COLUMNS =
      List.of("file", "function", "candidates", "best", "worst", "exact", "witness", "open");

  private final Pipeline after;
  private final String varied;
  private final RemovalPolicy variedPolicy;
  private final Orders orders;
  private final Map<String, RemovalPolicy> policies = new LinkedHashMap<>();

  /**
   * One function.
   *
   * @param removed by each of the policies
   * @param witness an order with the worst outcome
   */
  private record Row(
      FunctionSite site,
      int best,
      int worst,
      boolean exact,
      List<Integer> removed,
      List<String> witness) {
    int gap() {
      return best - worst;
    }

    String order() {
      return String.join(" ", witness);
    }
  }

  OrderStudy(Pipeline after, String varied, PassRegistry registry, Orders orders) {
    this.after = after;
    this.varied = varied;
    this.variedPolicy = Operands.policy(registry, varied);
    this.orders = orders;
    registry
        .policies()
        .forEach(
            (name, policy) -> {
              if (policy != StandardPolicy.NONE) {
                policies.put(FIXED_COLUMNS.contains(name) ? "policy " + name : name, policy);
              }
            });
  }

  StudyReport run(Corpus corpus) {
    Findings<Row> findings = corpus.study(batch -> batch.after(after, this::rows));
    List<Row> rows = findings.rows();
    return new StudyReport(
        summary(findings).figureSavedAs(saved(rows)),
        () -> chart(rows).figure(),
        rows.isEmpty() ? List.of() : details(rows),
        findings.failures(),
        findings.functions(),
        findings.rows().size());
  }

  private List<Row> rows(FunctionSite site, Analyses analyses) {
    PendingPhis pending = analyses.get(PendingPhis.KEY);
    List<Phi> phis = pending.candidates(analyses.function());
    if (phis.isEmpty()) {
      return List.of();
    }
    Candidates candidates =
        new Candidates(pending.kind(), phis, pending.others(analyses.function()));
    Extremes extremes = orders.extremes(candidates, variedPolicy);
    return List.of(
        new Row(
            site,
            extremes.best().removed(),
            extremes.worst().removed(),
            extremes.exact(),
            policies.values().stream().map(candidates::removedBy).toList(),
            extremes.worst().order().stream().map(Phi::toString).toList()));
  }

  /** What each line of the summary removes from a function. */
  private Map<String, ToIntFunction<Row>> contenders() {
    Map<String, ToIntFunction<Row>> all = new LinkedHashMap<>();
    all.put("(best order)", Row::best);
    all.put("(worst order)", Row::worst);
    List<String> names = List.copyOf(policies.keySet());
    names.forEach(name -> all.put(name, row -> row.removed.get(names.indexOf(name))));
    return all;
  }

  private Table summary(Findings<Row> findings) {
    List<Row> rows = findings.rows();
    Table table =
        new Table(
            "Of %s, %d had candidates after %s. For %s, the order matters in %d."
                .formatted(
                    findings.subject(),
                    rows.size(),
                    after,
                    varied,
                    count(rows, row -> row.gap() > 0)),
            "policy",
            "removed",
            "functions below the best",
            "above it");
    if (rows.isEmpty()) {
      return table.note(
          "Candidates are left by lcssa<cleanup=none>, where a value is used outside its loop, and"
              + " by phi-cleanup with dead=none or trivial=none.");
    }
    contenders()
        .forEach(
            (name, removed) ->
                table.row(
                    name,
                    rows.stream().mapToLong(removed::applyAsInt).sum(),
                    count(rows, row -> removed.applyAsInt(row) < row.best),
                    count(rows, row -> removed.applyAsInt(row) > row.best)));
    table.note(
        "The best and the worst are orders for %s. Each policy gets the %s in the order that the pass left."
            .formatted(
                varied,
                Prose.count(
                    rows.stream().mapToLong(row -> row.witness.size()).sum(), "candidate")));
    long sampled = count(rows, row -> !row.exact);
    if (sampled > 0) {
      table.note(
          "In %s they are those of a sample, which can miss a rare outcome."
              .formatted(Prose.count(sampled, "function")));
    }
    return table;
  }

  private Chart chart(List<Row> rows) {
    List<Plot.Bar> bars = new ArrayList<>();
    contenders()
        .forEach(
            (name, removed) ->
                bars.add(
                    Plot.Bar.of(
                        name,
                        rows.stream()
                            .mapToDouble(row -> Math.max(0, row.best - removed.applyAsInt(row)))
                            .sum())));
    List<Double> gaps = rows.stream().map(row -> (double) row.gap()).toList();
    return Chart.titled("Removal orders in " + Prose.count(rows.size(), "function"))
        .with(new Plot.Bars("PHIs fewer than the best order removes", bars.subList(1, bars.size())))
        .withHistograms(
            "PHIs between the best and the worst order",
            "functions",
            Map.of("How much the order matters", gaps));
  }

  private Table saved(List<Row> rows) {
    Table table =
        table(
            "",
            "file",
            "function",
            "candidates",
            "best",
            "worst",
            "exact",
            List.copyOf(policies.keySet()),
            "witness",
            "open");
    for (Row row : rows) {
      FunctionSite site = row.site;
      table.row(
          flat(
                  site.file(),
                  site.name(),
                  row.witness.size(),
                  row.best,
                  row.worst,
                  row.exact,
                  row.removed,
                  row.order(),
                  site.open())
              .toArray());
    }
    return table;
  }

  private List<Figure> details(List<Row> rows) {
    List<Row> widestFirst =
        rows.stream().sorted(Comparator.comparingInt(Row::gap).reversed()).toList();
    Figure table =
        StudyReport.firstRows(
            table(
                "PHIs removed, with the widest gap first",
                "function",
                "candidates",
                "best",
                "worst",
                List.copyOf(policies.keySet()),
                "open"),
            widestFirst,
            row ->
                flat(
                    row.site.function(),
                    row.witness.size(),
                    row.best,
                    row.worst,
                    row.removed,
                    row.site.open()));
    return rows.stream()
        .filter(row -> row.gap() > 0 && row.witness.size() <= OrderOptions.MAX_PHIS_SPELT)
        .min(Comparator.comparingInt(row -> row.witness.size()))
        .map(row -> List.of(table, witness(row)))
        .orElse(List.of(table));
  }

  private Figure witness(Row row) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "The smallest witness removes %d instead of %d; --out FILE.csv saves one for each function."
            .formatted(row.worst, row.best));
    row.site.openAfter(after, "uncleaned").forEach(line -> lines.add("  " + line));
    lines.add(
        "  %%remove-phis %s --policy %s --from uncleaned --fn %s"
            .formatted(row.order(), varied, row.site.function()));
    return Listing.ofCommands(lines);
  }

  private static long count(List<Row> rows, Predicate<Row> which) {
    return rows.stream().filter(which).count();
  }
}
