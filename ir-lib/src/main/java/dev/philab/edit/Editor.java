package dev.philab.edit;

import dev.philab.ir.Attachment;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Exit;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Metadata;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.memoryssa.MemorySsaUpdater;
import dev.philab.pass.Analyses;
import dev.philab.ssa.update.SsaUpdater;
import dev.philab.ssa.update.UpdateAlgorithm;
import dev.philab.support.Interrupts;
import dev.philab.text.IrParser;
import dev.philab.text.ParsedInstruction;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Edits one function.
 *
 * <pre>{@code
 * Editor editor = new Editor(new Analyses(module, function), Tracer.NONE);
 * BlockClone clone = editor.cloneBlock(function.block("join"), function.block("left"));
 * editor.repair(clone);
 * }</pre>
 *
 * <p>The function may be broken before an edit and after it; the verifier tells. An edit that makes
 * no sense at all throws {@link EditException} and changes nothing. A MemorySSA that the analyses
 * keep is updated in place.
 */
public final class Editor {
  private final Analyses analyses;
  private final Function function;
  private final Tracer tracer;

  /** For a function that is not frozen. Each edit tells the tracer to begin. */
  public Editor(Analyses analyses, Tracer tracer) {
    this.analyses = analyses;
    this.function = analyses.function();
    this.tracer = tracer;
  }

  /**
   * Inserts what {@link IrParser#instruction} has read, and declares the function that it calls if
   * the module lacks it.
   */
  public Instruction insert(ParsedInstruction parsed, Position position) {
    checkOwn(position.block());
    parsed.declaration().ifPresent(analyses.module()::put);
    return insert(parsed.instruction(), position);
  }

  /** Inserts a new instruction. A result without a name is named after its opcode. */
  public <T extends Instruction> T insert(T instruction, Position position) {
    begin("insert", position.block());
    if (instruction.hasResult() && instruction.name().isEmpty()) {
      // A number would shift those of all later values.
      instruction.setName(instruction.opcode().toString());
    }
    EdgesOut edges = EdgesOut.of(position.block());
    if (position.next() == null) {
      position.block().append(instruction);
    } else {
      instruction.insertBefore(position.next());
    }
    if (instruction instanceof Call call && call.attachment("dbg").isEmpty()) {
      borrowLocation(call);
    }
    tracer.report(
        Action.PLACED,
        () ->
            Event.about(instruction, "Inserted %s into %s.", what(instruction), position.block()));
    follow(edges);
    update(updater -> updater.insert(instruction));
    return instruction;
  }

  /**
   * Gives a call the source location of the next instruction that has one, or else of the first.
   * LLVM discards all debug information of a module in which a call that it could inline has none.
   */
  private void borrowLocation(Call call) {
    if (function.properties().attachments().stream().noneMatch(each -> each.kind().equals("dbg"))) {
      return;
    }
    firstLocation(Stream.<Instruction>iterate(call, Objects::nonNull, Instruction::next))
        .or(
            () -> {
              List<Instruction> all = function.instructions();
              return firstLocation(
                  Stream.concat(all.stream().skip(all.indexOf(call)), all.stream()));
            })
        .ifPresent(
            location -> {
              List<Attachment> attachments = new ArrayList<>(call.attachments());
              attachments.add(0, new Attachment("dbg", location));
              call.setAttachments(attachments);
            });
  }

  private static Optional<Metadata> firstLocation(Stream<Instruction> instructions) {
    return instructions.flatMap(each -> each.attachment("dbg").stream()).findFirst();
  }

  /** Moves an instruction, whether or not its operands and users allow that. */
  public void move(Instruction instruction, Position position) {
    begin("move", instruction, position.block());
    BasicBlock home = instruction.block();
    EdgesOut edges = EdgesOut.of(home, position.block());
    if (position.next() == null) {
      Instruction placeholder = position.block().append(Exit.unreachable());
      instruction.moveBefore(placeholder);
      placeholder.erase();
    } else {
      instruction.moveBefore(position.next());
    }
    tracer.report(
        Action.PLACED,
        () ->
            Event.about(
                instruction,
                "Moved %s from %s to position %s of %s.",
                what(instruction),
                home,
                instruction.index(),
                position.block()));
    follow(edges);
    update(updater -> updater.move(instruction));
  }

  /**
   * Erases an instruction, with the MemoryPhis that become trivial.
   *
   * @throws IllegalStateException if something else uses it; nothing is changed then
   */
  public void erase(Instruction instruction) {
    begin("erase", instruction);
    instruction.checkErasable();
    EdgesOut edges = EdgesOut.of(instruction.block());
    tracer.report(
        Action.ERASED,
        () -> Event.about(instruction, "Nothing uses %s, so it can go.", instruction));
    update(updater -> updater.remove(instruction, MemorySsaUpdater.TrivialPhis.REMOVE));
    instruction.erase();
    follow(edges);
  }

  /**
   * Makes the function's instructions use {@code replacement} wherever they use {@code old}, which
   * stays where it is. The replacement's own operands are left alone, so that {@code %x} can be
   * replaced by {@code %y = add i32 %x, 1}.
   *
   * @return the uses that were changed
   */
  public List<Use> replace(Value old, Value replacement) {
    begin("replace", old, replacement);
    List<Use> changed = Replacement.replace(function, old, replacement, tracer);
    analyses.forgetClobbers();
    for (Instruction user : changed.stream().map(Use::user).distinct().toList()) {
      // Another callee may need another kind of access.
      if (user instanceof Call call && call.callee().equals(replacement)) {
        update(updater -> updater.remove(call, MemorySsaUpdater.TrivialPhis.REMOVE));
        update(updater -> updater.insert(call));
      }
    }
    return changed;
  }

  /**
   * Puts a new block on the edge. If there are several edges between the two blocks, all of them go
   * through it. Valid IR stays valid and behaves as before.
   *
   * @return the new block
   */
  public BasicBlock splitEdge(BasicBlock from, BasicBlock to) {
    begin("split-edge", from, to);
    BasicBlock middle = EdgeSplit.split(from, to, tracer);
    update(updater -> updater.splitEdges(List.of(middle)));
    return middle;
  }

  /**
   * Makes every edge from {@code from} to {@code old} lead to {@code target}. The PHIs of {@code
   * old} lose their entries for it, and those of {@code target} gain some.
   *
   * @return what each PHI of {@code target} was given
   */
  public List<PhiEntry> redirect(BasicBlock from, BasicBlock old, BasicBlock target) {
    begin("redirect", from, old, target);
    EdgesOut edges = EdgesOut.of(from);
    List<PhiEntry> entries = new Redirection(analyses, from, old, tracer).leadTo(target);
    follow(edges);
    return entries;
  }

  /**
   * Gives {@code predecessor} a copy of {@code block} for itself. Each value of the block then has
   * two definitions, and SSA form is broken for those that are used elsewhere until {@link #repair}
   * is called.
   */
  public BlockClone cloneBlock(BasicBlock block, BasicBlock predecessor) {
    begin("clone", block, predecessor);
    EdgesOut edges = EdgesOut.of(predecessor);
    BlockClone clone = new Cloning(block, predecessor, tracer).cloneBlock();
    update(updater -> updater.addBlocks(List.of(clone.copy())));
    follow(edges);
    return clone;
  }

  /**
   * Points each use of a cloned value at the definition that reaches it, with the SSA updater. If
   * the IR was valid before the block was cloned, it is valid again and behaves as it did.
   *
   * @return the PHIs that were inserted
   */
  public List<Phi> repair(BlockClone clone) {
    begin("repair", clone.original());
    List<Phi> inserted = new ArrayList<>();
    for (Instruction value : clone.original().instructions()) {
      Interrupts.poll();
      Instruction twin = clone.twins().get(value);
      if (twin != null && (Cloning.isUsedElsewhere(value) || !value.debugUsers().isEmpty())) {
        String name = value.stem() + ".merge";
        SsaUpdater updater =
            SsaUpdater.of(function, value.type(), name, UpdateAlgorithm.CLASSIC, tracer);
        updater.define(clone.original(), value);
        updater.define(clone.copy(), twin);
        updater.rewriteAllUses(value);
        inserted.addAll(updater.insertedPhis());
      }
    }
    // Addresses have new values now.
    analyses.forgetClobbers();
    return inserted;
  }

  private void begin(String title, Value... operands) {
    checkOwn(operands);
    function.beginStep(title);
    tracer.begin(title, function);
    analyses.keptMemorySsa().ifPresent(memory -> tracer.annotate(memory.comments()));
  }

  private void checkOwn(Value... operands) {
    for (Value operand : operands) {
      if (operand instanceof LocalValue local && !local.function().equals(function)) {
        throw new EditException(
            "%s belongs to another function, or to a copy of this one".formatted(local));
      }
    }
  }

  private void update(Consumer<MemorySsaUpdater> update) {
    analyses.keptMemorySsa().ifPresent(memory -> update.accept(memory.updater(tracer)));
  }

  private void follow(EdgesOut edges) {
    update(updater -> updater.changeEdges(edges.changes()));
  }

  private static String what(Instruction instruction) {
    return instruction.hasResult() ? instruction.reference() : "the " + instruction.opcode();
  }
}
