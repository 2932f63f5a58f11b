package dev.philab.text;

import static java.util.stream.Collectors.joining;

import dev.philab.internal.Spelling;
import dev.philab.ir.ArrayType;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.FunctionType;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a text uses but does not define. Compiler Explorer hides declarations, attribute groups and
 * metadata, so these are made up for in the way that promises least: a missing function may do
 * anything, and missing attributes and metadata say nothing.
 */
final class Omissions {
  private static final int NAMES_SHOWN = 4;

  /** These say how a value is passed. A call is undefined unless its callee has the same. */
  private static final Set<String> PASSING_ATTRIBUTES =
      Keywords.words(
          """
          alignstack byref byval inalloca inreg nest noext preallocated signext sret swiftasync
          swifterror swiftself zeroext""");

  /** The first use of each symbol, in order. */
  private final Map<GlobalSymbol, Integer> used = new LinkedHashMap<>();

  private final Map<GlobalSymbol, Call.Signature> called = new HashMap<>();
  private final Map<GlobalSymbol, Call.Signature> guessed = new HashMap<>();
  private final Set<Value> threadLocal = new HashSet<>();

  /** The symbols that aliases and ifuncs lead to. No declaration will do there. */
  private final Set<Value> aliased = new HashSet<>();

  private final List<String> declared = new ArrayList<>();
  private final Set<String> ignored = new LinkedHashSet<>();

  void noteUse(GlobalSymbol symbol, int token) {
    used.putIfAbsent(symbol, token);
  }

  void noteCall(Call call) {
    if (call.callee() instanceof GlobalSymbol symbol) {
      called.putIfAbsent(symbol, call.signature());
    }
    if (call.calls(Intrinsic.THREADLOCAL_ADDRESS)) {
      threadLocal.addAll(call.arguments());
    }
  }

  /** Notes a use that only a function can have. Its type counts only if no call gives one. */
  void noteFunction(Constant address, FunctionType likelyType) {
    if (address instanceof GlobalSymbol symbol) {
      guessed.putIfAbsent(symbol, Call.Signature.of(likelyType));
    }
  }

  void noteAliased(Constant target) {
    aliased.add(target);
    target.operands().forEach(this::noteAliased);
  }

  /** Notes that something undefined, such as "metadata", was passed over. */
  void noteIgnored(String what) {
    ignored.add(what);
  }

  /** Declares each symbol that is used but missing, and checks the uses of the others. */
  void declareMissing(IrModule module, Tokens tokens) {
    used.forEach(
        (symbol, token) -> {
          Global known = module.global(symbol).orElse(null);
          if (known != null) {
            checkAddressSpace(known, symbol, token, tokens);
          }
          if (known == null && aliased.contains(symbol)) {
            throw tokens.error(
                token,
                "an alias or ifunc leads to " + symbol.reference() + ", so it must be defined");
          }
          // LLVM declares intrinsics by itself.
          if (known == null
              && !(called.containsKey(symbol) && Intrinsic.isReserved(symbol.name()))) {
            Call.Signature signature = called.getOrDefault(symbol, guessed.get(symbol));
            module.put(signature == null ? variable(symbol) : function(symbol, signature));
            declared.add(symbol.reference());
          }
        });
  }

  /**
   * For a fragment, which is typed by hand: what it lacks is taken for a slip and refused, except
   * for the function that it calls.
   */
  Optional<Function> calleeToDeclare(ParserState reading) {
    Tokens tokens = reading.tokens;
    if (!ignored.isEmpty()) {
      throw tokens.error(0, "this refers to missing " + String.join(" and ", ignored));
    }
    Optional<Function> callee = Optional.empty();
    for (Map.Entry<GlobalSymbol, Integer> use : used.entrySet()) {
      GlobalSymbol symbol = use.getKey();
      Global known = reading.base.global(symbol).orElse(null);
      if (known == null && called.containsKey(symbol)) {
        callee = Optional.of(function(symbol, called.get(symbol)));
      } else if (known == null) {
        String name = symbol.reference();
        List<String> names =
            reading.base.globals().stream().map(global -> global.symbol().reference()).toList();
        throw tokens.error(use.getValue(), "there is no " + name + Spelling.hint(name, names));
      } else {
        checkAddressSpace(known, symbol, use.getValue(), tokens);
      }
    }
    // LLVM declares intrinsics by itself, with their attributes.
    return callee.filter(function -> !Intrinsic.isReserved(function.symbol().name()));
  }

  private static void checkAddressSpace(Global known, GlobalSymbol use, int token, Tokens tokens) {
    if (!known.symbol().equals(use)) {
      throw tokens.error(token, ConstantParser.mismatch(known.symbol(), use.type()));
    }
  }

  /** A declaration that fits a call, and says nothing of what the function does. */
  private static Function function(GlobalSymbol symbol, Call.Signature call) {
    List<AttributeSet> parameters =
        call.attributes().parameters().stream()
            .limit(call.type().parameters().size())
            .map(Omissions::passing)
            .toList();
    AttributeList attributes =
        new AttributeList(AttributeSet.EMPTY, passing(call.attributes().result()), parameters);
    List<String> convention = call.convention().isEmpty() ? List.of() : List.of(call.convention());
    return new Function(new FunctionHeader(symbol, call.type(), attributes, external(convention)));
  }

  /** An alignment is part of how a value is passed only if the call copies the value. */
  private static AttributeSet passing(AttributeSet attributes) {
    return new AttributeSet(
        attributes.all().stream()
            .filter(
                each ->
                    PASSING_ATTRIBUTES.contains(each.name())
                        || (each.is(AttributeKind.ALIGN) && attributes.has(AttributeKind.BYVAL)))
            .toList());
  }

  private GlobalVariable variable(GlobalSymbol symbol) {
    Type unknownSize = new ArrayType(0, IntType.I8);
    List<String> qualifiers = threadLocal.contains(symbol) ? List.of("thread_local") : List.of();
    return new GlobalVariable(
        symbol, unknownSize, false, null, external(qualifiers), AttributeSet.EMPTY);
  }

  private static GlobalProperties external(List<String> qualifiers) {
    return new GlobalProperties(Linkage.EXTERNAL, qualifiers, List.of(), List.of());
  }

  /** One line about all that was missing, or none. */
  List<String> notes() {
    List<String> parts = new ArrayList<>();
    if (!declared.isEmpty()) {
      int more = declared.size() - NAMES_SHOWN;
      String names = declared.stream().limit(NAMES_SHOWN).collect(joining(", "));
      parts.add("declared " + names + (more > 0 ? " and " + more + " more" : "") + " as external");
    }
    if (!ignored.isEmpty()) {
      parts.add("ignored the missing " + String.join(" and ", ignored));
    }
    if (parts.isEmpty()) {
      return List.of();
    }
    return List.of(
        "This text leaves things out, as Compiler Explorer does by default: "
            + String.join("; ", parts)
            + ". Analyses assume the worst about them.");
  }
}
