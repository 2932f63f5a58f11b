package dev.philab.diff;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Names;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * An earlier function with the labels of a later one, so that a label means the same on both sides
 * and the texts differ only where the code does. PHIs and their entries, whose order means nothing,
 * are put in the later order too.
 */
public final class Relabelling {
  /** The label that a value or block had, and the one that it is shown with. */
  public record Renaming(String earlier, String shown) {}

  private final Matching matching;
  private final Map<LocalValue, String> labels = new HashMap<>();
  private final List<Renaming> renamings = new ArrayList<>();
  private final List<Renaming> displaced = new ArrayList<>();
  private final Function function;
  private final boolean isReordered;

  /** Relabels a copy; the functions themselves are not changed. */
  public Relabelling(Matching matching) {
    this.matching = matching;
    chooseLabels();
    Function earlier = matching.earlier();
    Function copy = earlier.phis().isEmpty() ? earlier : earlier.copy();
    long edits = copy.editCount();
    for (BasicBlock block : earlier.blocks()) {
      reorderPhis(block, copy);
    }
    isReordered = copy.editCount() != edits;
    function = copy.relabelled(twin -> requireNonNull(labels.get(versionIn(earlier, twin))));
  }

  /** The relabelled copy, which is frozen. It is for showing: its numbers need not rise. */
  public Function function() {
    return function;
  }

  public Matching matching() {
    return matching;
  }

  /** The copy of a value of the earlier function. */
  LocalValue shown(LocalValue original) {
    return versionIn(function, original);
  }

  /** The copy of the earlier value that this later one has come from. */
  Optional<LocalValue> shownFor(LocalValue later) {
    return matching.partner(later).map(this::shown);
  }

  LocalValue originalOf(LocalValue shown) {
    return versionIn(matching.earlier(), shown);
  }

  /** What has another label in the later function, in the order of the earlier text. */
  public List<Renaming> renamings() {
    return List.copyOf(renamings);
  }

  /** What is gone, and is shown as {@code %old.7} since another value has taken its label. */
  public List<Renaming> displaced() {
    return List.copyOf(displaced);
  }

  /** Whether some PHIs, or their entries, were in another order. */
  public boolean isReordered() {
    return isReordered;
  }

  /** What is gone keeps its label, unless that now means something else: then it is old.7. */
  private void chooseLabels() {
    Map<String, LocalValue> holders = new HashMap<>();
    matching.later().values().forEach(value -> holders.put(value.reference(), value));
    List<LocalValue> values = matching.earlier().values();
    values.forEach(value -> labels.put(value, value.reference()));
    Set<String> taken = new HashSet<>(labels.values());
    for (LocalValue value : values) {
      String own = requireNonNull(labels.get(value));
      String label = own;
      LocalValue partner = matching.partner(value).filter(Relabelling::hasLabel).orElse(null);
      LocalValue holder = holders.get(label);
      if (partner != null) {
        label = partner.reference();
        if (!label.equals(own)) {
          renamings.add(new Renaming(own, label));
        }
      } else if (holder != null
          && (matching.partner(holder).isPresent() || !Pairs.isNamed(value))) {
        do {
          label = "%" + Names.quote("old." + Names.unquote(label.substring(1)));
        } while (holders.containsKey(label) || !taken.add(label));
        displaced.add(new Renaming(own, label));
      }
      labels.put(value, label);
    }
  }

  static boolean hasLabel(LocalValue value) {
    return !(value instanceof Instruction instruction) || instruction.hasResult();
  }

  /** The PHIs whose partners are in the block's partner swap places; the others stay. */
  private void reorderPhis(BasicBlock block, Function copy) {
    List<Phi> phis = block.phis();
    if (phis.isEmpty()) {
      return;
    }
    Map<Phi, Phi> partners = new HashMap<>();
    for (Phi phi : phis) {
      if (matching.partner(phi).orElse(null) instanceof Phi partner
          && partner.block().equals(matching.partner(block).orElse(null))) {
        partners.put(phi, partner);
        reorderEntries(phi, partner, (Phi) versionIn(copy, phi));
      }
    }
    Iterator<Phi> sorted =
        phis.stream()
            .filter(partners::containsKey)
            .sorted(Comparator.comparing(phi -> requireNonNull(partners.get(phi)).index()))
            .iterator();
    List<Phi> order =
        phis.stream().map(phi -> partners.containsKey(phi) ? sorted.next() : phi).toList();
    if (!order.equals(phis)) {
      BasicBlock twin = (BasicBlock) versionIn(copy, block);
      for (int i = order.size() - 1; i >= 0; i--) {
        ((Phi) versionIn(copy, order.get(i))).moveBefore(requireNonNull(twin.first()));
      }
    }
  }

  private void reorderEntries(Phi phi, Phi partner, Phi twin) {
    // A block that branches here twice has two entries.
    Map<LocalValue, Deque<Integer>> entries = new HashMap<>();
    List<Integer> written = IntStream.range(0, phi.incomingCount()).boxed().toList();
    for (int i : written) {
      entries.computeIfAbsent(phi.incomingBlock(i), unused -> new ArrayDeque<>()).add(i);
    }
    List<Integer> order = new ArrayList<>();
    for (BasicBlock from : partner.incomingBlocks()) {
      matching.partner(from).map(entries::get).map(Deque::poll).ifPresent(order::add);
    }
    if (order.size() == written.size() && !order.equals(written)) {
      List<Value> values = twin.operands();
      List<BasicBlock> blocks = twin.incomingBlocks();
      twin.removeIncomingIf(from -> true);
      order.forEach(i -> twin.addIncoming(values.get(i), blocks.get(i)));
    }
  }

  static LocalValue versionIn(Function function, LocalValue value) {
    return value instanceof BasicBlock
        ? function.blockWithId(value.id()).orElseThrow()
        : function.valueWithId(value.id()).orElseThrow();
  }
}
