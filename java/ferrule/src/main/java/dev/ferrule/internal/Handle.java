package dev.ferrule.internal;

/**
 * A stream or a matrix of the native library. Natives take this and not the bare id, so that the collector cannot
 * free what a call is using.
 *
 * @param id what the library reads, by name
 */
public record Handle(long id) {
}
