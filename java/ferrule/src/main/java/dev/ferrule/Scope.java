package dev.ferrule;

import static dev.ferrule.internal.Failures.required;

import dev.ferrule.internal.Lease;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Owns every matrix that its thread makes while it is the innermost open scope, and closes them all at once. One
 * that can no longer be reached may be freed sooner.
 *
 * <pre>{@code
 * try (Scope scope = Scope.open()) {
 *     return scope.keep(x.times(weights).addToRows(bias).sigmoid());
 * }
 * }</pre>
 *
 * <p>A matrix that is made outside any scope belongs to the caller. Only the thread that opened a scope may use it.
 */
public final class Scope implements AutoCloseable {
    private static final ThreadLocal<Scope> INNERMOST = new ThreadLocal<>();

    private final Scope outer = INNERMOST.get();
    private final Thread thread = Thread.currentThread();
    /** They do not keep their matrices reachable. Any thread may close one, which then leaves this set. */
    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
    private boolean isClosed;

    private Scope() {
    }

    /** {@return a new innermost scope of the calling thread} */
    public static Scope open() {
        Scope scope = new Scope();
        INNERMOST.set(scope);
        return scope;
    }

    /** Runs {@code body} in a scope of its own. */
    public static void run(Runnable body) {
        required(body, "body");
        Scope scope = open();
        try (scope) {
            body.run();
        }
    }

    /**
     * Lets a matrix outlive this scope. It passes to the enclosing scope, or to the caller if there is none. A matrix
     * that this scope does not own stays with its owner.
     *
     * @return the matrix
     */
    public <M extends DeviceMatrix> M keep(M matrix) {
        requireOwnThread();
        if (isClosed) {
            throw new ClosedException("keep: the scope has been closed, and its matrices with it");
        }
        if (leases.contains(required(matrix, "matrix").lease)) {
            give(matrix.lease, outer);
        }
        return matrix;
    }

    /** Closes this scope's matrices, and any scope that is still open inside it. Closing again does nothing. */
    @Override
    public void close() {
        requireOwnThread();
        while (!isClosed) {
            Scope innermost = INNERMOST.get();
            innermost.isClosed = true;
            INNERMOST.set(innermost.outer);
            innermost.leases.forEach(Lease::close);
        }
    }

    static void adopt(Lease lease) {
        give(lease, INNERMOST.get());
    }

    private static void give(Lease lease, Scope scope) {
        lease.moveTo(scope == null ? null : scope.leases);
    }

    private void requireOwnThread() {
        if (Thread.currentThread() != thread) {
            throw new InvalidArgumentException("the scope belongs to thread \"" + thread.getName() + "\", not to \""
                + Thread.currentThread().getName() + "\"");
        }
    }
}
