package dev.ferrule.systemds.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The parent's end of a {@link Worker}. */
final class WorkerProcess implements AutoCloseable {
    private static final int SECONDS_FOR_A_CASE = 120;

    private final List<String> options;
    private final Process process;
    private final PrintStream requests;
    private final BufferedReader output;

    WorkerProcess(Path parent, List<String> options) throws IOException {
        this.options = options;
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of(Jvm.WITH_AGENT, "-cp", Jvm.classPath(Jvm.home(Worker.class), Jvm.testResources()),
            Worker.class.getName()));
        process = Jvm.command(Files.createTempDirectory(parent, "worker"), arguments).start();
        requests = new PrintStream(process.getOutputStream(), true);
        output = process.inputReader();
    }

    boolean serves(List<String> wanted) {
        return process.isAlive() && options.equals(wanted);
    }

    /** Returns a verdict for each mode. A worker that dies or hangs fails those that are left. */
    List<String> run(Case subject, List<Mode> modes) throws IOException {
        requests.println(subject.name() + modes.stream().map(mode -> " " + mode).collect(Collectors.joining()));
        CompletableFuture<Void> deadline = CompletableFuture.runAsync(process.toHandle()::destroyForcibly,
            CompletableFuture.delayedExecutor(SECONDS_FOR_A_CASE, TimeUnit.SECONDS));
        List<String> verdicts = new ArrayList<>();
        StringBuilder noise = new StringBuilder();
        while (verdicts.size() < modes.size()) {
            String line = output.readLine();
            if (line == null) {
                verdicts.add(Worker.FAIL + "\tthe JVM ended: " + noise);
            } else if (line.startsWith(Worker.ANSWER)) {
                verdicts.add(line.substring(Worker.ANSWER.length()));
            } else {
                noise.append(line).append(' ');
            }
        }
        deadline.cancel(false);
        // One illegal access spoils a CUDA context for good.
        if (verdicts.stream().anyMatch(verdict -> verdict.matches("(?i).*(illegal.?(address|instr)|JVM ended).*"))) {
            close();
        }
        return verdicts;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
