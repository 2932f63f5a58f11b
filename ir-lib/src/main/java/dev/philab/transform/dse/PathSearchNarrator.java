package dev.philab.transform.dse;

import dev.philab.alias.Reason;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the reason for the verdict of one {@link PathSearch}. It decides nothing, and collects
 * nothing if the pass is not traced.
 */
final class PathSearchNarrator {
  /** A path is named by at most this many blocks. */
  private static final int NAMED_BLOCKS = 6;

  /**
   * The blocks that a path has been through, last first.
   *
   * @param uncertainWrite why the first write on the path that might have been a killer is none
   */
  record Route(BasicBlock block, @Nullable Route before, @Nullable Reason uncertainWrite) {
    static Route from(BasicBlock block) {
      return new Route(block, null, null);
    }

    Route past(Interaction.MayOverwrite write) {
      return uncertainWrite == null ? new Route(block, before, write.reason()) : this;
    }

    @Override
    public String toString() {
      List<String> names = new ArrayList<>();
      for (Route at = this; at != null; at = at.before) {
        names.add(0, at.block.toString());
      }
      if (names.size() > NAMED_BLOCKS) {
        names.subList(NAMED_BLOCKS / 2, names.size() - NAMED_BLOCKS / 2 + 1).clear();
        names.add(NAMED_BLOCKS / 2, "…");
      }
      return String.join(" → ", names);
    }
  }

  private static final Reason NO_KILLER = Reason.of("nothing overwrites it");

  private final boolean isHeard;
  private final ByteInterval written;
  private final Map<Instruction, Reason> killers;

  /** Paths are taken shortest first, and the first that needs the write gives the reason. */
  private @Nullable Reason whyNeeded;

  private List<Instruction> readers = List.of();

  PathSearchNarrator(ByteInterval written, DseNarrator audience) {
    this.isHeard = audience.isHeard();
    this.written = written;
    this.killers = isHeard ? new LinkedHashMap<>() : Map.of();
  }

  Route extended(Route route, BasicBlock successor) {
    return isHeard ? new Route(successor, route, route.uncertainWrite) : route;
  }

  void ended(Instruction end, Reason reason) {
    if (isHeard) {
      killers.putIfAbsent(end, reason);
    }
  }

  /** The edges are those along which the killer's address was translated, if it was. */
  void overwritten(Instruction killer, ByteInterval bytes, List<KillingPath.Edge> edges) {
    if (!isHeard) {
      return;
    }
    Object what = bytes.contains(written) ? "it" : ByteSet.of(written).within(bytes).hull();
    Object how =
        edges.isEmpty() ? "" : Reason.of(" (its address translated along %s)", new LazyList(edges));
    killers.putIfAbsent(
        killer, Reason.of("%s overwrites %s%s", new InstructionDescription(killer), what, how));
  }

  void read(Instruction reader, Reason why, Route route) {
    if (!isHeard || whyNeeded != null) {
      return;
    }
    Reason reason = route.before == null ? why : Reason.of("on the path %s, %s", route, why);
    whyNeeded =
        route.uncertainWrite == null
            ? reason
            : Reason.of("%s; before that, %s", reason, route.uncertainWrite);
    readers = List.of(reader);
  }

  void enteredEndlessLoop(Route route) {
    read(route.block.terminator(), Reason.of("an endless loop may never overwrite it"), route);
  }

  StoreVerdict empty() {
    return new StoreVerdict(null, Reason.of("it writes no byte"), List.of());
  }

  StoreVerdict dead() {
    Reason reason =
        killers.isEmpty()
            ? Reason.of("nothing reads it")
            : Reason.of(
                "before anything reads it, %s", new LazyList(List.copyOf(killers.values())));
    return new StoreVerdict(null, reason, List.copyOf(killers.keySet()));
  }

  StoreVerdict gaveUp(ByteInterval bytes, int limit) {
    return needed(bytes, Reason.of("the search gave up after %s instructions", limit));
  }

  /** These bytes must stay, for a reader or for want of a killer. */
  StoreVerdict needed(ByteInterval bytes) {
    return needed(bytes, NO_KILLER);
  }

  private StoreVerdict needed(ByteInterval bytes, Reason withoutReader) {
    return new StoreVerdict(bytes, whyNeeded == null ? withoutReader : whyNeeded, readers);
  }
}
