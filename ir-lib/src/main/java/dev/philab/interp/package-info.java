/**
 * Runs LLVM IR by the rules of the Language Reference, and says where a program breaks them. {@link
 * dev.philab.interp.Interpreter} makes one run, and {@link dev.philab.interp.Versions} compares two
 * versions of a function on one input.
 *
 * <p>It judges the passes, so it shares no arithmetic with their folder but the rounding of floats,
 * and asks no alias analysis. Only {@code ForwardProgress} and {@code CountedLoop} use dominators
 * and cycles, after a run has reached a limit.
 *
 * <p>The other classes, by job, with the one to read first in front:
 *
 * <dl>
 *   <dt>The loop
 *   <dd>{@code Machine} turns each instruction into an {@code Executable} or an {@code Operation}
 *       when it is first reached. {@code Scenario}, {@code Routine}, {@code Frame}, {@code Frames},
 *       {@code ControlFlow}, {@code Calls}, {@code Unwinding}, {@code Halt}, {@code Narrator}
 *   <dt>Values
 *   <dd>{@code Datum}, {@code Bits}, {@code Shapes}, {@code FloatFormat}
 *   <dt>Instructions that compute
 *   <dd>{@code Operations}, {@code Integers}, {@code Words}, {@code Undefs}, {@code Floats}, {@code
 *       Casts}, {@code Addressing}
 *   <dt>Memory
 *   <dd>{@code Memory}, {@code Allocation}, {@code Bytes}, {@code Provenance}, {@code
 *       AddressSpace}, {@code Codec}, {@code Accesses}, {@code Globals}
 *   <dt>Attributes and metadata
 *   <dd>{@code Promise} for a value, {@code Contract} for a call. {@code AccessRules}, {@code
 *       Binding}, {@code Assumption}, {@code AliasAudit}, {@code TypeTags}
 *   <dt>Intrinsics
 *   <dd>{@code Intrinsics}, {@code IntegerIntrinsics}, {@code FloatIntrinsics}, {@code
 *       VariableArguments}
 *   <dt>The C library
 *   <dd>{@code Libc}, {@code Signatures}, {@code Heap}, {@code CStrings}, {@code StringFunctions},
 *       {@code Printf}, {@code NumberParsing}, {@code CharacterTables}
 *   <dt>Unknown functions and other threads
 *   <dd>{@code Environment}, {@code VisibleEvent}, {@code UnknownFunction}, {@code UnknownResult},
 *       {@code SharedMemory}, {@code VisibleObject}, {@code Image}, {@code Synchronization}
 *   <dt>Where LLVM allows several results
 *   <dd>{@code Site}, {@code Choices}, {@code Alternatives}
 *   <dt>Comparing two runs
 *   <dd>{@code RefinementCheck}, {@code Correspondence}, {@code Variations}, {@code Unread}, {@code
 *       ForwardProgress}, {@code CountedLoop}, {@code Samples}
 *   <dt>Text in and out
 *   <dd>{@code InputReader}, {@code Numerals}, {@code Invocation}, {@code ValuePrinter}
 * </dl>
 */
@NullMarked
package dev.philab.interp;

import org.jspecify.annotations.NullMarked;
