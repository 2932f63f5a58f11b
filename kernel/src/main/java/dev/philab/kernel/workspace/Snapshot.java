package dev.philab.kernel.workspace;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.SharedPool;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.pass.PendingPhis;
import dev.philab.text.ParsedModule;
import dev.philab.verify.Fault;
import dev.philab.verify.Verifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One state of a module, with its faults and the MemorySSA that edits kept. It never changes. */
public final class Snapshot {
  private final IrModule module;
  private final Map<Function, Facts> facts;
  private final String origin;
  private final @Nullable Base base;
  private final @Nullable String name;

  /** What a snapshot was made from. It is no snapshot itself, or each would keep all its past. */
  public static final class Base {
    private final @Nullable String name;
    private final IrModule module;
    private final Map<Function, Facts> facts;

    private Base(Snapshot snapshot) {
      name = snapshot.name;
      module = snapshot.module;
      facts = snapshot.facts;
    }

    /** The snapshot again, but without a base of its own. */
    public Snapshot snapshot() {
      return new Snapshot(module, facts, "", null, name);
    }
  }

  /**
   * The version of a function that its analyses still describe, as edits have not updated them.
   *
   * @param command the first of those edits
   * @param memory only to be read; null if that version was broken and had none
   */
  public record Stale(String command, Function function, @Nullable MemorySsa memory) {}

  /**
   * What is known of one function. Its MemorySSA, which edits keep through broken IR too, is only
   * ever copied.
   */
  record Facts(
      List<Finding> findings,
      @Nullable MemorySsa memory,
      PendingPhis pendingPhis,
      @Nullable Stale stale) {
    Facts(List<Finding> findings, @Nullable MemorySsa memory) {
      this(findings, memory, PendingPhis.NONE, null);
    }
  }

  private Snapshot(
      IrModule module,
      Map<Function, Facts> facts,
      String origin,
      @Nullable Base base,
      @Nullable String name) {
    this.module = module;
    this.facts = facts;
    this.origin = origin;
    this.base = base;
    this.name = name;
  }

  /**
   * Freezes and verifies a module that a command has read.
   *
   * @param source what the reports of its faults call the text
   * @param base the snapshot that the text was added to, if any
   */
  public static Snapshot read(
      String command, ParsedModule text, String source, @Nullable Snapshot base) {
    return verified(
        command,
        text.module(),
        base,
        fault -> new Finding(fault, () -> fault.render(text, source)));
  }

  /** Freezes and verifies a module that a command has built, and that has no text. */
  public static Snapshot built(String command, IrModule module) {
    return verified(command, module, null, fault -> Finding.in(module, fault));
  }

  private static Snapshot verified(
      String command,
      IrModule module,
      @Nullable Snapshot base,
      java.util.function.Function<Fault, Finding> finding) {
    List<Function> added =
        module.freeze().functions().stream()
            .filter(function -> base == null || !base.facts.containsKey(function))
            .toList();
    List<List<Fault>> faults = SharedPool.map(added, function -> Verifier.verify(module, function));
    Map<Function, Facts> fresh = new HashMap<>();
    for (int i = 0; i < added.size(); i++) {
      fresh.put(added.get(i), new Facts(faults.get(i).stream().map(finding).toList(), null));
    }
    return base == null
        ? new Snapshot(module, fresh, command, null, null)
        : base.next(command, module, fresh);
  }

  /** The snapshot after this one. A function without fresh facts is shared with this one. */
  Snapshot next(String command, IrModule changed, Map<Function, Facts> fresh) {
    Map<Function, Facts> all = new HashMap<>(fresh);
    changed.functions().forEach(function -> all.computeIfAbsent(function, this::facts));
    return new Snapshot(changed.freeze(), all, command, new Base(this), null);
  }

  public Snapshot named(String newName) {
    return new Snapshot(module, facts, origin, base, newName);
  }

  /** It is frozen. */
  public IrModule module() {
    return module;
  }

  /** The faults of some of the module's functions, in their order. */
  public List<Finding> findings(List<Function> functions) {
    return functions.stream().flatMap(function -> facts(function).findings.stream()).toList();
  }

  public boolean isValid(Function function) {
    return facts(function).findings.isEmpty();
  }

  public boolean isValid() {
    return module.functions().stream().allMatch(this::isValid);
  }

  /** Whether the commands that led here have kept a MemorySSA of the function up to date. */
  public boolean keepsMemorySsa(Function function) {
    return facts(function).memory != null;
  }

  /**
   * A MemorySSA of a valid function, for the caller alone: a copy of the kept one, or else a new
   * one. Walking it caches clobbers, and later commands must not see that someone has looked.
   */
  public MemorySsa memorySsa(Function function) {
    MemorySsa kept = facts(function).memory;
    return kept == null ? MemorySsa.of(module, function) : kept.copy(module, function);
  }

  /** The PHIs of the function that the commands that led here have left for a later cleanup. */
  public PendingPhis pendingPhis(Function function) {
    return facts(function).pendingPhis;
  }

  /** Present if the last edits of the function have left its analyses as they were. */
  public Optional<Stale> stale(Function function) {
    return Optional.ofNullable(facts(function).stale);
  }

  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** The command that made it. */
  public String origin() {
    return origin;
  }

  /** Empty if it was read rather than changed. */
  public Optional<Base> base() {
    return Optional.ofNullable(base);
  }

  Facts facts(Function function) {
    return requireNonNull(facts.get(function), "the function belongs to another snapshot");
  }
}
