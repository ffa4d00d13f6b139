package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Trial.Cells;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The plane rotations of BLAS. Those that make one are checked by applying it. */
final class RotationReferences {
    private static final int PARAMETERS = 5;
    /** With this flag, the vectors are not read. */
    private static final int IDENTITY = -2;

    private RotationReferences() {
    }

    static void addTo(Routine.Table table) {
        table.add(t -> t.onHost(t.random.nextBoolean() ? "a" : "c"), RotationReferences::rotg,
            "cublas#rotg *a *b *c *s");
        table.add(t -> {
            t.onHost("param");
            t.set("param", 0, t.random.nextInt(IDENTITY, 2));
        }, t -> {
            double flag = t.real(t.place("param"), 0);
            if (Abuse.HAS_GPU && t.place("param").space() == Trial.Space.DEVICE && !isKnown(flag)) {
                // Only a wait could show the flag, so cuBLAS makes of it what it will, within x and y.
                t.isVague = true;
                t.expectVector("x", t.size("n"), (i, j) -> 0);
                t.expectVector("y", t.size("n"), (i, j) -> 0);
                return;
            }
            Cells h = matrix(i -> t.real(t.place("param"), i));
            if (t.real(t.place("param"), 0) != IDENTITY) {
                DenseReferences.mix(t, h.at(0, 0), h.at(0, 1), h.at(1, 0), h.at(1, 1));
            }
        }, "cublas#rotm" + DenseReferences.XY + " *param");
        table.add(t -> t.onHost("d1", "d2", "x1", "param"), RotationReferences::rotmg,
            "cublas#rotmg *d1 *d2 *x1 s *param");
    }

    private static void rotg(Trial t) {
        noteOverlap(t, "a", "b", "c", "s");
        double a = t.real(t.place("a"), 0);
        double b = t.real(t.place("b"), 0);
        boolean leads = Math.abs(a) > Math.abs(b);
        double r = Math.copySign(Math.hypot(a, b), leads ? a : b);
        t.expect(t.place("a"), 0, r);
        t.expect(t.place("b"), 0, r == 0 ? 0 : leads ? b / r : a == 0 ? 1 : r / a);
        t.expect(t.place("c"), 0, r == 0 ? 1 : a / r);
        t.expect(t.place("s"), 0, r == 0 ? 0 : b / r);
    }

    /** H takes (x1, y1) to (x1, 0), and H' D H is the old D. Where no such H exists, everything becomes 0. */
    private static void rotmg(Trial t) {
        noteOverlap(t, "d1", "d2", "x1", "param");
        double[] old = {t.real(t.place("d1"), 0), t.real(t.place("d2"), 0)};
        double[] point = {t.real(t.place("x1"), 0), t.scalar("s")};
        double[] weights = {t.output("d1", 0), t.output("d2", 0)};
        double[] image = {t.output("x1", 0), 0};
        double[] param = IntStream.range(0, PARAMETERS).mapToDouble(i -> t.output("param", i)).toArray();
        if (t.isVague) {
            return;
        }
        Cells h = matrix(i -> param[i]);
        boolean isIdle = old[0] >= 0 && old[1] * point[1] == 0;
        boolean isImpossible = old[0] < 0
            || !isIdle && old[1] < 0 && old[0] * point[0] * point[0] <= -old[1] * point[1] * point[1];
        t.assertSame(isIdle ? 1 : 2, 1, (i, j) -> image[i], h.times(2, (i, j) -> point[i]));
        t.assertSame(2, 2, (i, j) -> i == j && !isImpossible ? old[i] : 0,
            h.transposedIf(true).times(2, (i, j) -> weights[i] * h.at(i, j)));
    }

    private static boolean isKnown(double flag) {
        return DoubleStream.of(IDENTITY, -1, 0, 1).anyMatch(known -> flag == known);
    }

    /** The flag comes first, and implies some of the entries. */
    private static Cells matrix(IntToDoubleFunction param) {
        double flag = param.applyAsDouble(0);
        assertTrue(isKnown(flag), "the flag " + flag);
        return (i, j) -> flag == IDENTITY || flag == 0 && i == j ? i == j ? 1 : 0
            : flag == 1 && i != j ? j - i : param.applyAsDouble(1 + i + 2 * j);
    }

    /** A cell that takes two results has two answers. */
    private static void noteOverlap(Trial t, String... names) {
        ToIntFunction<String> bytes = name -> t.width * (name.equals("param") ? PARAMETERS : 1);
        Trial.forEach(names.length, names.length, (i, j) -> t.isVague |= i < j && Trial.overlap(t.place(names[i]),
            bytes.applyAsInt(names[i]), t.place(names[j]), bytes.applyAsInt(names[j])));
    }
}
