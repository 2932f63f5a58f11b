package dev.philab.transform.dse;

import java.util.ArrayList;
import java.util.List;

/** Some bytes of a write, as spans in rising order with gaps between them. */
record ByteSet(List<ByteInterval> spans) {
  static final ByteSet NONE = new ByteSet(List.of());

  static ByteSet of(ByteInterval span) {
    return span.size() == 0 ? NONE : new ByteSet(List.of(span));
  }

  boolean isEmpty() {
    return spans.isEmpty();
  }

  ByteSet without(ByteInterval cut) {
    if (isEmpty() || cut.contains(hull())) {
      return NONE;
    }
    if (!cut.overlaps(hull())) {
      return this;
    }
    List<ByteInterval> left = new ArrayList<>(0);
    for (ByteInterval span : spans) {
      if (!span.overlaps(cut)) {
        left.add(span);
        continue;
      }
      if (span.start() < cut.start()) {
        left.add(new ByteInterval(span.start(), cut.start()));
      }
      if (cut.end() < span.end()) {
        left.add(new ByteInterval(cut.end(), span.end()));
      }
    }
    return new ByteSet(left);
  }

  ByteSet within(ByteInterval window) {
    if (isEmpty() || window.contains(hull())) {
      return this;
    }
    if (!window.overlaps(hull())) {
      return NONE;
    }
    List<ByteInterval> inside = new ArrayList<>(0);
    for (ByteInterval span : spans) {
      if (window.overlaps(span)) {
        inside.add(
            new ByteInterval(
                Math.max(span.start(), window.start()), Math.min(span.end(), window.end())));
      }
    }
    return new ByteSet(inside);
  }

  /** From the first byte to the last. There must be one. */
  ByteInterval hull() {
    return spans.size() == 1 ? spans.get(0) : spans.get(0).hull(spans.get(spans.size() - 1));
  }
}
