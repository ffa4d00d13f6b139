package dev.ferrule.internal;

import dev.ferrule.FerruleException;
import java.util.List;

/** The command line of {@code java -jar ferrule.jar}. */
public final class Main {
    private static final String USAGE = """
            Usage: java -jar ferrule.jar info

              info  Report the back end, the devices, and each NVIDIA library's version and path.
            """;

    private Main() {
    }

    public static void main(String[] arguments) {
        List<String> words = List.of(arguments);
        if (words.equals(List.of("info"))) {
            printInfo();
        } else if (words.equals(List.of("--help")) || words.equals(List.of("-h"))) {
            System.out.print(USAGE);
        } else {
            System.err.print(USAGE);
            System.exit(2);
        }
    }

    private static void printInfo() {
        try {
            Loader.load();
            System.out.println(CoreNatives.info().stripTrailing());
        } catch (FerruleException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
