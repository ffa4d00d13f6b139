package dev.ferrule.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Scope;
import dev.ferrule.SparseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AutoencoderTest {
    private static void withDevice(Consumer<Device> test) {
        try (Device device = Device.open()) {
            Scope.run(() -> test.accept(device));
        }
    }

    private static double[] layer(double[] input, double[][] weights, double[][] bias) {
        return IntStream.range(0, bias[0].length).mapToDouble(j -> bias[0][j]
            + IntStream.range(0, input.length).mapToDouble(i -> input[i] * weights[i][j]).sum()).toArray();
    }

    private static double crossEntropy(List<double[][]> parameters, double[][] noisy, double[][] clean) {
        double sum = 0;
        for (int row = 0; row < clean.length; row++) {
            double[] code = layer(noisy[row], parameters.get(0), parameters.get(1));
            Arrays.setAll(code, j -> Math.tanh(code[j]));
            double[] logits = layer(code, parameters.get(2), parameters.get(3));
            for (int j = 0; j < logits.length; j++) {
                sum += Math.log1p(Math.exp(logits[j])) - clean[row][j] * logits[j];
            }
        }
        return sum / clean.length;
    }

    private static List<double[][]> parameters(Autoencoder model) {
        return Stream.of(model.encoder, model.encoderBias, model.decoder, model.decoderBias).map(DenseMatrix::toRows)
            .toList();
    }

    @Test
    void aStepFollowsTheNumericalGradient() {
        withDevice(device -> {
            SparseMatrix data = Autoencoder.documents(device, 6, 32);
            double[][] clean = data.rowRange(2, 6).toDense().toRows();
            double[][] noisy = data.rowRange(2, 6).dropout(Autoencoder.DROPOUT, true, 9).toDense().toRows();
            Autoencoder model = new Autoencoder(device, 32, 3, 4);
            List<double[][]> before = parameters(model);
            model.step(data, 2, 1, 9);
            List<double[][]> after = parameters(model);
            for (int part = 0; part < before.size(); part++) {
                for (int i = 0; i < before.get(part).length; i++) {
                    double[] row = before.get(part)[i];
                    for (int j = 0; j < row.length; j++) {
                        double value = row[j];
                        row[j] = value + 1e-5;
                        double higher = crossEntropy(before, noisy, clean);
                        row[j] = value - 1e-5;
                        double lower = crossEntropy(before, noisy, clean);
                        row[j] = value;
                        assertEquals((higher - lower) / 2e-5, value - after.get(part)[i][j], 1e-6);
                    }
                }
            }
        });
    }

    @Test
    void trainingLearnsTheTopicsInConstantMemory() {
        withDevice(device -> {
            SparseMatrix data = Autoencoder.documents(device, 1024, 128);
            Autoencoder model = new Autoencoder(device, 128, 16, 64);
            model.epoch(data, 0.2, 0);
            long live = device.memory().liveBytes();
            IntStream.range(1, 15).forEach(epoch -> model.epoch(data, 0.2, epoch));
            assertEquals(live, device.memory().liveBytes());
            // Knowing only how common each word is gives 12.8, and knowing the topic gives 1.44.
            assertTrue(model.error(data) < 2, () -> "the error is " + model.error(data));
        });
    }
}
