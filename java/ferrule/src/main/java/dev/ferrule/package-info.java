/**
 * GPU linear algebra from one JAR. Start from {@link dev.ferrule.Device#open()}.
 *
 * <p>Every failure is a {@link dev.ferrule.FerruleException}. A call that refuses its arguments has changed nothing.
 */
package dev.ferrule;
