// The floor under the core benchmark: the work of CoreBenchmark.java from plain C++, on the same data.
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusparse.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#define CHECK(call) check(static_cast<int>(call), #call)

namespace {

constexpr int entries_per_row = 20;
constexpr double one = 1, zero = 0;
cudaStream_t stream;

// Success is 0 in the runtime, in cuBLAS and in cuSPARSE.
void check(int status, const char* call) {
    if (status != 0) {
        std::fprintf(stderr, "%s failed with status %d\n", call, status);
        std::exit(1);
    }
}

template <class Call> double batch_seconds(Call& call, int calls) {
    CHECK(cudaStreamSynchronize(stream));
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++) call();
    CHECK(cudaStreamSynchronize(stream));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The procedure of Timer.java, with the settings that the Java side uses for routines.
template <class Call> void measure(const std::string& name, Call call) {
    constexpr double warm_seconds = 0.3, sample_seconds = 0.01;
    batch_seconds(call, 1);
    int calls = 1;
    for (double warmed = 0; warmed < warm_seconds;) {
        double batch = batch_seconds(call, calls);
        warmed += batch;
        calls = static_cast<int>(std::ceil(calls * sample_seconds / batch));
    }
    std::vector<double> times(15);
    for (double& time : times) time = batch_seconds(call, calls) / calls;
    std::sort(times.begin(), times.end());
    std::printf("%s\t%.6e\n", name.c_str(), times[times.size() / 2]);
    std::fflush(stdout);
}

// SplitMix64, as in Inputs.java.
double uniform(uint64_t index) {
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

template <class T> struct DeviceArray {
    T* data = nullptr;

    explicit DeviceArray(size_t length) { CHECK(cudaMalloc(&data, length * sizeof(T))); }

    template <class Value> DeviceArray(size_t length, Value value) : DeviceArray(length) {
        std::vector<T> host(length);
        for (size_t i = 0; i < length; i++) host[i] = static_cast<T>(value(i));
        CHECK(cudaMemcpyAsync(data, host.data(), length * sizeof(T), cudaMemcpyHostToDevice, stream));
        CHECK(cudaStreamSynchronize(stream));
    }

    DeviceArray(const DeviceArray&) = delete;
    ~DeviceArray() { cudaFree(data); }
};

cublasHandle_t blas() {
    static cublasHandle_t handle = nullptr;
    if (handle == nullptr) {
        CHECK(cublasCreate(&handle));
        CHECK(cublasSetStream(handle, stream));
    }
    return handle;
}

void transfers() {
    constexpr size_t bytes = size_t{1} << 30;
    DeviceArray<char> device(bytes);
    void* pinned;
    CHECK(cudaMallocHost(&pinned, bytes));
    std::memset(pinned, 1, bytes);
    measure("pinned up", [&] { CHECK(cudaMemcpyAsync(device.data, pinned, bytes, cudaMemcpyHostToDevice, stream)); });
    measure("pinned down", [&] { CHECK(cudaMemcpyAsync(pinned, device.data, bytes, cudaMemcpyDeviceToHost, stream)); });
    CHECK(cudaFreeHost(pinned));
}

template <class T, class Gemm> void measure_gemm(const std::string& name, int n, Gemm routine) {
    size_t cells = static_cast<size_t>(n) * n;
    DeviceArray<T> a(cells, uniform), b(cells, uniform), c(cells);
    const T alpha = 1, beta = 0;
    cublasHandle_t handle = blas();
    measure(name + " " + std::to_string(n), [&] {
        CHECK(routine(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &alpha, a.data, n, b.data, n, &beta, c.data, n));
    });
}

void calls() {
    DeviceArray<double> x(1024, uniform), y(1024, uniform);
    cublasHandle_t handle = blas();
    measure("daxpy 1024", [&] { CHECK(cublasDaxpy(handle, 1024, &one, x.data, 1, y.data, 1)); });
    measure_gemm<double>("dgemm", 32, cublasDgemm);
}

void gemm() {
    measure_gemm<double>("dgemm", 8192, cublasDgemm);
    measure_gemm<float>("sgemm", 8192, cublasSgemm);
}

void measure_csrmv(cusparseHandle_t handle, int n) {
    const int nnz = n * entries_per_row, band = n / entries_per_row;
    DeviceArray<int> rows(n + 1, [](size_t row) { return row * entries_per_row; });
    DeviceArray<int> columns(nnz, [&](size_t i) { return i % entries_per_row * band + size_t(uniform(i) * band); });
    DeviceArray<double> values(nnz, uniform), x(n, uniform), y(n, uniform);
    cusparseSpMatDescr_t matrix;
    cusparseDnVecDescr_t input, output;
    CHECK(cusparseCreateCsr(&matrix, n, n, nnz, rows.data, columns.data, values.data, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    CHECK(cusparseCreateDnVec(&input, n, x.data, CUDA_R_64F));
    CHECK(cusparseCreateDnVec(&output, n, y.data, CUDA_R_64F));
    auto step = [&](auto routine, auto last) {
        return routine(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, input, &zero, output, CUDA_R_64F,
                       CUSPARSE_SPMV_ALG_DEFAULT, last);
    };
    size_t bytes = 0;
    CHECK(step(cusparseSpMV_bufferSize, &bytes));
    DeviceArray<char> work(std::max<size_t>(bytes, 1));
    CHECK(step(cusparseSpMV_preprocess, work.data));
    measure("csrmv " + std::to_string(nnz), [&] { CHECK(step(cusparseSpMV, work.data)); });
    CHECK(cusparseDestroyDnVec(input));
    CHECK(cusparseDestroyDnVec(output));
    CHECK(cusparseDestroySpMat(matrix));
}

void sparse() {
    cusparseHandle_t handle;
    CHECK(cusparseCreate(&handle));
    CHECK(cusparseSetStream(handle, stream));
    measure_csrmv(handle, 10'000);
    measure_csrmv(handle, 1'000'000);
    CHECK(cusparseDestroy(handle));
}

}  // namespace

int main(int count, char** groups) {
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    std::printf("device\t%s\n", properties.name);
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    for (int i = 1; i < count; i++) {
        std::string group = groups[i];
        if (group == "transfers") transfers();
        else if (group == "calls") calls();
        else if (group == "sparse") sparse();
        else if (group == "gemm") gemm();
        else {
            std::fprintf(stderr, "unknown group %s\n", groups[i]);
            return 2;
        }
    }
}
