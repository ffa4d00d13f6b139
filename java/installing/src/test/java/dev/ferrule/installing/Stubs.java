package dev.ferrule.installing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles stand-ins for NVIDIA's libraries, which have the right names and versions and do no work. */
final class Stubs {
    private Stubs() {
    }

    /** A driver, for a version written as 12040 for CUDA 12.4. */
    static Path driver(Path folder, int version) throws Exception {
        String source;
        try (InputStream resource = Stubs.class.getResourceAsStream("/driver.c")) {
            source = new String(resource.readAllBytes(), StandardCharsets.UTF_8);
        }
        List<String> others = driverFunctions().stream()
            .filter(name -> !source.contains(name + "(") && !name.startsWith("cuGetError")).toList();
        compile(folder.resolve("libcuda.so.1"), "#define VERSION " + version + "\n" + source + succeeding(others));
        return folder;
    }

    /** cuBLAS, cuSPARSE and cuSOLVER, all of this version. Of cuBLAS's routines, there is only the double axpy. */
    static Path toolkit(Path folder, int major, int minor) throws Exception {
        String version = "GetProperty(int part, int *value) { *value = (int[]){%d, %d, 0}[part]; return 0; }\n"
            .formatted(major, minor);
        compile(folder.resolve("libcublas.so." + major), "int cublas" + version
            + succeeding(List.of("cublasCreate_v2", "cublasSetStream_v2", "cublasDestroy_v2", "cublasDaxpy_v2")));
        compile(folder.resolve("libcusparse.so." + Math.min(major, 12)), "int cusparse" + version);
        compile(folder.resolve("libcusolver.so." + (major - 1)), "int cusolver" + version);
        return folder;
    }

    private static Set<String> driverFunctions() throws IOException {
        Set<String> names = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/backend/cuda"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile("\\bcu[A-Z]\\w+").matcher(Files.readString(file)).results()
                    .forEach(match -> names.add(match.group()));
            }
        }
        return names;
    }

    private static String succeeding(Collection<String> functions) {
        return functions.stream().map(name -> "int " + name + "(void) { return 0; }\n").collect(Collectors.joining());
    }

    private static void compile(Path library, String source) throws Exception {
        Path file = Files.writeString(Files.createDirectories(library.getParent()).resolve("stub.c"), source);
        Run.of("cc", "-shared", "-fPIC", "-Wl,-soname," + library.getFileName(), "-o", library, file).succeeded();
    }
}
