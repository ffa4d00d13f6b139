package dev.ferrule;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusparse.JCusparse;
import jcuda.runtime.JCuda;

/**
 * A function on pointers, in one precision, with its reference.
 *
 * @param parameters the names of its arguments in a {@link Trial}. A star marks a pointer, and "_" what is not needed
 * @param setUp gives the arguments whatever relations a good call needs
 */
record Routine(Method method, int width, List<String> parameters, Consumer<Trial> setUp, Consumer<Trial> reference) {
    static final List<Method> FUNCTIONS = Abuse.publicMethods(CudaSupportFunctions.class, JCuda.class,
        JCudaDriver.class, JCublas.class, JCublas2.class, JCusparse.class, JCusolverDn.class, Composites.class);

    /** Collects routines. */
    static final class Table {
        final List<Routine> routines = new ArrayList<>();

        void add(Consumer<Trial> reference, String... signatures) {
            add(trial -> { }, reference, signatures);
        }

        /**
         * A signature is a pattern for the function's name, in which "#" is the letter of the precision, and then the
         * parameters. A handle or a device comes first wherever the function takes one.
         */
        void add(Consumer<Trial> setUp, Consumer<Trial> reference, String... signatures) {
            for (String signature : signatures) {
                List<String> words = List.of(signature.split(" "));
                int known = routines.size();
                for (int width : new int[] {Float.BYTES, Double.BYTES}) {
                    Pattern name = Pattern.compile(words.get(0).replace("#", width == Float.BYTES ? "[Ss]" : "[Dd]"));
                    for (Method method : FUNCTIONS.stream().filter(m -> name.matcher(m.getName()).matches()).toList()) {
                        List<String> parameters = new ArrayList<>(words.subList(1, words.size()));
                        if (method.getParameterTypes()[0].getName().matches(".*(Handle|Device)")) {
                            parameters.add(0, "handle");
                        }
                        if (parameters.size() == method.getParameterCount()) {
                            routines.add(new Routine(method, width, parameters, setUp, reference));
                        }
                    }
                }
                if (routines.size() == known) {
                    throw new IllegalStateException("no function is " + signature);
                }
            }
        }
    }

    boolean isJCuda() {
        return method.getDeclaringClass() != CudaSupportFunctions.class;
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getSimpleName() + "." + method.getName() + " on " + width + " bytes";
    }
}
