package dev.philab.exercise.testing;

import dev.philab.internal.GraderHook;
import dev.philab.llvm.LlvmStage;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassOptions;
import dev.philab.pipeline.PassRegistry;
import dev.philab.pipeline.Pipeline;
import dev.philab.semantics.InstructionSimplifier;
import dev.philab.ssa.SlotPromotion;
import dev.philab.ssa.removal.Removal;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the built-in passes and policies from doing a tested pass's work.
 *
 * <p>There are many ways to reach one: a pipeline, its class, reflection, another thread. But to be
 * of use it must edit a function. So while the tested code runs, each edit looks down its own stack
 * for the code of a built-in pass. So does the instruction simplifier, which is all of {@code
 * instsimplify} but the edits. That goes for all threads, so nothing else in the JVM may run passes
 * meanwhile.
 */
final class BuiltInBan {
  private static final List<String> PASSES =
      List.of(
          "dev.philab.transform.",
          "dev.philab.llvm.",
          SlotPromotion.class.getName(),
          InstructionSimplifier.class.getName());
  private static final String POLICY = StandardPolicy.class.getName();

  private final Set<String> allowed;
  private final Consumer<String> listener = this::checkEdit;

  /** Lasts until it is taken, so that catching the exception does not hide it. */
  private final AtomicReference<@Nullable String> breach = new AtomicReference<>();

  /** A pipeline may name the allowed passes, but the tested code may not call them either. */
  BuiltInBan(Set<String> allowed) {
    this.allowed = allowed;
  }

  /** The same passes and policies, with the added policies under watch wherever they are run. */
  PassRegistry watching(PassRegistry registry) {
    PassRegistry watched = registry;
    for (Map.Entry<String, RemovalPolicy> each : registry.policies().entrySet()) {
      if (!PassRegistry.builtIn().policies().containsKey(each.getKey())) {
        watched = watched.withPolicy(each.getKey(), new WatchedPolicy(each.getValue()));
      }
    }
    return watched;
  }

  /** The first stage that is a built-in pass, and not an allowed one. */
  Optional<Defect> inPipeline(Pipeline pipeline) {
    return pipeline.stages().stream()
        .filter(stage -> isBuiltIn(stage) && !allowed.contains(stage.name().split("<", -1)[0]))
        .findFirst()
        .map(stage -> new Defect.Forbidden(stage.name(), "is a built-in pass", Optional.empty()));
  }

  void run(Pipeline.Stage stage, PassContext context) {
    if (isBuiltIn(stage)) {
      stage.run(context);
    } else {
      watch(() -> stage.run(context));
    }
  }

  /** What the tested code has done against the ban since this was last asked. */
  Optional<String> takeBreach() {
    return Optional.ofNullable(breach.getAndSet(null));
  }

  /** For when the tested code has been left behind, still running. */
  void lift() {
    GraderHook.REWRITE.dismiss(listener);
  }

  private void watch(Runnable code) {
    GraderHook.REWRITE.listen(listener, code);
  }

  private void checkEdit(String unused) {
    // An allowed pass lies below the policy that it runs. The outermost frame is the one called.
    Optional<StackFrame> called =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .takeWhile(
                            frame -> !frame.getClassName().equals(WatchedPolicy.class.getName()))
                        .filter(frame -> isBuiltIn(frame.getClassName()))
                        .reduce((inner, outer) -> outer));
    if (called.isPresent()) {
      String use = "calls " + describe(called.get());
      breach.compareAndSet(null, use);
      throw new IllegalStateException("this test forbids a pass that " + use);
    }
  }

  private static String describe(StackFrame frame) {
    String type = frame.getClassName();
    String call = type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName();
    if (type.equals(POLICY)) {
      return "a built-in policy (" + call + ")";
    } else if (type.equals(LlvmStage.class.getName())) {
      return "LLVM's passes (llvm<…>)";
    }
    PassOptions none = new PassOptions(List.of());
    return PassRegistry.builtIn().passes().stream()
        .filter(each -> each.factory().create(none).getClass().getName().equals(type))
        .findFirst()
        .map(each -> "the built-in pass " + each.name() + " (" + call + ")")
        .orElse("a part of a built-in pass (" + call + ")");
  }

  private static boolean isBuiltIn(Pipeline.Stage stage) {
    return isBuiltIn(stage.pass().getClass().getName());
  }

  private static boolean isBuiltIn(String className) {
    return className.equals(POLICY) || PASSES.stream().anyMatch(className::startsWith);
  }

  private final class WatchedPolicy implements RemovalPolicy {
    private final RemovalPolicy policy;

    WatchedPolicy(RemovalPolicy policy) {
      this.policy = policy;
    }

    @Override
    public void apply(Removal removal) {
      watch(() -> policy.apply(removal));
    }
  }
}
