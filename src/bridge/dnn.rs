use super::declare::natives;
use super::jvm::Jvm;
use super::values::from_java;
use crate::backend::cuda::dnn::{self as cudnn, Layout, Network, Pooling};
use crate::error::Result;
use crate::memory::Ptr;
use crate::vendor::dnn::{self, convolution, layers, rnn};
use jni::sys::jobject;

from_java!(Layout, jobject, "int[]", |jvm, array, name| dnn::layout(name, &Vec::from_java(jvm, array, name)?));
from_java!(Pooling, jobject, "int[]", |jvm, array, name| layers::pooling(name, &Vec::from_java(jvm, array, name)?));
from_java!(Network, jobject, "long[]", |jvm, array, name| rnn::network(name, &Vec::from_java(jvm, array, name)?));

natives! {
    class DnnNatives: "cuDNN's routines. Each descriptor is an array of its numbers.";

    fn version() -> u64 = cudnn::version;

    fn add[call](alpha: f64, aDesc: Layout, a: Ptr, beta: f64, cDesc: Layout, c: Ptr) {
        layers::add(call, [alpha, beta], (&aDesc, a), (&cDesc, c))
    }
    fn activate[call](mode: i32, nanMode: i32, coefficient: f64, alpha: f64, xDesc: Layout, x: Ptr, beta: f64,
        yDesc: Layout, y: Ptr) {
        layers::activate(call, [mode, nanMode], coefficient, [alpha, beta], (&xDesc, x), (&yDesc, y))
    }
    fn softmax[call](algorithm: i32, mode: i32, alpha: f64, xDesc: Layout, x: Ptr, beta: f64, yDesc: Layout, y: Ptr) {
        layers::softmax(call, algorithm, mode, [alpha, beta], (&xDesc, x), (&yDesc, y))
    }
    fn softmaxGradient[call](algorithm: i32, mode: i32, alpha: f64, yDesc: Layout, y: Ptr, dyDesc: Layout, dy: Ptr,
        beta: f64, dxDesc: Layout, dx: Ptr) {
        layers::softmax_gradient(call, algorithm, mode, [alpha, beta], [(&yDesc, y), (&dyDesc, dy), (&dxDesc, dx)])
    }

    fn pooledSizes(pooling: Pooling, xDesc: Layout) -> Vec<i32> { layers::pooled_sizes(&pooling, &xDesc) }
    fn pool[call](pooling: Pooling, alpha: f64, xDesc: Layout, x: Ptr, beta: f64, yDesc: Layout, y: Ptr) {
        layers::pool(call, &pooling, [alpha, beta], (&xDesc, x), (&yDesc, y))
    }
    fn poolGradient[call](pooling: Pooling, alpha: f64, yDesc: Layout, y: Ptr, dyDesc: Layout, dy: Ptr, xDesc: Layout,
        x: Ptr, beta: f64, dxDesc: Layout, dx: Ptr) {
        layers::pool_gradient(call, &pooling, [alpha, beta], [(&yDesc, y), (&dyDesc, dy), (&xDesc, x), (&dxDesc, dx)])
    }

    fn normalize[call](mode: i32, alpha: f64, beta: f64, xDesc: Layout, x: Ptr, yDesc: Layout, y: Ptr,
        features: Layout, scale: Ptr, bias: Ptr, mean: Ptr, variance: Ptr, epsilon: f64) {
        let vectors = [scale, bias, mean, variance];
        layers::normalize(call, mode, [alpha, beta], (&xDesc, x), (&yDesc, y), &features, vectors, epsilon, None)
    }
    fn normalizeInTraining[call](mode: i32, alpha: f64, beta: f64, xDesc: Layout, x: Ptr, yDesc: Layout, y: Ptr,
        features: Layout, scale: Ptr, bias: Ptr, factor: f64, mean: Ptr, variance: Ptr, epsilon: f64, savedMean: Ptr,
        savedInverse: Ptr) {
        let (vectors, training) = ([scale, bias, mean, variance], Some((factor, [savedMean, savedInverse])));
        layers::normalize(call, mode, [alpha, beta], (&xDesc, x), (&yDesc, y), &features, vectors, epsilon, training)
    }
    fn normalizeGradient[call](mode: i32, alpha: f64, beta: f64, gamma: f64, delta: f64, xDesc: Layout, x: Ptr,
        dyDesc: Layout, dy: Ptr, dxDesc: Layout, dx: Ptr, features: Layout, scale: Ptr, dScale: Ptr, dBias: Ptr,
        epsilon: f64, savedMean: Ptr, savedInverse: Ptr) {
        let (blends, tensors) = ([alpha, beta, gamma, delta], [(&xDesc, x), (&dyDesc, dy), (&dxDesc, dx)]);
        let (vectors, saved) = ([scale, dScale, dBias], [savedMean, savedInverse]);
        layers::normalize_gradient(call, mode, blends, tensors, &features, vectors, epsilon, saved)
    }

    fn convolvedSizes(xDesc: Layout, wDesc: Vec<i32>, convDesc: Vec<i32>) -> Vec<i32> {
        Ok(convolution::forward_problem(xDesc, &wDesc, &convDesc)?.y.sizes)
    }
    fn algorithms[call](pass: i32, xDesc: Layout, wDesc: Vec<i32>, convDesc: Vec<i32>, yDesc: Layout, isTimed: bool)
        -> Vec<f64> {
        convolution::algorithms(call, &convolution::problem(pass, xDesc, &wDesc, &convDesc, yDesc)?, isTimed)
    }
    fn convolve[call](pass: i32, xDesc: Layout, wDesc: Vec<i32>, convDesc: Vec<i32>, yDesc: Layout, algorithm: i32,
        alpha: f64, beta: f64, x: Ptr, w: Ptr, y: Ptr, workSpace: Ptr, workSpaceSize: u64) {
        let problem = convolution::problem(pass, xDesc, &wDesc, &convDesc, yDesc)?;
        let (algorithm, workspace) = ((algorithm >= 0).then_some(algorithm), (workSpace, workSpaceSize as usize));
        convolution::convolve(call, &problem, algorithm, [alpha, beta], [x, w, y], workspace)
    }

    fn rnnWeightBytes[call](rnnDesc: Network) -> u64 = rnn::weight_bytes;
    fn rnnSpaceBytes[call](rnnDesc: Network, mode: i32, xDesc: Vec<i64>) -> Vec<i64> {
        rnn::space_bytes(call, &rnn::problem(rnnDesc, &xDesc, None)?, mode)
    }
    fn rnnForward[call](rnnDesc: Network, mode: i32, xDesc: Vec<i64>, x: Ptr, yDesc: Vec<i64>, y: Ptr, hx: Ptr,
        hy: Ptr, cx: Ptr, cy: Ptr, weightBytes: u64, weights: Ptr, workBytes: u64, work: Ptr, reserveBytes: u64,
        reserve: Ptr) {
        let spaces = [(weightBytes, weights), (workBytes, work), (reserveBytes, reserve)];
        rnn::forward(call, &rnn::problem(rnnDesc, &xDesc, Some(&yDesc))?, mode, [x, y, hx, hy, cx, cy], spaces)
    }
    fn rnnDataGradient[call](rnnDesc: Network, yDesc: Vec<i64>, y: Ptr, dy: Ptr, xDesc: Vec<i64>, dx: Ptr, hx: Ptr,
        dhy: Ptr, dhx: Ptr, cx: Ptr, dcy: Ptr, dcx: Ptr, weightBytes: u64, weights: Ptr, workBytes: u64, work: Ptr,
        reserveBytes: u64, reserve: Ptr) {
        let (problem, data) = (rnn::problem(rnnDesc, &xDesc, Some(&yDesc))?, [y, dy, dx, hx, dhy, dhx, cx, dcy, dcx]);
        rnn::data_gradient(call, &problem, data, [(weightBytes, weights), (workBytes, work), (reserveBytes, reserve)])
    }
    fn rnnWeightGradient[call](rnnDesc: Network, adds: bool, xDesc: Vec<i64>, x: Ptr, hx: Ptr, yDesc: Vec<i64>, y: Ptr,
        weightBytes: u64, gradients: Ptr, workBytes: u64, work: Ptr, reserveBytes: u64, reserve: Ptr) {
        let spaces = [(weightBytes, gradients), (workBytes, work), (reserveBytes, reserve)];
        rnn::weight_gradient(call, &rnn::problem(rnnDesc, &xDesc, Some(&yDesc))?, adds, [x, hx, y], spaces)
    }
}
