package dev.philab.memoryssa;

import dev.philab.ir.BasicBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Merges the versions of memory that arrive at a block, with one entry for each edge. An edge from
 * an unreachable block brings liveOnEntry.
 */
public final class MemoryPhi extends MemoryAccess {
  /** The version that arrives along an edge from a block. */
  public record Incoming(BasicBlock block, MemoryAccess access) {}

  /** Whether the liveOnEntry that an edge from an unreachable block brings counts as a version. */
  enum UnreachableEdges {
    IGNORED,
    /** As in LLVM. */
    COUNTED
  }

  private final List<BasicBlock> predecessors = new ArrayList<>(2);
  private final List<Operand> operands = new ArrayList<>(2);

  /** How many entries LLVM would have room for; see {@link #addIncoming}. */
  private int reservedSpace = 2;

  /** Where {@link #trivialValue} resumes, so that many removals read each entry only once. */
  private int nearDifference;

  /**
   * The operands by their blocks. It is made when needed, and dropped when an entry comes or goes.
   */
  private @Nullable Map<BasicBlock, List<Operand>> byPredecessor;

  MemoryPhi(MemorySsa owner, int number, BasicBlock block) {
    super(owner, number, block);
  }

  public int incomingCount() {
    checkAlive();
    return operands.size();
  }

  /** The block of one entry. */
  public BasicBlock incomingBlock(int index) {
    checkAlive();
    return predecessors.get(index);
  }

  /** The version of one entry. */
  public MemoryAccess incomingAccess(int index) {
    checkAlive();
    return operands.get(index).value();
  }

  /** The entries as they are now. */
  public List<Incoming> incoming() {
    Incoming[] entries = new Incoming[incomingCount()];
    Arrays.setAll(entries, i -> new Incoming(predecessors.get(i), operands.get(i).value()));
    return List.of(entries);
  }

  /**
   * The one version that this MemoryPhi merges, if it is <i>trivial</i>: it merges only that and
   * itself. Edges that can never be taken do not count.
   */
  public Optional<MemoryAccess> trivialValue() {
    return trivialValue(UnreachableEdges.IGNORED);
  }

  /**
   * The test of {@code Phi.uniqueValue}, for versions of memory. It is apart from that because it
   * skips edges, and resumes where it last found a difference.
   */
  Optional<MemoryAccess> trivialValue(UnreachableEdges edges) {
    checkAlive();
    MemoryAccess only = null;
    int start = nearDifference;
    for (int step = 0; step < operands.size(); step++) {
      int i = (start + step) % operands.size();
      MemoryAccess value = operands.get(i).value();
      if (value != this
          && (edges == UnreachableEdges.COUNTED || owner.isReachable(predecessors.get(i)))) {
        if (only != null && only != value) {
          return Optional.empty();
        }
        only = value;
        nearDifference = i;
      }
    }
    return Optional.of(only == null ? owner.liveOnEntry() : only);
  }

  @Override
  public String text() {
    StringJoiner text = new StringJoiner(",", number() + " = MemoryPhi(", ")");
    for (Incoming entry : incoming()) {
      BasicBlock from = entry.block();
      String label = from.name().isEmpty() ? from.reference() : from.name();
      text.add("{" + label + "," + entry.access().reference() + "}");
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return "MemoryPhi " + number();
  }

  /**
   * Adds an entry while MemorySSA is built. When LLVM's array of operands is full, it copies them
   * to a larger one, which makes each the newest use of its version. We do that at the same sizes,
   * since OptimizePhis goes by the order of uses.
   */
  void addIncoming(BasicBlock predecessor, MemoryAccess version) {
    if (operands.size() == reservedSpace) {
      reservedSpace += reservedSpace / 2;
      for (Operand operand : operands) {
        operand.moveTo(operand.value().merged());
      }
    }
    addEdge(predecessor).moveTo(version.merged());
  }

  /**
   * Makes the entries those of the edges that lead here now, each with the version that its source
   * ends with. Entries that are right keep their places. Tells whether any was not.
   */
  boolean followEdges() {
    List<BasicBlock> sources = block().predecessors();
    Map<BasicBlock, Integer> unlisted = new HashMap<>();
    sources.forEach(from -> unlisted.merge(from, 1, Integer::sum));
    boolean changed = removeEntries(from -> unlisted.merge(from, -1, Integer::sum) < 0);
    for (BasicBlock from : sources) {
      if (unlisted.merge(from, -1, Integer::sum) >= 0) {
        addEdge(from);
      }
    }
    for (int i = 0; i < operands.size(); i++) {
      changed |= update(operands.get(i), predecessors.get(i));
    }
    return changed;
  }

  /**
   * Gives the entries of these blocks the versions that the blocks end with, and tells whether any
   * had another. The other entries are not looked at, of which a shared exit may have thousands.
   */
  boolean followVersions(List<BasicBlock> sources) {
    if (byPredecessor == null) {
      byPredecessor = new HashMap<>();
      for (int i = 0; i < operands.size(); i++) {
        byPredecessor
            .computeIfAbsent(predecessors.get(i), key -> new ArrayList<>(1))
            .add(operands.get(i));
      }
    }
    boolean changed = false;
    for (BasicBlock from : sources) {
      for (Operand operand : byPredecessor.getOrDefault(from, List.of())) {
        changed |= update(operand, from);
      }
    }
    return changed;
  }

  private boolean update(Operand operand, BasicBlock from) {
    MemoryAccess version = owner.versionAtEnd(from);
    if (operand.isSet() && operand.value() == version) {
      return false;
    }
    operand.moveTo(version.merged());
    return true;
  }

  /** Asks of each entry's block in turn, and tells whether an entry went. */
  boolean removeEntries(Predicate<BasicBlock> isGone) {
    byPredecessor = null;
    int size = operands.size();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (isGone.test(predecessors.get(i))) {
        operands.get(i).clear();
      } else {
        predecessors.set(kept, predecessors.get(i));
        operands.set(kept++, operands.get(i));
      }
    }
    predecessors.subList(kept, size).clear();
    operands.subList(kept, size).clear();
    return kept < size;
  }

  void replaceIncomingBlock(BasicBlock old, BasicBlock predecessor) {
    byPredecessor = null;
    predecessors.replaceAll(from -> from.equals(old) ? predecessor : from);
  }

  /** Adds an entry that has no value yet. */
  Operand addEdge(BasicBlock predecessor) {
    byPredecessor = null;
    Operand operand = new Operand(this);
    predecessors.add(predecessor);
    operands.add(operand);
    return operand;
  }

  @Override
  List<Operand> operands() {
    return operands;
  }
}
