package dev.ferrule.systemds.internal;

import static dev.ferrule.systemds.internal.RandomTerms.LARGEST;

import dev.ferrule.systemds.internal.RandomTerms.Variable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A script of random statements. The other cases try one instruction each. These try what happens between
 * instructions: fusion, kept plans, shared and updated buffers, and moves between the host and the device.
 */
final class RandomScript {
    private static final int FIRST_SEED = Integer.parseInt(System.getenv().getOrDefault("FERRULE_ABUSE_SEED", "1"));
    private static final int COUNT = Integer.parseInt(System.getenv().getOrDefault("FERRULE_SCRIPTS", "24"));
    private static final int STATEMENTS = 8;
    /** With any two of these, but for two small ones, some operands are placed on the GPU and some are not. */
    private static final List<Integer> SIDES = List.of(5, 33, 130, 170);
    private static final String FUNCTIONS = """
        window = function(Matrix[Double] M, Integer m, Integer n, Double at) return (Matrix[Double] W) {
          top = at %% (nrow(M) - m + 1); left = at %% (ncol(M) - n + 1)
          W = M[top + 1:top + m, left + 1:left + n]
        }
        swap = function(Matrix[Double] M, Matrix[Double] N, Double at) return (Matrix[Double] M, Matrix[Double] N) {
          for(row in 1:min(at, 3)) { kept = M[row, ]; M[row, ] = N[row, ]; N[row, ] = kept }
        }
        """;

    private final Random random;
    private final RandomTerms terms;
    private final List<Variable> variables;
    private final int rows;
    private final int columns;
    private int loops;

    private RandomScript(int seed) {
        random = new Random(new Random(seed).nextLong());
        rows = SIDES.get(random.nextInt(SIDES.size()));
        columns = SIDES.get(1 + random.nextInt(SIDES.size() - 1));
        terms = new RandomTerms(random, List.of(rows, columns, 1));
        variables = List.of(new Variable("A", rows, columns), new Variable("B", rows, columns),
            new Variable("C", rows, columns), new Variable("P", rows, rows), new Variable("Q", columns, columns),
            new Variable("a", rows, 1), new Variable("b", 1, columns));
        terms.matrices.addAll(variables);
        terms.scalars.addAll(List.of("p", "q"));
    }

    static List<Case> cases() {
        return IntStream.range(FIRST_SEED, FIRST_SEED + COUNT).mapToObj(RandomScript::of).toList();
    }

    /** Every second one runs under plain -gpu. */
    static Case of(int seed) {
        return new Case("script_" + seed, "random", new RandomScript(seed).code(),
            seed % 2 == 0 ? Map.of() : Map.of("with", "unforced", "anywhere", ""));
    }

    private String code() {
        StringBuilder code = new StringBuilder(FUNCTIONS + "p = 2 * one; q = -3 * one\n");
        for (Variable each : variables) {
            code.append("%s = (%s - %d) * (%s <= %s)\n".formatted(each.name(), draw(each, 2 * LARGEST + 1), LARGEST + 1,
                draw(each, 100), terms.pick("100 100 60 20 2")));
        }
        return code + "L = list(A, B)\n" + block(STATEMENTS, 2) + "while(FALSE) {}\nR = rbind(as.matrix(p), "
            + variables.stream().map(each -> "matrix(%s, rows=%d, cols=1)".formatted(each.name(),
                each.rows() * each.columns())).collect(Collectors.joining(", ")) + ")";
    }

    private String draw(Variable like, int last) {
        return "matrix(sample(%d, %d, TRUE, %d), %d, %d)".formatted(last, like.rows() * like.columns(),
            random.nextInt(9999), like.rows(), like.columns());
    }

    private String block(int length, int depth) {
        return IntStream.range(0, length).mapToObj(i -> (depth > 0 && random.nextInt(4) == 0 ? compound(depth - 1)
            : simple()) + "\n").collect(Collectors.joining());
    }

    private String simple() {
        Variable target = terms.pick(variables);
        String name = target.name();
        return switch (random.nextInt(14)) {
            case 0, 1 -> name + " = " + terms.matrix(target.rows(), target.columns());
            case 2, 3, 4 -> "%s = (%1$s + %s) %%%% %d".formatted(name, terms.matrix(target.rows(), target.columns()),
                LARGEST + 1);
            case 5, 6, 7 -> assignment(target);
            case 8 -> terms.pick("p q") + " = as.double(" + terms.scalar() + ")";
            case 9 -> terms.pick("A B C") + " = " + terms.pick("A B C");
            case 10 -> "L = list(%s, %s)".formatted(terms.pick("A B C"), terms.matrix(rows, columns));
            case 11 -> "%s = as.matrix(L[%s])".formatted(terms.pick("A B C"), terms.pick("1 2"));
            case 12 -> "[%s] = swap(%s, %s, %s)".formatted(terms.pick("A,B B,C C,A"), terms.pick("A B C"),
                terms.pick("A B C"), terms.index(3));
            default -> "while(FALSE) {}";
        };
    }

    private String compound(int depth) {
        String counter = "i" + loops++;
        int form = random.nextInt(5);
        if (form == 0) {
            return "if(%s > 0) {\n%s} else {\n%s}".formatted(terms.scalar(), block(2, depth), block(1, depth));
        }
        terms.scalars.add(counter);
        String loop = form == 1 ? parallel(counter) : form == 2 ? updating(counter)
            : "for(%s in 1:%d) {\n%s}".formatted(counter, 2 + random.nextInt(3), block(1 + random.nextInt(3), depth));
        terms.scalars.remove(counter);
        return loop;
    }

    /** SystemDS updates a matrix in place only in a loop whose blocks either assign to it or read it. */
    private String updating(String counter) {
        Variable target = terms.pick(variables);
        Variable other = terms.pick(variables.stream().filter(each -> each != target).toList());
        String reading = other.name() + " = " + terms.matrix(other.rows(), other.columns());
        terms.matrices.remove(target);
        String loop = "for(%s in 1:3) {\n%s\nwhile(FALSE) {}\n%s\nwhile(FALSE) {}\n%s\n}".formatted(counter,
            assignment(target), reading, assignment(target));
        terms.matrices.add(target);
        return loop;
    }

    private String assignment(Variable target) {
        String name = target.name();
        return switch (random.nextInt(3)) {
            case 0 -> "%s[%s, ] = %s".formatted(name, terms.index(target.rows()), terms.matrix(1, target.columns()));
            case 1 -> "%s[, %s] = %s".formatted(name, terms.index(target.columns()), terms.matrix(target.rows(), 1));
            default -> "%s[%s, %s] = %s".formatted(name, terms.index(target.rows()), terms.index(target.columns()),
                terms.scalar());
        };
    }

    /** Its workers write apart from each other, and read only what none writes. */
    private String parallel(String counter) {
        Variable target = variables.get(random.nextInt(5));
        terms.matrices.remove(target);
        String body = random.nextBoolean()
            ? "%s[%s, ] = %s".formatted(target.name(), counter, terms.matrix(1, target.columns()))
            : "%s[, %s] = %s".formatted(target.name(), counter, terms.matrix(target.rows(), 1));
        terms.matrices.add(target);
        return "parfor(%s in 1:4) { %s }".formatted(counter, body);
    }
}
