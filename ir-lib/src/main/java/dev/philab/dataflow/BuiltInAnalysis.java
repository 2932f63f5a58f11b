package dev.philab.dataflow;

import dev.philab.internal.GraderHook;
import java.util.Locale;

/** The four analyses of the textbooks. {@code toString} gives the name that commands take. */
public enum BuiltInAnalysis implements DataflowAnalysis {
  REACHING_DEFINITIONS,
  LIVE_VARIABLES,
  AVAILABLE_EXPRESSIONS,
  CONSTANTS;

  @Override
  public DataflowProblem<?> problemFor(ProgramVariables code) {
    GraderHook.ANALYSIS.announce(toString());
    return switch (this) {
      case REACHING_DEFINITIONS -> new ReachingDefinitions(code);
      case LIVE_VARIABLES -> new LiveVariables(code);
      case AVAILABLE_EXPRESSIONS -> new AvailableExpressions(code);
      case CONSTANTS -> new ConstantPropagation(code);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
