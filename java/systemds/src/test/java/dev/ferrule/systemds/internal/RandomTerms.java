package dev.ferrule.systemds.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random DML expressions. All values are small whole numbers, so that no precision and no order of sums rounds one. */
final class RandomTerms {
    /** No variable holds a larger value. */
    static final int LARGEST = 6;

    private static final double LARGEST_ON_THE_WAY = 1 << 18;
    private static final int MOST_DEPTH = 4;

    record Variable(String name, int rows, int columns) {
    }

    private record Term(String text, double bound) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** What an expression may read. */
    final List<Variable> matrices = new ArrayList<>();
    final List<String> scalars = new ArrayList<>();

    private final Random random;
    private final List<Integer> sides;

    RandomTerms(Random random, List<Integer> sides) {
        this.random = random;
        this.sides = sides;
    }

    /** Fit to be assigned to a variable. */
    String matrix(int rows, int columns) {
        return within(LARGEST, matrix(rows, columns, 1 + random.nextInt(MOST_DEPTH))).text;
    }

    String scalar() {
        return within(LARGEST, scalar(2)).text;
    }

    /** From 1 to {@code last}, and mostly hidden from the compiler. */
    String index(int last) {
        return random.nextInt(3) == 0 ? Integer.toString(1 + random.nextInt(last))
            : "((abs(%s) * %d) %%%% %d + 1)".formatted(pick(scalars), 1 + random.nextInt(50), last);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String choices) {
        return pick(List.of(choices.split(" ")));
    }

    private Term matrix(int rows, int columns, int depth) {
        if (depth <= 0) {
            return leaf(rows, columns);
        }
        return within(LARGEST_ON_THE_WAY, switch (random.nextInt(10)) {
            case 0, 1, 2, 3 -> binary(rows, columns, depth - 1);
            case 4, 5 -> cellwise(rows, columns, depth - 1);
            case 6 -> product(rows, columns, depth - 1);
            case 7 -> aggregate(rows, columns, depth - 1);
            case 8 -> rearranged(rows, columns, depth - 1);
            default -> built(rows, columns, depth - 1);
        });
    }

    private Term leaf(int rows, int columns) {
        List<String> forms = new ArrayList<>();
        for (Variable each : matrices) {
            if (each.rows == rows && each.columns == columns) {
                forms.add(each.name);
            } else if (each.rows == columns && each.columns == rows) {
                forms.add("t(" + each.name + ")");
            }
        }
        return forms.isEmpty() ? term(LARGEST, "matrix(%s, %d, %d)", pick(scalars), rows, columns)
            : new Term(pick(forms), LARGEST);
    }

    private Term binary(int rows, int columns, int depth) {
        Term x = matrix(rows, columns, depth);
        int form = random.nextInt(7);
        Term y = form < 2 ? scalar(depth - 1) : matrix(form == 2 ? 1 : rows, form == 3 ? 1 : columns, depth - 1);
        Term a = form == 0 ? y : x;
        Term b = form == 0 ? x : y;
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> term(a.bound + b.bound, "(%s %s %s)", a, pick("+ -"), b);
            case 3, 4, 5 -> multiplied(a, "*", b, 1);
            case 6 -> term(Math.max(a.bound, b.bound), "%s(%s, %s)", pick("min max"), a, b);
            default -> term(1, "(%s %s %s)", a, pick(form < 2 ? "< <= > >= == !=" : "< > == != & |"), b);
        };
    }

    private Term cellwise(int rows, int columns, int depth) {
        Term x = matrix(rows, columns, depth);
        return switch (random.nextInt(6)) {
            case 0 -> term(x.bound, "%s(%s)", pick("abs sign -"), x);
            case 1 -> term(x.bound, "%s(%s / 4)", pick("round floor ceil"), x);
            case 2 -> term(LARGEST * LARGEST, "(%s ^ 2)", within(LARGEST, x));
            case 3 -> term(x.bound, "(%s %s 3)", x, pick("%% %/%"));
            case 4 -> term(x.bound + LARGEST, "replace(target=%s, pattern=%d, replacement=%s)", x, random.nextInt(2),
                pick(scalars));
            default -> term(x.bound + LARGEST, "ifelse(%s > 0, %s, %s)", matrix(rows, columns, depth - 1), x,
                leaf(rows, columns));
        };
    }

    private Term product(int rows, int columns, int depth) {
        int inner = pick(sides);
        return multiplied(matrix(rows, inner, depth), "%*%", matrix(inner, columns, depth - 1), inner);
    }

    private Term aggregate(int rows, int columns, int depth) {
        int length = rows > 1 && columns > 1 ? rows : pick(sides);
        Term x = within(LARGEST_ON_THE_WAY / length,
            matrix(rows == 1 ? length : rows, rows > 1 && columns == 1 ? length : columns, depth));
        return term((x.bound + 1) * length, "%s(%s)", pick(rows == 1 ? "colSums colSums colMaxs colMins"
            : columns == 1 ? "rowSums rowSums rowMaxs rowMins rowIndexMax" : "cumsum cummax cummin"), x);
    }

    private Term rearranged(int rows, int columns, int depth) {
        int form = random.nextInt(8);
        Term x = form < 3 ? matrix(columns, rows, depth) : matrix(rows, columns, depth);
        return switch (form) {
            case 0, 1 -> term(x.bound, "t(%s)", x);
            case 2 -> term(x.bound, "matrix(%s, rows=%d, cols=%d, byrow=%s)", x, rows, columns, pick("TRUE FALSE"));
            case 3 -> term(x.bound, "rev(%s)", x);
            case 4 -> term(x.bound, "order(target=%s, by=%s, decreasing=%s)", x, index(columns), pick("TRUE FALSE"));
            case 5 -> term(x.bound + LARGEST, "window(%s(%s, %s), %d, %d, %s)", pick("cbind rbind"), x,
                leaf(rows, columns), rows, columns, index(rows * columns));
            case 6 -> term(x.bound + LARGEST,
                "window(rbind(removeEmpty(target=%s, margin=\"rows\"%s), %s), %d, %d, 0)", x,
                random.nextBoolean() ? "" : ", select=" + leaf(rows, 1) + " > 0", leaf(rows, columns), rows, columns);
            // Only the CPU has this one.
            default -> term(x.bound, "roll(%s, 0)", x);
        };
    }

    private Term built(int rows, int columns, int depth) {
        String places = "abs(%s) %%%% %d + 1".formatted(matrix(rows, 1, depth), columns);
        return switch (random.nextInt(4)) {
            case 0 -> term(1, "table(seq(1, %d), %s, %d, %d)", rows, places, rows, columns);
            case 1 -> term(LARGEST * rows, "table(abs(%s) %%%% %d + 1, %s, %s, %d, %d)", leaf(rows, 1), rows, places,
                leaf(rows, 1), rows, columns);
            case 2 -> term(2 * LARGEST, "outer(%s, %s, \"%s\")", leaf(rows, 1), leaf(1, columns), pick("+ - == <"));
            default -> multiplied(term(LARGEST, "diag(%s)", leaf(rows, 1)), "%*%", matrix(rows, columns, depth), 1);
        };
    }

    private Term scalar(int depth) {
        int form = random.nextInt(depth <= 0 ? 2 : 5);
        if (form < 2) {
            return new Term(form == 0 ? pick(scalars) : pick("0 1 2 3 (-1)"), LARGEST);
        }
        Variable like = pick(matrices);
        if (form == 2) {
            return term(LARGEST, "as.scalar(%s[%s, %s])", like.name, index(like.rows), index(like.columns));
        }
        Term x = within(LARGEST, matrix(like.rows, like.columns, depth));
        return form == 3 ? term(x.bound * like.rows * like.columns, "sum(%s)", x)
            : term(x.bound, "%s(%s)", pick("min max"), x);
    }

    private static Term multiplied(Term left, String operator, Term right, int terms) {
        Term a = within(Math.sqrt(LARGEST_ON_THE_WAY / terms), left);
        Term b = within(LARGEST_ON_THE_WAY / terms / Math.max(1, a.bound), right);
        return term(a.bound * b.bound * terms, "(%s %s %s)", a, operator, b);
    }

    /** A remainder keeps signs and zeros. */
    private static Term within(double bound, Term x) {
        return x.bound <= bound ? x : term(LARGEST, "(%s %%%% %d)", x, LARGEST + 1);
    }

    private static Term term(double bound, String form, Object... parts) {
        return new Term(form.formatted(parts), bound);
    }
}
