package dev.philab.kernel.view.layout;

import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * The x coordinates of a level's items, which always keep their order and their distance.
 *
 * <p>Items start as far left as they can be. {@link #pull} brings two of them to a wanted distance,
 * or as near to it as it can, and then ties them into a group that only moves as a whole. So an
 * earlier call is never undone by a later one.
 */
final class Spacing {
  private static final int BETWEEN_BOXES = 22;
  private static final int BETWEEN_BOX_AND_TRUNK = 14;
  private static final int BETWEEN_TRUNKS = 10;

  private final Group[] groups;

  /** For each item, from the x of its group. */
  private final int[] offsets;

  private int limit = Integer.MAX_VALUE / 2;

  private enum Fit {
    NEAREST,
    EXACT
  }

  /** Two items that are next to each other in some layer. */
  private record Neighbours(Item left, Item right) {}

  private static final class Group {
    final List<Item> members = new ArrayList<>();

    /** Those whose left item is a member. */
    final List<Neighbours> neighbours = new ArrayList<>();

    int x;

    /** From x to the right end of the group. */
    int extent;
  }

  /** A group that starts to move once the pulled one has moved by the slack. */
  private record Pushed(Group group, int slack) implements Comparable<Pushed> {
    @Override
    public int compareTo(Pushed other) {
      return Integer.compare(slack, other.slack);
    }
  }

  Spacing(Level level, int left) {
    groups = new Group[level.items.size()];
    offsets = new int[groups.length];
    Item[] rightmost = new Item[level.layers];
    for (Item item : level.byRank()) {
      Interrupts.poll();
      Group group = new Group();
      groups[item.index] = group;
      group.members.add(item);
      group.extent = item.width;
      group.x = left;
      Item previous = null;
      for (int layer = item.firstLayer; layer <= item.lastLayer; layer++) {
        Item neighbour = rightmost[layer];
        if (neighbour != null && neighbour != previous) {
          groups[neighbour.index].neighbours.add(new Neighbours(neighbour, item));
          group.x = Math.max(group.x, x(neighbour) + distance(neighbour, item));
        }
        previous = neighbour;
        rightmost[layer] = item;
      }
    }
  }

  /** The least distance between the left sides of two neighbours. */
  static int distance(Item left, Item right) {
    boolean leftIsTrunk = left.kind == Item.Kind.TRUNK;
    if (leftIsTrunk != (right.kind == Item.Kind.TRUNK)) {
      return left.width + BETWEEN_BOX_AND_TRUNK;
    }
    return left.width + (leftIsTrunk ? BETWEEN_TRUNKS : BETWEEN_BOXES);
  }

  int x(Item item) {
    return groups[item.index].x + offsets[item.index];
  }

  /** The right end of all items. */
  int right() {
    int right = 0;
    for (Group group : groups) {
      right = Math.max(right, group.x + group.extent);
    }
    return right;
  }

  /** From now on, nothing is pushed beyond this x. */
  void limitTo(int right) {
    limit = right;
  }

  /** Makes {@code x(b) - x(a)} as near to the distance as it can be, and keeps it so. */
  void pull(Item a, Item b, int distance) {
    move(a, b, distance, Fit.NEAREST);
  }

  /** Like {@link #pull}, but does nothing unless just that distance can be had. */
  void align(Item a, Item b, int distance) {
    move(a, b, distance, Fit.EXACT);
  }

  /** Nothing can move left, so the one that is too far left moves right and pushes others. */
  private void move(Item a, Item b, int distance, Fit fit) {
    Interrupts.poll();
    int error = x(b) - x(a) - distance;
    Group moving = groups[(error > 0 ? a : b).index];
    Group staying = groups[(error > 0 ? b : a).index];
    if (moving == staying) {
      return;
    }
    // Dijkstra's algorithm, in which the length of a path is the free room along it.
    int shift = Math.abs(error);
    Map<Group, Integer> slacks = new LinkedHashMap<>();
    PriorityQueue<Pushed> queue = new PriorityQueue<>();
    queue.add(new Pushed(moving, 0));
    while (!queue.isEmpty() && queue.element().slack < shift) {
      Pushed next = queue.remove();
      Group group = next.group;
      if (slacks.putIfAbsent(group, next.slack) == null) {
        int room = group == staying ? 0 : limit - group.x - group.extent;
        shift = Math.min(shift, next.slack + room);
        if (fit == Fit.EXACT && shift < Math.abs(error)) {
          return;
        }
        pushNeighbours(next, shift, queue);
      }
    }
    for (Map.Entry<Group, Integer> pushed : slacks.entrySet()) {
      pushed.getKey().x += Math.max(0, shift - pushed.getValue());
    }
    tie(moving, staying);
  }

  private void pushNeighbours(Pushed pushed, int shift, PriorityQueue<Pushed> queue) {
    List<Neighbours> pairs = pushed.group.neighbours;
    for (int i = pairs.size() - 1; i >= 0 && pushed.slack < shift; i--) {
      Neighbours pair = pairs.get(i);
      Group right = groups[pair.right.index];
      int slack = pushed.slack + x(pair.right) - x(pair.left) - distance(pair.left, pair.right);
      if (right == pushed.group) {
        // Their distance can no longer change.
        Collections.swap(pairs, i, pairs.size() - 1);
        pairs.remove(pairs.size() - 1);
      } else if (slack < shift) {
        queue.add(new Pushed(right, slack));
      }
    }
  }

  private void tie(Group a, Group b) {
    Group large = a.members.size() >= b.members.size() ? a : b;
    Group small = large == a ? b : a;
    for (Item item : small.members) {
      offsets[item.index] += small.x - large.x;
      groups[item.index] = large;
    }
    large.extent = Math.max(large.extent, small.x + small.extent - large.x);
    large.members.addAll(small.members);
    large.neighbours.addAll(small.neighbours);
  }
}
