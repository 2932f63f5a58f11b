package dev.philab.semantics;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which accesses may be made to each kind of memory: the meaning of the {@code memory(…)}
 * attribute.
 *
 * @param bits one for each location and access
 */
public record MemoryEffects(int bits) {
  /** The kinds of memory. */
  public enum Location {
    /** What a call reaches through its pointer arguments. */
    ARGUMENTS,
    /** What no pointer in this module can reach, such as malloc's lists or a target's own state. */
    INACCESSIBLE,
    /** The C library's variable of that name. */
    ERRNO,
    /** All the rest, such as globals. */
    OTHER;

    private int mask() {
      return switch (this) {
        case ARGUMENTS -> 0b00_00_00_11;
        case INACCESSIBLE -> 0b00_00_11_00;
        case ERRNO -> 0b00_11_00_00;
        case OTHER -> 0b11_00_00_00;
      };
    }
  }

  /** Each of the few values there are, by its bits. */
  private static final MemoryEffects[] ALL = new MemoryEffects[0b11_11_11_11 + 1];

  static {
    for (int bits = 0; bits < ALL.length; bits++) {
      ALL[bits] = new MemoryEffects(bits);
    }
  }

  public static final MemoryEffects NONE = ALL[0];
  public static final MemoryEffects READ_ONLY = ALL[0b01_01_01_01];
  public static final MemoryEffects WRITE_ONLY = ALL[0b10_10_10_10];
  public static final MemoryEffects ANY = READ_ONLY.or(WRITE_ONLY);
  public static final MemoryEffects ARGUMENTS = ANY.only(Location.ARGUMENTS);
  public static final MemoryEffects INACCESSIBLE = ANY.only(Location.INACCESSIBLE);
  public static final MemoryEffects OTHER = ANY.only(Location.OTHER);

  private static final DecodedTexts<MemoryEffects> LISTS = new DecodedTexts<>(MemoryEffects::parse);

  private static final Set<String> KINDS =
      Set.of("argmem", "inaccessiblemem", "errnomem", "target_mem", "target_mem0", "target_mem1");

  /**
   * What the attributes of a function allow, or those of a parameter allow through it. As in LLVM's
   * reader, the keywords of LLVM 15 and before win over a {@code memory(…)} beside them.
   */
  public static MemoryEffects of(AttributeSet attributes) {
    MemoryEffects allowed = ANY;
    String list = null;
    for (int i = 0; i < attributes.all().size(); i++) {
      Attribute attribute = attributes.all().get(i);
      AttributeKind kind = attribute.kind().orElse(null);
      if (kind == AttributeKind.MEMORY) {
        list = attribute.argument();
      } else if (kind != null) {
        allowed = allowed.and(ofKeyword(kind));
      }
    }
    return list == null || allowed.bits != ANY.bits ? allowed : LISTS.get(list);
  }

  private static MemoryEffects ofKeyword(AttributeKind kind) {
    return switch (kind) {
      case READNONE -> NONE;
      case READONLY -> READ_ONLY;
      case WRITEONLY -> WRITE_ONLY;
      case ARGMEMONLY -> ARGUMENTS;
      case INACCESSIBLEMEMONLY -> INACCESSIBLE;
      case INACCESSIBLEMEM_OR_ARGMEMONLY -> ARGUMENTS.or(INACCESSIBLE);
      default -> ANY;
    };
  }

  /** Reads a list such as {@code read, argmem: readwrite}. */
  private static MemoryEffects parse(String list) {
    Map<String, MemoryEffects> named = new TreeMap<>();
    MemoryEffects rest = NONE;
    for (String entry : list.split(",", -1)) {
      int colon = entry.indexOf(':');
      MemoryEffects effect = everywhere(entry.substring(colon + 1).strip());
      if (colon < 0) {
        rest = effect;
      } else {
        named.put(entry.substring(0, colon).strip(), effect);
      }
    }
    MemoryEffects target = named.getOrDefault("target_mem", rest);
    MemoryEffects known =
        named
            .getOrDefault("inaccessiblemem", rest)
            .or(named.getOrDefault("target_mem0", target))
            .or(named.getOrDefault("target_mem1", target))
            .only(Location.INACCESSIBLE)
            .or(named.getOrDefault("argmem", rest).only(Location.ARGUMENTS))
            .or(named.getOrDefault("errnomem", rest).only(Location.ERRNO))
            .or(rest.only(Location.OTHER));
    // A kind that a later LLVM has split off may be part of any of ours.
    named.keySet().removeAll(KINDS);
    return named.values().stream().reduce(known, MemoryEffects::or);
  }

  private static MemoryEffects everywhere(String keyword) {
    return switch (keyword) {
      case "none" -> NONE;
      case "read" -> READ_ONLY;
      case "write" -> WRITE_ONLY;
      default -> ANY;
    };
  }

  /** Whether an access may be made to memory of some kind. */
  public boolean allows(Access access) {
    return (bits & (access == Access.READ ? READ_ONLY : WRITE_ONLY).bits) != 0;
  }

  public boolean allows(Location location, Access access) {
    return only(location).allows(access);
  }

  /** The same for one kind of memory, and nothing for the others. */
  public MemoryEffects only(Location location) {
    return ALL[bits & location.mask()];
  }

  public boolean isThroughArgumentsOnly() {
    return bits == only(Location.ARGUMENTS).bits;
  }

  /** Whether no location is both read and written, so that a repeated call changes nothing. */
  public boolean isIdempotent() {
    return (bits & READ_ONLY.bits & (bits >> 1)) == 0;
  }

  /** What both allow. */
  public MemoryEffects and(MemoryEffects that) {
    return ALL[bits & that.bits];
  }

  /** What either allows. */
  public MemoryEffects or(MemoryEffects that) {
    return ALL[bits | that.bits];
  }
}
