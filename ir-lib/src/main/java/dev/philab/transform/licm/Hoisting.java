package dev.philab.transform.licm;

import static dev.philab.alias.Reason.because;

import dev.philab.alias.AliasAnalysis;
import dev.philab.alias.Effects;
import dev.philab.alias.MemoryLocation;
import dev.philab.alias.ModRefResult;
import dev.philab.alias.Reason;
import dev.philab.analysis.Loop;
import dev.philab.ir.Alloca;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.MemoryInstruction;
import dev.philab.ir.Phi;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Store;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.semantics.PoisonAnnotations;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves each instruction out of as many loops as it can leave. It can leave a loop if
 *
 * <ol>
 *   <li>it does nothing but give a value,
 *   <li>its operands come from outside the loop, or leave it too,
 *   <li>the loop writes nothing that it reads, and
 *   <li>it was sure to run, or is safe to speculate.
 * </ol>
 *
 * Instructions are taken in reverse postorder, so it is known where their operands go.
 */
final class Hoisting {
  private static final Set<String> SCOPE_METADATA = Set.of("alias.scope", "noalias");

  /**
   * Each loop is asked in turn, which in a deep nest would take quadratic time. So an instruction
   * may leave this many loops freely. Each further loop costs 1 from a budget for the whole run,
   * which is this many for each loop of the function. Once it is spent, none goes further.
   */
  private static final int FREE_LOOPS = 16;

  /** How far one instruction is hoisted. */
  private static final class HoistPlan {
    /** The outermost loop that it leaves. */
    @Nullable Loop left;

    /** Why it stays in the next loop out, if there is one. */
    @Nullable Reason obstacle;

    boolean isSpeculated;
  }

  private final LoopFacts facts;
  private final Analyses analyses;
  private final Tracer tracer;
  private final Map<Instruction, HoistPlan> plans = new LinkedHashMap<>();
  private long spareLoops;

  Hoisting(LoopFacts facts, PassContext context) {
    this.facts = facts;
    this.analyses = context.analyses();
    this.tracer = context.tracer();
    this.spareLoops = (long) FREE_LOOPS * facts.loops.loops().size();
  }

  void run() {
    for (BasicBlock block : facts.blocks()) {
      for (Instruction instruction : block.instructions()) {
        Interrupts.poll();
        if (!instruction.isTerminator()) {
          plans.put(instruction, decide(instruction));
        }
      }
    }
    plans.forEach(this::carryOut);
  }

  private HoistPlan decide(Instruction instruction) {
    HoistPlan plan = new HoistPlan();
    plan.obstacle = whyPinned(instruction).orElse(null);
    Instruction place = instruction;
    Loop loop = facts.innermost(instruction.block());
    int depth = loop.depth();
    while (plan.obstacle == null && loop != null) {
      plan.obstacle =
          depth - loop.depth() < FREE_LOOPS || spareLoops-- > 0
              ? whyVariant(instruction, loop, plan.left).orElse(null)
              : Reason.of(
                  "it has left %s loops, which is enough for one run", depth - loop.depth());
      if (plan.obstacle == null && !plan.isSpeculated) {
        checkExecution(instruction, loop, facts.execution.whyUnsure(place, loop), plan);
      }
      if (plan.obstacle == null) {
        plan.left = loop;
        place = facts.preheader(loop).orElseThrow().terminator();
        loop = loop.parent().orElse(null);
      }
    }
    return plan;
  }

  private void checkExecution(
      Instruction instruction, Loop loop, Optional<Reason> unsure, HoistPlan plan) {
    if (unsure.isPresent()) {
      Optional<Reason> unsafe = facts.whyNotSpeculated(instruction, loop);
      plan.isSpeculated = unsafe.isEmpty();
      unsafe.ifPresent(
          risk ->
              plan.obstacle =
                  Reason.of("%s, and it is not sure to run, as %s", risk, unsure.get()));
    }
  }

  /** Why it could not move, whatever its operands and its loop were. */
  private Optional<Reason> whyPinned(Instruction instruction) {
    Effects effects = facts.effects;
    if (instruction instanceof Phi) {
      return because("a PHI depends on the edge that was taken");
    }
    if (instruction instanceof Alloca) {
      return because("it makes a new stack slot each time");
    }
    if (effects.isVolatile(instruction)) {
      return because("it is volatile");
    }
    if (instruction instanceof MemoryInstruction access && !access.isUnordered()) {
      return because("it is an ordered atomic access");
    }
    if (effects.mayWrite(instruction)) {
      return because("it %s memory", instruction instanceof Store ? "writes" : "may write");
    }
    if (effects.hasSideEffects(instruction)) {
      return because("it may %s", effects.mayUnwind(instruction) ? "throw" : "not return");
    }
    if (effects.isConvergent(instruction)) {
      return because("it is convergent, so it depends on which threads run it together");
    }
    if (instruction.opcode().isExceptionPad()
        || Stream.concat(Stream.of(instruction), instruction.operands().stream())
            .anyMatch(value -> value.type() == SimpleType.TOKEN)) {
      return because("an exception pad or a token ties it to its place");
    }
    if (instruction instanceof Call && facts.isCoroutine()) {
      return because(
          "a coroutine may go on in another thread, where a call may give another result");
    }
    if (instruction instanceof Call call && !call.bundles().isEmpty()) {
      return because("its operand bundle ties it to its place");
    }
    return instruction.hasResult() ? Optional.empty() : because("it gives no value");
  }

  private Optional<Reason> whyVariant(Instruction instruction, Loop loop, @Nullable Loop left) {
    for (Value operand : instruction.operands()) {
      if (operand instanceof Instruction definition && staysIn(definition, loop)) {
        return because("its operand %s is computed in the loop", operand);
      }
    }
    if (facts.whyDisabled(loop).isPresent()) {
      return facts.whyDisabled(loop);
    }
    if (facts.preheader(loop).isEmpty()) {
      return because("the loop has no preheader to take it");
    }
    return facts.effects.mayRead(instruction)
        ? whyOverwritten(instruction, loop, left)
        : Optional.empty();
  }

  private boolean staysIn(Instruction definition, Loop loop) {
    HoistPlan plan = plans.get(definition);
    return loop.contains(definition.block())
        && (plan == null || plan.left == null || plan.left.depth() > loop.depth());
  }

  /** The writers of the inner loop that it has {@code left} have been found harmless already. */
  private Optional<Reason> whyOverwritten(Instruction reader, Loop loop, @Nullable Loop left) {
    AliasAnalysis aliases = facts.aliases(loop);
    Optional<MemoryLocation> location = aliases.location(reader);
    if (reader.attachment("invariant.load").isPresent()
        || location.flatMap(aliases::whyConstant).isPresent()) {
      return Optional.empty();
    }
    Optional<List<Instruction>> writers = facts.contents(loop).writers();
    if (writers.isEmpty()) {
      return because("the loop has more than %s writes to compare it with", Contents.LIMIT);
    }
    for (Instruction writer : writers.get()) {
      if (left != null && left.contains(writer.block()) && !facts.contents(loop).declaresScopes()) {
        continue;
      }
      ModRefResult answer =
          reader instanceof Call call
              ? aliases.modRefWithThreads(writer, call)
              : aliases.modRefWithThreads(writer, location.orElseThrow());
      if (answer.effect().writes()) {
        return because(
            "%s may write what it reads (%s)", LoopFacts.describe(writer), answer.reason());
      }
    }
    return Optional.empty();
  }

  private void carryOut(Instruction instruction, HoistPlan plan) {
    Interrupts.poll();
    Loop left = plan.left;
    if (left != null) {
      BasicBlock preheader = left.preheader().orElseThrow();
      instruction.moveBefore(preheader.terminator());
      instruction.setAttachments(
          instruction.attachments().stream()
              .filter(each -> stillHolds(each.kind(), instruction, left))
              .toList());
      if (plan.isSpeculated) {
        PoisonAnnotations.dropUbImplyingMetadata(instruction);
      }
      analyses.updateMemorySsa(updater -> updater.move(instruction));
      tracer.report(
          Action.PLACED,
          () ->
              Event.about(
                  instruction,
                  "%s is hoisted to %s: it is invariant in %s, and %s.",
                  instruction,
                  preheader,
                  left,
                  plan.isSpeculated ? "safe to speculate" : "sure to run"));
    }
    if (plan.obstacle != null) {
      tracer.report(
          Action.KEPT,
          () ->
              Event.about(
                  instruction,
                  "%s is not hoisted from %s: %s.",
                  instruction,
                  facts.innermost(instruction.block()),
                  Objects.requireNonNull(plan.obstacle)));
    }
  }

  private boolean stillHolds(String kind, Instruction instruction, Loop left) {
    if (kind.equals("dbg")) {
      // A debugger would jump into the loop's line too early. But a call must have a location.
      return instruction instanceof Call;
    }
    return !SCOPE_METADATA.contains(kind) || !facts.contents(left).declaresScopes();
  }
}
