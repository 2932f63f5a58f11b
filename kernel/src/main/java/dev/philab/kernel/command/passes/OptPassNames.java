package dev.philab.kernel.command.passes;

import static java.util.Map.entry;

import dev.philab.llvm.OptPasses;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The names by which a pipeline calls opt's passes, whose dumps name only their classes. Most are
 * the class's name but for case and hyphens: {@code EarlyCSEPass} is {@code early-cse}.
 */
final class OptPassNames {
  private static final Map<String, String> IRREGULAR =
      Map.ofEntries(
          entry("AlwaysInliner", "always-inline"),
          entry("ArgumentPromotion", "argpromotion"),
          entry("BreakCriticalEdges", "break-crit-edges"),
          entry("CanonicalizeFreezeInLoops", "canon-freeze"),
          entry("ConstantHoisting", "consthoist"),
          entry("ConstantMerge", "constmerge"),
          entry("ControlHeightReduction", "chr"),
          entry("CorrelatedValuePropagation", "correlated-propagation"),
          entry("DeadArgumentElimination", "deadargelim"),
          entry("EliminateAvailableExternally", "elim-avail-extern"),
          entry("EntryExitInstrumenter", "ee-instrument"),
          entry("ForceFunctionAttrs", "forceattrs"),
          entry("HotColdSplitting", "hotcoldsplit"),
          entry("IndVarSimplify", "indvars"),
          entry("InferFunctionAttrs", "inferattrs"),
          entry("Inliner", "inline"),
          entry("InstructionNamer", "instnamer"),
          entry("IRNormalizer", "normalize"),
          entry("LoopExtractor", "loop-extract"),
          entry("LoopFullUnroll", "loop-unroll-full"),
          entry("LoopFuse", "loop-fusion"),
          entry("LoopIdiomRecognize", "loop-idiom"),
          entry("LoopLoadElimination", "loop-load-elim"),
          entry("LoopStrengthReduce", "loop-reduce"),
          entry("LowerExpectIntrinsic", "lower-expect"),
          entry("MemProfRemoveInfo", "memprof-remove-attributes"),
          entry("MergedLoadStoreMotion", "mldst-motion"),
          entry("MergeFunctions", "mergefunc"),
          entry("ModuleInliner", "module-inline"),
          entry("NameAnonGlobal", "name-anon-globals"),
          entry("PostOrderFunctionAttrs", "function-attrs"),
          entry("Promote", "mem2reg"),
          entry("RedundantDbgInstElimination", "redundant-dbg-inst-elim"),
          entry("RegToMem", "reg2mem"),
          entry("ReversePostOrderFunctionAttrs", "rpo-function-attrs"),
          entry("Sinking", "sink"),
          entry("StraightLineStrengthReduce", "slsr"),
          entry("StripNonDebugSymbols", "strip-nondebug"),
          entry("StripSymbols", "strip"),
          entry("UnifyFunctionExitNodes", "mergereturn"),
          entry("WarnMissedTransformations", "transform-warning"));

  private final Map<String, String> byLetters = new HashMap<>();

  OptPassNames(OptPasses listed) {
    for (String name : listed.names()) {
      String stem = name.replaceFirst("<.*", "");
      byLetters.putIfAbsent(letters(stem), stem);
    }
  }

  /** The class's own name if opt lists no pass that it stands for. */
  String of(String className) {
    String stem = className.replaceFirst("^llvm::", "").replaceFirst("Pass$", "");
    return byLetters.getOrDefault(letters(IRREGULAR.getOrDefault(stem, stem)), className);
  }

  private static String letters(String name) {
    return name.replace("-", "").toLowerCase(Locale.ROOT);
  }
}
