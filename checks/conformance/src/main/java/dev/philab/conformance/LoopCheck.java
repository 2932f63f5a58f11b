package dev.philab.conformance;

import dev.philab.analysis.LoopInfo;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.ir.Phi;
import dev.philab.text.IrPrinter;
import java.util.List;
import java.util.Optional;

/**
 * Judges a loop pass by what opt's pass of the same name does, on each function that has a loop. A
 * file without one costs no run of opt.
 */
record LoopCheck(String name, String pass, Input input, Judge judge) implements Check {
  /** What opt's pass is run on. */
  enum Input {
    ORIGINAL,
    OUR_RESULT
  }

  /** Says what is wrong with our version of a function, if anything. */
  interface Judge {
    Optional<String> fault(Function original, Function ours, Function theirs, ShareTally tally);
  }

  /** Handing opt our result for each large module would take longer than all the rest. */
  private static final int MAX_CHARACTERS = 300_000;

  static final List<LoopCheck> ALL =
      List.of(
          new LoopCheck(
              "loop-simplify", "loop-simplify", Input.OUR_RESULT, LoopCheck::unsimplified),
          new LoopCheck("lcssa-closed", "lcssa", Input.OUR_RESULT, LoopCheck::deadOrMissing),
          new LoopCheck("lcssa-phis", "lcssa", Input.ORIGINAL, LoopCheck::otherLivePhis));

  @Override
  public String unit() {
    return "functions";
  }

  @Override
  public void run(Sample sample, ShareTally tally) {
    if (input == Input.OUR_RESULT && sample.text(TextVersion.GIVEN).length() > MAX_CHARACTERS) {
      return;
    }
    IrModule original = sample.module(TextVersion.MODERN);
    List<Function> functions = original.definitions().stream().filter(LoopCheck::counts).toList();
    if (functions.isEmpty()) {
      return;
    }
    IrModule ours = sample.after(TextVersion.MODERN, pass);
    boolean isOriginal = input == Input.ORIGINAL || ours.functions().equals(original.functions());
    String text = isOriginal ? sample.text(TextVersion.MODERN) : IrPrinter.of(ours).print();
    Opt.Answer answer = sample.ask(text, "-S", "-strip-debug", "-passes=" + pass);
    if (!answer.accepted()) {
      tally.differ("opt fails: " + answer.complaint());
      return;
    }
    IrModule theirs = sample.read(answer.out());
    for (Function function : functions) {
      judge
          .fault(
              function,
              ours.function(function.symbol()).orElseThrow(),
              theirs.function(function.symbol()).orElseThrow(),
              tally)
          .ifPresentOrElse(fault -> tally.differ(function + " " + fault), tally::agree);
    }
  }

  private static boolean counts(Function function) {
    return !Opt.skips(function) && !LoopInfo.of(function).loops().isEmpty();
  }

  private static Optional<String> unsimplified(
      Function original, Function ours, Function theirs, ShareTally tally) {
    if (ours.blocks().size() > original.blocks().size()) {
      tally.note("changed");
    }
    // Counting would not do, as opt may also remove blocks.
    return theirs.blocks().stream()
        .filter(block -> !block.name().isEmpty() && ours.find(block.reference()).isEmpty())
        .findFirst()
        .map(block -> "still needs " + block);
  }

  private static Optional<String> deadOrMissing(
      Function original, Function ours, Function theirs, ShareTally tally) {
    List<Phi> dead = new InsertedPhis(original, ours).dead();
    return dead.isEmpty()
        ? new InsertedPhis(ours, theirs).live().stream().findFirst().map(phi -> "lacks " + phi)
        : Optional.of("keeps the dead " + dead);
  }

  private static Optional<String> otherLivePhis(
      Function original, Function ours, Function theirs, ShareTally tally) {
    InsertedPhis wanted = new InsertedPhis(original, theirs);
    wanted.live().forEach(phi -> tally.note("live PHIs"));
    wanted.dead().forEach(phi -> tally.note("dead PHIs that opt leaves"));
    return ShareTally.firstDifference(
        new InsertedPhis(original, ours).live(), "opt", wanted.live());
  }
}
