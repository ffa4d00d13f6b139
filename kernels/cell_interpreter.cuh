// The source that serves any expression at once, until one has been compiled for it. It is written to be small, since
// the driver has to translate it on first use.
#pragma once
#define FOLD_FUNCTION __device__ __noinline__
#include "cell_spreads.cuh"
#include "cell_sweeps.cuh"

// As in src/backend/cells.rs and src/backend/cuda/cells/interpreter.rs.
constexpr int MOST_STEPS = 200, REGISTERS = 40;
enum Code { NUMBER = COLUMN_INDEX + 1, STORE, FIRST_FUNCTION };

// A step has its code in 8 bits, and then 6 for each of the registers of its result and its three arguments.
struct Program : Layout {
    unsigned step_count, result_register;
    struct {
        unsigned step, low, high;
    } steps[MOST_STEPS];
};

template <class T> __device__ __noinline__ T apply(unsigned function, T x, T y, T z) {
#define USE(CODE, NAME) case CODE: return NAME(x, y, z);
    switch (function) { CELL_FUNCTIONS(USE) }
    return 0;
}

template <class T> __device__ __noinline__ Cells<T> interpret(const Program& program, Spot spot) {
    Cells<T> registers[REGISTERS];
    _Pragma("unroll 1") for (unsigned at = 0; at < program.step_count; at++) {
        unsigned step = program.steps[at].step, code = step & 255;
        u64 slot = (u64)program.steps[at].high << 32 | program.steps[at].low;
        Cells<T> x;
        if (code < NUMBER) {
            x = load<T, false>(program, code, slot, spot);
        } else if (code == NUMBER) {
            UNROLLED(c, PACKED<T>) x.at[c] = number<T>(slot);
        } else if (x = registers[step >> 14 & 63]; code == STORE) {
            store<T, false>(slot, spot, x);
            continue;
        } else {
            Cells<T> y = registers[step >> 20 & 63], z = registers[step >> 26];
            UNROLLED(c, PACKED<T>) x.at[c] = apply(code - FIRST_FUNCTION, x.at[c], y.at[c], z.at[c]);
        }
        registers[step >> 8 & 63] = x;
    }
    return registers[program.result_register];
}

template <class Element> struct Interpreter {
    using T = Element;
    using Job = Program;
    // How many packs a thread fetches before it evaluates one.
    static constexpr int LOADS = 1;
    static constexpr bool IS_HEAVY = false, IS_ALIGNED = false;

    __device__ static int fold(const Job& job) { return job.fold; }
    __device__ static int per(const Job& job) { return job.per; }

    __device__ static void prefetch(const Job&, Spot) {}
    __device__ void fetch(const Job&, Spot) {}
    // Also makes the expression's stores.
    __device__ Cells<T> evaluate(const Job& job, Spot spot) const { return interpret<T>(job, spot); }
};

// Each use is a module of its own, so that a program waits only for those that it needs.
#define TILES(T) ROOMY_KERNEL(4) tiles(const __grid_constant__ Program job) { sweep_tiles<Interpreter<T>>(job); }
#define FOLDS(T)                                                                                         \
    ROOMY_KERNEL(3) rows(const __grid_constant__ Program job) { sweep_rows<Interpreter<T>>(job); }       \
    ROOMY_KERNEL(2) columns(const __grid_constant__ Program job) { sweep_columns<Interpreter<T>>(job); } \
    ROOMY_KERNEL(3) spread(const __grid_constant__ Program job) { sweep_spread<Interpreter<T>>(job); }
