package dev.philab.kernel.jupyter;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Sees that a cell is about to run out of memory. Java says so only after collecting a nearly full
 * heap again and again, which can take minutes and leaves no room to answer in.
 */
final class HeapWatch {
  /** With its old generation this full after a collection, a collector does little but collect. */
  private static final double FULL = 0.9;

  private static final int MAX_FUTILE_COLLECTIONS = 2;

  private final long usedAtStart = used();
  private long collectionsSeen = isRoomy() ? 0 : collections(oldPools());
  private int futileCollections;

  /**
   * Whether a new collection has left the heap nearly full. The first few are let pass unless it is
   * fuller than the cell found it, so that a cell which frees something runs in a full heap too.
   */
  boolean isFull() {
    if (isRoomy()) {
      return false;
    }
    List<MemoryPoolMXBean> old = oldPools();
    long room = old.stream().mapToLong(pool -> pool.getUsage().getMax()).sum();
    long collections = collections(old);
    boolean isFutile = room > 0 && survivors(old) > FULL * room && collections != collectionsSeen;
    collectionsSeen = collections;
    return isFutile
        && (++futileCollections > MAX_FUTILE_COLLECTIONS || survivors(pools()) > usedAtStart);
  }

  /** This spares an ordinary kernel the loading of the management classes. */
  private static boolean isRoomy() {
    return used() < Runtime.getRuntime().maxMemory() / 2;
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** How often these pools have been collected. */
  private static long collections(List<MemoryPoolMXBean> pools) {
    List<String> collectors =
        pools.stream().flatMap(pool -> Stream.of(pool.getMemoryManagerNames())).toList();
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> collectors.contains(collector.getName()))
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }

  /** The bytes that the last collection of each pool left in it. */
  private static long survivors(List<MemoryPoolMXBean> pools) {
    return pools.stream()
        .map(MemoryPoolMXBean::getCollectionUsage)
        .filter(Objects::nonNull)
        .mapToLong(MemoryUsage::getUsed)
        .sum();
  }

  /** Young pools support no threshold, whatever the collector. */
  private static List<MemoryPoolMXBean> oldPools() {
    return pools().stream().filter(MemoryPoolMXBean::isUsageThresholdSupported).toList();
  }

  private static List<MemoryPoolMXBean> pools() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .toList();
  }
}
