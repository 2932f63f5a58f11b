/** What a pass or an analysis needs besides the IR: a way to be stopped. */
@NullMarked
package dev.philab.support;

import org.jspecify.annotations.NullMarked;
