package dev.philab.memoryssa;

import static dev.philab.memoryssa.Examples.build;
import static dev.philab.memoryssa.Examples.def;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** OptimizePhis removes MemoryPhis in the order of LLVM's recursion, but without its cost. */
class RemovalOrderTest {
  /** The recursion as plainly as it can be written, on use lists of its own, newest use first. */
  private static final class Model {
    private final Map<MemoryAccess, List<MemoryAccess>> users = new HashMap<>();
    private final Map<MemoryAccess, List<MemoryAccess>> entries = new HashMap<>();
    private final Map<MemoryAccess, MemoryAccess> replacements = new HashMap<>();
    private final List<MemoryAccess> removed = new ArrayList<>();

    Model(MemorySsa ssa) {
      for (MemoryPhi phi : ssa.phis()) {
        entries.put(phi, phi.incoming().stream().map(MemoryPhi.Incoming::access).toList());
      }
      List<MemoryAccess> versions = new ArrayList<>(ssa.accesses());
      versions.add(ssa.liveOnEntry());
      for (MemoryAccess version : versions) {
        version.merged().operands().forEach(use -> usersOf(version).add(0, use.user));
      }
    }

    private List<MemoryAccess> usersOf(MemoryAccess version) {
      return users.computeIfAbsent(version, key -> new ArrayList<>());
    }

    private MemoryAccess tracked(MemoryAccess access) {
      MemoryAccess next = replacements.get(access);
      return next == null ? access : tracked(next);
    }

    void replace(MemoryAccess access, MemoryAccess replacement) {
      usersOf(access).forEach(user -> usersOf(replacement).add(0, user));
      replacements.put(access, replacement);
      users.values().forEach(list -> list.removeIf(access::equals));
    }

    List<MemoryAccess> removeAndOptimize(MemoryDef def) {
      removed.clear();
      List<MemoryAccess> queue = new ArrayList<>(usersOf(def).stream().distinct().toList());
      Collections.reverse(queue);
      replace(def, def.definingAccess());
      for (MemoryAccess phi : queue) {
        if (!replacements.containsKey(phi)) {
          tryRemove(phi);
        }
      }
      return removed;
    }

    private void tryRemove(MemoryAccess phi) {
      List<MemoryAccess> others =
          entries.getOrDefault(phi, List.of()).stream()
              .map(this::tracked)
              .filter(version -> !version.equals(phi))
              .distinct()
              .toList();
      if (others.size() == 1) {
        replace(phi, others.get(0));
        removed.add(phi);
        for (MemoryAccess user : List.copyOf(usersOf(others.get(0)))) {
          tryRemove(tracked(user));
        }
      }
    }
  }

  /** A store, and then so many blocks that are reached both with it and without it. */
  private static String siblings(int count, String inEach) {
    StringBuilder cases = new StringBuilder();
    StringBuilder blocks = new StringBuilder();
    for (int i = 0; i < count; i++) {
      cases.append(" i32 %d, label %%b%d".formatted(i, i));
      blocks.append("b%d:\n%s\n".formatted(i, inEach.replace("NEXT", "%b" + (i + 1) % count)));
    }
    return """
        define void @f(i32 %x, i1 %c, ptr %p) {
        entry:
          switch i32 %x, label %writer [CASES]
        writer:
          store i32 0, ptr %p
          switch i32 %x, label %exit [CASES]
        BLOCKSexit:
          ret void
        }
        """
        .replace("CASES", cases)
        .replace("BLOCKS", blocks);
  }

  private static void removeAll(MemorySsa ssa, Random random, double shareKept) {
    Model model = new Model(ssa);
    List<MemoryAccess> accesses = new ArrayList<>(ssa.accesses());
    Collections.shuffle(accesses, random);
    for (MemoryAccess access : accesses) {
      if (access instanceof MemoryDef def && random.nextDouble() < shareKept) {
        model.replace(def, def.definingAccess());
        ssa.updater().remove(def);
      } else if (access instanceof MemoryDef def) {
        List<MemoryAccess> expected = model.removeAndOptimize(def);
        assertThat(ssa.updater().remove(def, OptimizePhisPolicy.WEAK, List.of()))
            .isEqualTo(expected);
      }
    }
  }

  @Property(seed = "1", tries = 300)
  void theOrderIsThatOfThePlainRecursion(@ForAll long seed) {
    removeAll(Examples.random(seed), new Random(seed), 0.4);
  }

  @Property(seed = "1", tries = 5)
  void soItIsWhenAVersionHasTooManyUsesToSeeThemAllAgain(@ForAll long seed) {
    String text = siblings(120, "store i32 1, ptr %p\nbr i1 %c, label NEXT, label %exit");
    removeAll(build(text), new Random(seed), 0);
  }

  /** The order is the one that LLVM 22 gave: the third entry of a MemoryPhi renews its uses. */
  @Test
  void theQueueFollowsLlvmsUseList() {
    MemorySsa ssa =
        build(
            """
            define void @f(i32 %x, i1 %c, ptr %p) {
            entry:
              br i1 %c, label %writer, label %other
            writer:
              store i32 0, ptr %p
              br i1 %c, label %wide, label %narrow
            other:
              switch i32 %x, label %wide [ i32 0, label %wide  i32 1, label %narrow ]
            wide:
              ret void
            narrow:
              ret void
            }
            """);
    assertThat(def(ssa, 1).mergingPhis().stream().map(phi -> phi.block().name()))
        .containsExactly("narrow", "wide");
  }

  @Test
  void fiftyThousandSiblingsNeedNoDeepStack() {
    MemorySsa ssa = build(siblings(50_000, "ret void"));
    assertThat(ssa.updater().remove(def(ssa, 1), MemorySsaUpdater.TrivialPhis.REMOVE))
        .hasSize(50_000);
  }
}
