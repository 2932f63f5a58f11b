package dev.philab.kernel.java;

import static java.util.Objects.requireNonNull;

import dev.philab.dataflow.DataflowAnalysis;
import dev.philab.dataflow.DataflowProblem;
import dev.philab.dataflow.Direction;
import dev.philab.internal.GraderHook;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.Verification;
import dev.philab.pass.Pass;
import dev.philab.pass.PassContext;
import dev.philab.pass.PassDefinition;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.ssa.removal.StandardPolicy;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Wraps a cell's passes, policies and analyses, so that their faults are blamed on them. */
final class Registered {
  private Registered() {}

  static PassDefinition pass(PassDefinition definition, Freshness.Watch watch) {
    return new PassDefinition(
        definition.name(),
        definition.summary(),
        definition.options(),
        options ->
            blaming(watch, "", () -> new Checked(definition.factory().create(options), watch)));
  }

  static RemovalPolicy policy(String name, RemovalPolicy policy, Freshness.Watch watch) {
    // Passes and %orders treat the standard ones specially, and those hold no code of the user's.
    return policy instanceof StandardPolicy
        ? policy
        : removal -> run(watch, "the policy " + name + " threw ", () -> policy.apply(removal));
  }

  static DataflowAnalysis analysis(String name, DataflowAnalysis analysis, Freshness.Watch watch) {
    return code -> {
      GraderHook.ANALYSIS.announce(name);
      return blaming(
          watch,
          "",
          () ->
              new Watched<>(requireNonNull(analysis.problemFor(code), "it returned null"), watch));
    };
  }

  private record Watched<F>(DataflowProblem<F> problem, Freshness.Watch watch)
      implements DataflowProblem<F> {
    @Override
    public Direction direction() {
      return blaming(watch, "", problem::direction);
    }

    @Override
    public F boundary() {
      return blaming(watch, "", problem::boundary);
    }

    @Override
    public F initial() {
      return blaming(watch, "", problem::initial);
    }

    @Override
    public F meet(F a, F b) {
      return blaming(watch, "", () -> problem.meet(a, b));
    }

    @Override
    public F transfer(Instruction at, F fact) {
      return blaming(watch, "", () -> problem.transfer(at, fact));
    }

    @Override
    public F along(BasicBlock from, BasicBlock to, F fact) {
      return blaming(watch, "", () -> problem.along(from, to, fact));
    }

    @Override
    public List<String> describe(F fact) {
      return blaming(watch, "", () -> problem.describe(fact));
    }
  }

  /** The next pass of a pipeline relies on valid IR. */
  private record Checked(Pass pass, Freshness.Watch watch) implements Pass {
    @Override
    public void run(Function function, PassContext context) {
      long before = function.editCount();
      Registered.run(watch, "", () -> pass.run(function, context));
      if (function.editCount() == before) {
        return;
      }
      try {
        Verifier.requireValid(context.analyses().module(), function);
      } catch (InvalidIrException e) {
        throw new IllegalStateException("it left invalid IR: " + e.faults().get(0), e);
      }
      if (pass.updatesMemorySsa()) {
        context.analyses().keptMemorySsa().map(MemorySsa::verify).ifPresent(Checked::requireRight);
      }
    }

    @Override
    public boolean updatesMemorySsa() {
      return pass.updatesMemorySsa();
    }

    private static void requireRight(Verification memory) {
      if (!memory.isRight()) {
        throw new IllegalStateException("it left MemorySSA wrong: " + memory.faults().get(0));
      }
    }
  }

  private static void run(Freshness.Watch watch, String lead, Runnable code) {
    blaming(
        watch,
        lead,
        () -> {
          code.run();
          return true;
        });
  }

  private static <T> T blaming(Freshness.Watch watch, String lead, Supplier<T> code) {
    try {
      return watch.call(code);
    } catch (CancellationException
        | RegisteredCodeException
        | OutdatedCodeError
        | OutOfMemoryError e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw new RegisteredCodeException(lead, e);
    }
  }
}
