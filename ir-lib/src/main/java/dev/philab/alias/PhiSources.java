package dev.philab.alias;

import dev.philab.ir.Phi;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * The pointers that a PHI starts from. One that steps on from itself stays in their objects.
 *
 * @param values each incoming value that is not based on the PHI itself, once
 * @param steps whether some incoming value is based on the PHI itself
 * @param isNested whether there are several values, and a PHI among them
 */
record PhiSources(List<Value> values, boolean steps, boolean isNested) {
  static PhiSources of(Phi phi, Facts facts) {
    List<Value> values = new ArrayList<>(phi.incomingCount());
    boolean steps = false;
    boolean hasPhi = false;
    for (int i = 0; i < phi.incomingCount(); i++) {
      Value source = phi.incomingValue(i);
      if (facts.origin(source).object().equals(phi)) {
        steps = true;
      } else if (values.isEmpty() || !values.get(0).equals(source)) {
        values.add(source);
        hasPhi |= source instanceof Phi;
      }
    }
    List<Value> distinct = values.size() > 2 ? List.copyOf(new LinkedHashSet<>(values)) : values;
    return new PhiSources(distinct, steps, hasPhi && distinct.size() > 1);
  }
}
