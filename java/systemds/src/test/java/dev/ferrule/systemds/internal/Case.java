package dev.ferrule.systemds.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A DML script that leaves its result in R. docs/systemds.md describes the files that they come from.
 *
 * @param name unique in the corpus
 * @param suite the file that it is in
 * @param code the script, without its inputs
 * @param options the other columns of its line
 */
record Case(String name, String suite, String code, Map<String, String> options) {
    /** The slowest come first, so that no worker is left with one at the end. */
    private static final List<String> SUITES =
        List.of("large", "algorithms", "runtime", "dnn", "basic", "products", "instructions", "fusion", "cellwise");
    private static final List<String> INPUTS = resource("inputs.dml").lines().filter(Case::isContent).toList();

    static List<Case> all() {
        List<Case> cases = new ArrayList<>();
        for (String suite : SUITES) {
            resource(suite + ".tsv").lines().filter(Case::isContent).forEach(line -> expand(suite, line, cases));
        }
        cases.addAll(RandomScript.cases());
        return cases;
    }

    static String resource(String name) {
        try (InputStream text = Case.class.getResourceAsStream("/conformance/" + name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts the inputs that {@code body} needs ahead of it, in a block of their own so that none is folded in. */
    static String withInputs(String body) {
        List<String> needed = new ArrayList<>(List.of(body, "while(FALSE) {}"));
        for (int i = INPUTS.size() - 1; i >= 0; i--) {
            String name = INPUTS.get(i).substring(0, INPUTS.get(i).indexOf(' '));
            Pattern use = Pattern.compile("\\b" + name + "\\b");
            if (needed.stream().anyMatch(line -> line.contains(name) && use.matcher(line).find())) {
                needed.add(INPUTS.get(i));
            }
        }
        Collections.reverse(needed);
        return String.join("\n", needed);
    }

    String option(String key) {
        return options.get(key);
    }

    boolean has(String key) {
        return options.containsKey(key);
    }

    private static boolean isContent(String line) {
        return !line.isBlank() && !line.startsWith("#");
    }

    /** A column such as {@code a=x|label:y} makes one case for each value, which takes the place of {@code @a}. */
    private static void expand(String suite, String line, List<Case> cases) {
        List<String> columns = List.of(line.split("\t"));
        Map<String, String> options = new LinkedHashMap<>();
        for (int i = 2; i < columns.size(); i++) {
            String[] option = columns.get(i).split("=", 2);
            if (option[0].length() == 1) {
                List<String> rest = new ArrayList<>(columns.subList(1, columns.size()));
                rest.remove(i - 1);
                for (String choice : option[1].split("\\|")) {
                    String[] labelled = choice.split(":", 2);
                    String value = labelled[labelled.length - 1];
                    expand(suite, columns.get(0) + "_" + labelled[0] + "\t"
                        + String.join("\t", rest).replace("@" + option[0], value), cases);
                }
                return;
            }
            options.put(option[0], option.length > 1 ? option[1] : "");
        }
        cases.add(new Case(columns.get(0), suite, columns.get(1), options));
    }
}
