package dev.philab.transform.simplifycfg;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.Reason;
import dev.philab.alias.Speculation;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Cast;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.Metadata;
import dev.philab.ir.Phi;
import dev.philab.ir.Select;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Value;
import dev.philab.pass.PassContext;
import dev.philab.semantics.PoisonAnnotations;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.transform.CfgCleanup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Removes a branch by running the code behind it in any case. An <i>arm</i> is a successor that
 * only this branch leads to. There are three shapes:
 *
 * <pre>
 * diamond:   head → a | b,  a → join,  b → join           PHIs of join become selects
 * triangle:  head → a | join,  a → join                   the same
 * chain:     head → a | join,  a → other | join           the two conditions are joined too
 * </pre>
 *
 * <p>Conditions are joined by {@code select}, and not by {@code and} or {@code or}: the second may
 * be poison where the first would have skipped it, and a branch on poison has undefined behaviour.
 *
 * <p><b>Paper:</b> Allen, Kennedy, Porterfield and Warren, "Conversion of Control Dependence to
 * Data Dependence" (1983).
 *
 * <p><b>LLVM:</b> {@code foldTwoEntryPHINode}, {@code speculativelyExecuteBB} and {@code
 * foldBranchToCommonDest}.
 *
 * <p><b>Ours differs</b> in having one limit for all three, which counts instructions, and in never
 * speculating a store.
 */
final class IfConversion {
  /** How many instructions may be run in vain. Casts are free. */
  private static final int MAX_SPECULATED = 4;

  private static final int MAX_SELECTS = 3;

  /**
   * @param arms the first stays, and takes the only edge out of the head
   * @param bypass the other way into the join: the second arm, or the head
   */
  private record Shape(BasicBlock head, List<BasicBlock> arms, BasicBlock bypass, BasicBlock join) {
    BasicBlock kept() {
      return arms.get(0);
    }

    Branch branch() {
      return (Branch) head.terminator();
    }

    List<Instruction> code() {
      return arms.stream()
          .flatMap(arm -> arm.instructions().stream())
          .filter(each -> !each.isTerminator())
          .toList();
    }

    List<Phi> differingPhis() {
      return join.phis().stream()
          .filter(phi -> !phi.valueFrom(kept()).equals(phi.valueFrom(bypass)))
          .toList();
    }
  }

  private final PassContext context;
  private final CfgCleanup cleanup;

  IfConversion(PassContext context, CfgCleanup cleanup) {
    this.context = context;
    this.cleanup = cleanup;
  }

  /** Converts the block's branch. Returns a sentence on why not, if it has one of the shapes. */
  Optional<Reason> run(BasicBlock head, Branch branch) {
    Shape shape =
        shapeOf(head, branch.ifTrue(), branch.ifFalse())
            .or(() -> shapeOf(head, branch.ifFalse(), branch.ifTrue()))
            .orElse(null);
    if (shape == null) {
      return Optional.empty();
    }
    return attempt(shape).map(reason -> Reason.of("The branch in %s stays: %s", head, reason));
  }

  private Optional<Reason> attempt(Shape shape) {
    List<Instruction> code = shape.code();
    Optional<Reason> obstacle =
        whyNotSpeculated(code, shape.branch()).or(() -> whyNotJoined(shape));
    if (obstacle.isPresent()) {
      return obstacle;
    }
    List<Phi> phis = shape.differingPhis();
    if (phis.size() > MAX_SELECTS) {
      return because("it would take %s selects, and the limit is %s", phis.size(), MAX_SELECTS);
    }
    shape.arms.forEach(arm -> forgetAssignments(arm, shape.branch()));
    code.forEach(instruction -> hoist(instruction, shape.branch()));
    phis.forEach(phi -> chooseEntry(phi, shape));
    if (shape.kept().terminator() instanceof Branch second && second.isConditional()) {
      joinConditions(second, shape);
    }
    cleanup.fold(
        Map.of(
            shape.head,
            new CfgCleanup.Outcome(shape.kept(), Reason.of("both ways now come to the same"))));
    cleanup.merge(List.of(shape.kept()));
    return Optional.empty();
  }

  private static Optional<Shape> shapeOf(BasicBlock head, BasicBlock arm, BasicBlock other) {
    if (arm.equals(other) || !isArm(arm) || !(arm.terminator() instanceof Branch onward)) {
      return Optional.empty();
    }
    if (onward.successors().contains(other)) {
      return Optional.of(new Shape(head, List.of(arm), head, other));
    }
    return arm.jumpTarget()
        .filter(join -> isArm(other) && other.jumpTarget().equals(Optional.of(join)))
        .map(join -> new Shape(head, List.of(arm, other), other, join));
  }

  private static boolean isArm(BasicBlock block) {
    return block.uniquePredecessor().isPresent()
        && !block.isAddressTaken()
        && !(block.first() instanceof Phi);
  }

  private Optional<Reason> whyNotSpeculated(List<Instruction> code, Branch branch) {
    Speculation speculation = new Speculation(context.analyses().aliases());
    int cost = 0;
    for (Instruction instruction : code) {
      Optional<Reason> danger = speculation.whyUnsafe(instruction, branch);
      if (danger.isPresent()) {
        return because("%s cannot run on other paths, as %s", instruction, danger.get());
      }
      cost += instruction instanceof Cast ? 0 : 1;
      if (cost > MAX_SPECULATED) {
        return because("more than %s instructions would run in vain", MAX_SPECULATED);
      }
    }
    return Optional.empty();
  }

  /** A hint such as {@code mustprogress} must not come to speak of another way round. */
  private Optional<Reason> whyNotJoined(Shape shape) {
    if (!hintsOf(shape.kept()).equals(hintsOf(shape.bypass))
        && context.analyses().dominators().dominates(shape.join, shape.head)) {
      return because(
          "%s and %s both go back to %s, and their !llvm.loop differ",
          shape.kept(), shape.bypass, shape.join);
    }
    return Optional.empty();
  }

  private static Optional<Metadata> hintsOf(BasicBlock block) {
    return block.terminator().attachment("llvm.loop");
  }

  /** Gives the PHI, from the arm that stays, a select of what it took by either way. */
  private void chooseEntry(Phi phi, Shape shape) {
    Value chosen =
        select(
            shape,
            phi.stem() + ".sel",
            phi.valueFrom(shape.kept()).orElseThrow(),
            phi.valueFrom(shape.bypass).orElseThrow());
    for (int i = 0; i < phi.incomingCount(); i++) {
      if (phi.incomingBlock(i).equals(shape.kept())) {
        phi.use(i).set(chosen);
      }
    }
    context
        .tracer()
        .report(
            Action.PLACED,
            () -> Event.about(phi, "%s now chooses what %s takes.", chosen, phi).marking(chosen));
  }

  private void joinConditions(Branch second, Shape shape) {
    Value toJoin = second.ifTrue().equals(shape.join) ? IntConstant.TRUE : IntConstant.FALSE;
    Value both = select(shape, "cond.joined", second.condition(), toJoin);
    second.use(0).set(both);
    // Its weights were for the runs that got past the first branch.
    second.setAttachments(
        second.attachments().stream().filter(each -> !each.kind().equals("prof")).toList());
    context
        .tracer()
        .report(
            Action.PLACED,
            () ->
                Event.about(
                        second,
                        "%s and %s may both go to %s, so %s joins their conditions.",
                        shape.head,
                        shape.kept(),
                        shape.join,
                        both)
                    .marking(both));
  }

  /** What the arm tells a debugger held on one path only, so its variables become unknown. */
  private static void forgetAssignments(BasicBlock arm, Branch branch) {
    for (Instruction instruction : arm.instructions()) {
      for (DebugRecord record : instruction.debugRecords()) {
        record.erase();
        if (Set.of("value", "assign").contains(record.kind())) {
          DebugRecord unknown = new DebugRecord(record.kind(), record.arguments());
          branch.addDebugRecord(unknown);
          unknown.mapValues(value -> SpecialConstant.poison(value.type()));
        }
      }
    }
  }

  private void hoist(Instruction instruction, Branch branch) {
    instruction.moveBefore(branch);
    PoisonAnnotations.dropUbImplyingMetadata(instruction);
    // A debugger would seem to enter the arm. A call must keep a location, in case it is inlined.
    if (!(instruction instanceof Call)) {
      instruction.setAttachments(
          instruction.attachments().stream().filter(each -> !each.kind().equals("dbg")).toList());
    }
    context.analyses().updateMemorySsa(updater -> updater.move(instruction));
    context
        .tracer()
        .report(
            Action.PLACED,
            () ->
                Event.about(
                    instruction,
                    "%s is cheap and harmless, so it moves to %s.",
                    instruction,
                    branch.block()));
  }

  /** The first value if the head would go to the arm that stays, and otherwise the second. */
  private Value select(Shape shape, String name, Value byArm, Value otherwise) {
    Branch branch = shape.branch();
    boolean isTrueArm = branch.ifTrue().equals(shape.kept());
    Select select =
        IrBuilder.before(branch)
            .select(
                name,
                branch.condition(),
                isTrueArm ? byArm : otherwise,
                isTrueArm ? otherwise : byArm);
    select.setAttachments(
        branch.attachments().stream()
            .filter(each -> Set.of("dbg", "prof", "unpredictable").contains(each.kind()))
            .toList());
    return select;
  }
}
