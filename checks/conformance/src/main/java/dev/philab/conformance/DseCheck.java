package dev.philab.conformance;

import dev.philab.ir.Attachment;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Metadata;
import dev.philab.ir.Store;
import dev.philab.pipeline.Pipeline;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** opt accepts what {@code dse} makes, and each store that opt's own removes is gone there too. */
record DseCheck() implements Check {
  private static final Pattern MARK = Pattern.compile("!write\\.(\\d+) ");

  @Override
  public String name() {
    return "dse-stores";
  }

  @Override
  public String unit() {
    return "stores";
  }

  @Override
  public boolean isOnRequest() {
    return true;
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    IrModule module = sample.module(TextVersion.GIVEN).copy();
    List<String> stores = mark(module);
    String marked = IrPrinter.of(module).print();
    Pipeline.parse("dse").run(module);
    String result = IrPrinter.of(module).print();
    if (!result.equals(marked)) {
      sample.submit(module, tally);
    }
    if (stores.isEmpty()) {
      return;
    }
    Set<Integer> ours = marksIn(result);
    Set<Integer> theirs = marksIn(sample.require(marked, "-S", "-passes=dse").out());
    for (int i = 0; i < stores.size(); i++) {
      if (!theirs.contains(i) && ours.contains(i)) {
        tally.differ("we keep the " + stores.get(i));
      } else if (!theirs.contains(i)) {
        tally.agree();
      } else if (!ours.contains(i)) {
        tally.note("removed by PhiLab alone");
      }
    }
  }

  /** Numbers the stores by metadata that means nothing, and gives a name for each. */
  private static List<String> mark(IrModule module) {
    List<String> stores = new ArrayList<>();
    for (Function frozen : module.definitions()) {
      if (Opt.skips(frozen)) {
        continue;
      }
      Function function = module.edit(frozen);
      for (Instruction instruction : function.instructions()) {
        if (instruction instanceof Store store) {
          List<Attachment> attachments = new ArrayList<>(store.attachments());
          attachments.add(
              new Attachment("write." + stores.size(), new Metadata.Node("", List.of(), false)));
          stores.add(
              "store to %s in %s of %s"
                  .formatted(store.address().reference(), store.block(), function));
          store.setAttachments(attachments);
        }
      }
    }
    return stores;
  }

  private static Set<Integer> marksIn(String text) {
    return MARK.matcher(text)
        .results()
        .map(mark -> Integer.valueOf(mark.group(1)))
        .collect(Collectors.toSet());
  }
}
