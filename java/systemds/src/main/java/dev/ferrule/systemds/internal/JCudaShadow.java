package dev.ferrule.systemds.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Puts our {@code jcuda.*} in the place of JCuda's. An agent comes last on the class path, and SystemDS's lib folder
 * holds JCuda.
 */
final class JCudaShadow implements ClassFileTransformer {
    private final CodeSource agent = JCudaShadow.class.getProtectionDomain().getCodeSource();

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
            byte[] bytes) {
        if (name == null || !name.startsWith("jcuda/") || loader != ClassLoader.getSystemClassLoader()
                || agent.equals(domain.getCodeSource())) {
            return null;
        }
        try (ZipFile jar = new ZipFile(new File(agent.getLocation().toURI()))) {
            ZipEntry ours = jar.getEntry(name + ".class");
            return ours == null ? null : jar.getInputStream(ours).readAllBytes();
        } catch (IOException | URISyntaxException e) {
            throw new UncheckedIOException(new IOException("Cannot read " + agent.getLocation(), e));
        }
    }
}
