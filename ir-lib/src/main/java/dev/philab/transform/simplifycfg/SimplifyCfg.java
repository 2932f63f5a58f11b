package dev.philab.transform.simplifycfg;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.Reason;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.IntConstant;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.pass.PassOption;
import dev.philab.pass.PassOptions;
import dev.philab.semantics.ImpliedCondition;
import dev.philab.transform.CfgCleanup;
import dev.philab.transform.CfgWorklist;
import dev.philab.transform.LoopHeaders;
import dev.philab.transform.Preconditions;
import dev.philab.transform.UpdaterOption;
import dev.philab.transform.jumpthreading.EdgeThreading;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes the CFG smaller. It folds branches whose outcome is plain, removes unreachable and empty
 * blocks, merges straight chains, and turns small diamonds into selects.
 *
 * <pre>
 * entry: -> %c ? then : join
 * then:  %y = add %x, 1; -> join          →     entry: %y = add %x, 1
 * join:  %z = phi [%y, then], [%x, entry]              %z.sel = select %c, %y, %x
 * </pre>
 *
 * <p>{@link CfgWorklist} and {@link IfConversion} do most of that.
 *
 * <p><b>Paper:</b> Cooper and Torczon's "Clean", in <i>Engineering a Compiler</i>.
 *
 * <p><b>LLVM:</b> {@code SimplifyCFGPass}, with the options that {@code opt} has by default.
 *
 * <p><b>Ours differs</b> in building no switch from a chain of comparisons, in merging no returns,
 * and in leaving exception handling as it is.
 */
public final class SimplifyCfg implements Pass {
  private static final String KEEP_LOOPS = "keep-loops";
  private static final String SPECULATE = "speculate-blocks";

  /** How many instructions may be copied to get past a branch on a PHI of constants. */
  private static final int MAX_COPIED = 10;

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "simplifycfg",
          "Folds branches, removes and merges blocks, and turns small diamonds into selects.",
          List.of(
              new PassOption.Toggle(
                  KEEP_LOOPS, "Keeps an empty block in which edges meet before a loop's header."),
              new PassOption.Toggle(SPECULATE, "Runs a few instructions in vain to save a branch."),
              UpdaterOption.OPTION),
          SimplifyCfg::new);

  private final PassOptions options;

  private SimplifyCfg(PassOptions options) {
    this.options = options;
  }

  @Override
  public void run(Function function, PassContext context) {
    if (Preconditions.allHold(function, context)) {
      CfgRules rules = new CfgRules(context);
      rules.worklist.run(rules);
    }
  }

  @Override
  public boolean updatesMemorySsa() {
    return true;
  }

  /** One run of the pass. */
  private final class CfgRules implements CfgWorklist.Rules {
    private final CfgWorklist worklist;
    private final LoopHeaders headers;
    private final IfConversion conversion;
    private final EdgeThreading threading;

    CfgRules(PassContext context) {
      CfgCleanup cleanup = new CfgCleanup(context);
      worklist = new CfgWorklist(context, cleanup);
      headers = new LoopHeaders(context.analyses());
      conversion = new IfConversion(context, cleanup);
      threading =
          new EdgeThreading(
              context, cleanup, headers, UpdaterOption.updaters(options, context), MAX_COPIED);
    }

    @Override
    public Optional<CfgCleanup.Outcome> decide(BasicBlock block, Value condition) {
      return block.terminator() instanceof Branch branch
          ? awayFromUnreachable(branch).or(() -> impliedByPredecessor(branch))
          : Optional.empty();
    }

    @Override
    public Optional<Reason> whyKeep(BasicBlock empty, BasicBlock target) {
      return options.isOn(KEEP_LOOPS)
              && empty.uniquePredecessor().isEmpty()
              && (headers.wasHeader(empty) || headers.wasHeader(target))
          ? because("it gives a loop one header, one way in or one way back")
          : Optional.empty();
    }

    @Override
    public void transform(BasicBlock block, Value condition) {
      if (condition instanceof Phi phi && phi.block().equals(block)) {
        threading
            .run(block, SimplifyCfg::byConstantEntry)
            .ifPresent(refusal -> worklist.refuse(block, refusal));
      }
      if (options.isOn(SPECULATE)
          && block.terminator() instanceof Branch branch
          && branch.isConditional()) {
        conversion.run(block, branch).ifPresent(refusal -> worklist.refuse(block, refusal));
      }
    }
  }

  private static Optional<CfgCleanup.Outcome> awayFromUnreachable(Branch branch) {
    return branch.successors().stream()
        .filter(to -> to.firstNonPhi() instanceof Exit end && end.opcode() == Opcode.UNREACHABLE)
        .findFirst()
        .map(
            doomed ->
                new CfgCleanup.Outcome(
                    doomed.equals(branch.ifTrue()) ? branch.ifFalse() : branch.ifTrue(),
                    Reason.of("to reach %s is undefined behaviour", doomed)));
  }

  private static Optional<CfgCleanup.Outcome> impliedByPredecessor(Branch branch) {
    BasicBlock block = branch.block();
    BasicBlock from = block.uniquePredecessor().orElse(null);
    if (from == null
        || !(from.terminator() instanceof Branch before)
        || before.ifTrue().equals(before.ifFalse())) {
      return Optional.empty();
    }
    return ImpliedCondition.of(
            before.condition(), before.ifTrue().equals(block), branch.condition())
        .map(
            truth ->
                new CfgCleanup.Outcome(
                    truth ? branch.ifTrue() : branch.ifFalse(),
                    Reason.of(
                        "%s is %s, as %s has tested %s",
                        branch.condition(), truth, from, before.condition())));
  }

  private static Optional<CfgCleanup.Outcome> byConstantEntry(
      BasicBlock from,
      BasicBlock block,
      Map<Value, Value> entries,
      java.util.function.Function<IntConstant, BasicBlock> targets) {
    Value condition = block.terminator().operand(0);
    return entries.getOrDefault(condition, condition) instanceof IntConstant known
        ? Optional.of(
            new CfgCleanup.Outcome(targets.apply(known), Reason.of("%s is %s", condition, known)))
        : Optional.empty();
  }
}
