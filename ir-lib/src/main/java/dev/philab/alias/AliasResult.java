package dev.philab.alias;

import java.util.OptionalLong;

/**
 * Whether two locations share bytes.
 *
 * @param offset how many bytes after the first location the second one starts, if they are known to
 *     overlap and that is known too
 */
public record AliasResult(Kind kind, OptionalLong offset, Reason reason) {
  /** The four answers. {@code toString} gives LLVM's names for them. */
  public enum Kind {
    /** They share no byte. */
    NO("NoAlias"),
    /** Nothing is known. */
    MAY("MayAlias"),
    /** They overlap, and are not known to start at the same address. */
    PARTIAL("PartialAlias"),
    /** They start at the same address. Their sizes may differ. */
    MUST("MustAlias");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private static final OptionalLong SAME_START = OptionalLong.of(0);

  // The answers that have no reason.
  private static final AliasResult PLAIN_NO = create(Kind.NO, Reason.OMITTED);
  private static final AliasResult PLAIN_MAY = create(Kind.MAY, Reason.OMITTED);
  private static final AliasResult PLAIN_MUST = create(Kind.MUST, Reason.OMITTED);

  static AliasResult no(Reason reason) {
    return of(Kind.NO, reason);
  }

  static AliasResult may(Reason reason) {
    return of(Kind.MAY, reason);
  }

  static AliasResult of(Kind kind, Reason reason) {
    if (reason != Reason.OMITTED) {
      return create(kind, reason);
    }
    return switch (kind) {
      case NO -> PLAIN_NO;
      case MAY -> PLAIN_MAY;
      case MUST -> PLAIN_MUST;
      case PARTIAL -> create(kind, reason);
    };
  }

  private static AliasResult create(Kind kind, Reason reason) {
    return new AliasResult(kind, kind == Kind.MUST ? SAME_START : OptionalLong.empty(), reason);
  }

  public boolean isNo() {
    return kind == Kind.NO;
  }

  public boolean isMay() {
    return kind == Kind.MAY;
  }

  public boolean isMust() {
    return kind == Kind.MUST;
  }

  /** The answer for the same locations in the other order. */
  AliasResult swapped() {
    return offset.orElse(0) != 0
        ? new AliasResult(kind, OptionalLong.of(-offset.getAsLong()), reason)
        : this;
  }

  AliasResult because(Reason other) {
    return other == reason ? this : new AliasResult(kind, offset, other);
  }

  @Override
  public String toString() {
    return kind + ": " + reason;
  }
}
