package dev.philab.alias;

import dev.philab.ir.Call;
import dev.philab.ir.IrModule;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The {@link CallSite} of each call, which is decoded again only if an edit has changed it. */
final class CallSites {
  final IrModule module;
  private final Map<Call, CallSite> known = new HashMap<>();

  CallSites(IrModule module) {
    this.module = module;
  }

  CallSite of(Call call, Set<Refinement> refinements) {
    CallSite site = known.get(call);
    if (site == null || !site.isCurrent()) {
      site = new CallSite(call, module);
      known.put(call, site);
    }
    return site.mayBeLibraryCall() && refinements.contains(Refinement.LIBRARY_FUNCTIONS)
        ? site.asLibraryCall()
        : site;
  }
}
