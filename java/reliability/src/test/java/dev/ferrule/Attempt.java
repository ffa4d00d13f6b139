package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Abuse.Outcome;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * One call of a function whose effect is on handles or settings. Its reference draws the arguments, and so knows
 * whether the call must succeed, must be refused, or may go either way. It then checks the effect.
 */
final class Attempt implements AutoCloseable {
    final Method method;
    final SplittableRandom random;
    /** What the call returned, or else its typed error. */
    Outcome outcome;

    private final boolean isGood;
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private boolean isWrong;
    private boolean isDoubtful;

    /** A function with its reference. */
    record Entry(Method method, Consumer<Attempt> reference) {
        @Override
        public String toString() {
            return method.toString().replaceFirst(".* ", "");
        }
    }

    /** Collects entries. */
    static final class Table {
        final List<Entry> entries = new ArrayList<>();

        /** Takes every function of jcuda.* whose name matches. */
        void add(String pattern, Consumer<Attempt> reference) {
            int known = entries.size();
            Surface.FUNCTIONS.stream().filter(method -> method.getName().matches(pattern))
                .forEach(method -> entries.add(new Entry(method, reference)));
            assertTrue(entries.size() > known, "no function is " + pattern);
        }
    }

    Attempt(Method method, SplittableRandom random, boolean isGood) {
        this.method = method;
        this.random = random;
        this.isGood = isGood;
    }

    @SafeVarargs
    static List<Entry> entries(Consumer<Table>... references) {
        Table table = new Table();
        for (Consumer<Table> some : references) {
            some.accept(table);
        }
        return table.entries;
    }

    boolean isNamed(String pattern) {
        return method.getName().matches(pattern);
    }

    Class<?> type(int parameter) {
        return method.getParameterTypes()[parameter];
    }

    /** Whether the next argument is to be spoilt. */
    boolean spoils() {
        return !isGood && random.nextInt(Math.max(2, method.getParameterCount())) == 0;
    }

    /** The call must be refused unless this holds. */
    void require(boolean condition) {
        isWrong |= !condition;
    }

    /** The call may be refused unless this holds. */
    void prefer(boolean condition) {
        isDoubtful |= !condition;
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** The good value, or else one for which the call must be refused. */
    @SafeVarargs
    final <T> T orWrong(T good, T... wrong) {
        boolean isSpoilt = spoils();
        require(!isSpoilt);
        return isSpoilt ? wrong[random.nextInt(wrong.length)] : good;
    }

    <T> T orNull(T good) {
        return orWrong(true, false) ? good : null;
    }

    /** The good value or an extreme one, which the reference must judge. */
    int any(int good) {
        return spoils() ? Abuse.BAD_INTS[random.nextInt(Abuse.BAD_INTS.length)] : good;
    }

    long anyLong(long good) {
        return spoils() ? Abuse.BAD_LONGS[random.nextInt(Abuse.BAD_LONGS.length)] : good;
    }

    /** A number that is refused outside this range. */
    int within(int least, int most) {
        int value = any(random.nextInt(least, most + 1));
        require(value >= least && value <= most);
        return value;
    }

    /** An array for a result. */
    <T> T result(IntFunction<T> arrays) {
        return orNull(arrays.apply(orWrong(random.nextInt(1, 3), 0)));
    }

    /** An array for a result that need not be wanted. */
    <T> T optionalResult(IntFunction<T> arrays) {
        return random.nextInt(4) == 0 ? null : arrays.apply(orWrong(1, 0));
    }

    /** A handle for the call to fill in. */
    <T> T blank(Class<T> type) {
        return orNull(HandleKinds.blank(type));
    }

    /** A live handle, which is destroyed after the attempt unless it has been by then. */
    <T> T live(Class<T> type) {
        T handle = HandleKinds.create(type);
        afterwards(() -> HandleKinds.tryToDestroy(handle));
        return handle;
    }

    /** The live handle, or else one that is null, blank or destroyed. */
    Object orStale(Object live) {
        Class<?> type = live.getClass();
        int state = orWrong(0, 1, 2, 3);
        return state == 0 ? live : state == 1 ? HandleKinds.destroyed(type)
            : state == 2 ? HandleKinds.blank(type) : null;
    }

    Object handle(Class<?> type) {
        return orStale(live(type));
    }

    /** A stream of either API. One that is null or blank is the default stream. */
    <T> T stream(Class<T> type) {
        int state = orWrong(random.nextInt(4), -1);
        return state < 0 ? HandleKinds.destroyed(type) : state < 2 ? live(type)
            : state == 2 ? HandleKinds.blank(type) : null;
    }

    void afterwards(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    /** Calls the function with as many of the arguments as it takes, and tells whether it succeeded. */
    boolean call(Object... arguments) {
        return callOn(null, arguments);
    }

    boolean callOn(Object target, Object... arguments) {
        Object[] taken = Arrays.copyOf(arguments, method.getParameterCount());
        return judge(Outcome.of(method, target, taken), taken);
    }

    boolean judge(Outcome seen, Object... arguments) {
        outcome = seen;
        boolean hasSucceeded = seen.refusal() == null;
        assertTrue(hasSucceeded ? !isWrong : isWrong || isDoubtful,
            () -> Arrays.deepToString(arguments) + (hasSucceeded ? " was accepted" : " met " + seen.refusal()));
        return hasSucceeded;
    }

    @Override
    public void close() {
        cleanUps.forEach(Runnable::run);
    }
}
