package dev.philab.kernel.view.layout;

import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Step 2: orders the items from left to right so that few edges cross.
 *
 * <p>A depth-first search that takes the leftmost edge first gives the first order. It has no
 * crossing where branches nest. Sifting then improves it: each item in turn is tried in every place
 * among those it shares a layer with, and stays in the best. A trunk moves as a whole, as in the
 * global sifting of Bachmaier, Brandenburg, Brunner and Hübner.
 */
final class Ordering {
  /**
   * Sifting is quadratic in the width of a layer, so it stops after so many steps for each item.
   */
  private static final int STEPS_PER_ITEM = 150;

  /** The steps that any level may take; small ones never need them all. */
  private static final int BASE_STEPS = 200_000;

  /** Costs are in these units, which leaves the low bits to break ties. */
  private static final long UNIT = 1L << 24;

  private static final long CROSSING = 2 * UNIT;

  /** It is worse if a crossing puts the true successor to the right of the false one. */
  private static final long CROSSING_OF_SIBLINGS = 3 * UNIT;

  private static final double JUST_BESIDE = 1e-9;

  private final Level level;
  private final List<List<Item>> startingIn;
  private final List<List<Item>> continuingIn;
  private long stepsLeft;
  private boolean downwards;

  private Ordering(Level level) {
    this.level = level;
    startingIn = level.perLayer();
    continuingIn = level.perLayer();
    for (Item item : level.items) {
      Interrupts.poll();
      startingIn.get(item.firstLayer).add(item);
      for (int layer = item.firstLayer + 1; layer <= item.lastLayer; layer++) {
        continuingIn.get(layer).add(item);
      }
    }
    stepsLeft = BASE_STEPS + (long) STEPS_PER_ITEM * level.items.size();
  }

  /** Improves the ranks, which are whole numbers from 0 before and after. */
  static void sift(Level level) {
    new Ordering(level).improve();
  }

  /** Gives every item of the level its first rank. */
  static void searchDepthFirst(Level level) {
    boolean[] seen = new boolean[level.items.size()];
    List<Item> order = new ArrayList<>();
    Deque<Item> stack = new ArrayDeque<>();
    List<Item> roots = new ArrayList<>(level.items);
    roots.sort(Comparator.comparingInt(item -> item.firstLayer));
    for (Item root : roots) {
      stack.push(root);
      while (!stack.isEmpty()) {
        Item item = stack.pop();
        if (!seen[item.index]) {
          seen[item.index] = true;
          order.add(item);
          pushSuccessors(item, stack);
        }
      }
    }
    renumber(order);
    // The trunk of a back edge starts on the left, outside those that are shorter.
    for (Item item : order) {
      if (item.kind == Item.Kind.TRUNK && startsWithTurn(item)) {
        item.rank = item.firstLayer - item.lastLayer - 1;
      }
    }
    renumber(level.byRank());
  }

  private static boolean startsWithTurn(Item trunk) {
    Link first = trunk.links.get(0);
    return first.from().side == Side.TOP && first.to().side == Side.TOP;
  }

  private static void pushSuccessors(Item item, Deque<Item> stack) {
    List<Link> down = new ArrayList<>();
    for (Link link : item.links) {
      if (link.far(item).side == Side.TOP && link.channel() >= item.firstLayer) {
        down.add(link);
      }
    }
    down.sort(Comparator.comparingInt(link -> link.near(item).offset));
    for (int i = down.size() - 1; i >= 0; i--) {
      stack.push(down.get(i).far(item).item);
    }
  }

  private static void renumber(List<Item> order) {
    for (int i = 0; i < order.size(); i++) {
      order.get(i).rank = i;
    }
  }

  /** Sifts from the top down and from the bottom up in turn, until neither helps. */
  private void improve() {
    List<Item> best = level.byRank();
    renumber(best);
    for (int failures = 0; failures < 3 && stepsLeft > 0; ) {
      downwards = !downwards;
      long change = 0;
      for (int i = 0; i < level.layers; i++) {
        for (Item item : startingIn.get(downwards ? i : level.layers - 1 - i)) {
          change += stepsLeft > 0 ? sift(item) : 0;
        }
      }
      List<Item> order = level.byRank();
      renumber(order);
      if (change < -UNIT / 2) {
        best = order;
        failures = 0;
      } else {
        failures++;
      }
    }
    renumber(best);
  }

  /** Moves an item to its best place, and returns the change in cost. */
  private long sift(Item item) {
    Interrupts.poll();
    List<Item> others = new ArrayList<>(continuingIn.get(item.firstLayer));
    for (int layer = item.firstLayer; layer <= item.lastLayer; layer++) {
      others.addAll(startingIn.get(layer));
    }
    others.sort(Comparator.comparingDouble(other -> other.rank));
    stepsLeft -= others.size();
    int start = others.indexOf(item);
    double bestRank = item.rank;
    long bestChange = 0;
    for (int step = -1; step <= 1; step += 2) {
      long change = 0;
      for (int i = start + step; 0 <= i && i < others.size() && stepsLeft > 0; i += step) {
        Item other = others.get(i);
        change += step * costOfPassing(item, other);
        boolean outermost = i + step < 0 || i + step == others.size();
        double next = outermost ? other.rank + step : others.get(i + step).rank;
        double between = (other.rank + next) / 2;
        if (change < bestChange && between != other.rank && between != next) {
          bestChange = change;
          bestRank = between;
        }
      }
    }
    item.rank = bestRank;
    return bestChange;
  }

  /** How much more it costs to have an item just right of another than just left of it. */
  private long costOfPassing(Item item, Item other) {
    int first = Math.max(item.firstLayer, other.firstLayer) - 1;
    int last = Math.min(item.lastLayer, other.lastLayer);
    List<Link> own = linksIn(item, first, last);
    List<Link> others = linksIn(other, first, last);
    item.rank = other.rank + JUST_BESIDE;
    long right = cost(item, own, other, others);
    item.rank = other.rank - JUST_BESIDE;
    return right - cost(item, own, other, others);
  }

  /** The cost of the crossings between two items, given their links in the channels they share. */
  private long cost(Item item, List<Link> own, Item other, List<Link> others) {
    long cost = 0;
    int start = 0;
    for (Link link : own) {
      while (start < others.size() && others.get(start).channel() < link.channel()) {
        start++;
      }
      for (int i = start; i < others.size() && others.get(i).channel() == link.channel(); i++) {
        stepsLeft--;
        Link crossed = others.get(i);
        cost += link.crosses(crossed) ? cost(item, link, weight(link, crossed)) : 0;
      }
      cost += crossesTrunk(link, other) ? cost(item, link, CROSSING) : 0;
    }
    for (Link link : others) {
      cost += crossesTrunk(link, item) ? cost(item, link, CROSSING) : 0;
    }
    return cost;
  }

  /**
   * A crossing behind the sweep costs a trifle more than one ahead. So it is pushed along a chain,
   * and may vanish where the chain ends.
   */
  private long cost(Item item, Link link, long weight) {
    boolean behind =
        downwards ? link.channel() < item.firstLayer : link.channel() >= item.lastLayer;
    return weight + (behind ? 1 : 0);
  }

  private static long weight(Link a, Link b) {
    boolean areSiblings = a.from().item == b.from().item && a.from().item.kind == Item.Kind.NODE;
    return areSiblings ? CROSSING_OF_SIBLINGS : CROSSING;
  }

  private static boolean crossesTrunk(Link link, Item trunk) {
    return trunk.passes(link.channel())
        && (link.from().item.rank - trunk.rank) * (link.to().item.rank - trunk.rank) < 0;
  }

  private static List<Link> linksIn(Item item, int firstChannel, int lastChannel) {
    int from = firstFrom(item, firstChannel);
    int to = firstFrom(item, lastChannel + 1);
    return from == 0 && to == item.links.size() ? item.links : item.links.subList(from, to);
  }

  /** The index of the first link in this channel or a lower one, by binary search. */
  private static int firstFrom(Item item, int channel) {
    int low = 0;
    int high = item.links.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (item.links.get(middle).channel() < channel) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
