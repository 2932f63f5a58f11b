package dev.philab.kernel.workspace;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.pass.Analyses;
import dev.philab.pass.PendingPhis;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Makes a snapshot from another. Only the functions that change are kept as copies and verified.
 */
public final class Transaction {
  private final Snapshot base;
  private final String command;
  private final IrModule module;
  private final Map<Function, Snapshot.Facts> facts = new ConcurrentHashMap<>();

  /** Begins with a module that shares all its functions with the base. */
  public Transaction(Snapshot base, String command) {
    this.base = base;
    this.command = command;
    this.module = base.module().copy();
  }

  /**
   * Lets an action edit a copy of one of the base's functions, which it finds in the analyses. It
   * must update or drop their MemorySSA. Each function can be edited once.
   */
  public void edit(Function original, Consumer<Analyses> action) {
    checkUnedited(original);
    module.put(apply(original, module.edit(original), action));
  }

  /** Like {@link #edit}, but the action gets no analyses, and the old ones are kept as stale. */
  public void editWithoutUpdate(Function original, Consumer<Analyses> action) {
    checkUnedited(original);
    Snapshot.Stale stale =
        base.stale(original)
            .orElseGet(
                () ->
                    new Snapshot.Stale(
                        command,
                        original,
                        base.isValid(original) || base.keepsMemorySsa(original)
                            ? base.memorySsa(original)
                            : null));
    Function edited =
        apply(
            original,
            module.edit(original),
            analyses -> {
              analyses.dropMemorySsa();
              action.accept(analyses);
            });
    facts.computeIfPresent(
        module.put(edited),
        (unused, fresh) -> new Snapshot.Facts(fresh.findings(), null, fresh.pendingPhis(), stale));
  }

  /**
   * Like {@link #edit} for each function, but on several threads. So the action must change nothing
   * but its function, and finds the module as it was before any of them was edited.
   */
  public void editAtOnce(List<Function> originals, Consumer<Analyses> action) {
    originals.forEach(this::checkUnedited);
    ParallelPasses.run(module, originals, (original, copy) -> apply(original, copy, action));
  }

  /** Like {@link #edit}, for an action that takes all the functions together. */
  public void editTogether(List<Function> originals, Consumer<List<Analyses>> action) {
    originals.forEach(this::checkUnedited);
    List<Analyses> copies = originals.stream().map(each -> open(each, module.edit(each))).toList();
    long[] edits = copies.stream().mapToLong(each -> each.function().editCount()).toArray();
    action.accept(copies);
    for (int i = 0; i < edits.length; i++) {
      module.put(close(originals.get(i), copies.get(i), edits[i]));
    }
  }

  private void checkUnedited(Function original) {
    if (!module.function(original.symbol()).equals(Optional.of(original))
        || facts.containsKey(original)) {
      throw new IllegalArgumentException(original + " has been edited, or is not of the base");
    }
  }

  private Function apply(Function original, Function copy, Consumer<Analyses> action) {
    Analyses analyses = open(original, copy);
    long edits = copy.editCount();
    action.accept(analyses);
    return close(original, analyses, edits);
  }

  private Analyses open(Function original, Function copy) {
    Snapshot.Facts known = base.facts(original);
    copy.beginStep(command);
    MemorySsa kept = known.memory();
    Analyses analyses =
        kept == null ? new Analyses(module, copy) : new Analyses(kept.copy(module, copy));
    analyses.put(PendingPhis.KEY, known.pendingPhis());
    return analyses;
  }

  /** Notes the facts of the version to keep: the copy, or the original if that is the same. */
  private Function close(Function original, Analyses analyses, long edits) {
    Snapshot.Facts known = base.facts(original);
    Function copy = analyses.function();
    // Even an action that edits nothing may have built, walked or dropped MemorySSA.
    MemorySsa memory = analyses.keptMemorySsa().orElse(null);
    if (copy.editCount() == edits) {
      MemorySsa ofOriginal = memory == null ? null : memory.copy(module, original);
      facts.put(
          original,
          new Snapshot.Facts(
              known.findings(),
              ofOriginal,
              analyses.get(PendingPhis.KEY),
              memory == null ? known.stale() : null));
      return original;
    }
    // Here the function is still in the processor's cache, and other threads are at work too.
    copy.freeze();
    facts.put(
        copy,
        new Snapshot.Facts(
            Finding.allIn(module, copy), memory, analyses.get(PendingPhis.KEY), null));
    return copy;
  }

  /** The functions that have changed so far, in the order of the module. */
  public List<Function> changed() {
    return module.definitions().stream().filter(function -> !isOfBase(function)).toList();
  }

  /**
   * Whether the module is still as in the base: no function has changed, and nothing was declared.
   */
  public boolean isEmpty() {
    return module.globals().equals(base.module().globals())
        && module.metadata().equals(base.module().metadata());
  }

  /** The result, which has no name yet. The transaction is over. */
  public Snapshot commit() {
    for (Function function : module.functions()) {
      // An edit declares a function when it inserts the first call of it, and one in Java may
      // add or change any.
      if (!isOfBase(function) && !facts.containsKey(function)) {
        facts.put(function, new Snapshot.Facts(Finding.allIn(module, function), null));
      }
    }
    return base.next(command, module, facts);
  }

  private boolean isOfBase(Function function) {
    return base.module().function(function.symbol()).equals(Optional.of(function));
  }
}
