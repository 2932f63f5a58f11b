/**
 * Questions about whole functions: what they are made of ({@link
 * dev.philab.experiment.Statistics}), what a pipeline makes of them ({@link
 * dev.philab.experiment.Trial}), and whether a second version may replace a first, by testing
 * ({@link dev.philab.experiment.Equivalence}) or by proof ({@link dev.philab.experiment.Prover}).
 */
@NullMarked
package dev.philab.experiment;

import org.jspecify.annotations.NullMarked;
