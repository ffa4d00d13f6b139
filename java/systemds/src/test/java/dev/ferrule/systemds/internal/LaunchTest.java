package dev.ferrule.systemds.internal;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ferrule.systemds.internal.asm.ClassWriter;
import dev.ferrule.systemds.internal.asm.Opcodes;
import dev.ferrule.systemds.internal.hooks.Embedded;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.JUnitException;
import org.opentest4j.AssertionFailedError;

/** Each way of starting SystemDS gives the right answer or a clear refusal. */
class LaunchTest {
    private static final String MAIN = "org.apache.sysds.api.DMLScript";
    private static final String SCRIPT = "A = matrix(\"1 2 3 4\", 2, 2); B = matrix(\"5 6 7 8\", 2, 2); while(FALSE) {}"
        + " print(toString(A %*% B, decimal=0, linesep=\";\"))";
    private static final String PRODUCT = "19 22;43 50";

    @TempDir
    private Path folder;

    @Test
    void takesTheAgentFromTheEnvironmentWithDashJar() throws IOException {
        assumeTrue(Files.isDirectory(Jvm.SYSTEMDS.resolveSibling("lib")), "needs the release's own layout");
        ProcessBuilder command = command(true, "-jar", Jvm.SYSTEMDS.toString());
        command.environment().put("JAVA_TOOL_OPTIONS", Jvm.WITH_AGENT);
        assertPrints(output(command), PRODUCT, "gpu_ba+*");
    }

    @Test
    void loadsNoNativeCodeWithoutDashGpu() throws IOException {
        String output = output(command(false, Jvm.WITH_AGENT, "-Xlog:library", "-cp", Jvm.classPath(), MAIN));
        assertPrints(output, PRODUCT, "Loaded library");
        assertFalse(output.contains("libferrule"), output);
    }

    @Test
    void takesThePlaceOfAnotherJCuda() throws IOException {
        ClassWriter empty = new ClassWriter(0);
        empty.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, "jcuda/runtime/JCuda", null, "java/lang/Object", null);
        Path other = folderWith("jcuda/runtime/JCuda", empty);
        assertPrints(output(command(true, Jvm.WITH_AGENT, "-cp", Jvm.classPath(other), MAIN)), PRODUCT, "gpu_ba+*");
    }

    @Test
    void refusesTheGpuWhenOnlyOnTheClassPath() throws IOException {
        String output = output(command(true, "-cp", Jvm.classPath(Jvm.AGENT), MAIN));
        assertPrints(output, "-javaagent:");
        assertFalse(output.contains(PRODUCT), output);
    }

    @Test
    void runsWhatAnotherCompilerMakes() throws IOException {
        String classPath = Jvm.classPath(Rebuilt.byAnotherCompiler(folder.resolve("classes")));
        assertPrints(output(command(true, Jvm.WITH_AGENT, "-cp", classPath, MAIN)), PRODUCT, "gpu_ba+*");
    }

    @Test
    void leavesABuildThatItCannotCorrectItsCpuOnly() throws IOException {
        String classPath = Jvm.classPath(Rebuilt.change(folder.resolve("classes"), Targets.CSR,
            type -> Rebuilt.method(type, "ensureSorted").name = "sort"));
        String output = output(command(true, Jvm.WITH_AGENT, "-cp", classPath, MAIN));
        assertPrints(output, "the correction unsorted-rows cannot be applied");
        assertFalse(output.contains(PRODUCT), output);
        assertPrints(output(command(false, Jvm.WITH_AGENT, "-cp", classPath, MAIN)), PRODUCT);
    }

    @Test
    void givesJmlcTheGpuWhenAsked() throws IOException {
        String classPath = Jvm.classPath(Jvm.home(JmlcProgram.class), Jvm.home(Assertions.class),
            Jvm.home(AssertionFailedError.class), Jvm.home(JUnitException.class));
        List<String> program = List.of(Jvm.WITH_AGENT, "-D" + Embedded.PROPERTY + "=true", "-XX:TieredStopAtLevel=1",
            "-cp", classPath, JmlcProgram.class.getName());
        assertPrints(output(Jvm.command(folder, program)), JmlcProgram.PASSED);
        ProcessBuilder unpatched = Jvm.command(folder, program);
        unpatched.environment().put("JAVA_TOOL_OPTIONS", "-D" + Agent.SPEED_PROPERTY + "=false");
        assertPrints(output(unpatched), JmlcProgram.PASSED);
    }

    @Test
    void givesMlContextTheGpuWhenAsked() throws IOException {
        String spark = System.getProperty("ferrule.sparkPath");
        assumeTrue(spark != null, "needs Spark, which the GPU bundle lacks");
        String classPath = spark + File.pathSeparator + Jvm.classPath(Jvm.home(MlContextProgram.class),
            Jvm.home(Assertions.class), Jvm.home(AssertionFailedError.class), Jvm.home(JUnitException.class));
        ProcessBuilder command = Jvm.command(folder, List.of(Jvm.WITH_AGENT, "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", "-cp", classPath, MlContextProgram.class.getName()));
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        assertPrints(output(command), JmlcProgram.PASSED);
    }

    @Test
    void refusesASettingThatItDoesNotKnow() throws IOException {
        String setting = "-D" + Agent.SPEED_PROPERTY + "=maybe";
        assertPrints(output(command(true, setting, Jvm.WITH_AGENT, "-cp", Jvm.classPath(), MAIN)), "true or false");
    }

    private Path folderWith(String name, ClassWriter content) throws IOException {
        Path file = folder.resolve("classes/" + name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, content.toByteArray());
        return folder.resolve("classes");
    }

    private ProcessBuilder command(boolean onGpu, String... start) {
        List<String> arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-Xmx1g"));
        arguments.addAll(List.of(start));
        arguments.addAll(List.of("-s", SCRIPT, "-exec", "singlenode", "-stats"));
        arguments.addAll(onGpu ? List.of("-gpu", "force") : List.of());
        return Jvm.command(folder, arguments);
    }

    private static String output(ProcessBuilder command) throws IOException {
        return new String(command.start().getInputStream().readAllBytes());
    }

    private static void assertPrints(String output, String... texts) {
        for (String text : texts) {
            assertTrue(output.contains(text), "No \"" + text + "\" in:\n" + output);
        }
    }
}
