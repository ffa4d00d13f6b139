package dev.ferrule;

import static jcuda.jcudnn.cudnnRNNDataLayout.CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED;
import static jcuda.jcudnn.cudnnRNNMode.CUDNN_LSTM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ferrule.Network.Node;
import dev.ferrule.Trial.Place;
import dev.ferrule.Trial.Space;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import jcuda.jcudnn.cudnnMathType;

/** cuDNN's recurrent networks and their gradients, in every cell, bias, direction and layout. */
final class RecurrentReferences {
    /** What {@link DnnDescriptors} asks for beyond the end of a sequence. */
    static final int PADDING = 7;

    private RecurrentReferences() {
    }

    static void addTo(Routine.Table table) {
        table.add(t -> {
            draw(t);
            t.onHost("size");
        }, t -> {
            DnnDescriptors.assertSound(t, "rnn");
            assertEquals(network(t).weights() * t.width, t.outputLong("size"));
        }, "cudnnGetRNNWeightSpaceSize rnn *size");
        table.add(t -> draw(t, "hx", "hy", "cx", "cy"), t -> {
            Network network = accepted(t).forward();
            expectPadding(t, network, "y", network.directions * network.outputs, true);
            List.of("y", "hy", "cy").forEach(name -> expect(t, name, network.named(name), node -> node.value));
        }, "rnnForward rnn training x *x y *y *hx *hy *cx *cy *w lack");
        table.add(t -> draw(t, "hx", "dhy", "dhx", "cx", "dcy", "dcx"), t -> {
            Network network = accepted(t, "x").forward().backward();
            expectPadding(t, network, "dx", t.size("inputs"), false);
            List.of("x", "hx", "cx").forEach(name -> expect(t, "d" + name, network.named(name), node -> node.gradient));
        }, "rnnDataGradient type rnn x *dx y *dy *hx *dhy *dhx *cx *dcy *dcx *w lack");
        table.add(t -> {
            draw(t, "hx");
            List.of("*cx", "*dhy", "*dcy").forEach(name -> t.arguments.put(name, new Place(Space.NULL, 0)));
            t.arguments.put("*dw", t.place("w"));
        }, t -> {
            Network network = accepted(t, "w", "dy").forward().backward();
            for (int i = 0; i < network.weights(); i++) {
                double old = t.flag("sets") ? 0 : t.real(t.place("dw"), i);
                t.expect(t.place("dw"), i, old + network.named("w").getOrDefault(i, new Node(0)).gradient);
            }
        }, "rnnWeightGradient type rnn sets x *x *hx y *dw lack");
    }

    /** Each of the named states is null now and then. */
    private static void draw(Trial t, String... states) {
        SplittableRandom random = t.random;
        int hidden = random.nextInt(1, 3);
        int cell = random.nextInt(4);
        int inputs = random.nextInt(1, 3);
        int outputs = cell == CUDNN_LSTM && random.nextInt(3) == 0 ? 1 : hidden;
        int layout = random.nextInt(3);
        int algo = random.nextInt(4) == 0 ? random.nextInt(4) : 0;
        t.isExotic = algo != 0;
        t.arguments.putAll(Map.of("rnn", 0, "algo", algo, "math", 3, "cell", cell, "biases", random.nextInt(4),
            "inputs", inputs, "hidden", hidden, "projection", outputs, "layers", random.nextInt(1, 3),
            "skip", inputs == hidden && random.nextInt(4) == 0 ? 1 : 0));
        int[] lengths = random.ints(2, 1, 4).map(length -> -length).sorted().map(length -> -length).toArray();
        t.arguments.putAll(Map.of("layout", layout, "padded", layout == CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED ? 0 : 1,
            "batch", random.nextInt(1, 3), "longest", lengths[0], "length0", lengths[0], "length1", lengths[1],
            "dropoutPercent", 50 * random.nextInt(2), "training", random.nextInt(2), "sets", random.nextInt(2)));
        t.arguments.putAll(Map.of("x", 0, "y", 0, "x.size", inputs, "y.size", outputs << t.number("direction"),
            "lack", 0));
        List.of("rnn", "x", "y").forEach(name -> DnnDescriptors.drawType(t, name));
        // cuDNN asks for weights that are aligned to 16 bytes.
        t.reserve("w", network(t).weights());
        t.arguments.put("*w", t.place("w").plus(-t.place("w").offset() % 16));
        Arrays.stream(states).filter(name -> random.nextInt(4) == 0)
            .forEach(name -> t.arguments.put("*" + name, new Place(Space.NULL, 0)));
    }

    /** A state that is null is zero. */
    private static Network network(Trial t, String... given) {
        return new Network(t, (name, index) -> List.of(given).contains(name) ? Recurrences.given(index)
            : t.isNull(name) && name.matches("d?[hc][xy]") ? 0 : t.real(t.place(name), index));
    }

    private static Network accepted(Trial t, String... given) {
        Network network = network(t, given);
        List.of("rnn", "x", "y").forEach(name -> DnnDescriptors.assertSound(t, name));
        assertEquals(t.number("inputs"), t.number("x.size"), "the size of x");
        assertEquals(network.directions * network.outputs, t.number("y.size"), "the size of y");
        assertTrue(t.number("lack") <= 0, "a space that is too small was accepted");
        // These ask for the products of floats to be rounded.
        t.isVague = t.width == Float.BYTES && t.number("math") != cudnnMathType.CUDNN_FMA_MATH;
        return network;
    }

    /** Beyond the end of a sequence, y is padded, and a gradient is undefined. */
    private static void expectPadding(Trial t, Network network, String name, int size, boolean isPadded) {
        int sequences = t.number("layout") == CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED ? 0 : network.lengths.length;
        Trial.forEach(sequences, t.size("longest"), (sequence, step) -> {
            for (int i = 0; step >= network.lengths[sequence] && i < size; i++) {
                int index = network.position(sequence, step, size) + i;
                t.written(t.place(name), index, t.width);
                if (isPadded) {
                    t.expect(t.place(name), index, PADDING);
                }
            }
        });
    }

    private static void expect(Trial t, String name, Map<Integer, Node> nodes, ToDoubleFunction<Node> part) {
        if (!t.isNull(name) || name.matches("d?[xy]")) {
            nodes.forEach((index, node) -> t.expect(t.place(name), index, part.applyAsDouble(node)));
        }
    }
}
