package dev.philab.conformance;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.memoryssa.MemorySsa;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Before any use is optimized, every access of a file prints as in opt, numbers included. */
record MemorySsaCheck(TextVersion form) implements Check {
  static final String PASSES = "print<memoryssa><no-ensure-optimized-uses>,print<memoryssa>";
  static final String HEADING = "MemorySSA for function: ";
  private static final Pattern ACCESS = Pattern.compile("; (\\d+ = )?Memory(Def|Use|Phi)\\(.*");

  /** What opt prints for the accesses of one function, before and after it optimizes the uses. */
  record Printed(List<String> plain, List<String> optimized) {}

  @Override
  public String name() {
    return "memoryssa-" + form;
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    IrModule module = sample.module(form);
    List<String> ours = new ArrayList<>();
    for (Function function : module.definitions()) {
      MemorySsa.of(module, function).accesses().forEach(access -> ours.add(access.text()));
    }
    tally.compare(ours, ask(sample).stream().flatMap(each -> each.plain.stream()).toList());
  }

  /** One entry for each function that has a body. To opt, both forms are the same module. */
  static List<Printed> ask(Sample sample) {
    List<List<String>> sections = sample.printout().under(HEADING);
    return IntStream.range(0, sections.size() / 2)
        .mapToObj(
            i -> new Printed(accesses(sections.get(2 * i)), accesses(sections.get(2 * i + 1))))
        .toList();
  }

  private static List<String> accesses(List<String> section) {
    return section.stream()
        .filter(ACCESS.asMatchPredicate())
        .map(line -> line.substring("; ".length()))
        .toList();
  }
}
