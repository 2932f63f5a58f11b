package dev.philab.semantics;

import dev.philab.ir.FloatType;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.PointerType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Type;

/** A type in the prototype of a C library function. */
enum CType {
  VOID,
  INT,
  SIZE,
  FLOAT,
  DOUBLE,
  POINTER;

  /** The type that stands for it on the module's target, whose layout must be known. */
  Type in(IrModule module) {
    String triple = module.preamble().triple();
    return switch (this) {
      case VOID -> SimpleType.VOID;
      case INT ->
          triple.startsWith("avr") || triple.startsWith("msp430") ? new IntType(16) : IntType.I32;
      case SIZE -> new IntType(module.dataLayout().indexBits(PointerType.PTR));
      case FLOAT -> FloatType.FLOAT;
      case DOUBLE -> FloatType.DOUBLE;
      case POINTER -> PointerType.PTR;
    };
  }
}
