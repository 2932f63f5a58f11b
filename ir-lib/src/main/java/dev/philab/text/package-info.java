/**
 * LLVM assembly. {@link dev.philab.text.IrParser} reads that of LLVM 15 to 23. {@link
 * dev.philab.text.IrPrinter} writes that of LLVM 22, and {@link dev.philab.text.IrWriter} also
 * older forms.
 */
@NullMarked
package dev.philab.text;

import org.jspecify.annotations.NullMarked;
