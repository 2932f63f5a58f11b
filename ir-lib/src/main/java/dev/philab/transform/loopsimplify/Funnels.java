package dev.philab.transform.loopsimplify;

import dev.philab.analysis.Loop;
import dev.philab.ir.Attachment;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrBuilder;
import dev.philab.ir.LandingPad;
import dev.philab.ir.Opcode;
import dev.philab.ir.Phi;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.support.Interrupts;
import dev.philab.trace.Action;
import dev.philab.trace.Event;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Leads some of the edges into a block through one new block, which merges their PHI entries. */
final class Funnels {
  private static final String LOOP_METADATA = "llvm.loop";

  /** What a new block is for. The suffixes follow LLVM's. */
  enum Role {
    PREHEADER(".preheader", ".ph", "a preheader"),
    EXIT(".loopexit", ".ph", "an exit of its own"),
    LATCH(".backedge", ".be", "a single latch"),
    OTHER_EXCEPTIONS(".split-lp", ".ph", "a second landing pad");

    final String blockSuffix;
    final String phiSuffix;
    final String description;

    Role(String blockSuffix, String phiSuffix, String description) {
      this.blockSuffix = blockSuffix;
      this.phiSuffix = phiSuffix;
      this.description = description;
    }
  }

  private final Nesting nesting;
  private final Analyses analyses;
  private final Tracer tracer;

  Funnels(Nesting nesting, PassContext context) {
    this.nesting = nesting;
    this.analyses = context.analyses();
    this.tracer = context.tracer();
  }

  /**
   * Gives the loop a new block on all edges from the sources to the target, if that can be done.
   */
  void add(Role role, Loop loop, List<BasicBlock> edges, BasicBlock target) {
    Set<BasicBlock> sources = new LinkedHashSet<>(edges);
    Optional<String> obstacle = obstacle(sources, target);
    if (obstacle.isPresent()) {
      tracer.report(
          Action.KEPT,
          () ->
              Event.about(
                  target,
                  "There is no way to give %s %s: %s.",
                  loop,
                  role.description,
                  obstacle.get()));
      return;
    }
    BasicBlock funnel = insert(role, sources, target);
    if (target.firstNonPhi() instanceof LandingPad pad) {
      splitLandingPad(pad, funnel);
    }
    tracer.report(
        Action.PLACED,
        () ->
            Event.about(
                funnel,
                "To give %s %s, control now goes from %s to %s through %s.",
                loop,
                role.description,
                sources,
                target,
                funnel));
  }

  private static Optional<String> obstacle(Set<BasicBlock> sources, BasicBlock target) {
    Opcode first = Objects.requireNonNull(target.firstNonPhi()).opcode();
    if (first.isExceptionPad() && first != Opcode.LANDINGPAD) {
      return Optional.of("an exception must go straight to the " + first + " in " + target);
    }
    return sources.stream()
        .filter(source -> source.terminator().opcode() == Opcode.INDIRECTBR)
        .findFirst()
        .map(source -> "the indirectbr in " + source + " goes to whatever address it is given");
  }

  private BasicBlock insert(Role role, Set<BasicBlock> sources, BasicBlock target) {
    BasicBlock first = sources.iterator().next();
    BasicBlock funnel = target.function().addBlock(target.name() + role.blockSuffix);
    if (role == Role.LATCH) {
      funnel.moveAfter(List.copyOf(sources).get(sources.size() - 1));
    } else {
      funnel.moveAfter(target);
      target.moveAfter(funnel);
    }
    List<Attachment> metadata = new ArrayList<>(attachments(first.terminator(), "dbg"));
    takeLoopMetadata(sources, target).ifPresent(metadata::add);
    IrBuilder.atEnd(funnel).branch(target).setAttachments(metadata);
    nesting.add(funnel, first, target);
    sources.forEach(source -> source.terminator().replaceOperand(target, funnel));
    target.phis().forEach(phi -> moveEntries(phi, sources, funnel, role));
    analyses.updateMemorySsa(updater -> updater.splitEdges(funnel));
    return funnel;
  }

  private static void moveEntries(Phi phi, Set<BasicBlock> sources, BasicBlock funnel, Role role) {
    Interrupts.poll();
    List<Use> entries =
        IntStream.range(0, phi.incomingCount())
            .mapToObj(phi::use)
            .filter(entry -> sources.contains(entry.block()))
            .toList();
    Value merged = entries.get(0).value();
    if (entries.stream().map(Use::value).distinct().count() > 1) {
      Phi inner = IrBuilder.atEnd(funnel).phi(phi.name() + role.phiSuffix, phi.type());
      entries.forEach(entry -> inner.addIncoming(entry.value(), entry.block()));
      merged = inner;
    }
    for (int i = entries.size() - 1; i >= 0; i--) {
      phi.removeIncoming(entries.get(i).index());
    }
    phi.addIncoming(merged, funnel);
  }

  /**
   * Only exceptions may enter a landing pad. So the other edges get a new block too, each of the
   * two gets a copy of the pad, and a PHI of the copies takes its place.
   */
  private void splitLandingPad(LandingPad pad, BasicBlock funnel) {
    BasicBlock target = pad.block();
    Set<BasicBlock> others = new LinkedHashSet<>(target.predecessors());
    others.remove(funnel);
    BasicBlock rest = insert(Role.OTHER_EXCEPTIONS, others, target);
    Phi merged = IrBuilder.atEnd(target).phi("", pad.type());
    for (BasicBlock block : List.of(funnel, rest)) {
      Instruction copy = IrBuilder.before(block.terminator()).insert("lpad", pad.duplicate());
      merged.addIncoming(copy, block);
    }
    String name = pad.name();
    pad.replaceAllUsesWith(merged);
    pad.erase();
    merged.setName(name);
    if (!merged.isUsed()) {
      merged.erase();
    }
  }

  /** A loop's hints are on the branch of its latch, and must follow if that changes. */
  private Optional<Attachment> takeLoopMetadata(Set<BasicBlock> sources, BasicBlock target) {
    List<Attachment> taken = new ArrayList<>();
    for (BasicBlock source : sources) {
      if (source.terminator().attachment(LOOP_METADATA).isEmpty()) {
        continue;
      }
      List<BasicBlock> headers =
          source.successors().stream()
              .filter(to -> nesting.isBackEdge(source, to))
              .distinct()
              .toList();
      if (headers.equals(List.of(target))) {
        Instruction branch = source.terminator();
        taken.addAll(attachments(branch, LOOP_METADATA));
        branch.setAttachments(
            branch.attachments().stream().filter(a -> !taken.contains(a)).toList());
      }
    }
    return taken.stream().findFirst();
  }

  private static List<Attachment> attachments(Instruction instruction, String kind) {
    return instruction.attachments().stream().filter(each -> each.kind().equals(kind)).toList();
  }
}
