package dev.ferrule.examples;

import static dev.ferrule.Precision.SINGLE;

import dev.ferrule.DenseMatrix;
import dev.ferrule.Device;
import dev.ferrule.Scope;
import dev.ferrule.SparseMatrix;
import java.util.Locale;
import java.util.Random;

/**
 * A denoising autoencoder with one tanh layer and a sigmoid output, trained on sparse mini-batches by gradient descent
 * on the cross-entropy. Its matrices belong to the scope that it is made in, and a step makes none.
 */
public final class Autoencoder {
    static final double DROPOUT = 0.3;

    final DenseMatrix encoder;
    final DenseMatrix encoderBias;
    final DenseMatrix decoder;
    final DenseMatrix decoderBias;
    private final SparseMatrix batch;
    private final SparseMatrix noisy;
    private final DenseMatrix code;
    private final DenseMatrix codeError;
    private final DenseMatrix codeScratch;
    private final DenseMatrix output;
    private final DenseMatrix codeSums;
    private final DenseMatrix outputSums;

    /** Makes a model with small random weights. */
    public Autoencoder(Device device, int features, int hidden, int batchRows) {
        encoder = DenseMatrix.normal(device, SINGLE, features, hidden, 0, 0.05, 1);
        decoder = DenseMatrix.normal(device, SINGLE, hidden, features, 0, 0.05, 2);
        encoderBias = DenseMatrix.zeros(device, SINGLE, 1, hidden);
        decoderBias = DenseMatrix.zeros(device, SINGLE, 1, features);
        batch = SparseMatrix.zeros(device, SINGLE, batchRows, features);
        noisy = batch.copy();
        code = DenseMatrix.zeros(device, SINGLE, batchRows, hidden);
        codeError = code.copy();
        codeScratch = code.copy();
        output = DenseMatrix.zeros(device, SINGLE, batchRows, features);
        codeSums = encoderBias.copy();
        outputSums = decoderBias.copy();
    }

    /**
     * Trains on generated documents, and prints the error after each epoch.
     *
     * @param args none
     */
    public static void main(String[] args) {
        try (Device device = Device.open()) {
            Scope.run(() -> {
                SparseMatrix data = documents(device, 4096, 1024);
                Autoencoder model = new Autoencoder(device, data.columns(), 64, 128);
                for (int epoch = 1; epoch <= 10; epoch++) {
                    model.epoch(data, 0.2, epoch);
                    System.out.printf(Locale.ROOT, "epoch %d: squared error %.3f a row%n", epoch, model.error(data));
                }
            });
        }
    }

    /** Learns from the mini-batch that starts at row {@code first}. */
    public void step(SparseMatrix data, int first, double rate, long seed) {
        data.rowRange(first, first + batch.rows(), batch).dropout(DROPOUT, true, seed, noisy);
        noisy.times(encoder, code).addToRows(encoderBias, code).tanh(code);
        code.times(decoder, output).addToRows(decoderBias, output).sigmoid(output);

        DenseMatrix outputError = output.addScaled(-1, batch);
        outputError.times(decoder.t(), codeError);
        // The slope of tanh is 1 - code^2.
        codeError.addScaled(-1, code.multiplyElements(code, codeScratch).multiplyElements(codeError, codeScratch));

        double descent = -rate / batch.rows();
        decoder.setProduct(descent, code.t(), outputError, 1);
        decoderBias.addScaled(descent, outputError.columnSums(outputSums));
        encoder.setProduct(descent, noisy.t(), codeError, 1);
        encoderBias.addScaled(descent, codeError.columnSums(codeSums));
    }

    void epoch(SparseMatrix data, double rate, int number) {
        for (int first = 0; first + batch.rows() <= data.rows(); first += batch.rows()) {
            step(data, first, rate, (long) number * data.rows() + first);
        }
    }

    /** The mean squared distance between a row and its reconstruction. */
    double error(SparseMatrix data) {
        Scope temporaries = Scope.open();
        try (temporaries) {
            DenseMatrix difference = data.times(encoder).addToRows(encoderBias).tanh()
                .times(decoder).addToRows(decoderBias).sigmoid().addScaled(-1, data);
            return difference.dot(difference) / data.rows();
        }
    }

    /** Each document uses most of the 16 words of one topic. */
    static SparseMatrix documents(Device device, int count, int words) {
        int[] topics = new Random(1).ints(count, 0, words / 16).toArray();
        double[][] vocabularies = new double[words / 16][words];
        for (int word = 0; word < words; word++) {
            vocabularies[word / 16][word] = 1;
        }
        try (Scope scope = Scope.open()) {
            return scope.keep(SparseMatrix.oneHot(device, SINGLE, topics, words / 16)
                .times(DenseMatrix.of(device, SINGLE, vocabularies)).dropout(0.1, false, 1).toSparse());
        }
    }
}
