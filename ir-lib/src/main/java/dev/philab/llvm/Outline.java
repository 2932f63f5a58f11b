package dev.philab.llvm;

import dev.philab.ir.ArrayType;
import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.BlockAddress;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.SpecialConstant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a function sees of the rest of its module. */
public final class Outline {
  private static final Set<String> ONLY_FOR_DEFINITIONS =
      Set.of("comdat", "personality", "prefix", "prologue");

  private Outline() {}

  /**
   * A module in which the functions are only declared. One keeps its body, which is then shared, if
   * an alias or a {@code blockaddress} refers to it, since those need a definition.
   */
  public static IrModule of(IrModule module) {
    Set<GlobalSymbol> aliased =
        module.globals().stream()
            .filter(GlobalAlias.class::isInstance)
            .flatMap(GlobalUses::named)
            .collect(Collectors.toSet());
    IrModule outline = new IrModule(module.preamble());
    outline.setMetadata(module.metadata());
    module.globals().forEach(outline::put);
    for (Function function : module.definitions()) {
      if (!aliased.contains(function.symbol()) && !function.hasAddressTakenBlock()) {
        outline.put(declaration(function.header()));
      }
    }
    return outline;
  }

  /**
   * A module with no body at all. What would need one becomes opaque: an alias of a function is an
   * unknown address, and a table of block addresses has unknown contents.
   */
  static IrModule withoutBodies(IrModule module) {
    IrModule outline = new IrModule(module.preamble());
    outline.setMetadata(module.metadata());
    for (Global global : module.globals()) {
      if (global instanceof Function function && !function.isDeclaration()) {
        outline.put(declaration(apartFromLibrary(function.header())));
      } else if (global instanceof GlobalAlias alias && leadsToFunction(module, alias)) {
        outline.put(unknownAddress(alias.symbol()));
      } else if (global instanceof GlobalVariable variable
          && GlobalUses.constants(variable).anyMatch(BlockAddress.class::isInstance)) {
        outline.put(withUnknownContents(variable));
      } else {
        outline.put(global);
      }
    }
    return outline;
  }

  /** Once it is declared as external, a {@code static} function might pass for the C library's. */
  private static FunctionHeader apartFromLibrary(FunctionHeader header) {
    AttributeList old = header.attributes();
    if (!header.properties().linkage().isLocal() || old.function().has(AttributeKind.NOBUILTIN)) {
      return header;
    }
    List<Attribute> all = new ArrayList<>(old.function().all());
    all.add(Attribute.of(AttributeKind.NOBUILTIN));
    return new FunctionHeader(
        header.symbol(),
        header.type(),
        new AttributeList(new AttributeSet(all), old.result(), old.parameters()),
        header.properties());
  }

  private static boolean leadsToFunction(IrModule module, GlobalAlias alias) {
    Set<GlobalSymbol> seen = new HashSet<>();
    Deque<GlobalSymbol> pending = new ArrayDeque<>(List.of(alias.symbol()));
    while (!pending.isEmpty()) {
      Global global = module.global(pending.remove()).orElse(null);
      if (global instanceof Function) {
        return true;
      } else if (global instanceof GlobalAlias next && seen.add(next.symbol())) {
        GlobalUses.named(next).forEach(pending::add);
      }
    }
    return false;
  }

  /** LLVM grants that a variable without a size may have the address of another global. */
  private static GlobalVariable unknownAddress(GlobalSymbol symbol) {
    return new GlobalVariable(
        symbol,
        new ArrayType(0, IntType.I8),
        /* isConstant= */ false,
        /* initializer= */ null,
        GlobalProperties.NONE,
        AttributeSet.EMPTY);
  }

  /** It stays a definition, since an alias may refer to it. */
  private static GlobalVariable withUnknownContents(GlobalVariable variable) {
    GlobalProperties old = variable.properties();
    List<String> qualifiers =
        Stream.concat(old.qualifiers().stream(), Stream.of("externally_initialized"))
            .distinct()
            .toList();
    return new GlobalVariable(
        variable.symbol(),
        variable.valueType(),
        /* isConstant= */ false,
        SpecialConstant.zero(variable.valueType()),
        new GlobalProperties(old.linkage(), qualifiers, old.clauses(), old.attachments()),
        variable.attributes());
  }

  private static Function declaration(FunctionHeader header) {
    GlobalProperties properties =
        new GlobalProperties(
            Linkage.EXTERNAL,
            header.properties().qualifiers(),
            header.properties().clauses().stream()
                .filter(clause -> !ONLY_FOR_DEFINITIONS.contains(clause.keyword()))
                .toList(),
            List.of());
    return new Function(
        new FunctionHeader(header.symbol(), header.type(), header.attributes(), properties));
  }
}
