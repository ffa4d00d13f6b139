package dev.ferrule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    @Test
    void theJavaOnTheFirstScreenRuns(@TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(Path.of("README.md")), "needs the checkout");
        String code = Files.readString(Path.of("README.md")).split("```java\n")[1].split("```")[0];
        Path source = Files.writeString(folder.resolve("Fit.java"), code);
        assertEquals(List.of("y = 1.00 + 2.00 x"), ChildJvm.run(source.toString(), "-Duser.language=en"));
    }
}
