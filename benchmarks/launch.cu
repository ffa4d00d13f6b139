// The floor for Baseline's kernel launch: the same empty kernel and the same timing, from C++.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

__global__ void nothing(double*, double*, double*, int, int, double) {}

int main() {
    const int calls = 5000;
    double* memory;
    cudaMalloc(&memory, 8192);
    std::vector<double> times;
    for (int round = -2; round < 7; round++) {
        auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; call++) nothing<<<1, 32>>>(memory, memory, memory, 1, 2, 3);
        if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) return 1;
        std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
        if (round >= 0) times.push_back(taken.count() / calls);
    }
    std::sort(times.begin(), times.end());
    printf("%-34s %10.2f us\n", "kernel launch, 6 arguments", times[times.size() / 2]);
}
