package dev.ferrule.jcuda;

import static jcuda.jcudnn.cudnnForwardMode.CUDNN_FWD_MODE_TRAINING;
import static jcuda.jcudnn.cudnnRNNAlgo.CUDNN_RNN_ALGO_PERSIST_DYNAMIC;
import static jcuda.jcudnn.cudnnRNNAlgo.CUDNN_RNN_ALGO_STANDARD;
import static jcuda.jcudnn.cudnnRNNBiasMode.CUDNN_RNN_DOUBLE_BIAS;
import static jcuda.jcudnn.cudnnRNNDataLayout.CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED;
import static jcuda.jcudnn.cudnnRNNMode.CUDNN_LSTM;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcudnn.JCudnn;
import jcuda.jcudnn.cudnnDropoutDescriptor;
import jcuda.jcudnn.cudnnRNNDataDescriptor;
import jcuda.jcudnn.cudnnRNNDescriptor;
import jcuda.jcudnn.cudnnTensorDescriptor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One layer, held against the textbook's equations. */
class LstmTest extends DnnFixture {
    private static final int STEPS = 4;
    private static final int BATCH = 2;
    private static final int IN = 3;
    private static final int OUT = 5;
    private static final int STATE = BATCH * OUT;

    private final double[] x = small(STEPS * BATCH * IN);
    private final double[] w = small(4 * OUT * (IN + OUT + 2));
    private final double[] hx = small(STATE);
    private final double[] cx = small(STATE);
    /** The gradient of y, and then of the last cell state. */
    private final double[] upstream = small(STEPS * STATE + STATE);

    private double[] small(int count) {
        return Arrays.stream(wholeNumbers(count)).map(value -> value / 8).toArray();
    }

    /** Every step's output, and then the last cell state. The gates are input, forget, candidate and output. */
    private static double[] lstm(double[] x, double[] w, double[] hx, double[] cx) {
        double[] result = new double[STEPS * STATE + STATE];
        double[] h = hx;
        double[] c = cx.clone();
        for (int step = 0; step < STEPS; step++) {
            for (int at = 0; at < STATE; at++) {
                double[] gates = new double[4];
                for (int gate = 0; gate < 4; gate++) {
                    int row = gate * OUT + at % OUT;
                    double sum = w[4 * OUT * (IN + OUT) + row] + w[4 * OUT * (IN + OUT + 1) + row];
                    for (int k = 0; k < IN; k++) {
                        sum += w[row * IN + k] * x[(step * BATCH + at / OUT) * IN + k];
                    }
                    for (int k = 0; k < OUT; k++) {
                        sum += w[4 * OUT * IN + row * OUT + k] * h[at / OUT * OUT + k];
                    }
                    gates[gate] = gate == 2 ? Math.tanh(sum) : 1 / (1 + Math.exp(-sum));
                }
                c[at] = gates[1] * c[at] + gates[0] * gates[2];
                result[step * STATE + at] = gates[3] * Math.tanh(c[at]);
            }
            h = Arrays.copyOfRange(result, step * STATE, (step + 1) * STATE);
        }
        System.arraycopy(c, 0, result, STEPS * STATE, STATE);
        return result;
    }

    private cudnnRNNDataDescriptor sequences(Real real, int size, int[] lengths) {
        cudnnRNNDataDescriptor data = made(new cudnnRNNDataDescriptor(), JCudnn::cudnnCreateRNNDataDescriptor,
            JCudnn::cudnnDestroyRNNDataDescriptor);
        JCudnn.cudnnSetRNNDataDescriptor(data, type(real), CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED, STEPS, BATCH, size,
            lengths, null);
        return data;
    }

    @ParameterizedTest
    @EnumSource
    void asCudnnDocumentsIt(Real real) {
        check(real, new int[] {STEPS, STEPS}, OUT, CUDNN_RNN_ALGO_STANDARD);
    }

    @ParameterizedTest
    @EnumSource
    @Tag(FERRULE)
    void withoutLengthsOrAProjectionSize(Real real) {
        check(real, null, 0, CUDNN_RNN_ALGO_STANDARD);
    }

    @ParameterizedTest
    @EnumSource
    @Tag(FERRULE)
    void theDynamicAlgorithmNeedsNoBuilding(Real real) {
        check(real, new int[] {STEPS, STEPS}, OUT, CUDNN_RNN_ALGO_PERSIST_DYNAMIC);
    }

    private void check(Real real, int[] lengths, int projection, int algorithm) {
        needGpu();
        long[][] bytes = new long[4][1];
        cudnnDropoutDescriptor dropout = made(new cudnnDropoutDescriptor(), JCudnn::cudnnCreateDropoutDescriptor,
            JCudnn::cudnnDestroyDropoutDescriptor);
        JCudnn.cudnnDropoutGetStatesSize(handle, bytes[3]);
        JCudnn.cudnnSetDropoutDescriptor(dropout, handle, 0, allocate(bytes[3][0]), bytes[3][0], 1);
        cudnnRNNDescriptor rnn = made(new cudnnRNNDescriptor(), JCudnn::cudnnCreateRNNDescriptor,
            JCudnn::cudnnDestroyRNNDescriptor);
        JCudnn.cudnnSetRNNDescriptor_v8(rnn, algorithm, CUDNN_LSTM, CUDNN_RNN_DOUBLE_BIAS, 0, 0, type(real), type(real),
            real == Real.SINGLE ? 3 : 0, IN, OUT, projection, 1, dropout, 0);
        cudnnRNNDataDescriptor xDesc = sequences(real, IN, lengths);
        cudnnRNNDataDescriptor yDesc = sequences(real, OUT, lengths);
        cudnnTensorDescriptor state = tensor();
        JCudnn.cudnnSetTensorNdDescriptor(state, type(real), 3, new int[] {1, BATCH, OUT}, new int[] {STATE, OUT, 1});
        JCudnn.cudnnGetRNNWeightSpaceSize(handle, rnn, bytes[0]);
        JCudnn.cudnnGetRNNTempSpaceSizes(handle, rnn, CUDNN_FWD_MODE_TRAINING, xDesc, bytes[1], bytes[2]);
        assertEquals((long) w.length * real.bytes, bytes[0][0]);

        Pointer steps = lengths == null ? null : ints(lengths);
        Pointer[] in = {upload(real, x), upload(real, w), upload(real, hx), upload(real, cx)};
        Pointer work = allocate(bytes[1][0]);
        Pointer reserve = allocate(bytes[2][0]);
        Pointer y = blank(real, upstream.length);
        JCudnn.cudnnRNNForward(handle, rnn, CUDNN_FWD_MODE_TRAINING, steps, xDesc, in[0], yDesc, y, state, in[2],
            new Pointer(), state, in[3], real.skip(y, STEPS * STATE), bytes[0][0], in[1], bytes[1][0], work,
            bytes[2][0], reserve);
        real.assertClose(real.download(y, upstream.length), lstm(x, w, hx, cx));

        Pointer dy = upload(real, upstream);
        Pointer[] out = {blank(real, x.length), upload(real, new double[w.length]), blank(real, STATE),
            blank(real, STATE)};
        JCudnn.cudnnRNNBackwardData_v8(handle, rnn, steps, yDesc, y, dy, xDesc, out[0], state, in[2], new Pointer(),
            out[2], state, in[3], real.skip(dy, STEPS * STATE), out[3], bytes[0][0], in[1], bytes[1][0], work,
            bytes[2][0], reserve);
        // Only Ferrule can set the gradient in place of adding to it.
        out[1] = lengths == null ? blank(real, w.length) : out[1];
        JCudnn.cudnnRNNBackwardWeights_v8(handle, rnn, lengths == null ? 1 : 0, steps, xDesc, in[0], state, in[2],
            yDesc, y, bytes[0][0], out[1], bytes[1][0], work, bytes[2][0], reserve);
        assertGradient(real, out[0], x, moved -> dot(upstream, lstm(moved, w, hx, cx)));
        assertGradient(real, out[1], w, moved -> dot(upstream, lstm(x, moved, hx, cx)));
        assertGradient(real, out[2], hx, moved -> dot(upstream, lstm(x, w, moved, cx)));
        assertGradient(real, out[3], cx, moved -> dot(upstream, lstm(x, w, hx, moved)));
    }
}
