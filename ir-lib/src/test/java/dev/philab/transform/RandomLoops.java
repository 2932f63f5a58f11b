package dev.philab.transform;

import static dev.philab.testing.Dice.pick;

import dev.philab.ir.IrModule;
import dev.philab.pipeline.Pipeline;
import dev.philab.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Random nests of loops with early exits, memory and calls, as {@code i32 @f(i32 %x, i32 %y)}.
 *
 * <p>No run has undefined behaviour, but many come close. Where {@code %n} is 0, it must not be
 * divided by, {@code %nullable} is null and {@code %guarded} is read-only. They are used only where
 * a branch, a loop's test or a call that exits has ruled that out.
 */
final class RandomLoops {
  private static final String FRAME =
      """
      @g = global i32 3
      @h = global [2 x i32] [i32 5, i32 7]
      @k = constant i32 11
      declare void @exit(i32)
      define void @exitIfZero(i32 %n) nounwind memory(read, inaccessiblemem: readwrite) {
        %zero = icmp eq i32 %n, 0
        br i1 %zero, label %stop, label %go
      stop:
        call void @exit(i32 0)
        unreachable
      go:
        ret void
      }
      define i32 @get(ptr captures(none) %p) nounwind willreturn memory(argmem: read) {
        %v = load i32, ptr %p
        ret i32 %v
      }
      define void @flip(ptr captures(none) %p) nounwind willreturn memory(argmem: readwrite) {
        %v = load i32, ptr %p
        %w = xor i32 %v, 9
        store i32 %w, ptr %p
        ret void
      }
      define i32 @f(i32 %x, i32 %y) {
      entry:
        %v = alloca i32
        %w = alloca i32
        %a = alloca [2 x i32]
        %a1 = getelementptr inbounds i32, ptr %a, i32 1
        %h1 = getelementptr inbounds i32, ptr @h, i32 1
        %n = and i32 %y, 3
        %some = icmp ne i32 %n, 0
        %odd = trunc i32 %x to i1
        %either = select i1 %odd, ptr @g, ptr %h1
        %nullable = select i1 %some, ptr @h, ptr null
        %guarded = select i1 %some, ptr @g, ptr @k
        store i32 %x, ptr %v
        store i32 %y, ptr %w
        store i32 1, ptr %a
        store i32 2, ptr %a1
      SLOTS
      BODY
        br label %done
      done:
        %r1 = load i32, ptr %v
        %r2 = load i32, ptr %w
        %r3 = load i32, ptr %a
        %r4 = load i32, ptr %a1
        %s1 = sub i32 %r1, %r2
        %s2 = xor i32 %s1, %r3
        %s3 = add i32 %s2, %r4
        ret i32 %s3
      }
      """;
  private static final int MAX_DEPTH = 3;

  private final SplittableRandom random;
  private final StringBuilder slots = new StringBuilder();
  private final StringBuilder body = new StringBuilder();

  /** Where a break or a continue may go. */
  private final List<String> jumps = new ArrayList<>(List.of("%done"));

  private int names;
  private boolean isGuarded;

  private RandomLoops(long seed) {
    random = new SplittableRandom(seed);
  }

  /** The function is in SSA form: {@code %v}, {@code %w} and the counters are registers. */
  static IrModule module(long seed) {
    RandomLoops maker = new RandomLoops(seed);
    maker.loop(1);
    maker.statements(1);
    IrModule module =
        Verifier.parse(FRAME.replace("SLOTS", maker.slots).replace("BODY", maker.body));
    Pipeline.parse("mem2reg").run(module);
    return module.freeze();
  }

  private void statements(int depth) {
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      switch (random.nextInt(depth < MAX_DEPTH ? 14 : 10)) {
        case 0, 1, 2 -> accumulate(expression());
        case 3, 4, 5 -> update(pointer(true));
        case 6 -> line("store i32 %s, ptr %s", expression(), pointer(true));
        case 7 -> call();
        case 8 -> leaveIf(condition());
        case 9 -> guard();
        case 10, 11 -> branch(depth + 1);
        default -> loop(depth + 1);
      }
    }
  }

  private void loop(int depth) {
    String name = "%loop" + names++;
    String limit = pick(random, List.of("%n", "%n", "2"));
    boolean testsAtTop = random.nextInt(4) > 0;
    slots.append(name).append(".i = alloca i32\n");
    line("store i32 0, ptr %s.i", name);
    jumpAndBegin(name);
    String count = value("load i32, ptr %s.i", name);
    line("store i32 %s, ptr %s.i", value("add i32 %s, 1", count), name);
    if (random.nextInt(3) == 0) {
      statements(MAX_DEPTH);
    }
    boolean wasGuarded = isGuarded;
    String more = value("icmp ult i32 %s, %s", count, limit);
    if (testsAtTop) {
      line("br i1 %s, label %s.body, label %s.end", more, name, name);
      begin(name + ".body");
      isGuarded |= limit.equals("%n");
    }
    List<String> own = List.of(name + ".end", name + (testsAtTop ? "" : ".end"));
    jumps.addAll(own);
    statements(depth);
    jumps.removeAll(own);
    line("br " + (testsAtTop ? "label %2$s" : "i1 %1$s, label %2$s, label %2$s.end"), more, name);
    begin(name + ".end");
    isGuarded = wasGuarded;
  }

  private void branch(int depth) {
    String name = "%if" + names++;
    String condition = condition();
    boolean wasGuarded = isGuarded;
    line("br i1 %s, label %s, label %s.end", condition, name, name);
    begin(name);
    isGuarded |= condition.equals("%some");
    statements(depth);
    jumpAndBegin(name + ".end");
    isGuarded = wasGuarded;
  }

  private void guard() {
    if (random.nextBoolean()) {
      line("call void @exitIfZero(i32 %%n)");
    } else {
      leaveIf(value("icmp eq i32 %%n, 0"));
    }
    isGuarded = true;
  }

  private void leaveIf(String condition) {
    String next = "%next" + names++;
    line("br i1 %s, label %s, label %s", condition, pick(random, jumps), next);
    begin(next);
  }

  private void call() {
    if (random.nextBoolean()) {
      line("call void @flip(ptr %s)", pointer(true));
    } else {
      accumulate(value("call i32 @get(ptr %s)", pointer(false)));
    }
  }

  private void accumulate(String value) {
    String variable = pick(random, List.of("%v", "%w"));
    String old = value("mul i32 %s, 3", value("load i32, ptr %s", variable));
    line("store i32 %s, ptr %s", value("add i32 %s, %s", old, value), variable);
  }

  private void update(String pointer) {
    String old = value("load i32, ptr %s", pointer);
    line("store i32 %s, ptr %s", value("add i32 %s, %s", old, expression()), pointer);
  }

  private String condition() {
    return random.nextBoolean() ? "%some" : value("trunc i32 %s to i1", expression());
  }

  private String expression() {
    return switch (random.nextInt(7)) {
      case 0 -> value("load i32, ptr %s", pick(random, List.of("%v", "%w")));
      case 1, 2 -> value("load i32, ptr %s", pointer(false));
      case 3 -> value("udiv i32 %s, %s", expression(), isGuarded ? "%n" : "3");
      case 4 -> value("add i32 %s, %s", expression(), expression());
      case 5 -> isGuarded ? value("load i32, ptr %%nullable") : "1";
      default -> "%x";
    };
  }

  private String pointer(boolean isWritten) {
    List<String> all = new ArrayList<>(List.of("@g", "@h", "%h1", "%either"));
    all.add(value("getelementptr inbounds i32, ptr %%a, i32 %s", random.nextInt(2)));
    if (isGuarded || !isWritten) {
      all.add("%guarded");
    }
    if (isGuarded) {
      all.add("%nullable");
    }
    return pick(random, all);
  }

  private void jumpAndBegin(String block) {
    line("br label %s", block);
    begin(block);
  }

  private void begin(String block) {
    line("%s:", block.substring(1));
  }

  private String value(String format, Object... parts) {
    String name = "%t" + names++;
    line("%s = %s", name, format.formatted(parts));
    return name;
  }

  private void line(String format, Object... parts) {
    body.append(format.formatted(parts)).append('\n');
  }
}
