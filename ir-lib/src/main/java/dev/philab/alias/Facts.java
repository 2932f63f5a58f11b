package dev.philab.alias;

import dev.philab.ir.Call;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Metadata;
import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out about a function, for an {@link AliasAnalysis} and its views. {@link
 * #refresh} drops what an edit may have made wrong.
 */
final class Facts {
  final IrModule module;
  final Function function;
  final CallSites sites;
  final Repetition repetition;
  final Set<Refinement> refinements;
  final Effects effects;
  final MemoryObjects objects = new MemoryObjects(this);
  final CaptureTracking captures = new CaptureTracking(this);
  DataLayout layout;

  private long moduleEdits;
  private long functionEdits;
  private final Memo<Value, PointerOrigin> origins = new Memo<>();
  private final Memo<Value, Address> addresses = new Memo<>();
  private final Memo<Phi, PhiSources> phiSources = new Memo<>();
  private @Nullable TypeBasedAa types;
  private @Nullable PointerDistances distances;
  private @Nullable List<Metadata> repeatedScopes;
  private @Nullable SecondReturns secondReturns;
  private @Nullable MayPrecede frees;
  private @Nullable EarliestEscape earliestEscape;
  private @Nullable Boolean hasHiddenSynchronization;
  private int holds;

  /** Whether what took a scan of the whole function outlives edits. */
  boolean keepsScans;

  Facts(Function function, CallSites sites, Repetition repetition, Set<Refinement> refinements) {
    this.module = sites.module;
    this.function = function;
    this.sites = sites;
    this.repetition = repetition;
    this.refinements = refinements;
    this.effects = new Effects(sites, refinements);
    this.layout = module.dataLayout();
    this.moduleEdits = module.editCount();
    this.functionEdits = function.editCount();
  }

  /** Catches up with the edits since the last call, unless it is {@linkplain #hold held}. */
  void refresh() {
    if (holds == 0
        && (moduleEdits != module.editCount() || functionEdits != function.editCount())) {
      forget();
    }
  }

  private void forget() {
    if (moduleEdits != module.editCount()) {
      layout = module.dataLayout();
      types = null;
    }
    moduleEdits = module.editCount();
    functionEdits = function.editCount();
    origins.clear();
    addresses.clear();
    phiSources.clear();
    objects.forget();
    captures.forget();
    distances = null;
    if (!captures.areKept()) {
      secondReturns = null;
    }
    if (!keepsScans) {
      repeatedScopes = null;
      frees = null;
      earliestEscape = null;
      hasHiddenSynchronization = null;
    }
  }

  TypeBasedAa types() {
    if (types == null) {
      types = new TypeBasedAa(module.metadata());
    }
    return types;
  }

  /** Until {@link #release}, nothing is dropped. */
  void hold() {
    holds++;
  }

  void release() {
    holds--;
  }

  List<Metadata> repeatedScopes() {
    if (repeatedScopes == null) {
      repeatedScopes = repetition.repeatedScopes();
    }
    return repeatedScopes;
  }

  SecondReturns secondReturns() {
    if (secondReturns == null) {
      secondReturns = new SecondReturns(new Effects(sites, Set.of()), function);
    }
    return secondReturns;
  }

  /** The instructions that {@linkplain Effects#mayFree may free} memory. */
  MayPrecede frees() {
    if (frees == null) {
      Effects plain = new Effects(sites, Set.of());
      frees = new MayPrecede(function.instructions().stream().filter(plain::mayFree).toList());
    }
    return frees;
  }

  /** Whether a local object is known not to have escaped when an instruction has finished. */
  boolean isUncapturedAt(Value object, Instruction place) {
    if (captures.of(object).through() == null) {
      return true;
    }
    if (!refinements.contains(Refinement.EARLIEST_ESCAPE)) {
      return false;
    }
    if (earliestEscape == null) {
      earliestEscape = new EarliestEscape(this);
    }
    return earliestEscape.isAfter(object, place);
  }

  /** An indirect call counts, since a pass that keeps this answer may find out its callee. */
  boolean hasHiddenSynchronization() {
    if (hasHiddenSynchronization == null) {
      boolean found = false;
      for (Call call : CallScan.in(function)) {
        found = found || call.callee() instanceof LocalValue || site(call).hidesSynchronization();
      }
      hasHiddenSynchronization = found;
    }
    return hasHiddenSynchronization;
  }

  CallSite site(Call call) {
    return sites.of(call, refinements);
  }

  PointerOrigin origin(Value pointer) {
    PointerOrigin known = origins.get(pointer);
    if (known == null) {
      known = PointerOrigin.of(pointer, this);
      origins.put(pointer, known);
    }
    return known;
  }

  Address address(Value pointer) {
    Address known = addresses.get(pointer);
    if (known == null) {
      known = Address.of(pointer, this);
      addresses.put(pointer, known);
    }
    return known;
  }

  PhiSources sources(Phi phi) {
    PhiSources known = phiSources.get(phi);
    if (known == null) {
      known = PhiSources.of(phi, this);
      phiSources.put(phi, known);
    }
    return known;
  }

  PointerDistances distances() {
    if (distances == null) {
      distances = new PointerDistances(this);
    }
    return distances;
  }
}
