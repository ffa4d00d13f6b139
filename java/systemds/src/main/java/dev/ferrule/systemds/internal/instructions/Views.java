package dev.ferrule.systemds.internal.instructions;

import static dev.ferrule.jcuda.internal.Pointers.devicePointer;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import dev.ferrule.internal.Access;
import java.util.IdentityHashMap;
import java.util.Map;
import jcuda.Pointer;

/**
 * Ferrule's matrices over SystemDS's dense buffers. SystemDS recycles those, so a loop meets the same few again and
 * again, and making a matrix costs as much as a launch. Only the thread that has the device's lock comes here.
 */
final class Views {
    private static final int MOST_KEPT = 512;
    private static final Map<Pointer, View> KEPT = new IdentityHashMap<>();

    private static int count;

    /** {@code other} has the same buffer in another shape. */
    private record View(DenseMatrix matrix, View other) {
    }

    private Views() {
    }

    /** No scope owns it, and nobody may close it. It holds no memory. */
    static DenseMatrix of(Device device, Precision precision, int rows, int columns, Pointer cells) {
        View first = KEPT.get(cells);
        for (View view = first; view != null; view = view.other) {
            DenseMatrix known = view.matrix;
            if (known.rows() == rows && known.columns() == columns && known.precision() == precision) {
                return known;
            }
        }
        DenseMatrix matrix = DenseMatrix.over(device, precision, rows, columns, devicePointer(cells));
        Access.leaveScope(matrix);
        KEPT.put(cells, new View(matrix, first));
        count++;
        return matrix;
    }

    /** Call this only between jobs. */
    static void trim() {
        if (count > MOST_KEPT) {
            for (View first : KEPT.values()) {
                for (View view = first; view != null; view = view.other) {
                    view.matrix.close();
                }
            }
            KEPT.clear();
            count = 0;
        }
    }
}
