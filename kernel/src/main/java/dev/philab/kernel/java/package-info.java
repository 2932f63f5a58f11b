/**
 * Java cells. JShell compiles them, they run in the kernel's own JVM, and {@link
 * dev.philab.kernel.java.Lab} joins them to the workspace.
 */
@NullMarked
package dev.philab.kernel.java;

import org.jspecify.annotations.NullMarked;
