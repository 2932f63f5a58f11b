package dev.philab.trace;

import dev.philab.ir.Function;

/**
 * One step of a {@link Trace}.
 *
 * @param number counted from 1 over the whole run
 * @param title the pass or command that took it
 * @param function a frozen copy, as it was when the step was reported
 * @param comments what an analysis said then of the blocks and instructions of that copy
 */
public record Step(
    int number, String title, Action action, Event event, Function function, Comments comments) {}
