package dev.philab.transform.looprotate;

import dev.philab.alias.Effects;
import dev.philab.alias.ModRef;
import dev.philab.analysis.Loop;
import dev.philab.cfg.CfgEditor;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Branch;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Phi;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.pass.PassContext;
import dev.philab.semantics.ConstantFolder;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Rotates one loop, which is in LCSSA form. The preheader gets a copy of the header, and becomes
 * the <i>guard</i>. The header is then entered only from the latch, and its successor in the loop,
 * the <i>body</i>, is the new header. Each value of the old header now has two definitions, which
 * the SSA updater merges there.
 *
 * <p><b>Paper:</b> none.
 *
 * <p><b>LLVM:</b> {@code LoopRotate::rotateLoop}, with {@code RewriteUsesOfClonedInstructions}.
 *
 * <p><b>Ours differs</b> in only folding constants in the copies, where LLVM simplifies them, and
 * in asking the SSA updater once for each value and not for each use.
 */
final class LoopRotation {
  private final Loop loop;
  private final BasicBlock guard;
  private final BasicBlock header;
  private final BasicBlock body;
  private final ConstantFolder folder;
  private final CfgEditor cfg;
  private final SsaUpdater updaters;
  private final Effects effects;
  private final Tracer tracer;

  /** What each value of the header is when the loop is entered. */
  private final Map<Instruction, Value> firstValues = new LinkedHashMap<>();

  private final List<Instruction> copies = new ArrayList<>();

  /** The header's debug records that wait for the next instruction to arrive in the guard. */
  private final List<DebugRecord> records = new ArrayList<>();

  LoopRotation(
      Loop loop, ConstantFolder folder, CfgEditor cfg, SsaUpdater updaters, PassContext context) {
    this.updaters = updaters;
    this.cfg = cfg;
    this.loop = loop;
    this.guard = loop.preheader().orElseThrow();
    this.header = loop.header();
    this.body = header.successors().stream().filter(loop::contains).findFirst().orElseThrow();
    this.folder = folder;
    this.effects = new Effects(context.analyses().module());
    this.tracer = context.tracer();
  }

  /** Returns the instructions that it has added to the guard, but for its branch. */
  List<Instruction> run() {
    report(
        Action.FOUND,
        header,
        "%s is rotated: its test in %s goes to the bottom, and a copy of it to %s.",
        loop,
        header,
        guard);
    header.phis().forEach(phi -> firstValues.put(phi, phi.valueFrom(guard).orElseThrow()));
    copyInstructions();
    copyBranch();
    firstValues.forEach(this::repairUses);
    return copies;
  }

  private void copyInstructions() {
    // A moved instruction leaves its records to the next one, so list them all first.
    Map<Instruction, List<DebugRecord>> originals = new LinkedHashMap<>();
    header.instructions().forEach(each -> originals.put(each, each.debugRecords()));
    originals.forEach(
        (instruction, own) -> {
          records.addAll(own);
          if (isInvariant(instruction)) {
            move(instruction);
          } else if (!(instruction instanceof Phi) && !instruction.isTerminator()) {
            copy(instruction);
          }
        });
  }

  /** A copy of such a value would be merged with it in a PHI, which hides that it is invariant. */
  private boolean isInvariant(Instruction instruction) {
    return instruction.hasResult()
        && !(instruction instanceof Phi || instruction instanceof Call)
        && effects.onMemory(instruction) == ModRef.NONE
        && instruction.operands().stream()
            .noneMatch(operand -> operand instanceof Instruction in && in.block() == header);
  }

  private void move(Instruction instruction) {
    instruction.moveBefore(guard.terminator());
    copyRecordsTo(instruction);
    report(
        Action.PLACED,
        instruction,
        "%s is the same in every iteration, so it moves to %s and needs no copy.",
        instruction,
        guard);
  }

  private void copy(Instruction original) {
    List<Value> operands = original.operands().stream().map(this::firstValue).toList();
    Optional<Constant> folded =
        original.hasResult() ? folder.fold(original, operands) : Optional.empty();
    if (folded.isPresent()) {
      firstValues.put(original, folded.get());
      report(
          Action.FOUND,
          original,
          "On entry %s is %s, so it needs no copy.",
          original,
          folded.get());
      return;
    }
    Instruction copy = original.duplicate();
    for (int i = 0; i < operands.size(); i++) {
      copy.use(i).set(operands.get(i));
    }
    String name = original.name().isEmpty() ? "" : original.name() + ".guard";
    copies.add(IrBuilder.before(guard.terminator()).insert(name, copy));
    copyRecordsTo(copy);
    if (copy.hasResult()) {
      firstValues.put(original, copy);
    }
    report(Action.PLACED, copy, "%s is a copy of %s for the first test.", copy, original);
  }

  private void copyBranch() {
    Branch test = (Branch) header.terminator();
    Value condition = firstValue(test.condition());
    boolean alwaysEnters =
        condition.equals(test.ifTrue() == body ? IntConstant.TRUE : IntConstant.FALSE);
    Branch copy =
        alwaysEnters ? new Branch(body) : new Branch(condition, test.ifTrue(), test.ifFalse());
    copy.setAttachments(
        test.attachments().stream()
            .filter(
                each -> alwaysEnters ? each.kind().equals("dbg") : !each.kind().equals("llvm.loop"))
            .toList());
    cfg.enterPastHeader(loop, copy, phi -> firstValue(phi.valueFrom(header).orElseThrow()));
    copyRecordsTo(copy);
    report(
        Action.REPLACED,
        copy,
        alwaysEnters
            ? "The first test is sure to pass, so %s goes straight to %s, the new header."
            : "%s now makes the first test, and so %s is the new header.",
        guard,
        body);
  }

  /**
   * In LCSSA form every use is in the loop, and there the body dominates it and no definition lies
   * between. So one question to the updater serves them all, however large the loop is.
   */
  private void repairUses(Instruction value, Value first) {
    Interrupts.poll();
    List<Use> uses = value.uses().stream().filter(use -> use.block() != header).toList();
    Value merged = uses.isEmpty() ? SpecialConstant.poison(value.type()) : merge(value, first);
    for (Use use : uses) {
      use.set(merged);
      report(Action.REPLACED, use.user(), "%s now uses %s for %s.", use.user(), merged, value);
    }
    // A debug record never causes a PHI.
    for (DebugRecord record : value.debugUsers()) {
      BasicBlock block = Objects.requireNonNull(record.instruction()).block();
      if (block != header) {
        Value known = loop.contains(block) ? merged : SpecialConstant.poison(value.type());
        record.mapValues(each -> each.equals(value) ? known : each);
      }
    }
  }

  private Value merge(Instruction value, Value first) {
    SsaUpdater updater = updaters.forVariable(value.type(), value.name());
    updater.define(guard, first);
    updater.define(header, value);
    return updater.liveIn(body);
  }

  private void copyRecordsTo(Instruction next) {
    for (DebugRecord record : records) {
      DebugRecord copy = new DebugRecord(record.kind(), record.arguments());
      next.addDebugRecord(copy);
      copy.mapValues(this::firstValue);
    }
    records.clear();
  }

  private Value firstValue(Value value) {
    return value instanceof Instruction own ? firstValues.getOrDefault(own, value) : value;
  }

  private void report(Action action, LocalValue subject, String sentence, Object... parts) {
    tracer.report(action, () -> Event.about(subject, sentence, parts));
  }
}
