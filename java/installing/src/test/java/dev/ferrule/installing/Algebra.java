package dev.ferrule.installing;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Precision;
import dev.ferrule.Scope;

/** A short program that goes through the vectorised parts of the host back end: transfers, products, LU and QR. */
final class Algebra {
    private Algebra() {
    }

    public static void main(String[] arguments) {
        try (Device device = Device.open()) {
            for (Precision precision : Precision.values()) {
                Scope.run(() -> {
                    DenseMatrix a = DenseMatrix.normal(device, precision, 200, 70, 0, 1, 1);
                    DenseMatrix x = DenseMatrix.of(device, precision, 70, 1,
                        DenseMatrix.uniform(device, precision, 70, 1, 0, 1, 2).toArray());
                    DenseMatrix byQr = a.solve(a.times(x)).minus(x);
                    DenseMatrix byLu = a.t().times(a).solve(a.gram().times(x)).minus(x);
                    System.out.println(precision + (byQr.dot(byQr) + byLu.dot(byLu) < 1e-8 ? " solved" : " is wrong"));
                });
            }
        }
    }
}
