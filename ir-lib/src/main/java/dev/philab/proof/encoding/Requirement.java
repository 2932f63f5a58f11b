package dev.philab.proof.encoding;

import dev.philab.ir.Instruction;
import dev.philab.proof.smt.Term;
import org.jspecify.annotations.Nullable;

/**
 * A run has undefined behaviour if it gets somewhere and a condition fails there.
 *
 * @param instruction null at the function's entry
 * @param remark what to add to a doubt about it, if the instruction does not show that
 */
public record Requirement(
    Term when, Term condition, @Nullable Instruction instruction, String remark) {}
