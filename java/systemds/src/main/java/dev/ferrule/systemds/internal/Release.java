package dev.ferrule.systemds.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** Recognises the one SystemDS release that the patches were written for, by its GPU code and the patched classes. */
final class Release {
    /** For each resource, its CRC-32 as {@code unzip -v SystemDS.jar} prints it. */
    private static final String CHECKSUMS = "systemds-3.4.0.txt";

    private Release() {
    }

    /** Says why the SystemDS that this loader finds cannot be patched, or returns null if it can. */
    static String mismatch(ClassLoader loader) {
        if (loader.getResource("org/apache/sysds/api/DMLScript.class") == null) {
            return Patcher.OUT_OF_REACH;
        }
        try {
            for (Map.Entry<String, Long> expected : checksums().entrySet()) {
                try (InputStream actual = loader.getResourceAsStream(expected.getKey())) {
                    if (actual == null || checksum(actual.readAllBytes()) != expected.getValue()) {
                        return "Ferrule's agent supports Apache's release of SystemDS 3.4.0, and this is another"
                            + " build: " + expected.getKey() + (actual == null ? " is missing" : " differs")
                            + ". Use that release, or run without -gpu.";
                    }
                }
            }
            return null;
        } catch (IOException e) {
            return "Ferrule's agent cannot read SystemDS's classes: " + e;
        }
    }

    static Map<String, Long> checksums() throws IOException {
        Map<String, Long> checksums = new LinkedHashMap<>();
        try (InputStream list = Release.class.getResourceAsStream(CHECKSUMS)) {
            for (String line : new String(list.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
                String[] words = line.split(" ");
                checksums.put(words[1], Long.parseLong(words[0], 16));
            }
        }
        return checksums;
    }

    private static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
