package dev.philab.semantics;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;

/**
 * What others have of a pointer after a call has been given it: the meaning of {@code captures(…)}.
 *
 * @param elsewhere what is in the copies that the callee left behind
 * @param result what may be in the call's result
 */
public record Capture(Components elsewhere, Components result) {
  /** LLVM's {@code CaptureComponents}, simplified so that each includes those before it. */
  public enum Components {
    NONE,
    /** The bare address, or only whether it is null, which gives no access. */
    ADDRESS,
    READ_PROVENANCE,
    PROVENANCE;

    /** What can be done to the object with these. */
    public MemoryEffects effects() {
      return switch (this) {
        case NONE, ADDRESS -> MemoryEffects.NONE;
        case READ_PROVENANCE -> MemoryEffects.READ_ONLY;
        case PROVENANCE -> MemoryEffects.ANY;
      };
    }

    private Components or(Components other) {
      return compareTo(other) >= 0 ? this : other;
    }

    private Components and(Components other) {
      return compareTo(other) <= 0 ? this : other;
    }
  }

  public static final Capture NONE = new Capture(Components.NONE, Components.NONE);
  public static final Capture IN_RESULT = new Capture(Components.NONE, Components.PROVENANCE);
  public static final Capture ANYWHERE = new Capture(Components.PROVENANCE, Components.PROVENANCE);

  private static final DecodedTexts<Capture> LISTS = new DecodedTexts<>(Capture::parse);

  /**
   * As in LLVM's reader, the last of {@code captures(…)} and the older {@code nocapture} counts.
   */
  public static Capture of(AttributeSet parameter) {
    Capture capture = ANYWHERE;
    for (Attribute attribute : parameter.all()) {
      if (attribute.is(AttributeKind.NOCAPTURE)) {
        capture = NONE;
      } else if (attribute.is(AttributeKind.CAPTURES)) {
        capture = LISTS.get(attribute.argument());
      }
    }
    return capture;
  }

  /** Reads a list such as {@code address, ret: address, provenance}. */
  private static Capture parse(String list) {
    int result = list.indexOf("ret");
    return new Capture(components(result < 0 ? list : list.substring(0, result)), components(list));
  }

  private static Components components(String list) {
    Components all = Components.NONE;
    for (String component : list.split("[,:\\s]+", -1)) {
      all =
          switch (component) {
            case "", "ret", "none" -> all;
            case "address", "address_is_null" -> all.or(Components.ADDRESS);
            case "read_provenance" -> all.or(Components.READ_PROVENANCE);
            default -> Components.PROVENANCE;
          };
    }
    return all;
  }

  /** Whether the copies left behind give any access. */
  public boolean isReadableElsewhere() {
    return elsewhere.effects().allows(Access.READ);
  }

  public boolean isWritableElsewhere() {
    return elsewhere.effects().allows(Access.WRITE);
  }

  /** Whether the call's result may give access. */
  public boolean inResult() {
    return result.effects().allows(Access.READ);
  }

  /** What both allow. */
  public Capture and(Capture other) {
    return new Capture(elsewhere.and(other.elsewhere), result.and(other.result));
  }

  /** What either allows. */
  public Capture or(Capture other) {
    return new Capture(elsewhere.or(other.elsewhere), result.or(other.result));
  }
}
