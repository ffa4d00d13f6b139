package dev.ferrule.jcuda;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The strings and int constants of a class file. Loading one of JCuda's libraries to ask it would load its natives. */
record ClassFile(Set<String> texts, Map<String, Integer> constants) {
    static ClassFile read(ClassLoader loader, String name) throws IOException {
        try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return of(in.readAllBytes());
        }
    }

    static ClassFile of(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(8);
        Object[] pool = new Object[in.getChar()];
        Set<String> texts = new TreeSet<>();
        for (int i = 1; i < pool.length; i++) {
            int tag = in.get();
            int size = switch (tag) {
                case 1 -> in.getChar();
                case 5, 6 -> 8;
                case 7, 8, 16, 19, 20 -> 2;
                case 15 -> 3;
                default -> 4;
            };
            if (tag == 1) {
                pool[i] = new String(bytes, in.position(), size, StandardCharsets.UTF_8);
                texts.add((String) pool[i]);
            } else if (tag == 3) {
                pool[i] = in.getInt(in.position());
            } else if (size == 8) {
                i++;
            }
            skip(in, size);
        }
        skip(in, 6);
        skip(in, 2 * in.getChar());
        Map<String, Integer> constants = new HashMap<>();
        for (int fields = in.getChar(); fields > 0; fields--) {
            boolean isPublic = Modifier.isPublic(in.getChar());
            String name = (String) pool[in.getChar()];
            skip(in, 2);
            for (int attributes = in.getChar(); attributes > 0; attributes--) {
                boolean isValue = pool[in.getChar()].equals("ConstantValue");
                int size = in.getInt();
                if (isPublic && isValue && pool[in.getChar(in.position())] instanceof Integer value) {
                    constants.put(name, value);
                }
                skip(in, size);
            }
        }
        return new ClassFile(texts, constants);
    }

    private static void skip(ByteBuffer in, int bytes) {
        in.position(in.position() + bytes);
    }
}
