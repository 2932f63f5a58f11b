package dev.philab.transform;

import static dev.philab.testing.Dice.pick;
import static java.util.Objects.requireNonNull;

import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.testing.Dice;
import dev.philab.text.IrParser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * A seeded program whose {@code @f} is full of writes that overlap. It has loops, irreducible ones
 * too, with addresses that change; PHIs of pointers; memsets and copies; and calls that capture or
 * unwind. Undeclared bodies are the interpreter's: it records each {@code @observe} and
 * {@code @use}.
 */
final class RandomStores {
  /** What {@code @unwind} tells the pass. It really looks at all that a catching caller could. */
  static final String UNWINDS = "memory(none) willreturn";

  private static final String FRAME =
      """
      @buffer = global [64 x i8] zeroinitializer
      @g = global [64 x i8] zeroinitializer
      @slot = internal global ptr @g
      declare i1 @flip() #0
      declare i64 @pick() #0
      declare void @use(i64) #0
      declare void @observe(ptr captures(none)) nounwind memory(argmem: read, inaccessiblemem: write)
      declare noalias ptr @calloc(i64, i64) allockind("alloc,zeroed") allocsize(0, 1) #0
      declare void @free(ptr allocptr captures(none)) nounwind allockind("free")
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
      declare void @llvm.lifetime.start.p0(ptr)
      declare void @llvm.lifetime.end.p0(ptr)
      attributes #0 = { nounwind willreturn memory(inaccessiblemem: readwrite) }
      define void @capture(ptr %%p) nounwind memory(write, argmem: none) {
        store ptr %%p, ptr @slot
        ret void
      }
      define void @peek() nounwind {
        %%p = load ptr, ptr @slot
        call void @observe(ptr %%p)
        ret void
      }
      define void @unwind() %s {
        call void @observe(ptr @buffer)
        call void @observe(ptr @g)
        ret void
      }
      define void @run() {
        %%any = call i64 @pick()
        %%apart = and i64 %%any, 4
        %%q = getelementptr i8, ptr @buffer, i64 %%apart
        %%result = call ptr @f(ptr @buffer, ptr %%q)
        call void @observe(ptr %%result)
        store ptr null, ptr @slot
        ret void
      }
      define ptr @f(ptr %%p, ptr %%q) {
      entry:
        %%a = alloca [64 x i8]
        call void @llvm.lifetime.start.p0(ptr %%a)
        call void @llvm.memset.p0.i64(ptr %%a, i8 9, i64 64, i1 false)
        %%m = call ptr @calloc(i64 1, i64 64)
        br label %%b0
      %s}
      """;

  /** The successors of each block in a while loop and in a do loop, which chance seldom builds. */
  private static final List<List<List<Integer>>> LOOPS =
      List.of(
          List.of(List.of(1), List.of(2, 3), List.of(1), List.of()),
          List.of(List.of(1), List.of(1, 2), List.of()));

  /** The values that a block may use, each list oldest first. */
  private record Scope(List<String> pointers, List<String> indices, List<String> words) {
    Scope copy() {
      return new Scope(new ArrayList<>(pointers), new ArrayList<>(indices), new ArrayList<>(words));
    }
  }

  private final Random random;
  private final List<List<Integer>> successors = new ArrayList<>();
  private final Map<String, Scope> scopes = new HashMap<>();
  private final Map<String, String> loadedFrom = new HashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<Integer> kinds = new ArrayList<>();
  private int names;

  private RandomStores(long seed) {
    random = Dice.seeded(seed);
    // Each program has only some kinds of instruction: among all, a fault would seldom show.
    kinds.add(random.nextInt(6));
    random.ints(1 + random.nextInt(8), 0, 24).forEach(kinds::add);
  }

  static String text(long seed) {
    return new RandomStores(seed).build();
  }

  private String build() {
    successors.addAll(random.nextBoolean() ? pick(random, LOOPS) : anyShape());
    // With few objects, most writes meet.
    List<String> objects = List.of("%p", "%q", "@g", "%a", "%m");
    List<String> chosen = List.of(pick(random, objects), pick(random, objects));
    scopes.put("entry", new Scope(chosen, List.of("0"), List.of("0", "1")));
    String skeleton = body(block -> "");
    DominatorTree tree = DominatorTree.of(IrParser.parse(skeleton).function("f"));
    Map<String, String> bodies = new HashMap<>();
    for (BasicBlock block : tree.preorder().subList(1, successors.size() + 1)) {
      Scope scope = scope(tree.immediateDominator(block).orElseThrow()).copy();
      if (block.predecessors().size() > 1) {
        scope.pointers.add("%p." + block.name());
        scope.indices.add("%i." + block.name());
      }
      lines.clear();
      for (int i = random.nextInt(4); i > 0; i--) {
        addInstruction(scope);
      }
      if (random.nextBoolean()) {
        // A PHI that takes this makes an address that changes from one iteration to the next.
        scope.pointers.add(define("getelementptr i8, ptr %s, i64 4", last(scope.pointers)));
      }
      scopes.put(block.name(), scope);
      bodies.put(block.name(), String.join("\n", lines) + "\n");
    }
    return body(name -> phis(tree.root().function().block(name)) + bodies.get(name));
  }

  private List<List<Integer>> anyShape() {
    List<List<Integer>> shape = new ArrayList<>();
    int blocks = 2 + random.nextInt(5);
    for (int i = 1; i < blocks; i++) {
      shape.add(random.nextInt(4) == 0 ? List.of(i) : List.of(i, random.nextInt(blocks)));
    }
    shape.add(List.of());
    return shape;
  }

  private Scope scope(BasicBlock block) {
    return requireNonNull(scopes.get(block.name()));
  }

  private String body(UnaryOperator<String> contents) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < successors.size(); i++) {
      List<Integer> next = successors.get(i);
      text.append("b%d:\n%s".formatted(i, contents.apply("b" + i)));
      if (next.size() == 2) {
        text.append("%%c%d = call i1 @flip()\n".formatted(i))
            .append(
                "br i1 %%c%d, label %%b%d, label %%b%d\n".formatted(i, next.get(0), next.get(1)));
      } else if (next.size() == 1) {
        text.append("br label %%b%d\n".formatted(next.get(0)));
      } else {
        text.append(
            pick(
                random,
                List.of("ret ptr %m\n", "ret ptr @g\n", "call void @free(ptr %m)\nret ptr @g\n")));
      }
    }
    return FRAME.formatted(UNWINDS, text);
  }

  private String phis(BasicBlock block) {
    if (block.predecessors().size() < 2) {
      return "";
    }
    StringJoiner pointer = new StringJoiner(", ", "%p." + block.name() + " = phi ptr ", "\n");
    StringJoiner index = new StringJoiner(", ", "%i." + block.name() + " = phi i64 ", "\n");
    Map<BasicBlock, List<String>> chosen = new HashMap<>();
    for (BasicBlock from : block.predecessors()) {
      List<String> values =
          chosen.computeIfAbsent(
              from, key -> List.of(recent(scope(key).pointers), recent(scope(key).indices)));
      pointer.add("[ " + values.get(0) + ", " + from + " ]");
      index.add("[ " + values.get(1) + ", " + from + " ]");
    }
    return pointer.toString() + index;
  }

  private void addInstruction(Scope scope) {
    // A block that uses its dominator's PHI sees the same name as the blocks of that loop.
    String merged =
        scope.pointers.stream().filter(name -> name.startsWith("%p.")).findFirst().orElse("");
    String pointer = merged.isEmpty() || random.nextBoolean() ? recent(scope.pointers) : merged;
    String type = pick(random, List.of("i8", "i16", "i32", "i32", "i64"));
    switch (pick(random, kinds)) {
      case 0, 1, 2 -> add("store %s %d, ptr %s, align 1", type, random.nextInt(3), pointer);
      case 3, 4, 5 -> add("store i32 %s, ptr %s, align 1", recent(scope.words), pointer);
      case 6, 7 -> {
        scope.words.add(define("trunc i64 %s to i32", define("call i64 @pick()")));
        add("store i32 %s, ptr %s, align 1", last(scope.words), pointer);
      }
      case 8 -> {
        scope.words.add(define("load i32, ptr %s, align 1", pointer));
        loadedFrom.put(last(scope.words), pointer);
      }
      case 9 -> {
        String word = recent(scope.words);
        add("store i32 %s, ptr %s, align 1", word, loadedFrom.getOrDefault(word, pointer));
      }
      case 10, 11 -> {
        String loaded = define("load %s, ptr %s, align 1", type, pointer);
        add(
            "call void @use(i64 %s)",
            type.equals("i64") ? loaded : define("zext %s %s to i64", type, loaded));
      }
      case 12, 13, 14 ->
          scope.pointers.add(
              define(
                  "getelementptr i8, ptr %s, i64 %d", pointer, pick(random, List.of(1, 2, 4, 4))));
      case 15, 16 -> {
        addIndex(scope);
        scope.pointers.add(
            define(
                "getelementptr i32, ptr %s, i64 %s",
                pick(random, scope.pointers), recent(scope.indices)));
      }
      case 17, 18 ->
          add(
              "call void @llvm.memset.p0.i64(ptr %s, i8 %d, i64 %s, i1 false)",
              pointer, random.nextInt(2), length(scope));
      case 19 ->
          add(
              "call void @llvm.memmove.p0.p0.i64(ptr %s, ptr %s, i64 %s, i1 false)",
              pointer, pick(random, scope.pointers), length(scope));
      case 20 -> add("call void @unwind()");
      default -> addRarity(scope, pointer);
    }
  }

  private void addIndex(Scope scope) {
    scope.indices.add(
        random.nextBoolean()
            ? define("add i64 %s, 1", recent(scope.indices))
            : define("and i64 %s, 1", define("call i64 @pick()")));
  }

  private void addRarity(Scope scope, String pointer) {
    switch (random.nextInt(7)) {
      case 0, 1 -> add("call void @capture(ptr %s)", pointer);
      case 2, 3 -> add("call void @peek()");
      case 4 -> scope.pointers.add(define("load ptr, ptr @slot"));
      case 5 ->
          scope.pointers.add(
              define(
                  "select i1 %s, ptr %s, ptr %s",
                  define("call i1 @flip()"), pointer, pick(random, scope.pointers)));
      default -> {
        add("call void @llvm.lifetime.end.p0(ptr %%a)");
        add("call void @llvm.lifetime.start.p0(ptr %%a)");
        add("call void @llvm.memset.p0.i64(ptr %%a, i8 8, i64 64, i1 false)");
      }
    }
  }

  private String length(Scope scope) {
    return random.nextInt(4) == 0
        ? recent(scope.indices)
        : pick(random, List.of("4", "6", "8", "12"));
  }

  private void add(String format, Object... arguments) {
    lines.add(format.formatted(arguments));
  }

  private String define(String format, Object... arguments) {
    String name = "%v" + names++;
    lines.add(name + " = " + format.formatted(arguments));
    return name;
  }

  private String recent(List<String> values) {
    return random.nextBoolean() ? last(values) : pick(random, values);
  }

  private static String last(List<String> values) {
    return values.get(values.size() - 1);
  }
}
