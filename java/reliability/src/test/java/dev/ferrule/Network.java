package dev.ferrule;

import static jcuda.jcudnn.cudnnRNNBiasMode.CUDNN_RNN_DOUBLE_BIAS;
import static jcuda.jcudnn.cudnnRNNBiasMode.CUDNN_RNN_SINGLE_INP_BIAS;
import static jcuda.jcudnn.cudnnRNNBiasMode.CUDNN_RNN_SINGLE_REC_BIAS;
import static jcuda.jcudnn.cudnnRNNDataLayout.CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED;
import static jcuda.jcudnn.cudnnRNNDataLayout.CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED;
import static jcuda.jcudnn.cudnnRNNMode.CUDNN_GRU;
import static jcuda.jcudnn.cudnnRNNMode.CUDNN_LSTM;
import static jcuda.jcudnn.cudnnRNNMode.CUDNN_RNN_RELU;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The recurrent network of a {@link Trial}, by the textbook's equations. It keeps a tape, which gives gradients. */
final class Network {
    /** A value, and the derivative of the loss by it. */
    static final class Node {
        final double value;
        double gradient;

        Node(double value) {
            this.value = value;
        }
    }

    /** The inputs that were read and the outputs, by name and index. */
    final Map<String, Map<Integer, Node>> nodes = new HashMap<>();
    final int[] lengths;
    final int directions;
    final int outputs;

    private final Trial t;
    private final ToDoubleBiFunction<String, Integer> inputs;
    private final Deque<Runnable> tape = new ArrayDeque<>();
    private final int cell;
    private final int gates;
    private final int hidden;
    private final int layers;
    private final boolean[] hasBias;

    Network(Trial t, ToDoubleBiFunction<String, Integer> inputs) {
        this.t = t;
        this.inputs = inputs;
        cell = t.size("cell");
        gates = new int[] {1, 1, 4, 3}[cell];
        hidden = t.size("hidden");
        outputs = t.size("projection") == 0 ? hidden : t.size("projection");
        layers = t.size("layers");
        directions = t.flag("direction") ? 2 : 1;
        lengths = DnnDescriptors.numbers(t, "length", t.size("batch"));
        int biases = t.size("biases");
        hasBias = new boolean[] {biases == CUDNN_RNN_SINGLE_INP_BIAS || biases == CUDNN_RNN_DOUBLE_BIAS,
            biases == CUDNN_RNN_SINGLE_REC_BIAS || biases == CUDNN_RNN_DOUBLE_BIAS};
    }

    /** All layers' matrices come first, and then all their biases. */
    long weights() {
        return biasStart(layers * directions);
    }

    /** Where a sequence's vector starts in x or y. */
    int position(int sequence, int step, int size) {
        return size * switch (t.size("layout")) {
            case CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED -> step * lengths.length + sequence;
            case CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED ->
                Arrays.stream(lengths).map(length -> Math.min(length, step)).sum() + sequence;
            default -> sequence * t.size("longest") + step;
        };
    }

    /** Computes "y", "hy" and "cy" from "x", "hx", "cx" and "w". */
    Network forward() {
        for (int sequence = 0; sequence < lengths.length; sequence++) {
            Node[][] vectors = new Node[lengths[sequence]][];
            for (int step = 0; step < vectors.length; step++) {
                vectors[step] = read("x", position(sequence, step, t.size("inputs")), t.size("inputs"));
            }
            for (int layer = 0; layer < layers; layer++) {
                Node[][] next = new Node[vectors.length][directions * outputs];
                for (int direction = 0; direction < directions; direction++) {
                    sweep(layer * directions + direction, sequence, vectors, next);
                }
                vectors = next;
            }
            for (int step = 0; step < vectors.length; step++) {
                write("y", position(sequence, step, directions * outputs), vectors[step]);
            }
        }
        return this;
    }

    /** Gives each node its gradient, from the inputs "dy", "dhy" and "dcy". */
    Network backward() {
        for (String name : List.of("y", "hy", "cy")) {
            named(name).forEach((index, node) -> node.gradient += inputs.applyAsDouble("d" + name, index));
        }
        tape.forEach(Runnable::run);
        return this;
    }

    Map<Integer, Node> named(String name) {
        return nodes.computeIfAbsent(name, key -> new HashMap<>());
    }

    /** One direction of one layer, which cuDNN numbers together. */
    private void sweep(int layer, int sequence, Node[][] vectors, Node[][] next) {
        int state = layer * lengths.length + sequence;
        Node[] h = read("hx", state * outputs, outputs);
        Node[] c = read("cx", state * hidden, cell == CUDNN_LSTM ? hidden : 0);
        for (int count = 0; count < vectors.length; count++) {
            int step = layer % directions == 0 ? count : vectors.length - 1 - count;
            h = advance(layer, vectors[step], h, c);
            System.arraycopy(h, 0, next[step], layer % directions * outputs, outputs);
        }
        // cuDNN leaves padding, or nothing, for the states of an empty sequence.
        UnaryOperator<Node> last = node -> vectors.length > 0 ? node : map(node, Double.NaN, Double.NaN);
        write("hy", state * outputs, Arrays.stream(h).map(last).toArray(Node[]::new));
        write("cy", state * hidden, Arrays.stream(c).map(last).toArray(Node[]::new));
    }

    /** Returns the new hidden state, and updates the cell state in place. */
    private Node[] advance(int layer, Node[] x, Node[] h, Node[] c) {
        int rows = gates * hidden;
        int recurrent = (int) matrixStart(layer) + rows * inputColumns(layer);
        int biases = (int) biasStart(layer);
        Node[] a = inputColumns(layer) == 0 ? IntStream.range(0, rows).mapToObj(i -> x[i % hidden]).toArray(Node[]::new)
            : times((int) matrixStart(layer), rows, x);
        Node[] b = times(recurrent, rows, h);
        for (int i = 0; i < rows; i++) {
            a[i] = hasBias[0] ? plus(a[i], read("w", biases + i, 1)[0]) : a[i];
            b[i] = hasBias[1] ? plus(b[i], read("w", biases + (hasBias[0] ? rows : 0) + i, 1)[0]) : b[i];
        }
        Node[] result = new Node[hidden];
        for (int i = 0; i < hidden; i++) {
            int unit = i;
            IntFunction<Node> gate = number -> plus(a[number * hidden + unit], b[number * hidden + unit]);
            if (cell == CUDNN_LSTM) {
                c[i] = plus(times(sigmoid(gate.apply(1)), c[i]), times(sigmoid(gate.apply(0)), tanh(gate.apply(2))));
                result[i] = times(sigmoid(gate.apply(3)), tanh(c[i]));
            } else if (cell == CUDNN_GRU) {
                Node candidate = tanh(plus(a[2 * hidden + i], times(sigmoid(gate.apply(0)), b[2 * hidden + i])));
                Node change = plus(h[i], map(candidate, -candidate.value, -1));
                result[i] = plus(candidate, times(sigmoid(gate.apply(1)), change));
            } else {
                result[i] = cell == CUDNN_RNN_RELU ? relu(gate.apply(0)) : tanh(gate.apply(0));
            }
        }
        return outputs == hidden ? result : times(recurrent + rows * outputs, outputs, result);
    }

    /** The first layer may add its input as it is, with no matrix. */
    private int inputColumns(int layer) {
        return layer >= directions ? directions * outputs : t.flag("skip") ? 0 : t.size("inputs");
    }

    private long matrixStart(int layer) {
        return IntStream.range(0, layer).mapToLong(before ->
            hidden * (gates * ((long) inputColumns(before) + outputs) + (outputs == hidden ? 0 : outputs))).sum();
    }

    private long biasStart(int layer) {
        int vectors = (hasBias[0] ? 1 : 0) + (hasBias[1] ? 1 : 0);
        return matrixStart(layers * directions) + (long) layer * vectors * gates * hidden;
    }

    private Node[] read(String name, int start, int count) {
        return IntStream.range(start, start + count)
            .mapToObj(index -> named(name).computeIfAbsent(index, key -> new Node(inputs.applyAsDouble(name, index))))
            .toArray(Node[]::new);
    }

    private void write(String name, int start, Node[] values) {
        IntStream.range(0, values.length).forEach(i -> named(name).put(start + i, values[i]));
    }

    /** A matrix of weights, stored by rows, times a vector. */
    private Node[] times(int start, int rows, Node[] vector) {
        return IntStream.range(0, rows).mapToObj(row -> IntStream.range(0, vector.length)
            .mapToObj(i -> times(read("w", start + row * vector.length + i, 1)[0], vector[i]))
            .reduce(new Node(0), this::plus)).toArray(Node[]::new);
    }

    private Node plus(Node a, Node b) {
        return depend(map(a, a.value + b.value, 1), b, 1);
    }

    private Node times(Node a, Node b) {
        return depend(map(a, a.value * b.value, b.value), b, a.value);
    }

    /** It has no derivative at 0. */
    private Node relu(Node x) {
        tape.push(() -> t.isVague |= x.value == 0);
        return map(x, Math.max(x.value, 0), x.value > 0 ? 1 : 0);
    }

    private Node sigmoid(Node x) {
        double y = 1 / (1 + Math.exp(-x.value));
        return map(x, y, y * (1 - y));
    }

    private Node tanh(Node x) {
        double y = Math.tanh(x.value);
        return map(x, y, 1 - y * y);
    }

    private Node map(Node x, double value, double slope) {
        return depend(new Node(value), x, slope);
    }

    private Node depend(Node result, Node x, double slope) {
        tape.push(() -> x.gradient += slope * result.gradient);
        return result;
    }
}
