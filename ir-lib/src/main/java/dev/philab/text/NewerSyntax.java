package dev.philab.text;

import dev.philab.ir.Flag;
import dev.philab.ir.Opcode;
import dev.philab.support.Interrupts;
import dev.philab.text.IrWriter.Addition;
import dev.philab.text.IrWriter.Backport;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of printed assembly the words that an older LLVM does not have. It works on tokens,
 * since the same word may be in a header, a call, a constant or an attribute group.
 *
 * <p>A word is respelt if the older version has another for it, and dropped if it only promises
 * something. Any other word stays, and is reported.
 */
final class NewerSyntax {
  /** By word, the version that added it. */
  private static final Map<String, Integer> HINTS =
      since(
          Map.of(
              17, "nofpclass",
              18, "dead_on_unwind disjoint nneg writable",
              19, "initializes inrange nusw range",
              20, "coro_elide_safe nodivergencesource samesign",
              21, "dead_on_return",
              22, "nocreateundeforpoison",
              23, "prefalign"));

  private static final Map<String, Integer> ESSENTIAL =
      since(
          Map.of(
              16, "skipprofile udec_wrap uinc_wrap",
              18, "code_model coro_only_destroy_when_complete optdebug",
              19, "hybrid_patchable preserve_nonecc ptrauth sanitize_numerical_stability",
              20,
                  "noext sanitize_realtime sanitize_realtime_blocking sanitize_type usub_cond usub_sat",
              21, "fmaximum fminimum",
              22, "sanitize_alloc_token",
              23, "denormal_fpenv flatten noipa nooutline"));

  /** The fields of debug information that clang writes, none of which is the first of its node. */
  private static final Map<String, Integer> DEBUG_FIELDS =
      since(
          Map.of(
              21, "atomGroup: atomRank: coroSuspendIdx: enumKind: isArtificial: keyInstructions:",
              22, "dataSize:"));

  private final String source;
  private final Tokens tokens;
  private final int version;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> respelt = new LinkedHashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Set<Addition> unreadable = new LinkedHashSet<>();

  /** How much of the source is in {@link #text}. */
  private int copied;

  /** The opcode just before the cursor, or before the flags there. */
  private @Nullable Opcode opcode;

  /** The kind of the last specialized metadata node, such as {@code !DILabel}. */
  private String node = "";

  private NewerSyntax(String source, int version) {
    this.source = source;
    this.tokens = new Tokens(source);
    this.version = version;
  }

  private static Map<String, Integer> since(Map<Integer, String> wordsByVersion) {
    Map<String, Integer> versions = new HashMap<>();
    wordsByVersion.forEach(
        (version, words) -> Keywords.words(words).forEach(w -> versions.put(w, version)));
    return versions;
  }

  static Backport remove(String assembly, int version) {
    return new NewerSyntax(assembly, version).remove();
  }

  private Backport remove() {
    while (!tokens.at(TokenKind.END)) {
      Interrupts.poll();
      int start = tokens.position();
      TokenKind kind = tokens.kind();
      Opcode here = Keywords.OPCODES.peek(tokens);
      Flag flag = Keywords.FLAGS.peek(tokens);
      opcode = flag == null ? here : opcode;
      String word = tokens.next();
      if (kind == TokenKind.METADATA_NAME) {
        metadata(word);
      } else if (kind == TokenKind.STRING) {
        branchWeights(word);
      } else if (kind == TokenKind.LABEL) {
        field(start, word);
      } else if (kind == TokenKind.WORD && !(flag != null && flag(start, flag))) {
        word(start, word);
      }
    }
    text.append(source, copied, source.length());
    return new Backport(
        text.toString(), List.copyOf(respelt), List.copyOf(leftOut), List.copyOf(unreadable));
  }

  private void word(int start, String word) {
    switch (word) {
      case "memory" -> memory(start);
      case "captures" -> captures(start);
      case "ptrtoaddr" -> {
        // The same number, but it also exposes the pointer's provenance.
        if (version < 22) {
          leftOut.add(word);
          replace(start, " ptrtoint");
        }
      }
      case "module" -> moduleAsm(start);
      default -> {
        if (word.equals("dead_on_return") && tokens.at("(")) {
          drop(start, "dead_on_return(N)", 23);
        } else if (version < ESSENTIAL.getOrDefault(word, 0)) {
          unreadable.add(new Addition(word, ESSENTIAL.getOrDefault(word, 0)));
        } else {
          drop(start, word, HINTS.getOrDefault(word, 0));
        }
      }
    }
  }

  /** Drops an old flag from an opcode that got it later, and tells whether it did. */
  private boolean flag(int start, Flag flag) {
    if (opcode == null) {
      return false;
    }
    int since =
        switch (opcode) {
          case TRUNC -> 19;
          case GETELEMENTPTR -> flag == Flag.INBOUNDS ? 0 : 19;
          case FPTRUNC, FPEXT -> 20;
          case SITOFP, UITOFP -> flag == Flag.NNEG ? 19 : 23;
          default -> 0;
        };
    drop(start, flag + " on " + opcode, since);
    return version < since;
  }

  private void captures(int start) {
    if (version < 21 && tokens.is(start + 2, "none") && tokens.is(start + 3, ")")) {
      tokens.parenthesized();
      respelt.add("captures(none)");
      replace(start, " nocapture");
    } else {
      drop(start, "captures", 21);
    }
  }

  private void memory(int start) {
    String written = tokens.parenthesized();
    OlderMemoryAttribute attribute = new OlderMemoryAttribute(written);
    if (version < attribute.since()) {
      // LLVM 22 tells the same kinds of memory apart as LLVM 23.
      if (version == 22) {
        respelt.add("target_mem");
      } else {
        leftOut.add("the finer parts of memory(...)");
      }
      replace(start, " " + attribute.spelling(version));
    }
  }

  /** LLVM 23 may say which processor the assembly is for. */
  private void moduleAsm(int start) {
    tokens.expect("asm");
    if (version < 23 && tokens.at("(")) {
      leftOut.add("the target of module asm");
      tokens.parenthesized();
      StringBuilder lines = new StringBuilder();
      while (tokens.at(TokenKind.STRING)) {
        lines.append("\nmodule asm ").append(tokens.next());
      }
      replace(start, lines.toString());
    }
  }

  private void metadata(String name) {
    node = tokens.at("(") ? name : node;
    if (name.equals("!DIAssignID") && version < 16) {
      unreadable.add(new Addition(name, 16));
    }
  }

  /** Since LLVM 19, weights say so if they come from {@code __builtin_expect}. */
  private void branchWeights(String string) {
    int comma = tokens.position();
    if (version < 19
        && string.equals("\"branch_weights\"")
        && tokens.is(comma + 2, "\"expected\"")) {
      tokens.seek(comma + 3);
      leftOut.add("the origin of branch weights");
      replace(comma, "");
    }
  }

  private void field(int start, String name) {
    int since =
        name.equals("column:") && node.equals("!DILabel") ? 21 : DEBUG_FIELDS.getOrDefault(name, 0);
    // A block may have such a name too.
    if (version < since && tokens.is(start - 1, ",")) {
      tokens.next();
      leftOut.add("the newer fields of debug information");
      replace(start - 1, "");
    }
  }

  /** Drops a word with its bracketed argument, if the version is older than {@code since}. */
  private void drop(int start, String name, int since) {
    if (version < since) {
      // The bracket after a constant expression's flags holds its operands.
      if (tokens.at("(") && tokens.start(start + 1) == tokens.end(start)) {
        tokens.parenthesized();
      }
      leftOut.add(name);
      replace(start, "");
    }
  }

  /** Replaces the tokens from this one up to the cursor, and the space before them. */
  private void replace(int start, String replacement) {
    text.append(source, copied, start == 0 ? 0 : tokens.end(start - 1)).append(replacement);
    copied = tokens.end(tokens.position() - 1);
  }
}
