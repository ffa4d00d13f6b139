package dev.ferrule;

import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_CLIPPED_RELU;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_ELU;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_IDENTITY;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_RELU;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_SIGMOID;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_SWISH;
import static jcuda.jcudnn.cudnnActivationMode.CUDNN_ACTIVATION_TANH;
import static jcuda.jcudnn.cudnnBatchNormMode.CUDNN_BATCHNORM_PER_ACTIVATION;
import static jcuda.jcudnn.cudnnSoftmaxAlgorithm.CUDNN_SOFTMAX_LOG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.ferrule.Trial.Place;
import dev.ferrule.Trial.Space;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** cuDNN's sum, activations, softmax and batch normalisation, by their definitions. */
final class LayerReferences {
    private static final String NORMALIZED = " mode alpha beta x *x y *y features *scale *bias";

    private LayerReferences() {
    }

    static void addTo(Routine.Table table) {
        table.add(t -> {
            int[] sizes = Tensor.drawSizes(t);
            Tensor.draw(t, sizes, "y");
            int[] repeated = Arrays.stream(sizes).map(size -> t.random.nextInt(3) == 0 ? 1 : size).toArray();
            Tensor.draw(t, repeated, "x");
            // cuDNN has kernels for only some ways to repeat.
            t.isExotic |= !Arrays.equals(sizes, repeated);
        }, t -> {
            Tensor y = Tensor.of(t, "y");
            y.expect(Tensor.of(t, "x", IntStream.range(0, y.sizes().length)
                .map(i -> t.number("x.size" + i) == 1 ? 1 : y.sizes()[i]).toArray())::at);
        }, "cudnnAddTensor alpha x *x beta y *y");
        table.add(t -> {
            Tensor.draw(t, Tensor.drawSizes(t), "x", "y");
            t.arguments.putAll(Map.of("function", 0, "mode", t.random.nextInt(CUDNN_ACTIVATION_SWISH + 1), "nan",
                t.random.nextInt(2), "coefficient", t.random.nextInt(1, 3)));
            t.isExotic |= t.number("mode") >= CUDNN_ACTIVATION_IDENTITY;
        }, t -> {
            Tensor x = Tensor.of(t, "x");
            assertEquals(0, t.number("function"), "the state of the descriptor");
            Tensor.of(t, "y", x.sizes())
                .expect(cell -> activate(t.number("mode"), t.number("coefficient"), x.at(cell)));
        }, "cudnnActivationForward function alpha x *x beta y *y");
        table.add(t -> drawSoftmax(t, "x", "y"), LayerReferences::softmax,
            "cudnnSoftmaxForward algo mode alpha x *x beta y *y");
        table.add(t -> drawSoftmax(t, "y", "dy", "dx"), LayerReferences::softmaxGradient,
            "cudnnSoftmaxBackward algo mode alpha y *y dy *dy beta dx *dx");
        table.add(t -> drawNormalization(t, "x", "y"),
            t -> normalize(t, feature(t, "mean")::at, cell -> inverseRoot(t, feature(t, "variance").at(cell))),
            "cudnnBatchNormalizationForwardInference" + NORMALIZED + " *mean *variance epsilon");
        table.add(t -> drawNormalization(t, "x", "y"), LayerReferences::train,
            "cudnnBatchNormalizationForwardTraining" + NORMALIZED
                + " factor *mean *variance epsilon *savedMean *savedInverse");
        table.add(t -> drawNormalization(t, "x", "dy", "dx"), LayerReferences::normalizationGradient,
            "cudnnBatchNormalizationBackward mode alpha beta alphaOfFeatures betaOfFeatures x *x dy *dy dx *dx"
                + " features *scale *dScale *dBias epsilon *savedMean *savedInverse");
    }

    private static double activate(int mode, double coefficient, double x) {
        return switch (mode) {
            case CUDNN_ACTIVATION_SIGMOID -> 1 / (1 + Math.exp(-x));
            case CUDNN_ACTIVATION_RELU -> Math.max(x, 0);
            case CUDNN_ACTIVATION_TANH -> Math.tanh(x);
            case CUDNN_ACTIVATION_CLIPPED_RELU -> Math.min(Math.max(x, 0), coefficient);
            case CUDNN_ACTIVATION_ELU -> x > 0 ? x : coefficient * Math.expm1(x);
            case CUDNN_ACTIVATION_IDENTITY -> x;
            case CUDNN_ACTIVATION_SWISH -> x / (1 + Math.exp(-x));
            default -> fail("the mode was accepted");
        };
    }

    private static void drawSoftmax(Trial t, String... names) {
        Tensor.draw(t, Tensor.drawSizes(t), names);
        t.arguments.putAll(Map.of("algo", t.random.nextInt(3), "mode", t.random.nextInt(2)));
    }

    /** A sum over the channels at one place, or over a whole image. */
    private static double sumOver(Trial t, Tensor x, int[] cell, ToDoubleFunction<int[]> term) {
        assertTrue(t.size("algo") <= CUDNN_SOFTMAX_LOG, "algo was accepted");
        return x.along(cell, i -> i == 1 || i > 1 && !t.flag("mode")).mapToDouble(term).sum();
    }

    private static void softmax(Trial t) {
        Tensor x = Tensor.of(t, "x");
        Tensor.of(t, "y", x.sizes()).expect(cell -> {
            double log = x.at(cell) - Math.log(sumOver(t, x, cell, other -> Math.exp(x.at(other))));
            return t.number("algo") == CUDNN_SOFTMAX_LOG ? log : Math.exp(log);
        });
    }

    private static void softmaxGradient(Trial t) {
        Tensor y = Tensor.of(t, "y");
        Tensor dy = Tensor.of(t, "dy", y.sizes());
        Tensor.of(t, "dx", y.sizes()).expect(cell -> t.number("algo") == CUDNN_SOFTMAX_LOG
            ? dy.at(cell) - Math.exp(y.at(cell)) * sumOver(t, y, cell, dy::at)
            : y.at(cell) * (dy.at(cell) - sumOver(t, y, cell, other -> y.at(other) * dy.at(other))));
    }

    private static void drawNormalization(Trial t, String... names) {
        int[] sizes = Tensor.drawSizes(t);
        // A feature must have two values, and each vector of them must fit one slot.
        sizes[0] = 2;
        sizes[2] = 1;
        t.arguments.putAll(Map.of("mode", t.random.nextInt(3), "epsilon", 0.25 * t.random.nextInt(1, 4), "factor",
            0.25 * t.random.nextInt(5), "alphaOfFeatures", 1.0 + t.random.nextInt(2), "betaOfFeatures",
            1.0 * t.random.nextInt(2)));
        Tensor.draw(t, sizes, names);
        Tensor.draw(t, featureSizes(t, sizes), "features");
        feature(t, "variance").set(cell -> t.random.nextInt(4));
        if (t.random.nextInt(4) == 0) {
            List.of("*savedMean", "*savedInverse").forEach(name -> t.arguments.put(name, new Place(Space.NULL, 0)));
        }
    }

    private static boolean isPooled(Trial t, int dimension) {
        return dimension == 0 || dimension > 1 && t.number("mode") != CUDNN_BATCHNORM_PER_ACTIVATION;
    }

    private static int[] featureSizes(Trial t, int[] sizes) {
        assertTrue(t.size("mode") <= 2, "mode was accepted");
        return IntStream.range(0, sizes.length).map(i -> isPooled(t, i) ? 1 : sizes[i]).toArray();
    }

    /** One of the vectors that share the descriptor "features". */
    private static Tensor feature(Trial t, String name) {
        Tensor features = Tensor.of(t, "features", featureSizes(t, Tensor.of(t, "x").sizes()));
        return new Tensor(t, name, features.sizes(), features.strides());
    }

    /** The mean over all values of a cell's feature. */
    private static double average(Trial t, int[] cell, ToDoubleFunction<int[]> term) {
        return Tensor.of(t, "x").along(cell, i -> isPooled(t, i)).mapToDouble(term).average().orElseThrow();
    }

    private static double mean(Trial t, int[] cell) {
        return average(t, cell, Tensor.of(t, "x")::at);
    }

    private static double variance(Trial t, int[] cell) {
        Tensor x = Tensor.of(t, "x");
        double mean = mean(t, cell);
        return average(t, cell, other -> Math.pow(x.at(other) - mean, 2));
    }

    private static double inverseRoot(Trial t, double variance) {
        return 1 / Math.sqrt(variance + t.scalar("epsilon"));
    }

    private static double valuesOfAFeature(Trial t) {
        return (double) Tensor.of(t, "x").cells().count() / feature(t, "scale").cells().count();
    }

    private static void normalize(Trial t, ToDoubleFunction<int[]> mean, ToDoubleFunction<int[]> inverse) {
        Tensor x = Tensor.of(t, "x");
        Tensor scale = feature(t, "scale");
        Tensor bias = feature(t, "bias");
        Tensor.of(t, "y", x.sizes()).expect(cell ->
            scale.at(cell) * (x.at(cell) - mean.applyAsDouble(cell)) * inverse.applyAsDouble(cell) + bias.at(cell));
    }

    /** The running variance is the unbiased one. */
    private static void train(Trial t) {
        ToDoubleFunction<int[]> inverse = cell -> inverseRoot(t, variance(t, cell));
        normalize(t, cell -> mean(t, cell), inverse);
        double factor = t.scalar("factor");
        double count = valuesOfAFeature(t);
        if (!t.isNull("mean") || !t.isNull("variance")) {
            feature(t, "mean").expect(factor, 1 - factor, cell -> mean(t, cell));
            feature(t, "variance").expect(factor, 1 - factor, cell -> variance(t, cell) * count / (count - 1));
        }
        if (!t.isNull("savedMean") || !t.isNull("savedInverse")) {
            feature(t, "savedMean").expect(1, 0, cell -> mean(t, cell));
            feature(t, "savedInverse").expect(1, 0, inverse);
        }
    }

    private static void normalizationGradient(Trial t) {
        Tensor x = Tensor.of(t, "x");
        Tensor dy = Tensor.of(t, "dy", x.sizes());
        boolean isSaved = !t.isNull("savedMean") || !t.isNull("savedInverse");
        ToDoubleFunction<int[]> mean = isSaved ? feature(t, "savedMean")::at : cell -> mean(t, cell);
        ToDoubleFunction<int[]> inverse =
            isSaved ? feature(t, "savedInverse")::at : cell -> inverseRoot(t, variance(t, cell));
        ToDoubleFunction<int[]> normal = cell -> (x.at(cell) - mean.applyAsDouble(cell)) * inverse.applyAsDouble(cell);
        ToDoubleFunction<int[]> slope = cell -> average(t, cell, other -> dy.at(other) * normal.applyAsDouble(other));
        double alpha = t.scalar("alphaOfFeatures") * valuesOfAFeature(t);
        feature(t, "dScale").expect(alpha, t.scalar("betaOfFeatures"), slope);
        feature(t, "dBias").expect(alpha, t.scalar("betaOfFeatures"), cell -> average(t, cell, dy::at));
        Tensor.of(t, "dx", x.sizes()).expect(cell -> feature(t, "scale").at(cell) * inverse.applyAsDouble(cell)
            * (dy.at(cell) - average(t, cell, dy::at) - normal.applyAsDouble(cell) * slope.applyAsDouble(cell)));
    }
}
