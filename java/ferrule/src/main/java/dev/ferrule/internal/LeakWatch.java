package dev.ferrule.internal;

import java.lang.System.Logger.Level;
import java.lang.ref.Cleaner;

/** Reports an object that became unreachable while open. It frees nothing: only {@code close()} does. */
public final class LeakWatch {
    private static final String PROPERTY = "ferrule.debug.leaks";
    private static final boolean RECORDS_ORIGINS = Boolean.getBoolean(PROPERTY);
    private static final Cleaner CLEANER = Cleaner.create();

    private final Report report;
    private final Cleaner.Cleanable registration;

    /** Holds nothing that could keep the owner alive. */
    private static final class Report implements Runnable {
        private final Throwable origin = RECORDS_ORIGINS ? new Throwable("It was made here") : null;
        private final String format;
        private final Object[] details;
        private volatile boolean isClosed;

        Report(String format, Object[] details) {
            this.format = format;
            this.details = details;
        }

        @Override
        public void run() {
            if (!isClosed) {
                String hint = origin == null ? " Run with -D" + PROPERTY + "=true to see where it was made." : "";
                System.getLogger("dev.ferrule")
                    .log(Level.WARNING, format.formatted(details) + " was never closed, and is lost." + hint, origin);
            }
        }
    }

    /** Starts to watch whatever holds this object. The format and its details say what that is. */
    public LeakWatch(String format, Object... details) {
        report = new Report(format, details);
        registration = CLEANER.register(this, report);
    }

    public void closed() {
        report.isClosed = true;
        registration.clean();
    }
}
