/**
 * The passes that change a function; the larger ones have packages below this. Each has a {@code
 * DEFINITION} that names it for pipelines.
 */
@NullMarked
package dev.philab.transform;

import org.jspecify.annotations.NullMarked;
