package dev.ferrule;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The public methods of jcuda.*, as its JAR has them. */
final class Surface {
    static final List<Method> FUNCTIONS = functions();

    private Surface() {
    }

    private static List<Method> functions() {
        try (ZipFile jar = new ZipFile(new File(System.getProperty("ferrule.dist"), "ferrule-jcuda.jar"))) {
            List<Class<?>> classes = new ArrayList<>();
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("jcuda/[\\w/]+\\.class")) {
                    classes.add(Class.forName(entry.getName().replace(".class", "").replace('/', '.')));
                }
            }
            // The interfaces are for users to implement, and Java itself gives an enum's and an exception's methods.
            return Abuse.publicMethods(classes.stream()
                .filter(type -> !type.isInterface() && !type.isEnum() && !Throwable.class.isAssignableFrom(type))
                .toArray(Class<?>[]::new));
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
