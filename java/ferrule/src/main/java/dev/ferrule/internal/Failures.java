package dev.ferrule.internal;

import dev.ferrule.ClosedException;
import dev.ferrule.FerruleException;
import dev.ferrule.InvalidArgumentException;
import dev.ferrule.UnavailableException;
import java.lang.reflect.Constructor;

/** Makes the public exceptions, whose constructors are not part of the public surface. */
public final class Failures {
    private Failures() {
    }

    public static InvalidArgumentException invalid(String message) {
        return create(InvalidArgumentException.class, message);
    }

    public static ClosedException closed(String message) {
        return create(ClosedException.class, message);
    }

    public static UnavailableException unavailable(String message) {
        return create(UnavailableException.class, message);
    }

    /** Returns {@code value}, or refuses it by name if it is null. */
    public static <T> T required(T value, String name) {
        if (value == null) {
            throw invalid(name + " is null");
        }
        return value;
    }

    private static <E extends FerruleException> E create(Class<E> type, String message) {
        try {
            Constructor<E> constructor = type.getDeclaredConstructor(String.class);
            constructor.setAccessible(true);
            return constructor.newInstance(message);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(message, e);
        }
    }
}
